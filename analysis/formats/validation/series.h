// Gaps and overlaps between the consecutive profiles of one process.
#pragma once

#include <string>
#include <vector>

#include "analysis/formats/validation/findings.h"
#include "analysis/profile/profile.h"
#include "analysis/profile/succession.h"

namespace stackproof {

// One profile: a file, or a record of one.
struct SeriesMember {
  fs::path file;
  std::string record;     // "record 2"; empty for a file's only profile.
  std::string series_id;  // If the format has one.
  Findings* findings;     // The file's. They must live until Check().
};

class SeriesChecker {
 public:
  void Add(const Profile& profile, SeriesMember member);
  void Check();

 private:
  std::vector<Stretch> stretches_;
  std::vector<SeriesMember> members_;  // Beside them.
};

}  // namespace stackproof
