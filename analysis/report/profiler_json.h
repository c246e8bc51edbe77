#pragma once

#include "analysis/results/cell_result.h"
#include "analysis/support/json_output.h"

namespace stackproof {

// As run.json and the reports have it. Null if nothing is known.
inline Json ProfilerJson(const ProfilerFacts& profiler) {
  if (profiler.name.empty() && profiler.settings.empty()) return {};
  Json settings = Json::object();
  for (const auto& [change, reason] : profiler.settings) settings[change] = reason;
  return {{"name", profiler.name}, {"version", profiler.version}, {"settings", settings}};
}

inline ProfilerFacts ReadProfilerJson(const Json& profiler) {
  if (profiler.is_null()) return {};
  ProfilerFacts facts = {profiler.at("name"), profiler.at("version")};
  for (const auto& [change, reason] : profiler.at("settings").items())
    facts.settings.emplace_back(change, reason);
  return facts;
}

STACKPROOF_JSON_FIELDS(KnownFault, name, why, effect, upstream, workaround, fixed_in, is_limit,
                       has_shown)

}  // namespace stackproof
