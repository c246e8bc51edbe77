#include "gtest_scenarios/suite/schedule.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>

#include "analysis/support/text.h"
#include "gtest_scenarios/cells/cell.h"

namespace stackproof {
namespace {

constexpr double kHarnessSeconds = 1;
constexpr double kImageSeconds = 45;

struct Load {
  std::vector<std::string> names;
  double seconds = 0;
};

// Empty on the host.
std::string ImageOf(const Scenario& scenario) {
  if (!scenario.has_dockerfile || scenario.config.host_engine) return "";
  const DockerfileFacts& facts = scenario.dockerfile_facts;
  std::string image =
      facts.args.contains("BASE_IMAGE") ? facts.args.at("BASE_IMAGE") : Join(facts.images, " ");
  for (const auto& [name, value] : scenario.config.build_args)
    image += fmt::format(" {}={}", name, value);
  return image;
}

Load& Lightest(std::vector<Load>& loads) {
  return *std::ranges::min_element(loads, {}, &Load::seconds);
}

// The longest first, each to the bin that has least.
void Pack(std::vector<Load> items, std::vector<Load>& bins) {
  std::ranges::stable_sort(items, std::greater(), &Load::seconds);
  for (const Load& item : items) {
    Load& bin = Lightest(bins);
    bin.names.insert(bin.names.end(), item.names.begin(), item.names.end());
    bin.seconds += item.seconds;
  }
  std::erase_if(bins, [](const Load& bin) { return bin.names.empty(); });
}

}  // namespace

bool MustRunAlone(const Scenario& scenario, const Settings& settings) {
  const ScenarioConfig& config = scenario.config;
  // Runs that share the host's network share its ports, and a host-wide profiler sees them all.
  return config.exclusive || config.requirements.privileged || settings.network_host;
}

std::optional<uint64_t> CoresOf(const Scenario& scenario, const Settings& settings) {
  const ScenarioConfig& config = scenario.config;
  if (!config.cores || MustRunAlone(scenario, settings)) return std::nullopt;
  return config.requirements.cpus > 1 ? std::max(*config.cores, config.requirements.cpus)
                                      : config.cores;
}

std::optional<int> RunSecondsOf(const Scenario& scenario, const Settings& settings) {
  if (!settings.run_seconds || !scenario.cell) return settings.run_seconds;
  return std::max(*settings.run_seconds,
                  static_cast<int>(scenario.cell->adapter().run_secs.value_or(0)));
}

double SecondsOf(const Scenario& scenario, const Settings& settings) {
  const ScenarioConfig& config = scenario.config;
  if (config.expected_sec) return static_cast<double>(std::min<Real>(*config.expected_sec, 1e6));
  std::optional<int> seconds = RunSecondsOf(scenario, settings);
  if (const auto own = config.env.find("EXECUTION_TIME_SEC"); !seconds && own != config.env.end()) {
    seconds = ParseInteger<int>(own->second);
  }
  if (!seconds) seconds = scenario.dockerfile_facts.run_seconds;
  return std::max(seconds.value_or(kUsualRunSeconds), 0) + kHarnessSeconds;
}

std::vector<std::vector<std::string>> BalanceShards(const std::vector<Scenario>& scenarios,
                                                    size_t count) {
  count = std::min(count, scenarios.size());
  std::map<std::string, std::vector<Load>> by_image;
  std::map<std::string, double> seconds;
  double total = 0;
  for (const Scenario& scenario : scenarios) {
    const std::string image = ImageOf(scenario);
    if (!by_image.contains(image) && !image.empty()) total += kImageSeconds;
    by_image[image].push_back({{scenario.name}, SecondsOf(scenario, {})});
    seconds[image] += by_image[image].back().seconds;
    total += by_image[image].back().seconds;
  }
  const double fair = total / static_cast<double>(count);
  std::vector<Load> parts;
  for (const auto& [image, loads] : by_image) {
    if (image.empty()) {
      parts.insert(parts.end(), loads.begin(), loads.end());
      continue;
    }
    // Each part builds the image again, which has to pay.
    const double pieces = std::round(seconds[image] / std::max(fair, kImageSeconds));
    std::vector<Load> split(std::clamp<size_t>(static_cast<size_t>(pieces), 1, count),
                            {.seconds = kImageSeconds});
    Pack(loads, split);
    parts.insert(parts.end(), split.begin(), split.end());
  }
  std::vector<Load> shards(count);
  Pack(parts, shards);
  std::vector<std::vector<std::string>> names;
  for (Load& shard : shards) {
    std::ranges::sort(shard.names);
    names.push_back(std::move(shard.names));
  }
  return names;
}

}  // namespace stackproof
