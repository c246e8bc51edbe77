#include "analysis/verdict/known_bug.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "analysis/expectation/assertion.h"

namespace stackproof {
namespace {

constexpr std::string_view kDidNotShow =
    "the known bug did not show; if it is fixed, remove known_bug from scenario.json, or its entry "
    "from known_bugs in profiler.json";

// Of something that should never happen, the band is that of the figure itself.
bool CountsMishaps(const AssertionResult& check) {
  return check.counts_mishaps || (check.kind == Fact::kKind && check.allowed.max == 0);
}

// An amount has no top, and three times what is expected stands in for one.
Real TopOf(const AssertionResult& check, Real base) {
  if (check.quantity == Quantity::kShare) return 100;
  if (check.kind == Scatter::kKind) return 50;
  return CountsMishaps(check) && check.quantity == Quantity::kAmount ? 1 : 3 * base;
}

std::string WhyItCouldNeverFail(const std::vector<KnownBug::Failure>& bands,
                                const AssertionResult& check) {
  const Bounds& allowed = check.allowed;
  // With two bounds, what lies below is relative to one, and what lies above to the other.
  const Real base = CountsMishaps(check) ? 1
                                         : static_cast<Real>(check.expected.value_or(
                                               allowed.max.value_or(allowed.min.value_or(0))));
  return base > 0 ? WhyEveryValuePasses(bands, allowed, base, TopOf(check, base)) : "";
}

// A band whose base is 1 is about the figure itself.
std::string DescribeRatio(Real ratio, Real base, const AssertionResult& check) {
  if (base == 1) return FormatNumber(ratio);
  return fmt::format("{} times {}", FormatFixed(ratio, 3),
                     check.expected ? "the expected one" : "its limit");
}

BugMatch Match(const KnownBug::Failure& named, const AssertionResult& check) {
  BugMatch match = {.min_ratio = named.min, .max_ratio = named.max};
  const Real base = BaseOfBands(check);
  if (check.holds()) {
    match.remark = kDidNotShow;
  } else if (!check.actual || base == 0) {
    match.remark = "a known bug's band is a ratio, so it needs an expected figure above 0";
  } else {
    const Real ratio = check.PooledFigure() / base;
    match.band = {named.min * base, named.max * base};
    // Pooled with runs in which it did not show, it lies between its band and no error.
    const bool is_diluted = named.is_sometimes && check.weighed && check.weighed->runs > 1;
    const Real right = check.counts_mishaps ? 0 : 1;
    match.is_confirmed = (is_diluted ? std::min(named.min, right) : named.min) <= ratio &&
                         ratio <= (is_diluted ? std::max(named.max, right) : named.max);
    match.remark =
        fmt::format("the measured figure is {}, {} the known bug's band of {} to {}",
                    DescribeRatio(ratio, base, check), match.is_confirmed ? "inside" : "outside",
                    FormatNumber(named.min), FormatNumber(named.max));
  }
  return match;
}

BugMatch Match(const std::vector<KnownBug::Failure>& bands, const AssertionResult& check) {
  const auto met = std::ranges::find_if(
      bands, [&](const auto& band) { return Match(band, check).is_confirmed; });
  return Match(met == bands.end() ? bands.front() : *met, check);
}

// Returns whether the bug shows there.
bool MatchInBlock(const KnownBug& bug, BlockResult& block) {
  // A type without any value is a broken run, even where a ratio of 0 is in the band.
  const bool is_dead = block.total == 0 && !block.files.empty();
  bool shows = false;
  for (AssertionResult& check : block.assertions) {
    const std::vector<KnownBug::Failure> bands = bug.BandsOf(check.id);
    if (bands.empty() || check.outcome == Outcome::kUnjudged) continue;
    const bool may_hold = std::ranges::any_of(bands, &KnownBug::Failure::is_sometimes) ||
                          std::ranges::any_of(block.assertions, [&](const AssertionResult& other) {
                            return other.id == check.id && !other.holds();
                          });
    if (const std::string why = WhyItCouldNeverFail(bands, check); !why.empty()) {
      check.Doubt("cannot_fail", why);
    } else if (!check.disturbance.empty()) {
      // It takes less to confirm a bug than to accuse a profiler of one.
      const BugMatch match = Match(bands, check);
      if (!match.is_confirmed || !check.weighed) continue;
      // Where it may hold or be in the band, a further run could not fail it either.
      if (!check.weighed->is_likely_off &&
          std::ranges::none_of(bands, &KnownBug::Failure::is_sometimes))
        continue;
      check.disturbance.clear();
      check.known_bug = match;
      shows |= check.weighed->is_likely_off;
    } else if (check.holds() ? !may_hold : !is_dead) {
      check.known_bug = Match(bands, check);
      shows |= check.passes();
    }
  }
  return shows;
}

// An empty profile has nothing to assert on, so its blocks give way to the one known failure.
bool MatchEmptyBlocks(const KnownBug::Failure& named, RunResult& run) {
  std::set<std::string> live_types;
  for (const BlockResult& block : run.blocks) {
    if (!block.is_empty) live_types.insert(block.served_type);
  }
  const auto shows_it = [&](const BlockResult& block) {
    return block.is_empty && !live_types.contains(block.served_type) &&
           std::ranges::all_of(block.assertions, [](const AssertionResult& check) {
             return !check.doubt || check.doubt == WarningKind("dead_sampler");
           });
  };
  if (std::erase_if(run.blocks, shows_it) == 0) return false;
  run.blocks.push_back(
      {.assertions = {KnownEnding(named, "its profile has no sample of the workload")},
       .is_empty = true});
  return true;
}

}  // namespace

AssertionResult KnownEnding(const KnownBug::Failure& named, std::string how) {
  return {.kind = "ending",
          .id = named.id,
          .subject = named.id,
          .outcome = Outcome::kFails,
          .message = std::move(how),
          .known_bug = BugMatch{.is_confirmed = true,
                                .remark = "the run broke in the way that the known bug describes"}};
}

Real BaseOfBands(const AssertionResult& check) {
  if (check.counts_mishaps) return 1;
  const Bounds& allowed = check.allowed;
  const Real base =
      check.expected.value_or((check.actual < allowed.min ? allowed.min : allowed.max).value_or(0));
  return base == 0 && check.kind == Fact::kKind ? 1 : base;
}

void MatchKnownBugs(std::span<const KnownBug> bugs, RunResult& run) {
  for (const KnownBug& bug : bugs) {
    KnownFault& fault = run.faults.emplace_back(bug.ToFault());
    for (const KnownBug::Failure& named : bug.fails) {
      if (named.breakage == Breakage::kEmptyProfile && MatchEmptyBlocks(named, run)) {
        fault.has_shown = true;
      } else if (named.breakage && !named.is_sometimes) {
        run.blocks.push_back({.assertions = {{.kind = "ending",
                                              .subject = named.id,
                                              .outcome = Outcome::kFails,
                                              .message = std::string(kDidNotShow)}}});
      }
    }
    for (BlockResult& block : run.blocks) {
      fault.has_shown |= !block.excused && MatchInBlock(bug, block);
      for (FaultBand& band : fault.bands) {
        const auto check = std::ranges::find(block.assertions, band.id, &AssertionResult::id);
        if (check != block.assertions.end() && CountsMishaps(*check)) band.right = 0;
      }
    }
  }
}

}  // namespace stackproof
