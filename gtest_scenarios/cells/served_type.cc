#include "gtest_scenarios/cells/served_type.h"

#include <algorithm>

#include "analysis/profile/meaning.h"
#include "analysis/profile/summary.h"
#include "analysis/run/adapt.h"
#include "analysis/support/error.h"
#include "analysis/verdict/claims.h"
#include "analysis/verdict/series.h"

namespace stackproof {
namespace {

// A process that ended at once may have left a profile of nothing.
Records FirstProfileIn(const RunFolder& folder, const std::string& regex) {
  Records first;
  for (const std::string& name : folder.Select(regex)) {
    try {
      Records records = folder.Load(name);
      if (records && !records->empty() && HasAnyValue(records->front())) return records;
      if (records && !records->empty() && !first) first = records;
    } catch (const InputError&) {
      continue;  // The analyzer will name it.
    }
  }
  return first;
}

// A type that means something else, or the count of such a type's samples, cannot serve the mode.
std::string_view OtherMeaningOf(const std::string& name, const Profile& profile,
                                std::string_view wanted) {
  const auto choice = ChooseType(profile, name);
  if (!choice) return "";
  for (uint32_t i = 0; i < profile.types.size(); ++i) {
    const std::string_view meaning = MeaningOf(profile.types[i]);
    if (!meaning.empty() && meaning != wanted &&
        (TypeId{i} == choice->type || EventCountType(profile, TypeId{i}) == choice->type))
      return meaning;
  }
  for (const std::string_view clock : {kCpuTime, kWallTime}) {
    const auto by_period = ChooseType(profile, clock);
    if (clock != wanted && by_period && by_period->type == choice->type) return clock;
  }
  return "";
}

// For a profile that has no type of the mode's meaning.
ServedType StandIn(const Adapter& adapter, const Mode& mode, const Profile& profile) {
  const auto named = adapter.types.find(&mode);
  if (named == adapter.types.end() && !mode.is_time()) return {.name = std::string(mode.type)};
  const TypeRule rule = named == adapter.types.end() ? TypeRule{"samples"} : named->second;
  const auto choice = ChooseType(profile, rule.type);
  if (!choice)
    return {.name = std::string(mode.type),
            .remark = R"(to say which type to use for a mode, set "types" in profiler.json)"};
  if (!rule.unit.empty()) return {.name = rule.type, .rule = rule};
  const auto unit = ParseUnit(WholeUnit(choice->unit));
  if (!mode.is_time() || !unit || unit->dimension != Dimension::kCount ||
      !adapter.claims.has_totals)
    return {.name = rule.type};
  if (const auto rate = adapter.RateOf(mode))
    return {.name = TimeTypeOf(rule.type), .rule = TypeRule{.type = rule.type, .rate_hz = rate}};
  return {
      .name = rule.type,
      .remark = fmt::format(
          R"(the profile counts {} and gives no time; profiler.json needs "rate_hz", or a "unit" in "types")",
          rule.type)};
}

ServedType Choose(const Adapter& adapter, const Mode& mode, const Records& records) {
  const Profile& profile = records->front();
  const bool counts_objects = !adapter.Has("bytes", mode) && !mode.is_time();
  const std::string_view wanted = counts_objects ? mode.count_type : mode.type;
  if (ChooseType(profile, wanted)) {
    return {.name = std::string(wanted),
            .remark =
                adapter.types.contains(&mode)
                    ? fmt::format(R"("types" is not used, because the file has its own {})", wanted)
                    : ""};
  }
  const std::string_view other = mode.type == kWallTime ? kCpuTime : kWallTime;
  if (mode.is_time() && std::ranges::count(profile.losses, LossOf::kClock,
                                           [](const Loss& loss) { return loss.kind.of; }) > 0)
    return {.name = std::string(other),
            .remark = fmt::format("the file's type {} is used for the mode {}", other, mode.name)};

  ServedType served = StandIn(adapter, mode, profile);
  served.counts_objects = counts_objects && adapter.types.contains(&mode);
  const Records adapted = served.rule ? Adapt(records, {.types = {*served.rule}}) : records;
  const std::string& name = served.rule ? served.rule->type : served.name;
  const std::string_view meaning = OtherMeaningOf(name, adapted->front(), wanted);
  if (meaning.empty()) return served;
  return {
      .name = std::string(wanted),
      .remark = fmt::format("the file's type {} measures {}, so it cannot be used for the mode {}",
                            name, meaning, mode.name)};
}

}  // namespace

ServedType ChooseServedType(const Adapter& adapter, const Mode& mode, const fs::path& run) {
  Records records = run.empty() ? nullptr : FirstProfileIn(RunFolder(run), adapter.profiles);
  if (!records) return {.name = std::string(mode.type)};
  ServedType served = Choose(adapter, mode, records);
  if (served.rule) records = Adapt(records, {.types = {*served.rule}});
  const Profile& profile = records->front();
  const auto choice = ChooseType(profile, served.name);
  if (!choice || !HasAnyValue(profile)) return served;
  const Series series(profile, *choice, true);
  served.is_of_a_run = true;
  served.counts_events = !series.is_trace() && series.KnowsItsEvents();
  served.is_from_gaps = profile.Type(choice->type).is_from_gaps();
  served.is_count_times_period =
      choice->by_period || profile.Type(choice->type).derivation == Derivation::kCountTimesPeriod;
  // A period of 1 is how a format that needs one says that it has none.
  if (const Real period = StatedPeriod(series, Dimension::kTime); period > 1)
    served.stated_hz = kNanosPerSecond / period;
  served.has_date = profile.clock == Clock::kUnix &&
                    std::ranges::any_of(profile.segments, [](const Segment& segment) {
                      return segment.span.start_ns.has_value();
                    });
  // One on a relative clock may be only the sum of its samples.
  served.has_duration = profile.clock == Clock::kUnix && series.DurationNanos() > 0;
  for (uint32_t i = 0; i < profile.label_sets.size(); ++i) {
    for (const Label& label : profile.label_sets[LabelSetId{i}])
      served.label_keys.insert(profile.Text(label.key));
  }
  return served;
}

}  // namespace stackproof
