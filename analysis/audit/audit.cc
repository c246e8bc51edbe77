#include "analysis/audit/audit.h"

#include <algorithm>
#include <cmath>

#include "analysis/audit/block_view.h"
#include "analysis/audit/mutant.h"
#include "analysis/audit/workload_view.h"
#include "analysis/profile/rewrite.h"
#include "analysis/run/merged_block.h"
#include "analysis/run/truth_files.h"
#include "analysis/support/error.h"
#include "analysis/support/parallel.h"
#include "analysis/verdict/known_bug.h"
#include "analysis/verdict/measure.h"

namespace stackproof {
namespace {

constexpr Real kLeastRelativeMove = 0.2;
constexpr Real kLeastShareMove = 10;

// What one entry picks, over all the files of its block.
struct EntryAmounts {
  Real matched = 0;
  Real scope = 0;
  Real distinct = 0;
  Real share() const { return scope == 0 ? 0 : 100 * matched / scope; }
};

struct BlockAmounts {
  Real total = 0;
  std::vector<EntryAmounts> entries;
};

std::vector<BlockAmounts> MeasureRun(const AuditedRun& subject) {
  std::vector<BlockAmounts> blocks;
  for (const Block& block : subject.expectation.blocks) {
    BlockAmounts& amounts = blocks.emplace_back();
    amounts.entries.resize(block.entries.size());
    std::vector<const Profile*> profiles = subject.ProfilesOf(block);
    const Profile merged = block.merge_files ? Merge(profiles) : Profile{};
    if (block.merge_files) profiles = {&merged};
    for (const Profile* profile : profiles) {
      const auto view = BlockView::Of(*profile, block, subject);
      if (!view) continue;
      // With a root, the rest of the profile is not the workload's, and no fault in it matters.
      const bool is_rooted = !subject.expectation.adapt.root.empty();
      if (!is_rooted) amounts.total += static_cast<Real>(view->series().total());
      for (size_t i = 0; i < block.entries.size(); ++i) {
        try {
          const auto measured = Measure(view->series(), view->matches(), block.entries[i], false);
          amounts.entries[i].matched += static_cast<Real>(measured.matched);
          if (is_rooted) amounts.total += static_cast<Real>(measured.matched);
          if (!is_rooted || block.entries[i].of)
            amounts.entries[i].scope += static_cast<Real>(measured.scope);
          for (const auto& [label, count] : measured.distinct_values)
            amounts.entries[i].distinct += static_cast<Real>(count);
        } catch (const InputError&) {
          continue;  // It picks nothing in this file.
        }
      }
    }
  }
  return blocks;
}

bool MovedByAFifth(Real before, Real after) {
  return before != after && std::abs(after - before) >= kLeastRelativeMove * std::abs(before);
}

bool Matters(HarmTest harm, const std::vector<BlockAmounts>& before,
             const std::vector<BlockAmounts>& after) {
  for (size_t block = 0; block < before.size(); ++block) {
    if (MovedByAFifth(before[block].total, after[block].total)) return true;
    for (size_t entry = 0; entry < before[block].entries.size(); ++entry) {
      const EntryAmounts& old = before[block].entries[entry];
      const EntryAmounts& now = after[block].entries[entry];
      if (std::abs(now.share() - old.share()) >= kLeastShareMove) return true;
      if (harm == HarmTest::kMovesMatches &&
          (MovedByAFifth(old.matched, now.matched) || MovedByAFifth(old.distinct, now.distinct))) {
        return true;
      }
    }
  }
  return false;
}

// How far the fault moved the latest run's error, if the check has an interval.
std::optional<Real> MoveOf(const AssertionResult& check, const RunResult& unharmed) {
  if (!check.weighed) return std::nullopt;
  const Real error = check.weighed->latest_error;
  for (const BlockResult& block : unharmed.blocks) {
    for (const AssertionResult& before : block.assertions) {
      if (before.key() != check.key()) continue;
      if (const auto& weighed = before.weighed) return error - weighed->latest_error;
    }
  }
  return std::nullopt;
}

// One noisy run need not prove a fault. Enough runs would, if it moves a figure beyond what its
// interval tolerates.
bool WouldFailInTime(const AssertionResult& check, const RunResult& unharmed) {
  const auto move = MoveOf(check, unharmed);
  if (!move || !check.weighed || !check.evidence || (check.known_bug && check.passes()))
    return false;
  const ErrorKind kind = check.evidence->kind;
  const Real tolerance = check.weighed->tolerance;
  if (kind == ErrorKind::kExcess)
    return *move > tolerance && check.weighed->latest_error > tolerance;
  return (IsTwoSided(kind) ? std::abs(*move) : *move) > tolerance;
}

// Each assertion once, however many files it failed on.
std::vector<AssertionResult> FailedChecks(const RunResult& harmed, const RunResult& unharmed) {
  std::vector<AssertionResult> failed;
  for (const BlockResult& block_result : harmed.blocks) {
    for (const AssertionResult& check : block_result.assertions) {
      const auto is_same = [&](const AssertionResult& other) {
        return other.place.path == check.place.path;
      };
      if ((StandingOf(check, block_result) == Standing::kFailed ||
           WouldFailInTime(check, unharmed)) &&
          std::ranges::none_of(failed, is_same)) {
        failed.push_back(check);
      }
    }
  }
  return failed;
}

// What the run or the profiler, and not the expectation, has let a small fault hide behind.
std::string WaiverOfSmallFault(const RunResult& unharmed, const RunResult& harmed) {
  if (std::ranges::any_of(unharmed.faults, &KnownFault::has_shown))
    return "This fault is smaller than the effect of a known bug on this run.";
  for (const BlockResult& block : harmed.blocks) {
    for (const AssertionResult& check : block.assertions) {
      if (check.evidence && check.weighed && check.evidence->kind == ErrorKind::kExcess &&
          MoveOf(check, unharmed) > check.weighed->tolerance)
        return "Even with this fault, the profile has no more time than the OS measured.";
    }
  }
  return "";
}

RunResult Judge(const AuditedRun& subject, const LoadedFiles& files) {
  return AnalyzeLoaded(subject.expectation, subject.folder, files,
                       {.judge = {.explain_failures = false, .searches = &subject.searches}});
}

// Of the assertions that the bug names: what each measured, on the scale of its bands.
std::vector<Real> RatiosOf(const KnownBug& bug, const RunResult& run) {
  std::vector<Real> ratios;
  for (const BlockResult& block : run.blocks) {
    for (const AssertionResult& check : block.assertions) {
      if (!bug.BandsOf(check.id).empty())
        ratios.push_back(static_cast<Real>(check.actual.value_or(0)) / BaseOfBands(check));
    }
  }
  return ratios;
}

// A known bug's waiver is only for a fault that one of its own assertions felt and let pass, or
// that it had nothing left to feel with.
std::string WaiverOfBands(const Expectation& expectation, const RunResult& before,
                          const RunResult& after) {
  const auto is_unmoved = [](Real a, Real b) {
    return a != 0 && !(std::abs(b - a) > 0.02 * std::abs(a));
  };
  for (const KnownBug& bug : expectation.known_bugs) {
    if (!bug.audit_waiver.empty() &&
        !std::ranges::equal(RatiosOf(bug, before), RatiosOf(bug, after), is_unmoved))
      return bug.audit_waiver;
  }
  return "";
}

MutantResult Try(const Mutant& mutant, const AuditedRun& subject,
                 const std::vector<BlockAmounts>& before, const RunResult& unharmed) {
  const LoadedFiles files = mutant.make();
  MutantResult result = {.target = mutant.target};
  const bool matters = mutant.harm == HarmTest::kCertain || mutant.harm == HarmTest::kSmall ||
                       Matters(mutant.harm, before,
                               MeasureRun({subject.expectation, subject.folder, files,
                                           subject.truth, subject.searches}));
  if (!matters && mutant.harm != HarmTest::kMislabels) {
    result.reason = mutant.harm == HarmTest::kMovesAmounts
                        ? "it moves no total by 20% and no share by 10 points"
                        : "it hardly changes what any entry matches";
    return result;
  }
  const RunResult harmed = Judge(subject, files);
  result.caught_by = FailedChecks(harmed, unharmed);
  if (!result.caught_by.empty()) {
    result.outcome = FaultOutcome::kCaught;
  } else if (matters) {
    result.reason = WaiverOfBands(subject.expectation, unharmed, harmed);
    if (result.reason.empty() && mutant.harm == HarmTest::kSmall)
      result.reason = WaiverOfSmallFault(unharmed, harmed);
    if (result.reason.empty()) result.reason = mutant.waiver;
    result.outcome = result.reason.empty() ? FaultOutcome::kSurvived : FaultOutcome::kWaived;
  } else {
    result.reason = "no figure changes, so no assertion notices; add a \"unit\" to the block";
  }
  return result;
}

// Less the snapshots that later ones replace, in which a fault would rightly go unnoticed.
LoadedFiles FilesThatCount(const Expectation& expectation, const RunFolder& folder,
                           const TruthFiles& truths) {
  const LoadedFiles all = LoadFiles(folder, SelectedNames(expectation, folder), expectation.adapt);
  LoadedFiles counted;
  for (const Block& block : expectation.blocks) {
    std::vector<MergedFile> files;
    for (const std::string& name : folder.Select(block.file_regex)) {
      if (const auto found = all.find(name); found != all.end())
        files.push_back({name, found->second});
    }
    const std::set<std::string> superseded = SupersededFiles(block, files, truths);
    for (const auto& [name, records] : files) {
      if (!superseded.contains(name)) counted.emplace(name, records);
    }
  }
  return counted;
}

}  // namespace

AuditResult RunAudit(const Expectation& expectation, const RunFolder& folder) {
  const TruthFiles truths(folder);
  const LoadedFiles files = FilesThatCount(expectation, folder, truths);
  AuditResult audit;

  // Faults are injected in memory, and what is asserted of the run as a whole is read from disk.
  Expectation of_profiles = expectation;
  of_profiles.assertions.clear();
  const Truth truth = truths.Add(folder.truth_names()).truth;
  SearchCache searches;
  AuditedRun subject = {of_profiles, folder, files, truth, searches};
  subject.workload = WorkloadView::Of(subject);
  const std::vector<BlockAmounts> before = MeasureRun(subject);
  const RunResult unharmed =
      expectation.known_bugs.empty() && !subject.workload ? RunResult() : Judge(subject, files);
  for (const Fault& fault : Faults()) {
    FaultResult result = {std::string(fault.name), std::string(fault.description)};
    const std::vector<Mutant> mutants = fault.mutants(subject);
    result.mutants.resize(mutants.size());
    ParallelFor(mutants.size(),
                [&](size_t i) { result.mutants[i] = Try(mutants[i], subject, before, unharmed); });
    for (MutantResult& tried : result.mutants) {
      const auto waiver = expectation.audit_waivers.find(fault.name);
      if (tried.outcome == FaultOutcome::kSurvived && waiver != expectation.audit_waivers.end()) {
        tried.outcome = FaultOutcome::kWaived;
        tried.reason = waiver->second;
      }
    }
    if (result.mutants.empty()) result.mutants.push_back({.reason = std::string(fault.why_none)});
    audit.faults.push_back(std::move(result));
  }
  return audit;
}

}  // namespace stackproof
