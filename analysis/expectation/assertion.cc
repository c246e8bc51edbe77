#include "analysis/expectation/assertion.h"

#include <algorithm>
#include <cmath>

#include "analysis/profile/rules.h"
#include "analysis/support/error.h"
#include "analysis/support/regex.h"
#include "analysis/support/text.h"

namespace stackproof {
namespace {

void CheckMargin(Real margin) {
  if (!std::isfinite(margin) || margin < 0) Fail("a margin must be a number from 0 up");
}

void RequireBounds(const Bounds& bounds, std::string_view owner) {
  if (!bounds.is_set()) Fail(R"({} needs "min" or "max")", owner);
  CheckBounds(bounds, fmt::format("{}: min", owner), "max");
}

void CheckRuleName(const std::string& name) {
  const std::vector<std::string_view> names = RuleNames();
  if (std::ranges::count(names, name) > 0) return;
  const auto nearest = NearestWord(name, names);
  Fail(R"(valid: no rule is called "{}"; {})", name,
       nearest ? fmt::format(R"(did you mean "{}"?)", *nearest)
               : "`stackproof validate` shows each finding's rule");
}

std::string DescribeNear(std::string_view what, const Figure& figure, Real margin,
                         std::string_view unit) {
  return fmt::format(
      "{} {} ± {}{}", what,
      figure.from_truth ? "of truth " + figure.truth_key : FormatNumber(figure.number),
      FormatNumber(margin), unit);
}

}  // namespace

void CheckBounds(const Bounds& bounds, std::string_view min_key, std::string_view max_key) {
  if (std::isnan(bounds.min.value_or(0)) || std::isnan(bounds.max.value_or(0))) {
    Fail("{} and {} must be numbers", min_key, max_key);
  }
  if (bounds.min && bounds.max && *bounds.min > *bounds.max) {
    Fail("{} {} is above {} {}, so no profile could pass", min_key, FormatNumber(*bounds.min),
         max_key, FormatNumber(*bounds.max));
  }
}

void CheckAssertion(const EntryAssertion& assertion) {
  Visit(
      assertion, [](const ShareNear& near) { CheckMargin(near.margin); },
      [](const ValueNear& near) { CheckMargin(near.margin); },
      [](const ShareBounds& bounds) { CheckBounds(bounds.percent, "min_percent", "max_percent"); },
      [](const ValueBounds& bounds) { CheckBounds(bounds.value, "min_value", "max_value"); },
      [](const Presence&) {},
      [](const DistinctCount& distinct) {
        if (distinct.label.empty()) Fail("distinct needs a \"label\"");
        RequireBounds(distinct.count, "distinct");
      },
      [](const Scatter& scatter) {
        if (!Regex(scatter.by).HasGroupsOf("\\1"))
          Fail(R"(scatter needs "by", a regex whose first group tells the rounds apart)");
        // A share that is 0 in half of the rounds and 100 in the others scatters by 50.
        if (scatter.max_points <= 0 || scatter.max_points >= 50)
          Fail(R"(scatter needs "max_points", above 0 and below 50)");
      },
      [](const EveryRound& round) {
        if (round.truth_key.empty()) Fail(R"(every_round needs "truth", a key of the truth file)");
        CheckMargin(round.margin);
        if (round.margin >= 100)
          Fail("every_round needs a margin below 100, or an empty round passes");
      },
      [](const WholeRound& round) {
        if (!round.truth_key.ends_with("_ns") && !round.truth_key.ends_with(kClockBlank))
          Fail(R"(whole_round: "truth" must name a time, which ends in _ns)");
      });
}

void CheckAssertion(const BlockAssertion& assertion) {
  Visit(
      assertion, [](const UnitIs&) {}, [](const MinSamples&) {}, [](const Claims&) {},
      [](const PeriodBounds& period) { RequireBounds(period.amount, "period"); },
      [](const SampleRate& rate) {
        RequireBounds(rate.per_second, "sample_rate");
        CheckRegex(rate.regex);
        if (!rate.truth_key.empty() && !rate.truth_key.ends_with("_ns") &&
            !rate.truth_key.ends_with(kClockBlank))
          Fail("sample_rate: \"truth\" must name a time, which ends in _ns");
      },
      [](const MaxGap& gap) {
        if (!(gap.millis >= 0)) Fail("max_gap_ms must be a number from 0 up");
      },
      [](const SumNear& sum) { CheckMargin(sum.margin); },
      [](const PossibleStacks& calls) {
        const fs::path file = calls.file;
        if (file.empty() || file.has_root_path() || std::ranges::count(file, "..") > 0)
          Fail(R"(calls needs "file", the name of a file inside the run's folder)");
        if (!(calls.max_percent >= 0)) Fail("max_impossible_percent must be a number from 0 up");
      },
      [](const WholeProfile& whole) {
        CheckMargin(whole.margin);
        if (whole.os_ns && !(*whole.os_ns > 0)) Fail("os_ns must be above 0");
        CheckBounds(whole.start_unix_sec, "start_unix_sec: min", "max");
        CheckBounds(whole.duration_sec, "duration_sec: min", "max");
      });
}

void CheckAssertion(const RunAssertion& assertion) {
  Visit(
      assertion, [](const NoProfiles&) {},
      [](const ValidProfiles& valid) { std::ranges::for_each(valid.allowed_rules, CheckRuleName); },
      [](const Fact& fact) {
        if (fact.truth_key.empty()) Fail("\"truth\" must name a key of the truth file");
        RequireBounds(fact.bounds, "a fact");
      },
      [](const Unchanged& unchanged) {
        CheckRegex(unchanged.subjects);
        std::ranges::for_each(unchanged.except, CheckRegex);
      });
}

std::string Describe(const Bounds& bounds) {
  if (bounds.min && bounds.min == bounds.max) return FormatNumber(*bounds.min);
  std::vector<std::string> ends;
  if (bounds.min) ends.push_back("at least " + FormatNumber(*bounds.min));
  if (bounds.max) ends.push_back("at most " + FormatNumber(*bounds.max));
  return Join(ends, " ");
}

std::string Describe(const EntryAssertion& assertion) {
  return Visit(
      assertion,
      [](const ShareNear& near) {
        return DescribeNear("share", near.percent, near.margin, " points");
      },
      [](const ValueNear& near) { return DescribeNear("value", near.value, near.margin, "%"); },
      [](const ShareBounds& bounds) { return "share " + Describe(bounds.percent); },
      [](const ValueBounds& bounds) { return "value " + Describe(bounds.value); },
      [](const Presence& presence) {
        return std::string(presence.is_present ? "present" : "absent");
      },
      [](const DistinctCount& distinct) {
        return "values of " + distinct.label + " " + Describe(distinct.count);
      },
      [](const Scatter& scatter) {
        return "scatter at most " + FormatNumber(scatter.max_points) + " points";
      },
      [](const EveryRound& round) {
        return fmt::format("in every round, {} ± {}%", round.truth_key, FormatNumber(round.margin));
      },
      [](const WholeRound& round) {
        return fmt::format("the whole of the {} round", round.is_first ? "first" : "last");
      });
}

std::vector<std::string> WholeProfile::Ids() const {
  std::vector<std::string> ids;
  for (const auto& [id, is_set] : {std::pair(kTotalId, os_ns.has_value()),
                                   {kThreadIdsId, has_thread_ids},
                                   {kThreadNamesId, !thread_name_label.empty()},
                                   {kTimestampsId, has_timestamps},
                                   {kDateId, start_unix_sec.is_set()},
                                   {kDurationId, duration_sec.is_set()},
                                   {kNegativeId, true}}) {
    if (is_set) ids.emplace_back(id);
  }
  return ids;
}

std::string Describe(const Fact& fact) {
  return "the truth's " + fact.truth_key + (fact.of_key.empty() ? "" : " / " + fact.of_key) +
         (fact.is_added ? ", minus its value without the profiler" : "");
}

std::string PossibleStacks::IdOf(const std::string& construct, Aspect aspect) {
  if (aspect == Aspect::kFrames) return "construct " + construct;
  return (aspect == Aspect::kLines ? "lines of " : "work below ") + construct;
}

std::vector<std::string> PossibleStacks::IdsOf(std::span<const std::string> constructs) {
  std::vector<std::string> ids;
  for (const std::string& construct : constructs) {
    for (const Aspect aspect : {Aspect::kFrames, Aspect::kLines, Aspect::kWork})
      ids.push_back(IdOf(construct, aspect));
  }
  return ids;
}

}  // namespace stackproof
