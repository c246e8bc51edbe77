// Bytes to text and back.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace stackproof {

bool HasByteOrderMark(std::string_view bytes);

// Drops a byte order mark, and turns the UTF-16 that one announces into UTF-8.
std::string DecodeText(std::string bytes);

// The way back: `text` with the byte order mark and the encoding of `original`.
std::string EncodeLike(const std::string& text, std::string_view original);

// Replaces each byte that is not part of a UTF-8 character by U+FFFD.
std::string ToValidUtf8(std::string_view text);

std::string ToHex(std::string_view bytes);
// These two give nothing for other text. Base64 may be of either alphabet, and need no padding.
std::optional<std::string> FromHex(std::string_view hex);
std::optional<std::string> FromBase64(std::string text);

}  // namespace stackproof
