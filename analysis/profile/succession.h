// The consecutive profiles of each process, and the gaps and overlaps between them.
#pragma once

#include <optional>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "analysis/profile/profile.h"
#include "analysis/support/file.h"

namespace stackproof {

// The processes that a profile is of, by its labels or its file's name. Empty if neither says.
// `known` are ids that any number in the name may be.
std::set<std::string> ProcessesOf(const Profile& profile, const fs::path& file,
                                  const std::set<std::string>& known = {});
// The first of `known` that the file's name has.
std::set<std::string> ProcessesNamedBy(const fs::path& file, const std::set<std::string>& known);
// Empty unless the profile has exactly one.
std::string ServiceOf(const Profile& profile);

// The time that one profile covers.
struct Stretch {
  Sum start = 0;
  Sum end = 0;
  std::vector<std::string> series;  // The same for profiles that may follow each other.
  bool names_its_process = false;
};

// Nothing for a snapshot, or a profile without a date. `series_id` is for formats that have one.
std::optional<Stretch> StretchOf(const Profile& profile, const fs::path& file,
                                 const std::string& series_id = "");

struct Seam {
  size_t before = 0;  // Indices of stretches.
  size_t after = 0;
  Sum gap = 0;      // An overlap, if negative.
  Sum shorter = 0;  // The length of the shorter of the two.

  Sum size() const { return gap < 0 ? -gap : gap; }
};

struct Succession {
  std::vector<Seam> seams;
  bool has_mixed_processes = false;  // Some could not be told apart, and have no seams.
};

Succession SuccessionOf(std::span<const Stretch> stretches);

}  // namespace stackproof
