#include "analysis/support/text.h"

#include <re2/re2.h>
#include <utf8.h>

#include <algorithm>
#include <cctype>
#include <cstdint>
#include <numeric>
#include <tuple>

#include "analysis/support/encoding.h"
#include "analysis/support/error.h"

namespace stackproof {

size_t EditDistance(std::string_view a, std::string_view b) {
  std::vector<size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char letter : a) {
    size_t diagonal = row[0]++;
    for (size_t j = 1; j <= b.size(); ++j) {
      const size_t replaced = diagonal + (letter == b[j - 1] ? 0 : 1);
      diagonal = row[j];
      row[j] = std::min({replaced, row[j] + 1, row[j - 1] + 1});
    }
  }
  return row.back();
}

std::string WithoutControls(std::string_view text) {
  const std::string valid = ToValidUtf8(text);
  std::string shown;
  for (auto next = valid.begin(); next != valid.end();) {
    const auto start = next;
    const uint32_t letter = utf8::unchecked::next(next);
    const bool is_control = (letter < 0x20 && letter != '\t') ||
                            (letter >= 0x7F && letter < 0xA0) || letter == 0x2028 ||
                            letter == 0x2029 || letter == 0xFFFE || letter == 0xFFFF;
    for (const char byte : std::string_view(start, next)) {
      if (is_control) {
        shown += fmt::format("\\x{:02x}", static_cast<uint8_t>(byte));
      } else {
        shown += byte;
      }
    }
  }
  return shown;
}

std::string Printable(std::string_view text) {
  static const RE2 kLeading(R"(^([\s\p{Z}]*)::)");
  static const RE2 kAnywhere(R"((##[a-z]*)\[)");
  std::string shown = WithoutControls(text);
  if (shown.find("::") != std::string::npos) RE2::Replace(&shown, kLeading, R"(\1\\x3a:)");
  if (shown.find("##") != std::string::npos) RE2::GlobalReplace(&shown, kAnywhere, R"(\1\\x5b)");
  return shown;
}

bool NaturalLess(std::string_view a, std::string_view b) {
  const auto take_part = [](std::string_view& text) {
    const size_t digits = std::min(text.find_first_not_of("0123456789"), text.size());
    std::string_view part = text.substr(0, std::max<size_t>(digits, 1));
    text.remove_prefix(part.size());
    if (digits == 0) return std::tuple(static_cast<uint8_t>(part[0]), size_t{0}, part);
    part.remove_prefix(std::min(part.find_first_not_of('0'), digits));
    return std::tuple(uint8_t{'0'}, part.size(), part);
  };
  std::string_view rest_a = a;
  std::string_view rest_b = b;
  while (!rest_a.empty() && !rest_b.empty()) {
    const auto part_a = take_part(rest_a);
    const auto part_b = take_part(rest_b);
    if (part_a != part_b) return part_a < part_b;
  }
  return rest_a.empty() && rest_b.empty() ? a < b : rest_a.empty();
}

std::string ToLower(std::string_view text) {
  std::string lower(text);
  for (char& c : lower) c = static_cast<char>(std::tolower(static_cast<unsigned char>(c)));
  return lower;
}

std::string ReplaceAll(std::string_view text,
                       std::initializer_list<std::pair<std::string_view, std::string_view>> words) {
  std::string result;
  while (!text.empty()) {
    const auto* word =
        std::ranges::find_if(words, [&](const auto& one) { return text.starts_with(one.first); });
    result += word == words.end() ? text.substr(0, 1) : word->second;
    text.remove_prefix(word == words.end() ? 1 : word->first.size());
  }
  return result;
}

std::string Join(std::span<const std::string> parts, std::string_view separator) {
  std::string joined;
  for (const std::string& part : parts) {
    if (&part != parts.data()) joined += separator;
    joined += part;
  }
  return joined;
}

std::string ListSome(std::span<const std::string> names) {
  const size_t shown = std::min<size_t>(names.size(), 20);
  if (names.empty()) return "no files";
  return Join(names.first(shown)) +
         (names.size() > shown ? fmt::format(" and {} more", names.size() - shown) : "");
}

std::string Plural(size_t count, std::string_view noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

std::optional<std::string_view> NearestWord(std::string_view word,
                                            std::span<const std::string_view> candidates) {
  const std::string lower = ToLower(word);
  std::optional<std::string_view> nearest;
  size_t best = std::max<size_t>(2, word.size() / 2) + 1;
  for (const std::string_view candidate : candidates) {
    if (const size_t distance = EditDistance(lower, candidate); distance < best) {
      best = distance;
      nearest = candidate;
    }
  }
  return nearest;
}

size_t ForEachLine(std::string_view text, const std::function<void(std::string_view)>& visit,
                   size_t first_number) {
  size_t number = first_number;
  for (; !text.empty(); ++number) {
    std::string_view line = text.substr(0, text.find('\n'));
    text.remove_prefix(std::min(line.size() + 1, text.size()));
    if (line.ends_with('\r')) line.remove_suffix(1);
    try {
      visit(line);
    } catch (const InputError& error) {
      Fail("line {}: {}", number, error.what());
    }
  }
  return number;
}

}  // namespace stackproof
