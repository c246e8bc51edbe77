#include "gtest_scenarios/suite/config.h"

#include <algorithm>

#include "analysis/run/run_file.h"
#include "analysis/support/regex.h"
#include "gtest_scenarios/plan/privileges.h"

namespace stackproof {
namespace {

constexpr uint64_t kMostCores = 1024;

Variables ReadVariables(const JsonNode* node) {
  static const Regex kName("[A-Za-z_][A-Za-z0-9_.]*");
  Variables variables;
  if (node == nullptr) return variables;
  for (const JsonNode& member : node->AsObject()) {
    // _JAVA_OPTIONS is a variable.
    if (IsCommentKey(member.key) && (!member.key.starts_with('_') || member.key == "_comment"))
      continue;
    if (!kName.MatchesAllOf(member.key)) member.Refuse("is not a valid name for a variable");
    if (member.key == "DATA_DIR") member.Refuse("is set by the engine");
    if (member.AsString().find('\0') != std::string::npos) member.Refuse("cannot contain a NUL");
    if (!variables.emplace(member.key, member.AsString()).second) member.Refuse("is given twice");
  }
  return variables;
}

std::vector<std::string> ReadLabels(const JsonNode* node) {
  static const Regex kLabel(R"([\w .:+/=@-]+)");
  if (node == nullptr) return {};
  for (const JsonNode& label : node->AsArray()) {
    if (!kLabel.MatchesAllOf(label.AsString())) {
      label.Refuse("a label can contain only letters, digits, spaces and _.:+/=@-");
    }
  }
  return node->AsStrings();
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
      ReadKnownWords(keys.Find("system_calls"), "system call",
                     {kGuardedSystemCalls.begin(), kGuardedSystemCalls.end()});
  requirements.capabilities =
      ReadKnownWords(keys.Find("capabilities"), "capability",
                     {kOrdinaryCapabilities.begin(), kOrdinaryCapabilities.end()});
  if (const JsonNode* list = keys.Find("architectures")) {
    if (list->AsArray().empty()) list->Refuse("needs one architecture or more");
    requirements.architectures = {
        ReadKnownWords(list, "architecture",
                       {"aarch64", "armv7l", "i686", "ppc64le", "riscv64", "s390x", "x86_64"})};
  }
  if (const JsonNode* downloads = keys.Find("downloads")) {
    for (const JsonNode& download : downloads->AsArray()) {
      requirements.downloads.push_back(ReadDownload(download, warnings));
    }
  }
  keys.WarnOfUnknownKeys();
  return requirements;
}

}  // namespace

void ReadCommonKeys(ObjectReader& keys, Case& test) {
  keys.String("$schema");
  test.id.description = keys.String("description");
  test.labels = ReadLabels(keys.Find("labels"));
  test.plan.env = test.plan.build_env = ReadVariables(keys.Find("env"));
  if (const JsonNode* node = keys.Find("requires")) {
    test.plan.requirements = ReadRequirements(*node, test.warnings);
  }
}

void ReadWorkloadKeys(ObjectReader& keys, Case& test) {
  test.expected_sec = ReadSeconds(keys.Find("expected_sec"));
  if (const JsonNode* cores = keys.Find("cores")) {
    if (cores->AsCount() > kMostCores) cores->Refuse("must be at most 1024");
    test.cores = cores->AsCount();
  }
  test.exclusive = keys.Bool("exclusive").value_or(false);
}

void ReadProfilerKeys(ObjectReader& keys, Case& test) {
  test.timeout_sec = ReadSeconds(keys.Find("timeout_sec"));
  if (const JsonNode* memory = keys.Find("memory_mb")) {
    if (memory->AsCount() == 0) memory->Refuse("must be above 0");
    test.plan.memory_mb = memory->AsCount();
  }
  test.plan.network = keys.Bool("network").value_or(false);
  if (const JsonNode* engine = keys.Find("engine")) {
    test.plan.venue = engine->AsString() == "host" ? Venue::kHost : Venue::kContainer;
    if (test.plan.venue != Venue::kHost && engine->AsString() != "container")
      engine->Refuse(R"(can only be "host" or "container")");
  }
  if (const JsonNode* context = keys.Find("context")) {
    test.plan.context = context->AsString();
    if (test.plan.context.empty() || test.plan.context.is_absolute() ||
        context->AsString().find('\0') != std::string::npos)
      context->Refuse(R"(must be a path from the suite's root, such as "..")");
    // The host would test whatever is installed there, under the name of this build.
    if (test.plan.venue == Venue::kAny) test.plan.venue = Venue::kContainer;
  }
  test.plan.pass_env = keys.Strings("pass_env");
  test.plan.build_args = ReadVariables(keys.Find("build_args"));
  test.profiler.settings = ReadProfilerSettings(keys.Find("settings"));
}

std::vector<std::string> LabelsFor(const std::vector<KnownBug>& bugs) {
  if (std::ranges::any_of(bugs, &KnownBug::is_intermittent)) return {"known_bug", "intermittent"};
  return std::vector<std::string>(bugs.empty() ? 0 : 1, "known_bug");
}

}  // namespace stackproof
