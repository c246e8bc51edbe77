#include "analysis/run/run_file.h"

#include <algorithm>

#include "analysis/formats/load.h"
#include "analysis/support/date.h"
#include "analysis/support/error.h"
#include "analysis/support/json_tree.h"
#include "analysis/support/text.h"

namespace stackproof {
namespace {

// `stolen_sec` and `others_cpu_sec` add up all the cores that the run could use.
void ReadMachine(ObjectReader& facts, RunFile& run) {
  const Real seconds = run.seconds.value_or(0);
  const Real cpus = std::max<Real>(facts.Number("cpus").value_or(1), 1);
  const Real own = facts.Number("cpu_sec").value_or(0);
  const auto others = facts.Number("others_cpu_sec");
  Real used = (seconds > 0 ? std::max<Real>(own / seconds, 1) : 1) / cpus;
  // Time is stolen only from a core that has work.
  if (others && own > 0) used = std::max(used, own / (own + *others));
  run.stolen_seconds = facts.Number("stolen_sec").value_or(0) * std::min<Real>(used, 1);
  run.process_seconds = facts.Number("process_sec").value_or(seconds);
  run.cpu_seconds = facts.Number("cpu_sec").value_or(0);
  run.waited_seconds = facts.Number("waited_sec").value_or(0);
  if (others && seconds > 0) run.taken_by_others = *others / seconds / cpus;
}

RunFile Parse(std::string bytes) {
  const JsonNode root = ParseJsonTree(std::move(bytes));
  if (root.kind != JsonNode::Kind::kObject) return {};
  std::vector<Warning> warnings;
  ObjectReader facts(root, warnings);
  if (facts.Find("ending") == nullptr && facts.Find("exit_code") == nullptr) return {};
  RunFile run = {.seconds = facts.Number("seconds")};
  ReadMachine(facts, run);
  if (const JsonNode* asked = facts.Find("execution_time_sec")) {
    const auto* text = std::get_if<std::string>(&asked->scalar);
    run.seconds_asked =
        text != nullptr ? std::optional<Real>(ParseInteger<int>(*text)) : asked->AsNumber();
  }
  if (const JsonNode* node = facts.Find("profiler");
      node != nullptr && node->kind == JsonNode::Kind::kObject) {
    ObjectReader keys(*node, warnings);
    run.profiler = {keys.String("name"), keys.String("version"),
                    ReadProfilerSettings(keys.Find("settings"))};
  }
  const auto started = ParseRfc3339(facts.String("started"));
  const auto ended = ParseRfc3339(facts.String("ended"));
  // The end is cut to whole seconds.
  if (started && ended) run.time = {*started, *ended + kNanosPerSecond};
  const std::string ending = facts.String("ending");
  run.was_signaled = ending == "signaled";
  run.missed_deadline = ending == "deadline";
  if (!ending.empty() && ending != "exited") {
    run.failure = fmt::format("its run ended as \"{}\"", ending);
  } else if (const Real code = facts.Number("exit_code").value_or(0); code != 0) {
    run.exit_code = code;
    run.failure = "its workload exited with code " + FormatNumber(code);
  }
  RefuseDoubts(warnings);
  return run;
}

}  // namespace

RunFile LoadRunFile(const RunFolder& folder, const std::string& name) {
  std::string bytes = folder.Read(name);
  return WithContext(folder.PathOf(name).string(), [&] { return Parse(Unwrap(std::move(bytes))); });
}

ProfilerSettings ReadProfilerSettings(const JsonNode* node) {
  ProfilerSettings settings;
  if (node == nullptr) return settings;
  for (const JsonNode& member : node->AsObject()) {
    if (member.kind == JsonNode::Kind::kScalar &&
        std::holds_alternative<std::nullptr_t>(member.scalar))
      continue;
    if (Trim(member.AsString()).empty()) member.Refuse("a setting needs a reason");
    settings.emplace_back(member.key, member.AsString());
  }
  return settings;
}

ProfilerFacts ProfilerOf(const RunFolder& folder) {
  const std::vector<std::string>& names = folder.run_file_names();
  if (names.empty()) return {};
  // The folder's own, before those of runs below it.
  return LoadRunFile(folder, std::ranges::min(names, {}, &std::string::size)).profiler;
}

std::string WorkloadFailure(const RunFolder& folder) {
  for (const std::string& name : folder.run_file_names()) {
    if (RunFile run = LoadRunFile(folder, name); !run.failure.empty()) return run.failure;
  }
  return "";
}

}  // namespace stackproof
