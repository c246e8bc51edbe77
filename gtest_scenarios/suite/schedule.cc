#include "gtest_scenarios/suite/schedule.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>

#include "analysis/support/text.h"

namespace stackproof {
namespace {

constexpr double kHarnessSeconds = 1;
constexpr double kImageSeconds = 45;

struct Work {
  std::vector<std::string> names;
  double seconds = 0;
};

// Empty on the host.
std::string ImageOf(const Case& test) {
  if (test.plan.dockerfile.empty() || test.plan.venue == Venue::kHost) return "";
  const DockerfileFacts& facts = test.plan.dockerfile_facts;
  std::string image =
      facts.args.contains("BASE_IMAGE") ? facts.args.at("BASE_IMAGE") : Join(facts.images, " ");
  if (!test.plan.context.empty()) image = test.plan.dockerfile;
  for (const auto& [name, value] : test.plan.build_args)
    image += fmt::format(" {}={}", name, value);
  return image;
}

Work& Lightest(std::vector<Work>& loads) {
  return *std::ranges::min_element(loads, {}, &Work::seconds);
}

// The longest first, each to the bin that has least.
void Pack(std::vector<Work> items, std::vector<Work>& bins) {
  std::ranges::stable_sort(items, std::greater(), &Work::seconds);
  for (const Work& item : items) {
    Work& bin = Lightest(bins);
    bin.names.insert(bin.names.end(), item.names.begin(), item.names.end());
    bin.seconds += item.seconds;
  }
  std::erase_if(bins, [](const Work& bin) { return bin.names.empty(); });
}

}  // namespace

bool MustRunAlone(const Case& test, const Settings& settings) {
  // Runs that share the host's network share its ports, and a host-wide profiler sees them all.
  return test.exclusive || test.plan.requirements.privileged || settings.network_host;
}

std::optional<uint64_t> CoresOf(const Case& test, const Settings& settings) {
  if (!test.cores || MustRunAlone(test, settings)) return std::nullopt;
  return test.plan.requirements.cpus > 1 ? std::max(*test.cores, test.plan.requirements.cpus)
                                         : test.cores;
}

std::optional<int> RunSecondsOf(const Case& test, const Settings& settings) {
  if (!settings.run_seconds) return std::nullopt;
  return std::max(*settings.run_seconds, test.least_run_secs.value_or(0));
}

double SecondsOf(const Case& test, const Settings& settings) {
  if (test.expected_sec) return static_cast<double>(std::min<Real>(*test.expected_sec, 1e6));
  std::optional<int> seconds = RunSecondsOf(test, settings);
  if (const auto own = test.plan.env.find("EXECUTION_TIME_SEC");
      !seconds && own != test.plan.env.end()) {
    seconds = ParseInteger<int>(own->second);
  }
  if (!seconds) seconds = test.plan.dockerfile_facts.run_seconds;
  return std::max(seconds.value_or(kUsualRunSeconds), 0) + kHarnessSeconds;
}

double DeadlineOf(const Case& test, const Settings& settings) {
  if (test.timeout_sec) return *test.timeout_sec;
  // prof-correctness's scenarios run for up to minutes.
  return test.least_run_secs ? 120 + 5 * SecondsOf(test, settings)
                             : 300 + 3 * settings.run_seconds.value_or(100);
}

std::vector<std::vector<std::string>> BalanceShards(const std::vector<Case>& cases, size_t count) {
  count = std::min(count, cases.size());
  std::map<std::string, std::vector<Work>> by_image;
  std::map<std::string, double> seconds;
  double total = 0;
  for (const Case& test : cases) {
    const std::string image = ImageOf(test);
    if (!by_image.contains(image) && !image.empty()) total += kImageSeconds;
    by_image[image].push_back({{test.id.scenario}, SecondsOf(test, {})});
    seconds[image] += by_image[image].back().seconds;
    total += by_image[image].back().seconds;
  }
  const double fair = total / static_cast<double>(count);
  std::vector<Work> parts;
  for (const auto& [image, loads] : by_image) {
    if (image.empty()) {
      parts.insert(parts.end(), loads.begin(), loads.end());
      continue;
    }
    // Each part builds the image again, which has to pay.
    const double pieces = std::round(seconds[image] / std::max(fair, kImageSeconds));
    std::vector<Work> split(std::clamp<size_t>(static_cast<size_t>(pieces), 1, count),
                            {.seconds = kImageSeconds});
    Pack(loads, split);
    parts.insert(parts.end(), split.begin(), split.end());
  }
  std::vector<Work> shards(count);
  Pack(parts, shards);
  std::vector<std::vector<std::string>> names;
  for (Work& shard : shards) {
    std::ranges::sort(shard.names);
    names.push_back(std::move(shard.names));
  }
  return names;
}

}  // namespace stackproof
