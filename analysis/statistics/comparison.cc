#include "analysis/statistics/comparison.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

#include "analysis/statistics/tester.h"
#include "analysis/support/text.h"

namespace stackproof {
namespace {

// Which parts are tested must not depend on which run is on which side, or the test would not hold.
constexpr double kLeastMeanShare = 0.25;
constexpr double kShareResolution = 0.05;  // In points.
constexpr double kTotalResolution = 5e-4;  // Of the largest total.
constexpr double kLeastChangeOfDuration = 0.05;
// Runs that cannot rule out such a change of a total, in percent, or of a share, show nothing.
constexpr double kBlindPercent = 50;
constexpr double kBlindPoints = 25;

using Shares = std::map<PartKey, std::vector<double>>;

// What only one run has is an id or an address, and no trait of a build.
bool Recurs(const std::vector<double>& shares) {
  return std::ranges::count(shares, 0) + 1 < std::ssize(shares);
}

bool IsWorthTesting(const std::vector<double>& shares) {
  return std::abs(MomentsOf(shares).mean) >= kLeastMeanShare && Recurs(shares);
}

// By base's noise alone. Where only head's runs scatter, they are lapses.
bool IsBlind(const Difference& difference) {
  const Moments& base = difference.base;
  const Moments alike = {.n = difference.head.n, .mean = base.mean, .sd = base.sd};
  const double reach = DifferenceInterval(base, alike, kEffectConfidence).high;
  return reach >
         (difference.is_amount() ? kBlindPercent / 100 * std::abs(base.mean) : kBlindPoints);
}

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
    if (!tester_.has_enough_runs()) return std::move(tester_).Test();
    // The same numbers in another unit are another measure.
    std::set<std::pair<std::string, std::string>> units;
    for (const RunAmounts* run : runs_) {
      for (const auto& [type, amounts] : *run) {
        if (amounts.total != 0) units.emplace(type, amounts.unit);
      }
    }
    for (const auto& [type, unit] : units) AddType(type, unit);
    if (!units.empty() && blind_types_.size() == units.size()) {
      tester_.AddDoubt(fmt::format(
          "the runs vary so much that a total may have moved by {}%, or a share by {} points; take "
          "more runs, or longer ones",
          kBlindPercent, kBlindPoints));
    } else if (!blind_types_.empty()) {
      tester_.result.notes.push_back(
          "these types are so noisy that only a very large change would show: " +
          ListSome(blind_types_));
    }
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
    const size_t first = tester_.result.differences.size();
    AddTotal(type, unit, runs);
    AddDuration(type, runs);
    AddShares(type, runs);
    if (std::ranges::any_of(std::span(tester_.result.differences).subspan(first), IsBlind))
      blind_types_.push_back(type);
    AddPresence(type, runs);
  }

  void AddTotal(const std::string& type, const std::string& unit,
                const std::vector<const TypeAmounts*>& runs) {
    const bool is_timed = std::ranges::all_of(
        runs, [](const TypeAmounts* run) { return run->seconds > 0 || run->total == 0; });
    const bool is_level = std::ranges::any_of(runs, &TypeAmounts::is_level);
    const bool is_rate = tester_.result.options.per_second && is_timed && !is_level;
    const std::string& truth_key = tester_.result.options.truth_key;
    Measures totals;
    for (const TypeAmounts* run : runs) {
      const double divisor = !truth_key.empty() ? run->truth / 100 : is_rate ? run->seconds : 1;
      totals.values.push_back(run->total == 0 ? 0 : run->total / divisor);
      totals.resolution =
          std::max(totals.resolution, kTotalResolution * std::abs(totals.values.back()));
    }
    const bool is_steady = std::ranges::all_of(std::span(runs).first(tester_.result.base_runs),
                                               &TypeAmounts::HasManySamples);
    const double usual = std::abs(tester_.BySide(totals.values).first.mean);
    tester_.Add({.type = type,
                 .unit = !truth_key.empty() ? "% of " + truth_key : unit + (is_rate ? "/s" : "")},
                std::move(totals), {.large_change = is_steady ? kLargePercent / 100 * usual : 0});
    if (tester_.result.options.per_second && !is_timed && !is_level) {
      tester_.AddDoubt("--per-second asks for rates, but " + type +
                       " has no duration; leave it out with --type, or use --truth");
    }
  }

  // Equal totals over unequal times are unequal rates.
  void AddDuration(const std::string& type, const std::vector<const TypeAmounts*>& runs) {
    const ComparisonOptions& options = tester_.result.options;
    if (options.per_second || !options.truth_key.empty()) return;
    std::vector<double> seconds;
    seconds.reserve(runs.size());
    for (const TypeAmounts* run : runs) seconds.push_back(run->seconds);
    const auto [base, head] = tester_.BySide(seconds);
    if (base.min <= 0 || head.min <= 0 || !durations_.insert(seconds).second) return;
    const double least = kLeastChangeOfDuration * base.mean;
    tester_.Add({.type = type, .part = Part::kDuration, .unit = "s"},
                {std::move(seconds), kLeastChangeOfDuration / 10 * std::max(base.max, head.max)},
                {.least_change = least});
    if (std::abs(head.mean - base.mean) <= least) return;
    tester_.result.notes.push_back(fmt::format(
        "{} covers {:.2f} s in base and {:.2f} s in head; if that is intended, use --per-second",
        type, base.mean, head.mean));
  }

  // A type or a label that is rare, or whose amount varies much, is still missed when it is gone.
  void AddPresence(const std::string& type, const std::vector<const TypeAmounts*>& runs) {
    std::map<std::string, std::vector<double>> by_name;
    for (size_t run = 0; run < runs.size(); ++run) {
      const auto mark = [&](const std::string& name) {
        by_name.try_emplace(name, runs.size()).first->second[run] = 100;
      };
      if (runs[run]->total != 0) mark("of the type");
      for (const auto& [key, value] : runs[run]->parts) {
        if (key.part == Part::kLabel && !key.detail) mark("of the label " + key.subject);
      }
    }
    const std::vector<double> of_type = by_name["of the type"];
    for (auto& [name, values] : by_name) {
      const auto lacking = std::ranges::count(values, 0);
      if (lacking == 0 || lacking + 1 == std::ssize(values)) continue;
      if (values == of_type && &values != &by_name.at("of the type")) continue;
      tester_.Add({.type = type, .part = Part::kPresence, .name = name, .unit = "%"},
                  {values, kShareResolution});
    }
  }

  // A long tail may hold most of a profile. In groups that ignore the sides it is still tested.
  void PoolLightParts(const std::string& type, Shares& shares) {
    constexpr size_t kGroups = 16;
    Shares groups;
    double pooled = 0;
    for (const auto& [key, values] : shares) {
      const bool is_pooled =
          key.part == Part::kStack || key.part == Part::kFile || key.part == Part::kLine;
      // A place that only one run has, such as a temporary folder, would be the noise of its group.
      if (!is_pooled || IsWorthTesting(values) || (key.part != Part::kStack && !Recurs(values)))
        continue;
      const size_t number = std::hash<std::string>()(key.Title()) % kGroups + 1;
      auto& group = groups[{
          key.part, fmt::format("(light {}s, group {} of {})", NameOf(key.part), number, kGroups)}];
      group.resize(values.size());
      std::ranges::transform(group, values, group.begin(), std::plus());
      if (key.part == Part::kStack) pooled += MomentsOf(values).mean;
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
    PoolLightParts(type, shares);
    const bool is_steady = std::ranges::all_of(runs, &TypeAmounts::HasManySamples);
    // A function that is in one stack only would repeat that stack's finding.
    std::set<std::vector<double>> seen;
    for (auto& [key, values] : shares) {
      if (!IsWorthTesting(values)) continue;
      if (key.part != Part::kLabel && !seen.insert(values).second) continue;
      tester_.Add({.type = type, .part = key.part, .name = key.Title(), .unit = "%"},
                  {std::move(values), kShareResolution},
                  {.large_change = is_steady ? kLargePoints : 0});
    }
  }

  Tester tester_;
  std::vector<const RunAmounts*> runs_;
  std::set<std::vector<double>> durations_;  // Most types of a profile share theirs.
  std::vector<std::string> blind_types_;
};

}  // namespace

void Comparison::Doubt(const std::string& why) {
  if (!passes()) return;
  verdict = Verdict::kCannotTell;
  why_not = why;
}

Comparison Compare(std::span<const RunAmounts> base, std::span<const RunAmounts> head,
                   const ComparisonOptions& options) {
  return Comparer(base, head, options).Run();
}

Comparison Compare(std::span<const RunFigures> base, std::span<const RunFigures> head,
                   const ComparisonOptions& options) {
  Tester tester(base.size(), head.size(), options);
  if (!tester.has_enough_runs()) return std::move(tester).Test();
  const std::vector<const RunFigures*> runs = BothSides(base, head);
  RunFigures all;
  for (const RunFigures* run : runs) all.insert(run->begin(), run->end());
  for (const auto& [key, figure] : all) {
    Measures measures = {.resolution = std::max(kShareResolution, figure.least_change / 10)};
    for (const RunFigures* run : runs) {
      if (run->contains(key)) measures.values.push_back(run->at(key).value);
    }
    if (measures.values.size() < runs.size()) {
      tester.AddDoubt(fmt::format("only {} of the {} runs have {} {} {}", measures.values.size(),
                                  runs.size(), figure.type, NameOf(figure.part), figure.name));
      continue;
    }
    tester.Add(
        {figure.type, figure.part, figure.name, figure.unit}, std::move(measures),
        {figure.least_change, figure.large_change, figure.may_only_fall, !figure.may_only_fall});
  }
  return std::move(tester).Test();
}

}  // namespace stackproof
