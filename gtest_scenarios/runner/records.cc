#include "gtest_scenarios/runner/records.h"

#include <fmt/chrono.h>
#include <unistd.h>

#include "analysis/report/profiler_json.h"
#include "analysis/support/error.h"
#include "gtest_scenarios/cells/cell.h"

namespace stackproof {
namespace {

constexpr int kRecordVersion = 1;

fs::path UnrunFile(const Scenario& scenario, const Settings& settings) {
  return settings.data_folder() / fmt::format("unrun-{}.json", scenario.name);
}

void Write(const fs::path& path, Json record) {
  record["time"] = fmt::format("{:%FT%TZ}", fmt::gmtime(std::time(nullptr)));
  std::error_code error;
  fs::create_directories(path.parent_path(), error);
  if (!error && access(path.parent_path().c_str(), W_OK) == 0)
    WriteFile(path, [&](std::ostream& out) { out << Serialize(record) << '\n'; });
}

Json ToJson(const Offer& offer) {
  const Adapter& adapter = offer.adapter;
  Json rows = Json::array();
  for (const Offer::Row& row : offer.rows) {
    Json& json = rows.emplace_back(Json{{"behaviour", row.behaviour->name},
                                        {"description", row.behaviour->config.description}});
    if (row.mode == nullptr) {
      json["why_not"] = row.why_not;
      continue;
    }
    json["mode"] = row.mode->name;
    json["scenario"] = row.scenario;
    if (const std::string* why = FindForCell(adapter.exclusive, row.behaviour->name, *row.mode))
      json["exclusive"] = *why;
  }
  return {{"stackproof_adapter", kRecordVersion},
          {"profiler", ProfilerJson({adapter.name, "", adapter.config.profiler_settings})},
          {"variant", adapter.variant},
          {"runtime", adapter.runtime},
          {"features", adapter.features},
          {"behaviours", rows}};
}

}  // namespace

Json CellJson(const Scenario& scenario) {
  if (!scenario.cell) return {};
  const Cell& cell = *scenario.cell;
  const Adapter& adapter = cell.adapter();
  return {{"profiler", adapter.name},
          {"variant", adapter.variant},
          {"runtime", adapter.runtime},
          {"behaviour", cell.behaviour->name},
          {"mode", cell.mode->name}};
}

void RecordStart(const Scenario& scenario, const Settings& settings) {
  RecordUnrun(scenario, settings, false, "its test was stopped before its end");
  if (!scenario.cell) return;
  std::error_code error;
  const Adapter& adapter = scenario.cell->adapter();
  fs::remove(settings.data_folder() / fmt::format("unrun-{}_profiler_json.json", adapter.prefix),
             error);
  const std::string name =
      adapter.variant.empty() ? adapter.name : adapter.name + "@" + adapter.variant;
  Write(settings.data_folder() / fmt::format("adapter-{}.json", name),
        ToJson(*scenario.cell->offer));
}

void RecordRan(const Scenario& scenario, const Settings& settings) {
  std::error_code error;
  fs::remove(UnrunFile(scenario, settings), error);
}

void RecordUnrun(const Scenario& scenario, const Settings& settings, bool has_failed,
                 const std::string& reason) {
  Write(UnrunFile(scenario, settings), {{"stackproof_unrun", kRecordVersion},
                                        {"scenario", scenario.name},
                                        {"test", scenario.test_name},
                                        {"description", scenario.config.description},
                                        {"cell", CellJson(scenario)},
                                        {"failed", has_failed},
                                        {"reason", reason}});
}

}  // namespace stackproof
