#include "analysis/report/overhead_report.h"

#include "analysis/support/error.h"
#include "analysis/support/text.h"

namespace stackproof {
namespace {

using CostKey = std::pair<const char*, double RunCost::*>;

std::vector<CostKey> CostKeysOf(const Overhead& overhead) {
  std::vector<CostKey> keys = {{"cpu_sec", &RunCost::cpu_sec},
                               {"steady_cpu_sec", &RunCost::steady_cpu_sec},
                               {"wall_sec", &RunCost::wall_sec},
                               {"rss_mb", &RunCost::rss_mb},
                               {"calls_percent", &RunCost::calls_percent}};
  if (overhead.is_of_first_method()) return keys;
  keys.insert(keys.end(), {{"work_cpu_sec", &RunCost::work_cpu_sec},
                           {"work_sec", &RunCost::work_sec},
                           {"start_cpu_sec", &RunCost::start_cpu_sec},
                           {"helper_cpu_sec", &RunCost::helper_cpu_sec}});
  return keys;
}

}  // namespace

Json OverheadJson(const Overhead& overhead) {
  Json file = {{"stackproof_report", "overhead"},
               {"version", static_cast<int>(overhead.method)},
               {"pairs", overhead.pairs.size()}};
  for (const OverheadFigure& figure : overhead.figures())
    file[std::string(figure.key)] = EstimateJson(overhead.*figure.estimate);
  file["idle_cpu_percent"] = overhead.idle_cpu_percent;
  if (!overhead.is_of_first_method()) file["features"] = overhead.features;
  for (const auto& [without, with] : overhead.pairs) {
    Json& pair = file["runs"].emplace_back();
    for (const auto& [key, figure] : CostKeysOf(overhead)) {
      pair["without"][key] = without.*figure;
      pair["with"][key] = with.*figure;
    }
  }
  return file;
}

Overhead ReadOverheadJson(const Json& file) {
  const int version = file.at("version");
  if (version > static_cast<int>(CostMethod::kTogether)) Fail("was written by a later stackproof");
  Overhead overhead = {.method = version < static_cast<int>(CostMethod::kTogether)
                                     ? CostMethod::kOneAfterTheOther
                                     : CostMethod::kTogether,
                       .idle_cpu_percent = file.at("idle_cpu_percent")};
  if (!overhead.is_of_first_method()) file.at("features").get_to(overhead.features);
  for (const OverheadFigure& figure : overhead.figures()) {
    const Json& json = file.at(std::string(figure.key));
    overhead.*figure.estimate = {json.at("estimate"), json.at("low"), json.at("high")};
  }
  for (const Json& json : file.at("runs")) {
    CostPair& pair = overhead.pairs.emplace_back();
    for (const auto& [key, figure] : CostKeysOf(overhead)) {
      pair.without.*figure = json.at("without").at(key);
      pair.with.*figure = json.at("with").at(key);
    }
  }
  return overhead;
}

Json EstimateJson(const Estimate& estimate) {
  return {{"estimate", estimate.estimate}, {"low", estimate.low}, {"high", estimate.high}};
}

std::string DescribeEstimate(const Estimate& estimate, std::string_view unit) {
  return fmt::format("{:+.1f}{} ({:+.1f} to {:+.1f})", estimate.estimate, unit, estimate.low,
                     estimate.high);
}

std::string DescribeIdleCpu(const Overhead& overhead) {
  return fmt::format("{:.1f}% of a core", overhead.idle_cpu_percent);
}

std::vector<std::string> DescribeOverhead(const Overhead& overhead) {
  std::vector<std::string> lines = {fmt::format(
      "overhead, measured over {} pairs of runs, with 95% intervals:", overhead.pairs.size())};
  for (const OverheadFigure& figure : overhead.figures())
    lines.push_back(fmt::format("  {}: {}", figure.title,
                                DescribeEstimate(overhead.*figure.estimate, figure.unit)));
  lines.push_back(fmt::format("  {}: {}", kIdleTitle, DescribeIdleCpu(overhead)));
  if (!overhead.features.empty())
    lines.push_back(fmt::format("  {}: {}", kFeaturesTitle, Join(overhead.features)));
  double left_out = 0;
  for (const CostPair& pair : overhead.pairs) left_out += pair.with.helper_cpu_sec;
  if (left_out > 0) {
    lines.push_back(fmt::format(
        "  not counted: the {:.0f} ms of CPU time that receivers and converters used in each run",
        1000 * left_out / static_cast<double>(overhead.pairs.size())));
  }
  return lines;
}

}  // namespace stackproof
