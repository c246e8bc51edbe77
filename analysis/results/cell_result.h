// What a test found, over all of its runs. GoogleTest, the reports and the scoreboard only show it.
#pragma once

#include <array>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "analysis/results/overhead.h"
#include "analysis/results/profiler_facts.h"
#include "analysis/support/file.h"

namespace stackproof {

enum class CellOutcome : uint8_t {
  kHolds,
  kMeasured,
  kBug,
  kLimit,
  kFails,
  kUndecided,
  kNotRun,
  kNotOffered,
  kNotTested,
};

inline constexpr auto kCellOutcomes =
    std::to_array<std::string_view>({"holds", "measured", "bug", "limit", "fails", "undecided",
                                     "not_run", "not_offered", "not_tested"});

inline std::string_view NameOf(CellOutcome outcome) {
  return kCellOutcomes.at(static_cast<size_t>(outcome));
}
inline bool Passes(CellOutcome outcome) { return outcome < CellOutcome::kFails; }
inline bool HasVerdict(CellOutcome outcome) { return outcome <= CellOutcome::kFails; }
inline bool Ran(CellOutcome outcome) { return outcome < CellOutcome::kNotRun; }

// An item of a known bug's `fails`: how far it lets an assertion miss.
struct FaultBand {
  std::string id;
  double min = 0;
  double max = 0;
  double right = 1;  // What a sound profiler measures. It is 0 for a count of mishaps.
};

inline constexpr auto kEffects = std::to_array<std::string_view>(
    {"wrong_culprit", "wrong_total", "lost_label", "disturbs", "fewer_samples"});

// What is known about a fault of a profiler. docs/outcomes.md says what each field means.
struct KnownFault {
  std::string name;
  std::string why;
  std::string effect;
  std::string upstream;
  std::string workaround;
  std::string fixed_in;
  bool is_limit = false;
  bool has_shown = false;
  std::vector<FaultBand> bands;  // Empty in the files of earlier releases.

  // The key of a file's only bug, which stands in for the name that it lacks.
  static constexpr const char* kSoleKey = "known_bug";
  bool has_name() const { return !name.empty() && name != kSoleKey; }
};

// That of runs in which nothing else went wrong. It is undecided until each fault has shown.
CellOutcome OutcomeOf(std::span<const KnownFault> faults);

struct CaseId {
  std::string scenario;  // Empty if it is not offered.
  std::string test;      // The same, with _ for what a GoogleTest filter cannot name.
  std::string description;
  std::string runtime;  // These three are empty for a folder that names no adapter,
  std::string profiler;
  std::string variant;
  std::string behaviour;  // and this for any folder.
  std::string mode;       // A folder may name one.
};

// Of the repository around a suite.
struct Commit {
  std::string id;         // Empty if there is no repository, or no git.
  bool is_dirty = false;  // Files outside data/ were changed or new.
};

// The keys of CellResult::failures that are no assertion's id.
inline constexpr std::string_view kBrokenRun = "(run)";
inline constexpr std::string_view kStrictness = "(strict)";  // A warning, or the audit.

// The label of tests whose profiler is an old release.
inline constexpr std::string_view kOldReleaseLabel = "history";

struct CellResult {
  CaseId id;
  CellOutcome outcome = CellOutcome::kNotRun;
  std::string reason;         // For any outcome but `holds` and `measured`.
  bool is_disturbed = false;  // It is undecided for a measured cause, and its figures are void.
  bool is_pooled = false;     // It is so only until later runs, which count it in, have decided.
  std::vector<KnownFault> faults;
  std::map<std::string, std::string> misses;  // Each assertion that did not hold, by its id.
  std::vector<std::string> notes;
  // Of all its runs, the one furthest from the truth.
  std::optional<double> total_error_percent;
  std::optional<double> share_error_points;
  std::map<std::string, double> frame_rules;  // The percentage of samples that each touched.
  std::optional<Overhead> overhead;           // Of a paired cell whose profiles were sound.
  bool has_budget = false;                    // That overhead was held against one.
  ProfilerFacts profiler;
  std::map<std::string, bool> runs;  // Whether each passed, by the name of its folder.
  fs::path folder;                   // Of the run that shows the outcome.

  int64_t began_ns = 0;  // When its test began, in Unix time.
  std::string inputs;    // A digest of all that decides what its runs do.
  std::string adapter;   // The one that it depends on, and a digest of that one's files.
  std::string adapter_digest;
  Commit commit;
  // What failed any of its runs. Unlike `misses`, it has nothing that is undecided or a known bug.
  std::map<std::string, std::string> failures;

  // Each assertion that failed or showed a known bug, by its id, in a few words: "total -50.0%".
  std::map<std::string, std::string> short_misses;
  std::optional<double> impossible_percent;  // Of its samples, if its stacks were checked.
  // By an assertion's id, the file in its adapter's folder that a hunt reduced that miss to.
  std::map<std::string, std::string> reduced_programs;
  std::string machine;  // These two are empty if its run does not say.
  std::string runtime_version;
  bool is_old_release = false;  // It is kept to show a fault's history.
};

// The one way to combine runs, or results of the same inputs. There must be at least one.
CellResult Decide(std::span<const CellResult> runs);

// Of two errors, keeps the one that is further from the truth.
void KeepFurthest(std::optional<double>& kept, const std::optional<double>& error);

}  // namespace stackproof
