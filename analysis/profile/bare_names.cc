#include "analysis/profile/bare_names.h"

#include <array>
#include <unordered_map>

#include "analysis/support/match.h"
#include "analysis/support/text.h"

namespace stackproof {
namespace {

// In each, the first group is the function with its owners and arguments.
std::string WithoutPlace(std::string name) {
  static const std::array<RE2, 8> kPlaces = {
      // a (cpu.py:9)
      RE2(R"((.+?) \((?:[^()]*[./][^()]*|[^()]*:\d+|inlined?|in [^()]*)\)(?: \+ \d+)?)"),
      RE2(R"((.+)\([^()]*\)\[*(?:[VZBCSIJFD]|L[^;]+;))"),     // Cpu.a(J)V
      RE2(R"((.+?) - \S.*)"),                                 // a - cpu.rb:9
      RE2(R"((?:\w:)?[^:]*(?:\.\w+|>):([^:]+)(?::-?\d+)*)"),  // cpu.py:a:9
      RE2(R"(py::(.+?):.*)"),                                 // py::a:/cpu.py
      RE2(R"((?:JS|LazyCompile|Function):[*~^+]?(\S+) .*)"),  // JS:*a cpu.js:9:1
      RE2(R"((.+?)(?:\+0x[0-9a-f]+|_\[[a-z01]\]|@+(?:plt|[A-Z][\w.]*)|::h[0-9a-f]{16}|(?: \[clone [^\]]*\])+|:\d+))"),
      // A compiler's clones.
      RE2(R"((.+?)(?:\.(?:constprop|isra|part|cold|lto_priv|llvm|abi0)(?:\.\d+)*)+)"),
  };
  for (const RE2& place : kPlaces) {
    if (std::string inner; FullMatch(name, place, &inner)) name = std::move(inner);
  }
  return name;
}

// Drops what is in brackets and the spaces in it: arguments, templates and Go's receivers. A
// bracket that starts a part, as in "f.<locals>.<lambda>", is that part's name.
std::string WithoutBrackets(std::string_view name) {
  std::string plain;
  int depth = 0;
  bool is_name = false;
  for (size_t i = 0; i < name.size(); ++i) {
    const char c = name[i];
    const bool opens = c == '(' || c == '<' || c == '[' || c == '{';
    const bool closes =
        depth > 0 && (c == ')' || c == ']' || c == '}' || (c == '>' && name[i - 1] != '-'));
    if (opens && depth++ == 0)
      is_name =
          plain.empty() || std::string_view(".:#").find(plain.back()) != std::string_view::npos;
    if (depth == 0) {
      plain += c;
    } else if (is_name) {
      plain += std::string_view(" .:/#\\!-").find(c) == std::string_view::npos ? c : '_';
    }
    if (closes) --depth;
  }
  return plain;
}

}  // namespace

std::string BareName(std::string_view name) {
  static const RE2 kBlock(R"(((?:block(?: \(\d+ levels\))?|rescue|ensure) in )(.+))");
  static const RE2 kOperator(R"((?:.*[: ])?(operator(?:\(\)|[^\w(][^(]*))(?:\(.*)?)");
  static const RE2 kWhole(R"(/[^:]*|\([^()]*\)|\[[^\[\]]*\]|<[^<>]*>|\{.*\})");
  static const RE2 kQualifiers(R"((?: (?:const|volatile|noexcept|&+))+$)");
  static const RE2 kLastPart(R"((?:.*(?:[.#:/\\! ]|->))?([^.#:/\\! ]+))");
  std::string lead;
  std::string rest;
  if (FullMatch(name, kBlock, &lead, &rest))
    return lead + BareName(WithoutPlace(rest).substr(0, 1000));
  if (FullMatch(name, kWhole)) return std::string(name);
  rest = WithoutPlace(std::string(name));
  if (FullMatch(rest, kWhole)) return rest;
  if (FullMatch(rest, kOperator, &lead)) return lead;
  rest = Trim(WithoutBrackets(rest));
  RE2::Replace(&rest, kQualifiers, "");
  return FullMatch(rest, kLastPart, &lead) ? lead : std::string(name);
}

std::string OwnerIn(std::string_view name) {
  // A space comes after a type, and Go has its receivers in brackets.
  static const RE2 kOwner(
      R"((?:.*[^\pL\d_$])?([\pL_$][\pL\d_$]*)(?:<.*>|\[.*\]|[)>])*(?:[.#\\]|::|->))");
  const std::string whole = WithoutPlace(std::string(name));
  const std::string bare = BareName(name);
  std::string owner;
  for (size_t at = whole.find(bare, 1); at != std::string::npos; at = whole.find(bare, at + 1)) {
    const std::string_view after = std::string_view(whole).substr(at + bare.size());
    const bool ends_there = after.empty() || after.find_first_of("(<[ ") == 0;
    if (ends_there && FullMatch(std::string_view(whole).substr(0, at), kOwner, &owner)) break;
  }
  return owner;
}

Profile WithBareNames(Profile profile) {
  std::vector<bool> has_symbol(profile.functions.size());
  for (const Frame& frame : profile.frames) {
    if (frame.naming == Naming::kSymbol) has_symbol[Index(frame.function)] = true;
  }
  std::unordered_map<std::string, StringId> ids;
  for (size_t i = 0; i < profile.functions.size(); ++i) {
    if (!has_symbol[i]) continue;
    StringId& name = profile.functions[i].name;
    const auto [known, is_new] = ids.try_emplace(BareName(profile.Text(name)),
                                                 static_cast<StringId>(profile.strings.size()));
    if (is_new) profile.strings.push_back(known->first);
    name = known->second;
  }
  return profile;
}

}  // namespace stackproof
