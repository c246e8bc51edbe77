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

STACKPROOF_JSON_FIELDS(FaultBand, id, min, max, right)

inline void to_json(Json& json, const KnownFault& fault) {
  json = {{"name", fault.name},
          {"why", fault.why},
          {"effect", fault.effect},
          {"upstream", fault.upstream},
          {"workaround", fault.workaround},
          {"fixed_in", fault.fixed_in},
          {"is_limit", fault.is_limit},
          {"has_shown", fault.has_shown},
          {"bands", fault.bands}};
}

inline void from_json(const Json& json, KnownFault& fault) {
  fault = {
      json.at("name"),     json.at("why"),        json.at("effect"),
      json.at("upstream"), json.at("workaround"), json.at("fixed_in"),
      json.at("is_limit"), json.at("has_shown"),  json.value("bands", std::vector<FaultBand>())};
}

}  // namespace stackproof
