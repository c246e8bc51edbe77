#include "analysis/report/overhead_report.h"

#include "analysis/support/error.h"

namespace stackproof {
namespace {

constexpr int kOverheadVersion = 1;

constexpr auto kCostKeys = std::to_array<std::pair<const char*, double RunCost::*>>(
    {{"cpu_sec", &RunCost::cpu_sec},
     {"steady_cpu_sec", &RunCost::steady_cpu_sec},
     {"wall_sec", &RunCost::wall_sec},
     {"rss_mb", &RunCost::rss_mb},
     {"calls_percent", &RunCost::calls_percent}});

Json ToJson(const RunCost& cost) {
  Json json;
  for (const auto& [key, figure] : kCostKeys) json[key] = cost.*figure;
  return json;
}

RunCost ReadCost(const Json& json) {
  RunCost cost;
  for (const auto& [key, figure] : kCostKeys) cost.*figure = json.at(key);
  return cost;
}

}  // namespace

Json OverheadJson(const Overhead& overhead) {
  Json file = {{"stackproof_report", "overhead"},
               {"version", kOverheadVersion},
               {"pairs", overhead.pairs.size()}};
  for (const OverheadFigure& figure : kOverheadFigures) {
    const auto& [estimate, low, high] = overhead.*figure.estimate;
    file[std::string(figure.key)] = {{"estimate", estimate}, {"low", low}, {"high", high}};
  }
  file["idle_cpu_percent"] = overhead.idle_cpu_percent;
  for (const auto& [without, with] : overhead.pairs)
    file["runs"].push_back({{"without", ToJson(without)}, {"with", ToJson(with)}});
  return file;
}

Overhead ReadOverheadJson(const Json& file) {
  if (file.at("version").get<int>() > kOverheadVersion) Fail("was written by a later stackproof");
  Overhead overhead = {.idle_cpu_percent = file.at("idle_cpu_percent")};
  for (const OverheadFigure& figure : kOverheadFigures) {
    const Json& json = file.at(std::string(figure.key));
    overhead.*figure.estimate = {json.at("estimate"), json.at("low"), json.at("high")};
  }
  for (const Json& pair : file.at("runs"))
    overhead.pairs.push_back({ReadCost(pair.at("without")), ReadCost(pair.at("with"))});
  return overhead;
}

std::string DescribeEstimate(const Estimate& estimate, std::string_view unit) {
  return fmt::format("{:+.1f}{} ({:+.1f} to {:+.1f})", estimate.estimate, unit, estimate.low,
                     estimate.high);
}

std::string DescribeIdleCpu(const Overhead& overhead) {
  return fmt::format("{:.1f}% of a core", overhead.idle_cpu_percent);
}

std::vector<std::string> DescribeOverhead(const Overhead& overhead) {
  std::vector<std::string> lines = {
      fmt::format("overhead, by {} pairs of runs, with 95% intervals:", overhead.pairs.size())};
  for (const OverheadFigure& figure : kOverheadFigures)
    lines.push_back(fmt::format("  {}: {}", figure.title,
                                DescribeEstimate(overhead.*figure.estimate, figure.unit)));
  lines.push_back(fmt::format("  {}: {}", kIdleTitle, DescribeIdleCpu(overhead)));
  return lines;
}

}  // namespace stackproof
