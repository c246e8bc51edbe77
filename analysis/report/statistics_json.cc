#include "analysis/report/statistics_json.h"

#include <array>

#include "analysis/expectation/writer.h"
#include "analysis/support/json_output.h"

namespace stackproof {
namespace {

constexpr int kVersion = 1;

// In the order of their enums.
constexpr std::array kScales = {"points", "percent", "as_measured"};
constexpr std::array kDiagnoses = {"too_few_runs", "steady", "noise", "bias", "known_bug"};
constexpr std::array kVerdicts = {"no_difference", "differ", "cannot_tell", "better"};

// An infinite end is written as null.
Json ToJson(const Interval& interval) { return Json::array({interval.low, interval.high}); }

Json ToJson(const Moments& moments) {
  if (moments.n == 0) return {{"n", 0}};
  return {{"n", moments.n},
          {"mean", moments.mean},
          {"sd", moments.sd},
          {"min", moments.min},
          {"max", moments.max}};
}

Json FloorJson(const AssertionStatistics& stats, const Wanted& wanted) {
  if (!stats.floor) return {};
  const SamplingFloor& floor = *stats.floor;
  const double margin = wanted.MarginOf(stats);
  const double growth = floor.GrowthFor(margin, wanted.chance);
  return {{"samples", floor.events},
          {"sd", floor.sd},
          {"wanted_margin", margin},
          {"samples_needed", growth * floor.events},
          {"seconds_needed", floor.seconds > 0 ? Json(growth * floor.seconds) : Json()}};
}

Json ToJson(const AssertionStatistics& stats, const Wanted& wanted) {
  const bool is_measured = !stats.observations.empty();
  return {{"kind", stats.check.kind},
          {"name", stats.check.title()},
          {"line", stats.check.place.line},
          {"path", stats.check.place.path},
          {"profile_type", stats.profile_type},
          {"judged", stats.judged},
          {"failed", stats.failed},
          {"unit", stats.check.unit},
          {"actual", ToJson(stats.actual)},
          {"scale", kScales.at(static_cast<size_t>(stats.scale()))},
          {"figures", ToJson(stats.figures)},
          {"limits", is_measured ? ToJson(stats.limits) : Json()},
          {"distance_to_limit", is_measured ? Json(stats.DistanceToLimit()) : Json()},
          {"failure_chance", OrNull(stats.failure_chance)},
          {"diagnosis", kDiagnoses.at(static_cast<size_t>(stats.diagnosis))},
          {"mean_interval", stats.mean_interval ? ToJson(*stats.mean_interval) : Json()},
          {"floor", FloorJson(stats, wanted)}};
}

}  // namespace

std::string CalibrationJson(const Flakiness& flakiness, const Wanted& wanted,
                            const Calibration& calibration, double false_failure_rate) {
  Json assertions = Json::array();
  for (const auto& stats : flakiness.assertions) assertions.push_back(ToJson(stats, wanted));
  Json margins = Json::array();
  for (const Proposal& proposal : calibration.proposals) {
    margins.push_back({{"name", proposal.title},
                       {"line", proposal.place.line},
                       {"path", proposal.place.path},
                       {"current", JsonNumber(proposal.current)},
                       {"proposed", OrNull(proposal.margin)},
                       {"remark", proposal.remark}});
  }
  Json bands = Json::array();
  for (const KnownBug::Failure& band : calibration.bands) bands.push_back(FailureJson(band));
  return Serialize({{"stackproof_report", "calibration"},
                    {"version", kVersion},
                    {"runs", flakiness.runs},
                    {"passed", flakiness.passed},
                    {"undecided", flakiness.undecided},
                    {"profilers", flakiness.profilers},
                    {"pass_rate_interval", ToJson(flakiness.pass_rate)},
                    {"false_failure_rate", false_failure_rate},
                    {"assertions", assertions},
                    {"margins", margins},
                    {"bands", bands}}) +
         "\n";
}

std::string ComparisonJson(const Comparison& comparison) {
  Json measures = Json::array();
  for (const Difference& difference : comparison.differences) {
    measures.push_back({{"profile_type", difference.type},
                        {"part", NameOf(difference.part)},
                        {"name", difference.name},
                        {"unit", difference.unit},
                        {"base", ToJson(difference.base)},
                        {"head", ToJson(difference.head)},
                        {"change", difference.change()},
                        {"interval", ToJson(difference.interval)},
                        {"hedges_g", OrNull(difference.hedges_g)},
                        {"p_value", difference.p_value},
                        {"significant", difference.is_significant},
                        {"better", difference.is_better},
                        {"lapses", difference.lapses}});
  }
  return Serialize({{"stackproof_report", "comparison"},
                    {"version", kVersion},
                    {"verdict", kVerdicts.at(static_cast<size_t>(comparison.verdict))},
                    {"why_not", comparison.why_not},
                    {"base_runs", comparison.base_runs},
                    {"head_runs", comparison.head_runs},
                    {"false_alarm_rate", comparison.options.false_alarm_rate},
                    {"notes", comparison.notes},
                    {"measures", measures}}) +
         "\n";
}

}  // namespace stackproof
