#include "analysis/support/encoding.h"

#include <utf8.h>

#include <algorithm>
#include <boost/algorithm/hex.hpp>
#include <boost/archive/iterators/binary_from_base64.hpp>
#include <boost/archive/iterators/transform_width.hpp>
#include <boost/endian/conversion.hpp>
#include <cctype>
#include <cstring>
#include <iterator>

#include "analysis/support/error.h"

namespace stackproof {
namespace {

constexpr std::string_view kUtf8Mark = "\xEF\xBB\xBF";

bool IsUtf16(std::string_view bytes) {
  return bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF");
}

// Between our byte order and the one that `mark` announces.
void Reorder(std::u16string& units, std::string_view mark) {
  using boost::endian::order;
  for (char16_t& unit : units) {
    unit = boost::endian::conditional_reverse(
        unit, mark.starts_with('\xFF') ? order::little : order::big, order::native);
  }
}

std::string FromUtf16(std::string_view bytes) {
  std::u16string units(bytes.size() / 2 - 1, 0);
  std::memcpy(units.data(), &bytes[1] + 1, 2 * units.size());
  Reorder(units, bytes);
  std::string text;
  try {
    utf8::utf16to8(units.begin(), units.end(), std::back_inserter(text));
    if (bytes.size() % 2 == 0) return text;
  } catch (const utf8::exception&) {  // NOLINT(bugprone-empty-catch): `text` shows how far it got.
  }
  Fail("invalid UTF-16 at offset {}", 2 + 2 * utf8::utf8to16(text).size());
}

}  // namespace

bool HasByteOrderMark(std::string_view bytes) {
  return IsUtf16(bytes) || bytes.starts_with(kUtf8Mark);
}

std::string DecodeText(std::string bytes) {
  if (IsUtf16(bytes)) return FromUtf16(bytes);
  if (bytes.starts_with(kUtf8Mark)) bytes.erase(0, kUtf8Mark.size());
  return bytes;
}

std::string EncodeLike(const std::string& text, std::string_view original) {
  if (!IsUtf16(original))
    return original.starts_with(kUtf8Mark) ? std::string(kUtf8Mark) + text : text;
  std::u16string units = u'\uFEFF' + utf8::utf8to16(text);
  Reorder(units, original);
  return {reinterpret_cast<const char*>(units.data()), 2 * units.size()};
}

// Not replace_invalid, which gives one mark for several bytes: stored captures have one for each.
std::string ToValidUtf8(std::string_view text) {
  std::string valid;
  for (size_t at = 0; (at = utf8::find_invalid(text)) != std::string_view::npos;
       text.remove_prefix(at + 1)) {
    valid.append(text.substr(0, at)).append("\xEF\xBF\xBD");
  }
  return valid.append(text);
}

std::string ToHex(std::string_view bytes) {
  return boost::algorithm::hex_lower(std::string(bytes));
}

std::optional<std::string> FromHex(std::string_view hex) {
  try {
    return boost::algorithm::unhex(std::string(hex));
  } catch (const boost::algorithm::hex_decode_error&) {
    return std::nullopt;
  }
}

std::optional<std::string> FromBase64(std::string text) {
  namespace iterators = boost::archive::iterators;
  using Bytes = iterators::transform_width<iterators::binary_from_base64<const char*>, 8, 6>;
  text.erase(text.find_last_not_of('=') + 1);
  std::ranges::replace(text, '-', '+');
  std::ranges::replace(text, '_', '/');
  const auto is_digit = [](unsigned char c) {
    return std::isalnum(c) != 0 || c == '+' || c == '/';
  };
  if (!std::ranges::all_of(text, is_digit)) return std::nullopt;
  std::string bytes(text.size() * 6 / 8, 0);
  std::copy_n(Bytes(text.data()), bytes.size(), bytes.begin());
  return bytes;
}

}  // namespace stackproof
