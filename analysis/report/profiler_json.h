#pragma once

#include "analysis/results/profiler_facts.h"
#include "analysis/support/json_output.h"

namespace stackproof {

// As run.json and the reports have it. Null if nothing is known.
inline Json ProfilerJson(const ProfilerFacts& profiler) {
  if (profiler.name.empty() && profiler.settings.empty()) return {};
  Json settings = Json::object();
  for (const auto& [change, reason] : profiler.settings) settings[change] = reason;
  return {{"name", profiler.name}, {"version", profiler.version}, {"settings", settings}};
}

}  // namespace stackproof
