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
  // If one is damaged, empty or a copy. That matters only to blocks that use the truth.
  std::string error;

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

  // The ids in the names truth.PID.json.
  const std::set<std::string>& processes() const { return processes_; }

  // The same as Orphans, within folders that several processes share: the files truth.PID.json of
  // a process that no profile is of. `profiles` has the processes of each file, as far as it says.
  // Where that does not tell which, and there are too few profiles, one item names all the files.
  std::vector<std::string> OrphansByProcess(
      const Block& block, const std::map<std::string, std::set<std::string>>& profiles) const;

  // Files of `names` whose clocks agree with an orphan's to the nanosecond. Empty if none do.
  std::string CopyAmong(std::span<const std::string> orphans,
                        std::span<const std::string> names) const;

 private:
  struct File {
    Truth truth;
    std::string error;
  };

  bool IsUsedBy(const std::set<std::string>& keys, const std::string& name) const;
  bool HasProfileOf(const std::string& folder, const Block& block,
                    const std::set<std::string>& selected) const;

  const RunFolder& folder_;
  std::map<std::string, File> files_;
  std::map<std::string, TruthSum> by_folder_;
  std::set<std::string> processes_;
  std::multimap<std::string, std::string> others_by_folder_;
};

}  // namespace stackproof
