#include "analysis/report/json_report.h"

#include "analysis/report/audit_text.h"
#include "analysis/report/profiler_json.h"
#include "analysis/report/text.h"
#include "analysis/support/json_output.h"
#include "analysis/support/text.h"

namespace stackproof {
namespace {

constexpr int kReportVersion = 1;

Json ToJson(const std::optional<BugMatch>& bug) {
  if (!bug) return {};
  return {{"confirmed", bug->is_confirmed},
          {"min", JsonNumber(bug->min_ratio)},
          {"max", JsonNumber(bug->max_ratio)},
          {"remark", bug->remark}};
}

Json AuditJson(const RunResult& run) {
  if (!run.audit) return {};
  Json faults = Json::object();
  for (const FaultResult& fault : run.audit->faults)
    faults[fault.name] = ToLower(NameOf(fault.outcome()));
  return {{"decides", run.audit_decides}, {"faults", faults}};
}

Json ToJson(const std::optional<Weighed>& weighed) {
  if (!weighed) return {};
  const auto& interval = weighed->interval;
  return {{"error", weighed->error},
          {"low", interval ? Json(interval->first) : Json()},
          {"high", interval ? Json(interval->second) : Json()},
          {"tolerance", weighed->tolerance},
          {"runs", weighed->runs},
          {"rounds", weighed->rounds}};
}

Json ToJson(const AssertionResult& check, const BlockResult& owner) {
  Json closest = Json::array();
  for (const NearStack& near : check.closest) {
    closest.push_back({{"stack", near.stack},
                       {"labels", near.labels},
                       {"percent", JsonNumber(near.percent)},
                       {"matches", near.matches}});
  }
  Json impossible = Json::array();
  for (const ImpossibleStack& stack : check.impossible) {
    impossible.push_back({{"kind", stack.kind},
                          {"kind_percent", JsonNumber(stack.kind_percent)},
                          {"stack", stack.stack},
                          {"percent", JsonNumber(stack.percent)},
                          {"why", stack.why}});
  }
  return {{"id", check.id},
          {"kind", check.kind},
          {"outcome", NameOf(check.outcome)},
          {"doubt", check.doubt ? Json(check.doubt->name()) : Json()},
          {"standing", NameOf(StandingOf(check, owner))},
          {"known_bug", ToJson(check.known_bug)},
          {"disturbance", check.disturbance},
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
          {"interval", ToJson(check.weighed)},
          {"impossible", impossible},
          {"closest", closest}};
}

Json ToJson(const BlockResult& block_result) {
  Json checks = Json::array();
  for (const AssertionResult& check : block_result.assertions)
    checks.push_back(ToJson(check, block_result));
  Json notes = block_result.notes;
  Json losses = Json::array();
  for (const auto& [name, grade, text] : block_result.losses) {
    notes.push_back(text);
    losses.push_back({{"name", name}, {"grade", grade}, {"what", text}});
  }
  return {{"files", block_result.files},
          {"profile_type", block_result.requested_type},
          {"served_by", block_result.served_type},
          {"unit", block_result.unit},
          {"total", JsonNumber(block_result.total)},
          {"derived", block_result.derived_from},
          {"duration_seconds", JsonNumber(ToSeconds(block_result.duration_ns))},
          {"profile_cpu_percent", OrNull(block_result.profile_cpu_percent)},
          {"os_cpu_percent", OrNull(block_result.os_cpu_percent)},
          {"excused", block_result.excused},
          {"notes", notes},
          {"losses", losses},
          {"assertions", checks}};
}

}  // namespace

std::string_view VerdictOf(CellOutcome outcome) {
  if (outcome == CellOutcome::kBug || outcome == CellOutcome::kLimit) return "known_bug";
  if (outcome == CellOutcome::kUndecided) return "undecided";
  return Passes(outcome) ? "passed" : "failed";
}

bool IsJsonReport(const fs::path& path) {
  return FileStartsWith(path, "{\n  \"stackproof_report\":");
}

std::string JsonReport(const RunResult& run_result, bool is_scenario) {
  Json report = {{"stackproof_report", "analysis"},
                 {"version", kReportVersion},
                 {"passed", run_result.passed()},
                 {"strict", run_result.strict},
                 {"test_name", run_result.test_name},
                 {"expectation", run_result.expectation_path},
                 {"profiles", run_result.profiles_path},
                 {"errors", run_result.errors},
                 {"warnings", Json::array()},
                 {"results", Json::array()}};
  if (is_scenario) report["scenario_passed"] = run_result.passed();
  report["verdict"] = VerdictOf(run_result.outcome());
  report["outcome"] = NameOf(run_result.outcome());
  report["wants_more_runs"] = run_result.WantsMoreRuns();
  report["profiler"] = ProfilerJson(run_result.profiler);
  report["notes"] = run_result.notes;
  const KnownFault first = run_result.faults.empty() ? KnownFault() : run_result.faults.front();
  report["known_bug"] = first.why;
  if (!first.upstream.empty()) report["known_bug_upstream"] = first.upstream;
  if (!first.fixed_in.empty()) report["known_bug_fixed_in"] = first.fixed_in;
  report["known_bugs"] = run_result.faults;
  report["frame_rules"] = run_result.frame_rules;
  report["problems"] = run_result.problems;
  report["audit"] = AuditJson(run_result);
  report["left_out"] = Json::array();
  for (const auto& [file, rule, why] : run_result.left_out)
    report["left_out"].push_back({{"file", file}, {"rule", rule}});
  for (const Warning& warning : run_result.warnings) {
    report["warnings"].push_back({{"kind", warning.kind.name()},
                                  {"line", warning.place.line},
                                  {"path", warning.place.path},
                                  {"message", warning.message}});
  }
  for (const BlockResult& block_result : run_result.blocks) {
    report["results"].push_back(ToJson(block_result));
  }
  return Serialize(report) + "\n";
}

}  // namespace stackproof
