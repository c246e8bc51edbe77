#include "analysis/statistics/comparison.h"

#include <algorithm>
#include <cmath>
#include <set>

#include "analysis/statistics/permutation.h"
#include "analysis/support/error.h"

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

class Comparer {
 public:
  Comparer(std::span<const RunAmounts> base, std::span<const RunAmounts> head,
           const ComparisonOptions& options)
      : result_{.options = options, .base_runs = base.size(), .head_runs = head.size()} {
    for (const RunAmounts& run : base) runs_.push_back(&run);
    for (const RunAmounts& run : head) runs_.push_back(&run);
  }

  Comparison Run() && {
    const double rate = result_.options.false_alarm_rate;
    if (!CanTell(result_.base_runs, result_.head_runs, rate)) {
      size_t needed = 2;
      while (!CanTell(needed, needed, rate) && needed < 100) ++needed;
      result_.why_not = fmt::format(
          "with {} against {} runs no difference could be significant; it takes {} on each side",
          result_.base_runs, result_.head_runs, needed);
      return std::move(result_);
    }
    // The same numbers in another unit are another measure.
    std::set<std::pair<std::string, std::string>> units;
    for (const RunAmounts* run : runs_) {
      for (const auto& [type, amounts] : *run) {
        if (amounts.total != 0) units.emplace(type, amounts.unit);
      }
    }
    if (units.empty()) {
      result_.why_not = "no run has a sample";
      return std::move(result_);
    }
    for (const auto& [type, unit] : units) AddType(type, unit);
    Test();
    return std::move(result_);
  }

 private:
  std::pair<Moments, Moments> BySide(std::span<const double> values) const {
    return {MomentsOf(values.first(result_.base_runs)),
            MomentsOf(values.subspan(result_.base_runs))};
  }

  void Add(Difference difference, Measures measures) {
    std::tie(difference.base, difference.head) = BySide(measures.values);
    difference.interval = DifferenceInterval(difference.base, difference.head, kEffectConfidence);
    difference.hedges_g = HedgesG(difference.base, difference.head);
    result_.differences.push_back(std::move(difference));
    measures_.push_back(std::move(measures));
  }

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
    const bool is_rate = result_.options.per_second && is_timed;
    Measures totals;
    std::vector<double> seconds;
    for (const TypeAmounts* run : runs) {
      totals.values.push_back(is_rate && run->total != 0 ? run->total / run->seconds : run->total);
      totals.resolution =
          std::max(totals.resolution, kTotalResolution * std::abs(totals.values.back()));
      seconds.push_back(run->seconds);
    }
    Add({.type = type, .unit = unit + (is_rate ? "/s" : "")}, std::move(totals));

    const auto [base, head] = BySide(seconds);
    if (result_.options.per_second && !is_timed) {
      result_.notes.push_back(type + " has no duration, so its totals are compared as they are");
    } else if (!is_rate && base.min > 0 && head.min > 0 &&
               std::abs(head.mean / base.mean - 1) > 0.05) {
      result_.notes.push_back(fmt::format(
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
    result_.notes.push_back(fmt::format(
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
      Add({.type = type, .part = part.first, .name = part.second, .unit = "%"},
          {std::move(values), kShareResolution});
    }
  }

  void Test() {
    result_.verdict = Comparison::Verdict::kNoDifference;
    const std::vector<double> p_values = AdjustedPValues(measures_, result_.base_runs);
    for (size_t i = 0; i < p_values.size(); ++i) {
      Difference& difference = result_.differences[i];
      difference.p_value = p_values[i];
      difference.is_significant = p_values[i] <= result_.options.false_alarm_rate;
      if (difference.is_significant) result_.verdict = Comparison::Verdict::kDiffer;
    }
    std::ranges::stable_sort(result_.differences, {}, [](const Difference& difference) {
      const bool is_share = difference.part != Part::kTotal;
      return std::pair(is_share, is_share ? -std::abs(difference.change()) : 0);
    });
  }

  Comparison result_;
  std::vector<const RunAmounts*> runs_;
  std::vector<Measures> measures_;  // One for each difference.
};

}  // namespace

Comparison Compare(std::span<const RunAmounts> base, std::span<const RunAmounts> head,
                   const ComparisonOptions& options) {
  return Comparer(base, head, options).Run();
}

}  // namespace stackproof
