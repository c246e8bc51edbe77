// Which truth files a profile is held against. None may go unused without a rule that says so.
#pragma once

#include <map>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "analysis/expectation/expectation.h"
#include "analysis/run/run_folder.h"
#include "analysis/verdict/truth.h"

namespace stackproof {

// Some truth files, added up.
struct TruthSum {
  std::vector<std::string> names;
  Truth truth;
  std::string error;  // If one is damaged. That matters only to blocks that use the truth.
  std::string warning;

  const Truth& usable() const { return error.empty() ? truth : Truth::None(); }
};

class TruthFiles {
 public:
  explicit TruthFiles(const RunFolder& folder);

  // Those of a profile's own folder, else of the nearest one above that has any.
  const TruthSum& Beside(const std::string& profile) const;
  TruthSum Add(std::vector<std::string> names) const;

  // The files that have a figure for the block and lie beside none of its `profiles`: those of
  // processes that left no profile. A folder whose profile the block's regex passes over has none.
  std::vector<std::string> Orphans(const Block& block, std::span<const std::string> profiles) const;

  // Files of `names` whose clocks agree with an orphan's to the nanosecond. Empty if none do.
  std::string CopyAmong(std::span<const std::string> orphans,
                        std::span<const std::string> names) const;

 private:
  struct File {
    Truth truth;
    std::string error;
  };

  bool HasProfileOf(const std::string& folder, const Block& block,
                    const std::set<std::string>& selected) const;

  const RunFolder& folder_;
  std::map<std::string, File> files_;
  std::map<std::string, TruthSum> by_folder_;
  std::multimap<std::string, std::string> others_by_folder_;
};

}  // namespace stackproof
