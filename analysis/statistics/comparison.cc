#include "analysis/statistics/comparison.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "analysis/statistics/permutation.h"

namespace stackproof {
namespace {

// Which parts are tested must not depend on which run is on which side, or the test would not hold.
constexpr double kLeastMeanShare = 0.25;
constexpr double kShareResolution = 0.05;  // In points.
constexpr double kTotalResolution = 5e-4;  // Of the largest total.

using Shares = std::map<std::pair<Part, std::string>, std::vector<double>>;

// What only one run has is an id or an address, and no trait of a build.
bool IsWorthTesting(const std::vector<double>& shares) {
  return std::abs(MomentsOf(shares).mean) >= kLeastMeanShare &&
         std::ranges::count(shares, 0) + 1 < std::ssize(shares);
}

std::optional<double> HedgesG(const Moments& base, const Moments& head) {
  const auto degrees = static_cast<double>(base.n + head.n - 2);
  const double pooled = std::sqrt((static_cast<double>(base.n - 1) * base.sd * base.sd +
                                   static_cast<double>(head.n - 1) * head.sd * head.sd) /
                                  degrees);
  if (pooled == 0) return std::nullopt;
  return (head.mean - base.mean) / pooled * (1 - 3 / (4 * degrees - 1));
}

bool CanTell(size_t base, size_t head, double rate) {
  return base >= 2 && head >= 2 && SmallestPValue(base, head) <= rate;
}

// Gathers measures of the same runs, and tests them together.
class Tester {
 public:
  Tester(size_t base_runs, size_t head_runs, const ComparisonOptions& options)
      : result{.options = options, .base_runs = base_runs, .head_runs = head_runs} {
    const double rate = options.false_alarm_rate;
    if (CanTell(base_runs, head_runs, rate)) return;
    size_t needed = 2;
    while (!CanTell(needed, needed, rate) && needed < 100) ++needed;
    result.why_not = fmt::format(
        "with {} against {} runs no difference could be significant; it takes {} on each side",
        base_runs, head_runs, needed);
  }

  std::pair<Moments, Moments> BySide(std::span<const double> values) const {
    return {MomentsOf(values.first(result.base_runs)), MomentsOf(values.subspan(result.base_runs))};
  }

  void Add(Difference difference, Measures measures, double least_change = 0) {
    std::tie(difference.base, difference.head) = BySide(measures.values);
    difference.interval = DifferenceInterval(difference.base, difference.head, kEffectConfidence);
    difference.hedges_g = HedgesG(difference.base, difference.head);
    result.differences.push_back(std::move(difference));
    measures_.push_back(std::move(measures));
    least_changes_.push_back(least_change);
  }

  Comparison Test() && {
    if (result.why_not.empty() && measures_.empty())
      result.why_not = "the sides have no samples of a type in common";
    if (!result.why_not.empty()) return std::move(result);
    result.verdict = Comparison::Verdict::kNoDifference;
    const std::vector<double> p_values = AdjustedPValues(measures_, result.base_runs);
    for (size_t i = 0; i < p_values.size(); ++i) {
      Difference& difference = result.differences[i];
      difference.p_value = p_values[i];
      difference.is_significant = p_values[i] <= result.options.false_alarm_rate &&
                                  std::abs(difference.change()) >= least_changes_[i];
      if (difference.is_significant) result.verdict = Comparison::Verdict::kDiffer;
    }
    std::ranges::stable_sort(result.differences, {}, [](const Difference& difference) {
      const bool is_share = difference.part != Part::kTotal;
      return std::pair(is_share, is_share ? -std::abs(difference.change()) : 0);
    });
    return std::move(result);
  }

  Comparison result;

 private:
  std::vector<Measures> measures_;  // These two have one for each difference.
  std::vector<double> least_changes_;
};

template <typename Run>
std::vector<const Run*> BothSides(std::span<const Run> base, std::span<const Run> head) {
  std::vector<const Run*> runs;
  for (const std::span<const Run> side : {base, head}) {
    for (const Run& run : side) runs.push_back(&run);
  }
  return runs;
}

class Comparer {
 public:
  Comparer(std::span<const RunAmounts> base, std::span<const RunAmounts> head,
           const ComparisonOptions& options)
      : tester_(base.size(), head.size(), options), runs_(BothSides(base, head)) {}

  Comparison Run() && {
    if (!tester_.result.why_not.empty()) return std::move(tester_).Test();
    // The same numbers in another unit are another measure.
    std::set<std::pair<std::string, std::string>> units;
    for (const RunAmounts* run : runs_) {
      for (const auto& [type, amounts] : *run) {
        if (amounts.total != 0) units.emplace(type, amounts.unit);
      }
    }
    for (const auto& [type, unit] : units) AddType(type, unit);
    return std::move(tester_).Test();
  }

 private:
  // A run without the type has a total of 0, and no share in anything.
  void AddType(const std::string& type, const std::string& unit) {
    static const TypeAmounts kNone;
    std::vector<const TypeAmounts*> runs;
    for (const RunAmounts* run : runs_) {
      const auto found = run->find(type);
      runs.push_back(found == run->end() || found->second.unit != unit ? &kNone : &found->second);
    }
    AddTotal(type, unit, runs);
    AddShares(type, runs);
  }

  void AddTotal(const std::string& type, const std::string& unit,
                const std::vector<const TypeAmounts*>& runs) {
    const bool is_timed = std::ranges::all_of(
        runs, [](const TypeAmounts* run) { return run->seconds > 0 || run->total == 0; });
    const bool is_rate = tester_.result.options.per_second && is_timed;
    const std::string& truth_key = tester_.result.options.truth_key;
    Measures totals;
    std::vector<double> seconds;
    for (const TypeAmounts* run : runs) {
      const double divisor = !truth_key.empty() ? run->truth / 100 : is_rate ? run->seconds : 1;
      totals.values.push_back(run->total == 0 ? 0 : run->total / divisor);
      totals.resolution =
          std::max(totals.resolution, kTotalResolution * std::abs(totals.values.back()));
      seconds.push_back(run->seconds);
    }
    tester_.Add({.type = type,
                 .unit = !truth_key.empty() ? "% of " + truth_key : unit + (is_rate ? "/s" : "")},
                std::move(totals));
    if (!truth_key.empty()) return;

    const auto [base, head] = tester_.BySide(seconds);
    if (tester_.result.options.per_second && !is_timed) {
      tester_.result.notes.push_back(type +
                                     " has no duration, so its totals are compared as they are");
    } else if (!is_rate && base.min > 0 && head.min > 0 &&
               std::abs(head.mean / base.mean - 1) > 0.05) {
      tester_.result.notes.push_back(fmt::format(
          "{} covers {:.2f} s in base and {:.2f} s in head; if that is meant, use --per-second",
          type, base.mean, head.mean));
    }
  }

  // A long tail may hold most of a profile. In groups that ignore the sides it is still tested.
  void PoolLightStacks(const std::string& type, Shares& shares) {
    constexpr size_t kGroups = 16;
    Shares groups;
    double pooled = 0;
    for (const auto& [part, values] : shares) {
      if (part.first != Part::kStack || IsWorthTesting(values)) continue;
      const size_t number = std::hash<std::string>()(part.second) % kGroups + 1;
      auto& group =
          groups[{Part::kStack, fmt::format("(light stacks, group {} of {})", number, kGroups)}];
      group.resize(values.size());
      std::ranges::transform(group, values, group.begin(), std::plus());
      pooled += MomentsOf(values).mean;
    }
    shares.merge(groups);
    if (pooled < 5) return;
    tester_.result.notes.push_back(fmt::format(
        "{:.0f}% of {} is in stacks too light to test alone; moves among them may go unseen",
        pooled, type));
  }

  void AddShares(const std::string& type, const std::vector<const TypeAmounts*>& runs) {
    Shares shares;
    for (size_t run = 0; run < runs.size(); ++run) {
      if (runs[run]->total == 0) continue;
      for (const auto& [part, value] : runs[run]->parts) {
        std::vector<double>& values = shares[part];
        values.resize(runs.size());
        values[run] = 100 * value / runs[run]->total;
      }
    }
    PoolLightStacks(type, shares);
    // A function that is in one stack only would repeat that stack's finding.
    std::set<std::vector<double>> seen;
    for (auto& [part, values] : shares) {
      if (!IsWorthTesting(values)) continue;
      if (part.first != Part::kLabel && !seen.insert(values).second) continue;
      tester_.Add({.type = type, .part = part.first, .name = part.second, .unit = "%"},
                  {std::move(values), kShareResolution});
    }
  }

  Tester tester_;
  std::vector<const RunAmounts*> runs_;
};

}  // namespace

Comparison Compare(std::span<const RunAmounts> base, std::span<const RunAmounts> head,
                   const ComparisonOptions& options) {
  return Comparer(base, head, options).Run();
}

Comparison Compare(std::span<const RunFigures> base, std::span<const RunFigures> head,
                   const ComparisonOptions& options) {
  Tester tester(base.size(), head.size(), options);
  if (!tester.result.why_not.empty()) return std::move(tester).Test();
  const std::vector<const RunFigures*> runs = BothSides(base, head);
  RunFigures all;
  for (const RunFigures* run : runs) all.insert(run->begin(), run->end());
  for (const auto& [key, figure] : all) {
    Measures measures = {.resolution = std::max(kShareResolution, figure.least_change / 10)};
    for (const RunFigures* run : runs) {
      if (run->contains(key)) measures.values.push_back(run->at(key).value);
    }
    if (measures.values.size() < runs.size()) {
      tester.result.notes.push_back(fmt::format("not compared, as only {} runs have it: {} {} {}",
                                                measures.values.size(), figure.type,
                                                NameOf(figure.part), figure.name));
      continue;
    }
    tester.Add({figure.type, figure.part, figure.name, figure.unit}, std::move(measures),
               figure.least_change);
  }
  return std::move(tester).Test();
}

}  // namespace stackproof
