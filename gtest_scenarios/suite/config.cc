#include "gtest_scenarios/suite/config.h"

#include <algorithm>
#include <span>

#include "analysis/run/run_file.h"
#include "analysis/support/error.h"
#include "analysis/support/regex.h"
#include "gtest_scenarios/cells/vocabulary.h"
#include "gtest_scenarios/suite/privileges.h"

namespace stackproof {
namespace {

constexpr uint64_t kMostCores = 1024;

std::map<std::string, std::string> ReadVariables(const JsonNode* node) {
  static const Regex kName("[A-Za-z_][A-Za-z0-9_.]*");
  std::map<std::string, std::string> variables;
  if (node == nullptr) return variables;
  for (const JsonNode& member : node->AsObject()) {
    // _JAVA_OPTIONS is a variable.
    if (IsCommentKey(member.key) && (!member.key.starts_with('_') || member.key == "_comment"))
      continue;
    if (!kName.MatchesAllOf(member.key)) member.Refuse("is no name for a variable");
    if (member.key == "DATA_DIR") member.Refuse("is set by the engine");
    if (member.AsString().find('\0') != std::string::npos) member.Refuse("cannot hold a NUL");
    if (!variables.emplace(member.key, member.AsString()).second) member.Refuse("is given twice");
  }
  return variables;
}

std::vector<std::string> ReadLabels(const JsonNode* node) {
  static const Regex kLabel(R"([\w .:+/=@-]+)");
  if (node == nullptr) return {};
  for (const JsonNode& label : node->AsArray()) {
    if (!kLabel.MatchesAllOf(label.AsString())) {
      label.Refuse("a label is made of letters, digits, spaces and _.:+/=@-");
    }
  }
  return node->AsStrings();
}

std::vector<std::string> ReadKnownWords(const JsonNode* list, std::string_view what,
                                        std::span<const std::string_view> known) {
  if (list == nullptr) return {};
  for (const JsonNode& word : list->AsArray())
    RequireKnown(word, word.AsString(), what, std::vector<std::string>(known.begin(), known.end()));
  return list->AsStrings();
}

std::optional<Real> ReadSeconds(const JsonNode* node) {
  if (node == nullptr) return std::nullopt;
  if (node->AsNumber() <= 0) node->Refuse("must be above 0");
  return node->AsNumber();
}

Download ReadDownload(const JsonNode& node, std::vector<Warning>& warnings) {
  ObjectReader keys(node, warnings);
  Download download = {.file = keys.String("file"), .url = keys.String("url")};
  keys.WarnOfUnknownKeys();
  if (download.file.empty() || download.url.empty()) node.Refuse(R"(needs "file" and "url")");
  return download;
}

Requirements ReadRequirements(const JsonNode& node, std::vector<Warning>& warnings) {
  ObjectReader keys(node, warnings);
  Requirements requirements = {.cpus = std::max<uint64_t>(keys.Count("cpus").value_or(1), 1),
                               .programs = keys.Strings("programs"),
                               .host_programs = keys.Strings("host_programs"),
                               .files = keys.Strings("files"),
                               .perf_events = keys.Bool("perf_events").value_or(false),
                               .max_tick_hz = keys.Count("max_tick_hz"),
                               .privileged = keys.Bool("privileged").value_or(false)};
  requirements.system_calls =
      ReadKnownWords(keys.Find("system_calls"), "system call", kGuardedSystemCalls);
  requirements.capabilities =
      ReadKnownWords(keys.Find("capabilities"), "capability", kOrdinaryCapabilities);
  if (const JsonNode* downloads = keys.Find("downloads")) {
    for (const JsonNode& download : downloads->AsArray()) {
      requirements.downloads.push_back(ReadDownload(download, warnings));
    }
  }
  keys.WarnOfUnknownKeys();
  return requirements;
}

}  // namespace

void ReadCommonKeys(ObjectReader& keys, ScenarioConfig& config) {
  keys.String("$schema");
  config.description = keys.String("description");
  config.labels = ReadLabels(keys.Find("labels"));
  config.env = ReadVariables(keys.Find("env"));
  if (const JsonNode* node = keys.Find("requires")) {
    config.requirements = ReadRequirements(*node, config.warnings);
  }
}

void ReadWorkloadKeys(ObjectReader& keys, ScenarioConfig& config) {
  config.expected_sec = ReadSeconds(keys.Find("expected_sec"));
  if (const JsonNode* cores = keys.Find("cores")) {
    if (cores->AsCount() > kMostCores) cores->Refuse("must be at most 1024");
    config.cores = cores->AsCount();
  }
  config.exclusive = keys.Bool("exclusive").value_or(false);
}

void ReadProfilerKeys(ObjectReader& keys, ScenarioConfig& config) {
  config.timeout_sec = ReadSeconds(keys.Find("timeout_sec"));
  if (const JsonNode* memory = keys.Find("memory_mb")) {
    if (memory->AsCount() == 0) memory->Refuse("must be above 0");
    config.memory_mb = memory->AsCount();
  }
  config.network = keys.Bool("network").value_or(false);
  if (const JsonNode* engine = keys.Find("engine")) {
    config.host_engine = engine->AsString() == "host";
    config.needs_container = engine->AsString() == "container";
    if (!config.host_engine && !config.needs_container)
      engine->Refuse(R"(can only be "host" or "container")");
  }
  config.pass_env = keys.Strings("pass_env");
  config.build_args = ReadVariables(keys.Find("build_args"));
  config.profiler_settings = ReadProfilerSettings(keys.Find("settings"));
}

ScenarioConfig ParseScenarioConfig(std::string bytes) {
  const JsonNode root = ParseJsonTree(std::move(bytes));
  ScenarioConfig config;
  ObjectReader keys(root, config.warnings);
  ReadCommonKeys(keys, config);
  ReadWorkloadKeys(keys, config);
  ReadProfilerKeys(keys, config);
  if (const JsonNode* node = keys.Find("known_bug")) {
    config.known_bug = ReadKnownBug(*node, config.warnings);
  }
  keys.WarnOfUnknownKeys();
  RefuseDoubts(config.warnings);
  return config;
}

}  // namespace stackproof
