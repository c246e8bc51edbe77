#include "analysis/report/html/page_data.h"

#include <fmt/format.h>

#include "analysis/report/audit_text.h"
#include "analysis/report/cell_summary.h"
#include "analysis/report/statistics_text.h"
#include "analysis/report/text.h"
#include "analysis/results/picture.h"
#include "analysis/results/stored_files.h"
#include "analysis/support/log_tail.h"
#include "analysis/support/text.h"

namespace stackproof {
namespace {

std::string KeyOf(const AssertionResult& check) {
  return fmt::format("{} {}", check.place.path, check.kind);
}

Json TimelineData(const ThreadTimeline& timeline) {
  Json lanes = Json::array();
  for (const ThreadTimeline::Lane& lane : timeline.lanes) {
    Json stretches = Json::array();
    for (const auto& [from, to, state] : lane.stretches) stretches.push_back({from, to, state});
    lanes.push_back({{"name", lane.name}, {"stretches", std::move(stretches)}});
  }
  return {{"seconds", timeline.seconds},
          {"columns", ThreadTimeline::kColumns},
          {"hidden", timeline.hidden_lanes},
          {"lanes", std::move(lanes)}};
}

Json CheckData(const AssertionResult& check) {
  Json data = {
      {"key", KeyOf(check)},
      {"holds", check.passes()},
      {"figures", DescribeFigures(check) + (check.known_bug ? "; " + check.known_bug->remark : "")},
      {"text", DescribeCheck(check)}};
  if (!check.truth.empty() && check.actual && check.expected) {
    data["truth"] = {{"title", check.title()},
                     {"key", check.truth},
                     {"unit", check.unit},
                     {"true", JsonNumber(*check.expected)},
                     {"profile", JsonNumber(*check.actual)}};
  }
  return data;
}

Json BlockData(const BlockResult& block_result) {
  Json checks = Json::array();
  for (const AssertionResult& check : block_result.assertions) checks.push_back(CheckData(check));
  const std::string heading = DescribeBlock(block_result);
  return {{"title", heading.substr(0, heading.find('\n'))},
          {"unit", block_result.unit},
          {"excused", block_result.excused},
          {"profile_cpu", OrNull(block_result.profile_cpu_percent)},
          {"os_cpu", OrNull(block_result.os_cpu_percent)},
          {"checks", std::move(checks)},
          {"picture", block_result.picture ? PictureData(*block_result.picture) : Json()}};
}

Json AuditData(const AuditResult& audit) {
  Json faults = Json::array();
  for (const FaultResult& fault : audit.faults) {
    Json mutants = Json::array();
    for (const MutantResult& mutant : fault.mutants) mutants.push_back(DescribeMutant(mutant));
    faults.push_back({{"name", fault.name},
                      {"description", fault.description},
                      {"fate", ToLower(NameOf(fault.outcome()))},
                      {"mutants", mutants}});
  }
  return {{"summary", AuditSummary(audit)}, {"faults", std::move(faults)}};
}

Json RunData(const RunResult& run_result) {
  std::vector<std::string> problems = run_result.problems;
  problems.insert(problems.end(), run_result.errors.begin(), run_result.errors.end());
  if (run_result.fails_audit()) problems.emplace_back(kSurvivorText);
  std::vector<std::string> notes = DescribeContext(run_result);
  for (const Warning& warning : run_result.warnings) {
    (run_result.strict ? problems : notes)
        .push_back(DescribeWarning(run_result.expectation_path, warning));
  }
  Json block_results = Json::array();
  for (const BlockResult& block_result : run_result.blocks) {
    block_results.push_back(BlockData(block_result));
    const std::string files = Join(block_result.files, " + ");
    for (const ReportedLoss& loss : block_result.losses) {
      if (loss.grade == "note") notes.push_back(fmt::format("{}: {}", files, loss.text));
    }
    for (const std::string& note : block_result.notes) {
      notes.push_back(fmt::format("{}: {}", files, note));
    }
    for (const AssertionResult& check : block_result.assertions) {
      if (!block_result.excused || check.holds()) continue;
      notes.push_back(
          fmt::format("{}: excused: {}: {}", files, check.title(), DescribeFigures(check)));
    }
  }
  const fs::path folder = run_result.profiles_path;
  return {{"folder", run_result.profiles_path},
          {"passed", run_result.passed()},
          {"undecided", run_result.outcome() == CellOutcome::kUndecided},
          {"problems", problems},
          {"notes", notes},
          {"log", folder.empty() ? "" : LogTail(folder / kOutputFileName, 40)},
          {"audit", run_result.audit ? AuditData(*run_result.audit) : Json()},
          {"judgements", std::move(block_results)}};
}

Json AssertionData(const AssertionStatistics& stats, const Flakiness& flakiness,
                   const Wanted& wanted) {
  const AssertionResult& check = stats.check;
  Json points = Json::array();
  for (const auto& [run, figure, holds] : stats.observations)
    points.push_back({run, figure, holds});
  const std::string error_unit = stats.scale() == Scale::kPoints ? "points" : "%";
  return {
      {"key", KeyOf(check)},
      {"path", check.place.path},
      {"line", check.place.line},
      {"title", check.title()},
      {"type", stats.profile_type},
      {"expected", DescribeExpected(stats)},
      {"judged", stats.judged},
      {"failed", stats.failed},
      {"is_error", stats.has_margin()},
      {"unit", stats.has_margin() ? error_unit : check.unit},
      {"limits", Json::array({stats.limits.low, stats.limits.high})},
      {"points", std::move(points)},
      {"is_undecided", stats.failed > 0 && stats.failed == stats.undecided},
      {"is_known_bug", check.known_bug.has_value()},
      {"is_biased", stats.diagnosis == Diagnosis::kBias},
      {"statistics", flakiness.runs > 1 ? Json(DescribeStatistics(stats, wanted)) : Json::array()}};
}

}  // namespace

Json PictureData(const Picture& picture) {
  const auto number = [&](Sum sum) {
    return JsonNumber(static_cast<Real>(sum) / static_cast<Real>(picture.parts));
  };
  Json data = {{"names", picture.tree.names}, {"name", picture.tree.name},
               {"depth", picture.tree.depth}, {"places", picture.tree.places},
               {"place", picture.tree.place}, {"timeline", TimelineData(picture.timeline)}};
  if (!picture.calls_path.empty()) data["calls"] = picture.calls_path;
  Json& self = data["self"] = Json::array();
  for (const Sum value : picture.tree.self) self.push_back(number(value));
  // A list, since a capture has too many entries for an object that keeps its keys in order.
  Json& matches = data["matches"] = Json::array();
  for (const auto& [path, picked] : picture.matches) {
    Json pairs = Json::array();
    for (const auto& [node, value] : picked) {
      pairs.push_back(node);
      pairs.push_back(number(value));
    }
    matches.push_back(Json::array({path, std::move(pairs)}));
  }
  return data;
}

Json PageData(const RunSet& set) {
  const Flakiness flakiness = StudyRuns(set.runs);
  const Wanted wanted = {.chance = flakiness.ChanceForEach(kDefaultFalseFailureRate)};
  Json assertions = Json::array();
  for (const auto& stats : flakiness.assertions)
    assertions.push_back(AssertionData(stats, flakiness, wanted));
  Json runs = Json::array();
  for (const RunResult& run : set.runs) runs.push_back(RunData(run));
  const CellResult result = set.runs.empty() ? CellResult() : Decide(set.runs);
  return {{"name", set.name},
          {"description", set.description},
          {"outcome", NameOf(result.outcome)},
          {"passed", Passes(result.outcome)},
          {"undecided", result.outcome == CellOutcome::kUndecided ? result.reason : ""},
          {"known_bug", result.faults.empty()    ? ""
                        : Passes(result.outcome) ? result.reason
                                                 : result.faults.front().why},
          {"pass_rate", flakiness.runs > 1 ? DescribePassRate(flakiness) : ""},
          {"assertions", std::move(assertions)},
          {"runs", std::move(runs)}};
}

}  // namespace stackproof
