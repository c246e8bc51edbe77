// All that was found about one run, and its outcome.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "analysis/results/audit_result.h"
#include "analysis/results/block_result.h"
#include "analysis/results/cell_result.h"

namespace stackproof {

// A file that nothing judged, and the rule that says so.
struct LeftOut {
  std::string file;
  std::string rule;  // A stable name; docs/expectations.md lists them.
  std::string why;
};

struct RunResult {
  std::string expectation_path;
  std::string test_name;
  std::string profiles_path;
  bool strict = false;
  ProfilerFacts profiler;
  std::vector<KnownFault> faults;
  std::vector<std::string> problems;  // Why the run itself is no good. Already escaped.
  std::vector<std::string> errors;    // Input that could not be read.
  std::vector<Warning> warnings;
  std::vector<std::string> notes;
  std::vector<LeftOut> left_out;
  std::vector<BlockResult> blocks;
  std::optional<AuditResult> audit;
  bool audit_decides = false;                 // Otherwise it is only shown.
  std::map<std::string, double> frame_rules;  // The percentage of samples that each touched.
  std::optional<Overhead> overhead;           // Of paired runs whose profiles were sound.
  bool has_budget = false;

  CellOutcome outcome() const;
  // One that is undecided has neither passed nor failed.
  bool passed() const { return Passes(outcome()); }
  bool failed() const { return outcome() == CellOutcome::kFails; }
  // The measured cause that leaves an assertion undecided. Empty if there is none.
  std::string WhyDisturbed() const;
  // True if it is undecided only for intervals that a further run can narrow.
  bool WantsMoreRuns() const;
  // True if all the runs that are ever pooled have left an interval open.
  bool IsTooNoisy() const;
  // What that run is pooled with.
  EarlierRuns ToPool() const;
  bool fails_audit() const { return audit_decides && audit && audit->has_survivor(); }
  // Why its figures cannot stand for the profiler. Empty if they can.
  std::string WhyBroken() const;
};

}  // namespace stackproof
