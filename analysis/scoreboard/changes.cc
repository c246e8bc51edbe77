#include "analysis/scoreboard/changes.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "analysis/report/overhead_report.h"
#include "analysis/support/text.h"

namespace stackproof {
namespace {

// An interval covers the noise of one machine, and the two scoreboards may be of two. So a cost
// must also move by this much of its unit, and by this part of what it was.
struct LeastMove {
  Estimate Overhead::* figure;
  double amount;
  double part;
};

constexpr auto kLeastMoves = std::to_array<LeastMove>({{&Overhead::cpu_percent, 1, 0.1},
                                                       {&Overhead::start_ms, 20, 0.5},
                                                       {&Overhead::rss_mb, 2, 0.1}});

bool WasSelected(const CellResult* test) {
  return test != nullptr && (Ran(test->outcome) || test->began_ns != 0);
}

bool IsBroken(const CellResult& test) { return test.failures.contains(std::string(kBrokenRun)); }

// Otherwise it passed, its run broke, or its scoreboard is of an earlier release.
bool ListsItsFailures(const CellResult& test) { return !test.failures.empty() && !IsBroken(test); }

bool Excuses(const CellResult& test, const FaultBand& band) {
  const auto reaches_as_far = [&](const FaultBand& known) {
    const double right = std::min(known.right, band.right);
    return known.id == band.id && std::min(known.min, right) <= band.min &&
           band.max <= std::max(known.max, right);
  };
  return std::ranges::any_of(test.faults, [&](const KnownFault& fault) {
    return std::ranges::any_of(fault.bands, reaches_as_far);
  });
}

// What the known bugs of `test` excuse and those of `other` do not. With `beyond_failures`, that
// leaves out the assertions that failed `other`.
std::vector<std::string> ExcusedOnlyIn(const CellResult& test, const CellResult& other,
                                       bool beyond_failures = false) {
  std::vector<std::string> lines;
  for (const KnownFault& fault : test.faults) {
    // The files of earlier releases have no bands, so there a fault goes by its name or its words.
    const auto is_same = [&](const KnownFault& known) {
      return (known.bands.empty() || fault.bands.empty()) &&
             (known.why == fault.why || (!known.name.empty() && known.name == fault.name));
    };
    if (std::ranges::any_of(other.faults, is_same)) continue;
    std::vector<std::string> bands;
    for (const FaultBand& band : fault.bands) {
      if (Excuses(other, band) || (beyond_failures && other.failures.contains(band.id))) continue;
      bands.push_back(
          band.max == 0 ? band.id : fmt::format("{} at {:g} to {:g}", band.id, band.min, band.max));
    }
    if (fault.bands.empty()) lines.push_back(fault.why);
    if (!bands.empty()) lines.push_back(Join(bands) + ": " + fault.why);
  }
  return lines;
}

std::vector<std::string> FailuresOf(const CellResult& test) {
  if (!ListsItsFailures(test)) return {test.reason};
  std::vector<std::string> lines;
  lines.reserve(test.failures.size());
  for (const auto& [id, text] : test.failures) lines.push_back(text);
  return lines;
}

// Of a test that failed before too.
std::vector<std::string> FurtherFailures(const CellResult& before, const CellResult& now) {
  if (!ListsItsFailures(before)) return {};
  if (IsBroken(now)) return {now.reason};
  std::vector<std::string> lines;
  for (const auto& [id, text] : now.failures) {
    if (id != kStrictness && !before.failures.contains(id)) lines.push_back(text);
  }
  return lines;
}

// All held, but for a known bug that comes only sometimes and did not show.
bool OnlyLacksItsBug(const CellResult& test) {
  return test.outcome == CellOutcome::kUndecided && !test.is_disturbed && !test.faults.empty();
}

class ChangeFinder {
 public:
  ChangeFinder(const Scoreboard& before, const Scoreboard& now)
      : now_(now), commit_(now.LatestCommit()) {
    now.ForEach([&](const CellResult& test) {
      if (!test.id.scenario.empty()) AddTest(SameTestOn(before, test), test);
    });
    before.ForEach([&](const CellResult& test) {
      if (Ran(test.outcome) && SameTestOn(now, test) == nullptr)
        Add({ChangeKind::kNoLongerTested, &test, nullptr, {WhyGone(test)}});
    });
    for (const ScoredProfiler& profiler : before.profilers) AddDroppedClaims(before, profiler);
  }

  Changes changes;

 private:
  void Add(Change change) { changes.list.push_back(std::move(change)); }

  std::string WhyGone(const CellResult& test) const {
    const auto place = std::ranges::find_if(now_.cells, [&](const CellResult& cell) {
      return cell.id.scenario.empty() && cell.id.profiler == test.id.profiler &&
             cell.id.variant == test.id.variant && cell.id.behaviour == test.id.behaviour;
    });
    return place == now_.cells.end() ? "it was removed or renamed, or it left no result"
                                     : place->reason;
  }

  // Cells check only what is claimed, so one may go on holding because it checks less. That is
  // said once, of the first cell that ran both times.
  void AddDroppedClaims(const Scoreboard& before, const ScoredProfiler& was) {
    const auto is = std::ranges::find_if(now_.profilers, [&](const ScoredProfiler& profiler) {
      return profiler.facts.name == was.facts.name && profiler.variant == was.variant;
    });
    if (is == now_.profilers.end()) return;
    std::vector<std::string> dropped = was.features;
    for (const std::string& feature : is->features) std::erase(dropped, feature);
    for (const CellResult& cell : before.cells) {
      if (dropped.empty() || !Ran(cell.outcome) || cell.id.profiler != was.facts.name ||
          cell.id.variant != was.variant)
        continue;
      if (const CellResult* now = SameTestOn(now_, cell); now != nullptr && Ran(now->outcome)) {
        Add({ChangeKind::kNoLongerTested,
             &cell,
             now,
             {"its profiler no longer claims " + Join(dropped)}});
        return;
      }
    }
  }

  void AddTest(const CellResult* before, const CellResult& now) {
    const bool ran_before = before != nullptr && Ran(before->outcome);
    if (!Ran(now.outcome)) {
      if (ran_before || (WasSelected(&now) && !WasSelected(before)))
        Add({ChangeKind::kNotRun, before, &now, {now.reason}});
    } else if (now.commit.id != commit_.id) {
      // data/ still has it from an earlier commit, and it says nothing of this one.
      if (ran_before || !Passes(now.outcome))
        Add({ChangeKind::kNotRun, before, &now, {"its result comes from another commit"}});
    } else if (ran_before && now.began_ns != 0 && now.began_ns == before->began_ns) {
      Add({ChangeKind::kNotRun, before, &now, {"it has not run since the earlier scoreboard"}});
    } else {
      changes.judged += HasVerdict(now.outcome) && !IsBroken(now) ? 1 : 0;
      ran_before ? AddOutcomes(*before, now) : AddFirstOutcome(before, now);
      if (ran_before && before->overhead && now.overhead)
        AddCosts(*before->overhead, *now.overhead, {ChangeKind::kCostNotCompared, before, &now});
    }
  }

  void AddFirstOutcome(const CellResult* before, const CellResult& now) {
    if (now.outcome == CellOutcome::kFails) {
      Add({ChangeKind::kNewlyFailing, before, &now, FailuresOf(now)});
    } else if (Passes(now.outcome) || OnlyLacksItsBug(now)) {
      Add({ChangeKind::kNewlyPassing, before, &now, ExcusedOnlyIn(now, {})});
    } else {
      Add({ChangeKind::kUndecided, before, &now, {now.reason}});
    }
  }

  void AddOutcomes(const CellResult& before, const CellResult& now) {
    const auto add = [&](ChangeKind kind, std::vector<std::string> details) {
      Add({kind, &before, &now, std::move(details)});
    };
    const bool failed_before = before.outcome == CellOutcome::kFails;
    // To declare what failed before is no worse, but it must not bring anything else along.
    const std::vector<std::string> declared = ExcusedOnlyIn(now, before, true);
    const bool declares_more = !declared.empty() && (!failed_before || ListsItsFailures(before));
    if (now.outcome == CellOutcome::kFails) {
      const auto fresh = failed_before ? FurtherFailures(before, now) : FailuresOf(now);
      fresh.empty() ? add(ChangeKind::kStillFailing, FailuresOf(now))
                    : add(ChangeKind::kNewlyFailing, fresh);
      if (fresh.empty() && declares_more) add(ChangeKind::kNewKnownBug, declared);
    } else if (declares_more) {
      add(ChangeKind::kNewKnownBug, declared);
    } else if (now.outcome == CellOutcome::kUndecided && !OnlyLacksItsBug(now)) {
      if (HasVerdict(before.outcome)) add(ChangeKind::kUndecided, {now.reason});
    } else if (Passes(now.outcome) && before.overhead && !now.overhead) {
      add(ChangeKind::kNoLongerTested, {"its cost is no longer measured"});
    } else if (Passes(now.outcome) && before.has_budget && !now.has_budget) {
      add(ChangeKind::kNoLongerTested, {"its cost no longer has a budget"});
    } else if (failed_before) {
      const auto excused = ExcusedOnlyIn(now, before);
      excused.empty() ? add(ChangeKind::kMended, FailuresOf(before))
                      : add(ChangeKind::kFailureDeclared, excused);
    } else if (const auto gone = ExcusedOnlyIn(before, now); !gone.empty()) {
      add(ChangeKind::kMended, gone);
    }
  }

  void AddCosts(const Overhead& before, const Overhead& now, Change change) {
    if (before.method != now.method) {
      change.details = {"the two costs were measured by different methods"};
      Add(std::move(change));
      return;
    }
    for (const OverheadFigure& figure : now.figures()) {
      const auto* least = std::ranges::find(kLeastMoves, figure.estimate, &LeastMove::figure);
      const Estimate& from = before.*figure.estimate;
      const Estimate& to = now.*figure.estimate;
      if (least == kLeastMoves.end() || (to.low <= from.high && from.low <= to.high) ||
          std::abs(to.estimate - from.estimate) <
              std::max(least->amount, least->part * std::abs(from.estimate)))
        continue;
      change.kind = to.low > from.high ? ChangeKind::kDearer : ChangeKind::kCheaper;
      change.details = {fmt::format("{}: was {}, is {}", figure.title,
                                    DescribeEstimate(from, figure.unit),
                                    DescribeEstimate(to, figure.unit))};
      Add(change);
    }
  }

  const Scoreboard& now_;
  Commit commit_;
};

}  // namespace

const CellResult* SameTestOn(const Scoreboard& board, const CellResult& test) {
  // A folder of a cell's name is another test.
  const auto& tests = test.id.behaviour.empty() ? board.folders : board.cells;
  const auto found = std::ranges::find_if(
      tests, [&](const CellResult& other) { return other.id.scenario == test.id.scenario; });
  return found == tests.end() ? nullptr : &*found;
}

Changes FindChanges(const Scoreboard& before, const Scoreboard& now, bool allows_undecided) {
  Changes changes = ChangeFinder(before, now).changes;
  std::ranges::stable_sort(changes.list, {}, &Change::kind);
  const auto has_any_up_to = [&](ChangeKind kind) {
    return !changes.list.empty() && changes.list.front().kind <= kind;
  };
  if (has_any_up_to(ChangeKind::kDearer)) {
    changes.verdict = Changes::Verdict::kWorse;
  } else if (changes.judged > 0 &&
             !has_any_up_to(allows_undecided ? ChangeKind::kNotRun : ChangeKind::kUndecided)) {
    changes.verdict = Changes::Verdict::kNoWorse;
  }
  return changes;
}

}  // namespace stackproof
