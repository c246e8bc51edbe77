#include "gtest_scenarios/engines/ignore_rules.h"

#include <algorithm>

#include "analysis/support/encoding.h"
#include "analysis/support/error.h"
#include "analysis/support/text.h"

namespace stackproof {
namespace {

// A pattern also matches all that lies below what it matches.
std::string RegexOfPattern(std::string_view pattern) {
  std::string regex = "(?s)";
  for (size_t at = 0; at < pattern.size(); ++at) {
    const std::string_view rest = pattern.substr(at);
    if (rest.starts_with("**")) {
      const bool has_slash = rest.starts_with("**/");
      regex += !has_slash && (at == 0 || rest == "**") ? ".*" : "(.*/)?";
      at += has_slash ? 2 : 1;
    } else if (rest.front() == '*' || rest.front() == '?') {
      regex += rest.front() == '*' ? "[^/]*" : "[^/]";
    } else if (rest.front() == '[') {
      const size_t end = rest.find(']');
      if (end == std::string_view::npos) Fail("the pattern has a [ without a ]");
      regex += rest.substr(0, end + 1);
      at += end;
    } else {
      if (rest.front() == '\\' && rest.size() > 1) ++at;
      regex += EscapeRegex(pattern.substr(at, 1));
    }
  }
  return regex + "(/.*)?";
}

}  // namespace

IgnoreRules::IgnoreRules(const fs::path& file) {
  if (file.empty()) return;
  const std::string text = DecodeText(ReadFile(file));
  WithContext(file.string(), [&] {
    ForEachLine(text, [&](std::string_view line) {
      if (line.starts_with('#')) return;
      line = Trim(line);
      const bool is_exception = line.starts_with('!');
      if (is_exception) line = Trim(line.substr(1));
      std::string pattern = fs::path(line).lexically_normal().relative_path();
      if (pattern.ends_with('/')) pattern.pop_back();
      if (pattern.empty()) return;
      rules_.push_back({Regex(RegexOfPattern(pattern)), is_exception,
                        pattern.substr(0, pattern.find_first_of("*?[\\"))});
    });
  });
}

bool IgnoreRules::Ignores(const std::string& path) const {
  const auto last = std::find_if(rules_.rbegin(), rules_.rend(),
                                 [&](const Rule& rule) { return rule.paths.MatchesAllOf(path); });
  return last != rules_.rend() && !last->is_exception;
}

bool IgnoreRules::MayKeepSomethingIn(const std::string& folder) const {
  const std::string start = folder + "/";
  return std::ranges::any_of(rules_, [&](const Rule& rule) {
    return rule.is_exception &&
           (rule.literal_start.starts_with(start) || start.starts_with(rule.literal_start));
  });
}

}  // namespace stackproof
