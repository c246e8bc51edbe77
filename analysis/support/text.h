#pragma once

#include <charconv>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace stackproof {

// Spells out what could steer a terminal, forge a line or break XML: control characters, line
// separators, and U+FFFE and U+FFFF.
std::string WithoutControls(std::string_view text);
// The same, and spoils what a CI log would obey: a leading "::", and "##[" anywhere.
std::string Printable(std::string_view text);

// Orders runs of digits by their value, so that "p2" comes before "p10".
bool NaturalLess(std::string_view a, std::string_view b);

std::string ToLower(std::string_view text);
// Goes through the text once, so that nothing in a replacement is replaced again.
std::string ReplaceAll(std::string_view text,
                       std::initializer_list<std::pair<std::string_view, std::string_view>> words);
std::string_view Trim(std::string_view text);
std::vector<std::string_view> Split(std::string_view text, char separator);
std::string Join(std::span<const std::string> parts, std::string_view separator = ", ");

// The first twenty, and how many more there are.
std::string ListSome(std::span<const std::string> names);

// "1 file", "2 files".
std::string Plural(size_t count, std::string_view noun);

// How many letters must be added, dropped or changed to make one the other.
size_t EditDistance(std::string_view a, std::string_view b);

// The candidate that `word` is most likely a misspelling of, if any is close.
std::optional<std::string_view> NearestWord(std::string_view word,
                                            std::span<const std::string_view> candidates);

// Visits each line without its LF or CRLF. An InputError from `visit` gains "line N". Returns the
// number that the next line would have.
size_t ForEachLine(std::string_view text, const std::function<void(std::string_view)>& visit,
                   size_t first_number = 1);

// The integer that is the whole of `text`, if it is one and fits.
template <typename Integer>
std::optional<Integer> ParseInteger(std::string_view text, int base = 10) {
  Integer value{};
  const char* begin = text.data();
  const auto [end, error] = std::from_chars(begin, begin + text.size(), value, base);
  if (error != std::errc() || end != begin + text.size()) return std::nullopt;
  return value;
}

}  // namespace stackproof
