#include "gtest_scenarios/cells/runtime.h"

#include "analysis/expectation/call_graph.h"
#include "analysis/support/error.h"
#include "analysis/support/regex.h"
#include "gtest_scenarios/suite/config.h"

namespace stackproof {
namespace {

std::string ReadFinderOfNames(const JsonNode& node) {
  WithContext(node.place.Describe(), [&] {
    if (!Regex(node.AsString()).HasGroupsOf("\\1"))
      Fail("the regex needs a group that captures the name");
  });
  return node.AsString();
}

Runtime::Source ReadSource(const JsonNode& node, std::vector<Warning>& warnings) {
  ObjectReader keys(node, warnings);
  Runtime::Source source = {.helpers = keys.Strings("helpers"),
                            .path = keys.String("path"),
                            .workload_name = keys.String("workload_name")};
  const JsonNode* definition = keys.Find("definition");
  if (const JsonNode* owner = keys.Find("owner")) source.owner = ReadFinderOfNames(*owner);
  if (const JsonNode* call = keys.Find("call")) {
    source.call = call->AsString();
    if (source.call.find(kNameBlank) == std::string::npos) call->Refuse("must contain {name}");
    WithContext(call->place.Describe(), [&] { CheckRegex(WithName(source.call, "f")); });
  }
  keys.WarnOfUnknownKeys();
  RefuseWarnings(warnings);
  if (definition == nullptr) node.Refuse(R"("definition" is missing)");
  source.definition = ReadFinderOfNames(*definition);
  return source;
}

}  // namespace

Runtime ReadRuntime(const fs::path& file) {
  Runtime runtime = {file.parent_path()};
  if (!fs::exists(file)) return runtime;
  WithJsonFile(file, [&](const JsonNode& root) {
    std::vector<Warning> warnings;
    ObjectReader keys(root, warnings);
    keys.String("hook");  // For `stackproof init`.
    if (const JsonNode* modes = keys.Find("modes")) runtime.modes = ReadModes(*modes);
    if (const JsonNode* source = keys.Find("source"))
      runtime.source = ReadSource(*source, warnings);
    runtime.owners = keys.Strings("owners");
    runtime.warm_up = keys.String("warm_up");
    runtime.inlines = keys.Bool("inlines").value_or(false);
    runtime.can_spend = keys.Bool("spends").value_or(false);
    runtime.anywhere = ReadFramesAnywhere(keys.Find("anywhere"));
    runtime.through = ReadFramesBetween(keys.Find("through"));
    keys.WarnOfUnknownKeys();
    RefuseWarnings(warnings);
  });
  return runtime;
}

std::string WithName(std::string pattern, std::string_view name) {
  const size_t at = pattern.find(kNameBlank);
  return at == std::string::npos ? pattern : pattern.replace(at, kNameBlank.size(), name);
}

}  // namespace stackproof
