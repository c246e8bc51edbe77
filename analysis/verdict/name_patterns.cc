// A regex is cut at each gap, such as `.*`, into pieces. A piece is cut at each joint, which is one
// character that may be a `;`, into parts. No part can match a `;`, so in any match each part lies
// within one name, and each joint lies in that name or right beside it. An idle name is therefore
// outside the match or within a gap, which takes any one such name as it takes many.

#include "analysis/verdict/name_patterns.h"

#include <re2/re2.h>

#include <algorithm>

#include "analysis/support/match.h"
#include "analysis/support/regex.h"

namespace stackproof {
namespace {

enum class Role : uint8_t { kGap, kJoint, kBar, kAnchor, kOpen, kClose, kRepeat, kPlain };

struct Lexeme {
  Role role;
  std::string_view text;
};

// What `rest` starts with. Nothing for flags, \Q, codes, and classes with a bracket inside.
std::optional<Lexeme> FirstLexeme(std::string_view rest) {
  for (const std::string_view gap : {".*?", ".*", ".+?", ".+", "(.*;)?"}) {
    if (rest.starts_with(gap)) return Lexeme{Role::kGap, gap};
  }
  for (const std::string_view joint : {";", "\\;", ".", "\\D", "\\S", "\\W", "(^|;)", "(;|$)"}) {
    if (rest.starts_with(joint)) return Lexeme{Role::kJoint, joint};
  }
  if (rest.starts_with("(?:")) return Lexeme{Role::kOpen, "(?:"};
  if (rest.starts_with("(?")) return std::nullopt;
  const std::string_view first = rest.substr(0, 1);
  re2::StringPiece found;
  switch (rest.front()) {
    case '\\': {
      static const RE2 kEscape(R"(^(\\[[:punct:]dswbB]))");
      if (!PartialMatch(rest, kEscape, &found)) return std::nullopt;
      return Lexeme{Role::kPlain, rest.substr(0, found.size())};
    }
    case '[': {
      static const RE2 kClass(R"(^(\[(?:[^\[\]\\]|\\[[:punct:]dDsSwW])+\]))");
      if (rest.starts_with("[^]") || !PartialMatch(rest, kClass, &found)) return std::nullopt;
      const std::string_view text = rest.substr(0, found.size());
      return Lexeme{Regex(text).FoundIn(";") ? Role::kJoint : Role::kPlain, text};
    }
    case '|':
      return Lexeme{Role::kBar, first};
    case '^':
    case '$':
      return Lexeme{Role::kAnchor, first};
    case '(':
      return Lexeme{Role::kOpen, first};
    case ')':
      return Lexeme{Role::kClose, first};
    case '*':
    case '+':
    case '?':
    case '{':
      return Lexeme{Role::kRepeat, first};
    default:
      return Lexeme{Role::kPlain, first};
  }
}

struct Part {
  std::string pattern;
  bool is_anchored = false;  // It lies in the first name or the last.
};
using Piece = std::vector<Part>;
using Branch = std::vector<Piece>;

// Nothing if a gap or a joint is in a group or is repeated.
std::optional<std::vector<Branch>> CutIntoParts(std::string_view regex) {
  std::vector<Branch> branches = {Branch(1, Piece(1))};
  int depth = 0;
  bool may_repeat = false;
  while (!regex.empty()) {
    const std::optional<Lexeme> lexeme = FirstLexeme(regex);
    if (!lexeme) return std::nullopt;
    const auto [role, text] = *lexeme;
    regex.remove_prefix(text.size());
    if (role == Role::kRepeat && !may_repeat) return std::nullopt;
    may_repeat = role == Role::kPlain || role == Role::kClose || role == Role::kRepeat;
    if ((role == Role::kGap || role == Role::kJoint) && depth > 0) return std::nullopt;
    depth += static_cast<int>(role == Role::kOpen) - static_cast<int>(role == Role::kClose);
    if (role == Role::kBar && depth == 0) {
      branches.emplace_back(1, Piece(1));
    } else if (role == Role::kGap) {
      branches.back().emplace_back(1);
    } else if (role == Role::kJoint) {
      branches.back().back().emplace_back();
    } else {
      Part& part = branches.back().back().back();
      part.pattern += text;
      part.is_anchored |= role == Role::kAnchor && depth == 0;
    }
  }
  return branches;
}

// Drops an empty first and an empty last item, unless that is the only one.
template <typename Item, typename IsEmpty>
void TrimEnds(std::vector<Item>& items, const IsEmpty& is_empty) {
  if (items.size() > 1 && is_empty(items.back())) items.pop_back();
  if (items.size() > 1 && is_empty(items.front())) items.erase(items.begin());
}

}  // namespace

std::optional<std::vector<std::string>> NamePatternsOf(std::string_view regex) {
  std::optional<std::vector<Branch>> branches = CutIntoParts(regex);
  if (!branches) return std::nullopt;
  const auto is_empty = [](const Part& part) { return part.pattern.empty(); };
  std::vector<std::string> patterns;
  for (Branch& branch : *branches) {
    TrimEnds(branch, [&](const Piece& piece) { return piece.size() == 1 && is_empty(piece[0]); });
    for (Piece& piece : branch) {
      TrimEnds(piece, is_empty);
      // What is left of `.*;.*` or `a;.b` can lie in any name.
      if (std::ranges::any_of(piece, is_empty)) return std::nullopt;
      for (Part& part : piece) {
        if (!part.is_anchored) patterns.push_back(std::move(part.pattern));
      }
    }
  }
  return patterns;
}

}  // namespace stackproof
