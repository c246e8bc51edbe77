#pragma once

#include <string>
#include <string_view>

namespace stackproof {

bool IsCompressed(std::string_view bytes);

// Takes off every layer of gzip, zstd and lz4, which are known by their magic numbers. Other bytes
// come back as they are. A damaged or truncated stream is an InputError.
std::string Decompress(std::string bytes);

// For recognizing a file by its start: the first piece that comes out of one layer of compression,
// or nothing if that is damaged.
std::string DecompressStart(std::string start);

}  // namespace stackproof
