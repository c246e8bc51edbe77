// The small faults aim at the samples that a block takes for the workload's, in all of its files.
#pragma once

#include <functional>
#include <optional>

#include "analysis/audit/mutant.h"
#include "analysis/expectation/call_graph.h"
#include "analysis/profile/rewrite.h"

namespace stackproof {

// A frame apart from any profile's tables.
struct LooseFrame {
  std::string name;
  std::string file;
  uint32_t line = 0;
};

struct LooseStack {
  std::vector<LooseFrame> frames;
  size_t own = 0;  // So many of them end with the workload's last function.

  LooseFrame& leaf() { return frames[own - 1]; }
};

using LooseEdit = std::function<void(LooseStack&)>;
// Changes what a part of a sample says.
using PartEdit = std::function<void(ProfileBuilder&, SampleEdit&, const LooseStack&)>;

class WorkloadView {
 public:
  // Of the first block that has intervals or `calls`. Null if there is none: fixed margins are not
  // meant to see small faults.
  static std::shared_ptr<const WorkloadView> Of(const AuditedRun& subject);

  WorkloadView(const AuditedRun& subject, const Block& block);

  const Block& block() const { return block_; }
  const std::optional<ProgramCalls>& graph() const { return graph_; }
  // In the unit of the block's type.
  Real total() const { return total_; }
  Real TotalOf(const Entry& entry) const;
  // False for a file that has only a call graph.
  bool has_whole_stacks() const;
  bool has_lines() const { return has_lines_; }
  bool has_files() const { return has_files_; }
  // The heaviest stack that `entry` does not pick, or the heaviest of all. Nothing if there is
  // none.
  std::optional<LooseStack> HeaviestBeside(const Entry* entry) const;

  struct Part {
    Real fraction = 1;
    PartEdit edit;
    const Entry* of = nullptr;  // Only the samples that it picks.
    bool is_added = false;      // The sample keeps all that it had.
  };
  // So much of each of the workload's samples is changed.
  LoadedFiles Harm(const Part& part) const;

 private:
  void AddStacksOf(const Profile& profile);
  void ForEachSample(const Entry* entry, bool is_picked,
                     const std::function<void(const LooseStack&, Real)>& visit) const;

  const AuditedRun& subject_;
  const Block& block_;
  std::optional<ProgramCalls> graph_;
  std::map<const Profile*, std::map<StackId, LooseStack>> stacks_;
  Real total_ = 0;
  bool has_lines_ = false;
  bool has_files_ = false;
};

PartEdit EditingFrames(LooseEdit edit);

// A mutant that does `part` to the run.
Mutant SmallFault(std::shared_ptr<const WorkloadView> view, WorkloadView::Part part,
                  std::string target = "");

}  // namespace stackproof
