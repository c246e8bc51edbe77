#include "analysis/support/text.h"

#include <re2/re2.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <cstdint>
#include <locale>
#include <numeric>
#include <tuple>

#include "analysis/support/error.h"

namespace stackproof {
namespace {

// Not iconv, whose converters a static program cannot load.
using Utf16 = std::codecvt<char16_t, char8_t, std::mbstate_t>;

// For each byte of a code unit, its shift. The byte order mark is the first two of `bytes`.
std::array<unsigned, 2> ByteOrder(std::string_view bytes) {
  return bytes.starts_with('\xFF') ? std::array{0U, 8U} : std::array{8U, 0U};
}

bool IsUtf16(std::string_view bytes) {
  return bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF");
}

std::string FromUtf16(std::string_view bytes) {
  const auto [first, second] = ByteOrder(bytes);
  std::u16string units;
  for (size_t i = 2; i + 1 < bytes.size(); i += 2) {
    units += static_cast<char16_t>(static_cast<uint8_t>(bytes[i]) << first |
                                   static_cast<uint8_t>(bytes[i + 1]) << second);
  }
  std::u8string text(3 * units.size(), 0);
  std::mbstate_t state{};
  const char16_t* read = nullptr;
  char8_t* written = nullptr;
  std::use_facet<Utf16>(std::locale::classic())
      .out(state, units.data(), units.data() + units.size(), read, text.data(),
           text.data() + text.size(), written);
  const auto used = static_cast<size_t>(2 + 2 * (read - units.data()));
  if (used != bytes.size()) Fail("invalid UTF-16 at offset {}", used);
  return {text.data(), written};
}

std::string ToUtf16(std::string_view valid, std::string_view mark) {
  const std::u8string text(valid.begin(), valid.end());
  std::u16string units(text.size(), 0);
  std::mbstate_t state{};
  const char8_t* read = nullptr;
  char16_t* written = nullptr;
  std::use_facet<Utf16>(std::locale::classic())
      .in(state, text.data(), text.data() + text.size(), read, units.data(),
          units.data() + units.size(), written);
  std::string bytes(mark);
  for (const char16_t unit : std::span(units.data(), written)) {
    for (const unsigned shift : ByteOrder(mark)) bytes += static_cast<char>(unit >> shift);
  }
  return bytes;
}

// The length of the UTF-8 character that starts `text`, or 0 if none does.
size_t CharacterLength(std::string_view text) {
  const auto byte = [&](size_t i) { return i < text.size() ? static_cast<uint8_t>(text[i]) : 0; };
  const int lead = byte(0);
  if (lead < 0x80) return 1;
  if (lead < 0xC2 || lead > 0xF4) return 0;
  const size_t length = lead < 0xE0 ? 2 : lead < 0xF0 ? 3 : 4;
  // The second byte's range rules out overlong forms, surrogates and values past U+10FFFF.
  const int low = lead == 0xE0 ? 0xA0 : lead == 0xF0 ? 0x90 : 0x80;
  const int high = lead == 0xED ? 0x9F : lead == 0xF4 ? 0x8F : 0xBF;
  if (byte(1) < low || byte(1) > high) return 0;
  for (size_t i = 2; i < length; ++i) {
    if ((byte(i) & 0xC0) != 0x80) return 0;
  }
  return length;
}

}  // namespace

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

std::string DecodeText(std::string bytes) {
  if (IsUtf16(bytes)) return FromUtf16(bytes);
  if (bytes.starts_with("\xEF\xBB\xBF")) bytes.erase(0, 3);
  return bytes;
}

std::string EncodeLike(const std::string& text, std::string_view original) {
  if (IsUtf16(original)) return ToUtf16(text, original.substr(0, 2));
  return original.starts_with("\xEF\xBB\xBF") ? "\xEF\xBB\xBF" + text : text;
}

std::string ToValidUtf8(std::string_view text) {
  if (std::ranges::all_of(text, [](unsigned char c) { return c < 0x80; })) return std::string(text);
  std::string valid;
  while (!text.empty()) {
    const size_t length = CharacterLength(text);
    valid += length == 0 ? "\xEF\xBF\xBD" : text.substr(0, length);
    text.remove_prefix(std::max<size_t>(length, 1));
  }
  return valid;
}

std::string WithoutControls(std::string_view text) {
  const std::string valid = ToValidUtf8(text);
  std::string shown;
  for (std::string_view rest = valid; !rest.empty();) {
    const std::string_view letter = rest.substr(0, CharacterLength(rest));
    rest.remove_prefix(letter.size());
    const auto first = static_cast<uint8_t>(letter[0]);
    const bool is_control = (first < 0x20 && first != '\t') || first == 0x7F ||
                            (first == 0xC2 && static_cast<uint8_t>(letter[1]) < 0xA0) ||
                            letter == "\u2028" || letter == "\u2029" || letter == "\xEF\xBF\xBE" ||
                            letter == "\xEF\xBF\xBF";
    if (!is_control) {
      shown += letter;
      continue;
    }
    for (const char byte : letter) shown += fmt::format("\\x{:02x}", static_cast<uint8_t>(byte));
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

std::string ToHex(std::string_view bytes) {
  std::string hex;
  for (const char c : bytes) hex += fmt::format("{:02x}", static_cast<uint8_t>(c));
  return hex;
}

std::string_view Trim(std::string_view text) {
  constexpr std::string_view kSpace = " \t\r\n";
  const size_t first = text.find_first_not_of(kSpace);
  if (first == std::string_view::npos) return {};
  return text.substr(first, text.find_last_not_of(kSpace) - first + 1);
}

std::vector<std::string_view> Split(std::string_view text, char separator) {
  std::vector<std::string_view> parts;
  for (size_t end = text.find(separator); end != std::string_view::npos;
       end = text.find(separator)) {
    parts.push_back(text.substr(0, end));
    text.remove_prefix(end + 1);
  }
  parts.push_back(text);
  return parts;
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

void ForEachLine(std::string_view text, const std::function<void(std::string_view)>& visit) {
  for (size_t number = 1; !text.empty(); ++number) {
    std::string_view line = text.substr(0, text.find('\n'));
    text.remove_prefix(std::min(line.size() + 1, text.size()));
    if (line.ends_with('\r')) line.remove_suffix(1);
    try {
      visit(line);
    } catch (const InputError& error) {
      Fail("line {}: {}", number, error.what());
    }
  }
}

}  // namespace stackproof
