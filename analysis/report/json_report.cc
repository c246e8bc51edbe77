#include "analysis/report/json_report.h"

#include "analysis/report/text.h"
#include "analysis/support/json_output.h"

namespace stackproof {
namespace {

constexpr int kReportVersion = 1;

Json ToJson(const AssertionResult& check) {
  Json closest = Json::array();
  for (const NearStack& near : check.closest) {
    closest.push_back({{"stack", near.stack},
                       {"labels", near.labels},
                       {"percent", JsonNumber(near.percent)},
                       {"matches", near.matches}});
  }
  return {{"kind", NameOf(check.kind)},
          {"outcome", NameOf(check.outcome)},
          {"name", check.name},
          {"subject", check.subject},
          {"line", check.place.line},
          {"path", check.place.path},
          {"expected", OrNull(check.expected)},
          {"actual", OrNull(check.actual)},
          {"margin", OrNull(check.margin)},
          {"min", OrNull(check.allowed.min)},
          {"max", OrNull(check.allowed.max)},
          {"truncated", check.is_truncated},
          {"unit", check.unit},
          {"truth", check.truth},
          {"summary", DescribeFigures(check)},
          {"message", check.message},
          {"notes", check.notes},
          {"closest", closest}};
}

Json ToJson(const BlockResult& block_result) {
  Json checks = Json::array();
  for (const AssertionResult& check : block_result.checks) checks.push_back(ToJson(check));
  return {{"files", block_result.files},
          {"profile_type", block_result.requested_type},
          {"served_by", block_result.served_type},
          {"unit", block_result.unit},
          {"total", JsonNumber(static_cast<Real>(block_result.total))},
          {"duration_seconds", JsonNumber(ToSeconds(block_result.duration_ns))},
          {"profile_cpu_percent", OrNull(block_result.profile_cpu_percent)},
          {"os_cpu_percent", OrNull(block_result.os_cpu_percent)},
          {"excused", block_result.excused},
          {"notes", block_result.notes},
          {"assertions", checks}};
}

}  // namespace

bool IsJsonReport(const fs::path& path) {
  return FileStartsWith(path, "{\n  \"stackproof_report\":");
}

std::string JsonReport(const RunResult& run_result, std::optional<bool> scenario_passed) {
  Json report = {{"stackproof_report", "analysis"},
                 {"version", kReportVersion},
                 {"passed", run_result.Passed()},
                 {"strict", run_result.strict},
                 {"test_name", run_result.test_name},
                 {"expectation", run_result.expectation_path},
                 {"profiles", run_result.profiles_path},
                 {"errors", run_result.errors},
                 {"warnings", Json::array()},
                 {"results", Json::array()}};
  if (scenario_passed) report["scenario_passed"] = *scenario_passed;
  for (const Warning& warning : run_result.warnings) {
    report["warnings"].push_back(
        {{"line", warning.place.line}, {"path", warning.place.path}, {"message", warning.message}});
  }
  for (const BlockResult& block_result : run_result.block_results) {
    report["results"].push_back(ToJson(block_result));
  }
  return Serialize(report) + "\n";
}

}  // namespace stackproof
