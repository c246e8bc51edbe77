#include "gtest_scenarios/process/observer.h"

#include "analysis/support/json_output.h"

namespace stackproof {

STACKPROOF_JSON_FIELDS(Usage::Reading, unix_seconds, cpu_seconds, helper_seconds)
STACKPROOF_JSON_FIELDS(Usage, readings, peak_rss_mb, cost_rss_mb, waited_seconds, most_threads,
                       busy_processes)
STACKPROOF_JSON_FIELDS(MachineFacts, kernel, tick_hz, cpus, stolen_seconds, busy_seconds,
                       allows_perf_events, architecture)
STACKPROOF_JSON_FIELDS(RunObservation, started, ended, machine, saw_oom_kill)

std::string StoredObservation(const RunObservation& observation) {
  Json json = observation;
  if (observation.reached_gate) json["reached_gate"] = *observation.reached_gate;
  if (observation.usage) json["usage"] = *observation.usage;
  return Serialize(json, -1);
}

std::optional<RunObservation> ParseObservation(const std::string& text) {
  try {
    const Json json = Json::parse(text);
    auto observation = json.get<RunObservation>();
    if (json.contains("reached_gate"))
      observation.reached_gate = json["reached_gate"].get<double>();
    if (json.contains("usage")) {
      if (observation.usage.emplace(json["usage"].get<Usage>()).readings.empty())
        return std::nullopt;
    }
    return observation;
  } catch (const Json::exception&) {
    return std::nullopt;
  }
}

Observer::Observer(const std::string& mark, const fs::path& run_folder)
    : meter_(mark), gate_(run_folder / kGateFileName), seen_{.started = UnixSecondsNow()} {}

void Observer::Look() {
  meter_.Read();
  std::error_code error;
  if (!seen_.reached_gate && fs::exists(gate_, error)) seen_.reached_gate = UnixSecondsNow();
}

RunObservation Observer::Finish() const {
  RunObservation all = seen_;
  all.ended = UnixSecondsNow();
  const CoreTimes after = CoreTimesSoFar();
  all.machine = FactsOfThisMachine();
  all.machine.stolen_seconds = after.stolen - before_.stolen;
  all.machine.busy_seconds = after.busy - before_.busy;
  all.usage = meter_.usage();
  all.saw_oom_kill = OomKillsSoFar() > oom_kills_;
  return all;
}

}  // namespace stackproof
