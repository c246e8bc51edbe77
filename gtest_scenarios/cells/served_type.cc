#include "gtest_scenarios/cells/served_type.h"

#include "analysis/profile/meaning.h"
#include "analysis/profile/summary.h"
#include "analysis/run/adapt.h"
#include "analysis/run/run_folder.h"
#include "analysis/support/error.h"
#include "analysis/verdict/series.h"

namespace stackproof {
namespace {

// A process that ended at once may have left a profile of nothing.
Records FirstProfileIn(const RunFolder& folder) {
  Records first;
  for (const std::string& name : folder.Select("")) {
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

ServedType ByName(const Cell& cell, const Profile& profile) {
  const Mode& mode = *cell.mode;
  const Adapter& adapter = cell.adapter();
  std::string name = "samples";
  if (const auto named = adapter.types.find(&mode); named != adapter.types.end()) {
    if (!named->second.unit.empty()) return {.name = named->second.type, .rule = named->second};
    name = named->second.type;
  } else if (ChooseType(profile, mode.type) || !mode.is_time()) {
    return {.name = std::string(mode.type)};
  } else if (ChooseType(profile, mode.other_type)) {
    return {.name = std::string(mode.other_type),
            .note = fmt::format("the file's {} serves the mode {}", mode.other_type, mode.name)};
  } else if (!ChooseType(profile, name)) {
    return {.name = std::string(mode.type),
            .note = "\"types\" in profiler.json can name the type that serves a mode"};
  }
  const auto choice = ChooseType(profile, name);
  const auto unit = choice ? ParseUnit(WholeUnit(choice->unit)) : std::nullopt;
  if (!mode.is_time() || !unit || unit->dimension != Dimension::kCount) return {.name = name};
  const auto rate = adapter.RateOf(mode);
  if (rate) return {.name = TimeTypeOf(name), .rule = TypeRule{.type = name, .rate_hz = rate}};
  return {
      .name = name,
      .problem = fmt::format(
          R"(the profile counts {} and gives no time; profiler.json needs "rate_hz", or a "unit" in "types")",
          name)};
}

}  // namespace

ServedType ChooseServedType(const Cell& cell, const fs::path& run_folder) {
  Records records = run_folder.empty() ? nullptr : FirstProfileIn(RunFolder(run_folder));
  if (!records) return {.name = std::string(cell.mode->type)};
  ServedType served = ByName(cell, records->front());
  if (served.rule) records = Adapt(records, {.types = {*served.rule}});
  const Profile& profile = records->front();
  const auto choice = ChooseType(profile, served.name);
  if (!choice || !HasAnyValue(profile)) return served;
  const Series series(profile, *choice, true);
  served.counts_events = !series.is_trace() && series.KnowsItsEvents();
  served.is_from_gaps = profile.Type(choice->type).is_from_gaps();
  const Adapter& adapter = cell.adapter();
  if (served.is_from_gaps && served.counts_events && !adapter.is_tracing &&
      !adapter.RateOf(*cell.mode)) {
    served.problem =
        R"(the profile's time comes from the gaps between its samples, so its total cannot show a loss; profiler.json needs "rate_hz")";
  }
  return served;
}

}  // namespace stackproof
