#include "analysis/support/regex.h"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <vector>

#include "analysis/support/error.h"
#include "analysis/support/limits.h"
#include "analysis/support/match.h"

namespace stackproof {
namespace {

constexpr std::string_view kSpecial = R"(\.+*?()|[]{}^$)";

bool IsSpecial(char c) { return kSpecial.find(c) != std::string_view::npos; }

struct Token {
  char letter;
  bool is_literal;
  bool Is(char op) const { return !is_literal && letter == op; }
};

bool MakesOptional(const Token& token) { return token.Is('*') || token.Is('?') || token.Is('{'); }

// Nothing for a pattern in which a letter may not stand for itself: one with flags, \Q or codes.
// Letters inside [] and {} count as literal, which is harmless: callers stop at the bracket.
std::optional<std::vector<Token>> Tokenize(std::string_view pattern) {
  std::vector<Token> tokens;
  for (size_t i = 0; i < pattern.size(); ++i) {
    if (pattern.substr(i, 2) == "(?" && pattern.substr(i, 3) != "(?:") return std::nullopt;
    if (pattern[i] != '\\') {
      tokens.push_back({pattern[i], !IsSpecial(pattern[i])});
      continue;
    }
    if (++i == pattern.size()) return std::nullopt;
    const bool is_literal = std::ispunct(static_cast<unsigned char>(pattern[i])) != 0;
    const bool is_class = std::string_view("dDsSwWbB").find(pattern[i]) != std::string_view::npos;
    if (!is_literal && !is_class) return std::nullopt;
    tokens.push_back({is_literal ? pattern[i] : '.', is_literal});
  }
  return tokens;
}

// No tokens if an alternative could escape the anchor.
std::vector<Token> TokensOfOneBranch(std::string_view pattern) {
  std::vector<Token> tokens = Tokenize(pattern).value_or(std::vector<Token>());
  int depth = 0;
  bool has_class = false;  // Brackets in one would upset the depth.
  for (const Token& token : tokens) {
    has_class |= token.Is('[');
    depth += static_cast<int>(token.Is('(')) - static_cast<int>(token.Is(')'));
    if (token.Is('|') && (depth == 0 || has_class)) return {};
  }
  return tokens;
}

}  // namespace

Regex::Regex(std::string_view pattern) {
  const std::string subject = fmt::format("the regex \"{}...\"", pattern.substr(0, 40));
  CheckLimit(Limit::kRegexBytes, pattern.size(), subject);
  RE2::Options options;
  options.set_log_errors(false);
  // What a repetition such as \pL{999} stands for counts too, at 64 bytes of memory for each byte.
  options.set_max_mem(static_cast<int64_t>(64 * ValueOf(Limit::kRegexBytes)));
  compiled_ = std::make_shared<RE2>(std::string(pattern), options);
  if (compiled_->error_code() == RE2::ErrorPatternTooLarge) {
    FailOver(Limit::kRegexBytes, subject + ", with its repetitions spelt out,");
  }
  if (!compiled_->ok()) Fail("\"{}\" is not an RE2 regex: {}", pattern, compiled_->error());
}

bool Regex::FoundIn(std::string_view text) const { return PartialMatch(text, *compiled_); }

bool Regex::MatchesAllOf(std::string_view text) const { return FullMatch(text, *compiled_); }

std::optional<std::string> Regex::Extract(std::string_view text, const std::string& form) const {
  std::string made;
  if (!RE2::Extract(AsPiece(text), *compiled_, form, &made)) return std::nullopt;
  return made;
}

bool Regex::HasGroupsOf(const std::string& form) const {
  return RE2::MaxSubmatch(form) <= compiled_->NumberOfCapturingGroups();
}

void CheckRegex(std::string_view pattern) {
  if (!ExactTextOf(pattern)) static_cast<void>(Regex(pattern));
}

std::string EscapeRegex(std::string_view text) {
  std::string pattern;
  for (const char c : text) {
    if (IsSpecial(c)) pattern += '\\';
    if (std::iscntrl(static_cast<unsigned char>(c)) != 0) {
      pattern += fmt::format("\\x{:02x}", static_cast<int>(c));
    } else {
      pattern += c;
    }
  }
  return pattern;
}

std::optional<std::string> ExactTextOf(std::string_view pattern) {
  const std::vector<Token> tokens = TokensOfOneBranch(pattern);
  if (tokens.size() < 2 || !tokens.front().Is('^') || !tokens.back().Is('$')) return std::nullopt;
  std::string text;
  for (size_t i = 1; i + 1 < tokens.size(); ++i) {
    if (!tokens[i].is_literal) return std::nullopt;
    text += tokens[i].letter;
  }
  return text;
}

bool HasAnchorInside(std::string_view pattern) {
  const std::vector<Token> tokens = TokensOfOneBranch(pattern);
  const auto is_required = [&](size_t i) {
    const bool is_optional = i + 1 < tokens.size() && MakesOptional(tokens[i + 1]);
    return i < tokens.size() && tokens[i].is_literal && !is_optional;
  };
  int depth = 0;  // A group may be optional, and a class gives $ and ^ other meanings.
  for (size_t i = 0; i < tokens.size(); ++i) {
    if (tokens[i].Is('[')) return false;
    depth += static_cast<int>(tokens[i].Is('(')) - static_cast<int>(tokens[i].Is(')'));
    if (depth != 0) continue;
    if (tokens[i].Is('$') && is_required(i + 1)) return true;
    const bool is_required_start =
        tokens[i].Is('^') && (i + 1 == tokens.size() || !MakesOptional(tokens[i + 1]));
    if (is_required_start && i > 0 && is_required(i - 1)) return true;
  }
  return false;
}

std::string RequiredPrefix(std::string_view pattern) {
  const std::vector<Token> tokens = TokensOfOneBranch(pattern);
  if (tokens.empty() || !tokens.front().Is('^')) return "";
  std::string prefix;
  size_t i = 1;
  for (; i < tokens.size() && tokens[i].is_literal; ++i) prefix += tokens[i].letter;
  if (i < tokens.size() && MakesOptional(tokens[i])) {
    // The last character is optional, with all of its bytes.
    while (!prefix.empty() && (static_cast<uint8_t>(prefix.back()) & 0xC0U) == 0x80)
      prefix.pop_back();
    if (!prefix.empty()) prefix.pop_back();
  }
  return prefix;
}

std::string RequiredSuffix(std::string_view pattern) {
  const std::vector<Token> tokens = TokensOfOneBranch(pattern);
  if (tokens.empty() || !tokens.back().Is('$')) return "";
  std::string suffix;
  for (auto it = tokens.rbegin() + 1; it != tokens.rend() && it->is_literal; ++it)
    suffix += it->letter;
  std::ranges::reverse(suffix);
  return suffix;
}

}  // namespace stackproof
