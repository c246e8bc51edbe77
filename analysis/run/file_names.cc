#include "analysis/run/file_names.h"

#include <algorithm>
#include <array>

#include "analysis/formats/load.h"
#include "analysis/support/regex.h"

namespace stackproof {
namespace {

// Fixed: one more suffix would change which files users' existing expectations judge.
constexpr auto kProfileSuffixes = std::to_array<std::string_view>(
    {".otlp", ".otlp.json", ".prof", ".pb", ".heap", ".folded", ".collapsed", ".callgrind",
     ".traces", ".jfr", ".cpuprofile", ".heapprofile", ".speedscope.json", ".envelope"});

}  // namespace

bool HasDefaultProfileName(std::string_view base_name) {
  const bool is_named_so =
      base_name.starts_with("profile") || base_name.find("pprof") != std::string_view::npos;
  return (is_named_so && !base_name.ends_with(".json")) || NamesAFormat(base_name);
}

bool NamesAFormat(std::string_view base_name) {
  return base_name.starts_with("callgrind.out") ||
         std::ranges::any_of(kProfileSuffixes, [&](std::string_view suffix) {
           return WithoutCompressionSuffix(base_name).ends_with(suffix);
         });
}

std::string_view WithoutCompressionSuffix(std::string_view name) {
  const bool has_one = name.ends_with(".gz") || name.ends_with(".zst") || name.ends_with(".lz4");
  return has_one ? name.substr(0, name.rfind('.')) : name;
}

bool IsTruthName(std::string_view base_name) {
  return base_name.starts_with("truth") && WithoutCompressionSuffix(base_name).ends_with(".json");
}

bool IsRunFileName(std::string_view base_name) {
  return WithoutCompressionSuffix(base_name) == kRunFileName;
}

bool IsLogName(std::string_view base_name) {
  static const Regex kLog(R"([._-](log|err|stderr|stdout)(\.[\d._T:-]+|\.txt)?$)");
  return kLog.FoundIn(WithoutCompressionSuffix(base_name));
}

bool IsNeverAProfile(std::string_view base_name) {
  return base_name == kOutputFileName || base_name == kStartFileName ||
         base_name == kNoWaitsFileName || base_name == kSeenFileName || IsRunFileName(base_name) ||
         IsTruthName(base_name);
}

bool IsOurOwnFile(const Content& content) {
  // A profile format may well have a list called "stacks".
  static const Regex kBlocks(R"re("stack-content"\s*:|"stacks"\s*:\s*(\[\s*\]|null))re");
  if (content.bytes().starts_with(kPageOpening)) return true;
  const bool is_expectation = content.HasJsonKey("stacks") && !content.HasJsonKey("samples") &&
                              kBlocks.FoundIn(content.bytes());
  const bool is_call_graph = content.HasJsonKey("roots") && content.HasJsonKey("functions");
  return (is_expectation || is_call_graph || content.HasJsonKey("stackproof_report")) &&
         DetectReader(content) == nullptr;
}

bool MayBeALog(const Content& content) {
  static const Regex kCall(R"(\S;\S)");
  const Reader* reader = DetectReader(content);
  return reader != nullptr && reader->name == "folded" && !kCall.FoundIn(content.bytes());
}

}  // namespace stackproof
