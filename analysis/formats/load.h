// The one way in: decompress, recognize, read. Later code trusts the model.
#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "analysis/formats/reader.h"
#include "analysis/support/file.h"

namespace stackproof {

// A file's bytes with compression and byte order marks taken off.
std::string Unwrap(std::string bytes);

// The format that claims this content, or null.
const Reader* DetectReader(const Content& content);

// One profile for each record. `format` names the reader; if empty, the content decides.
std::vector<Profile> ReadRecords(const Content& content, std::string_view format = {});

// The records of a long file whose reader takes it in pieces. None for any other file.
std::vector<Profile> StreamRecords(const fs::path& path, std::string_view format = {});

// What to do with the records while their file's content is still at hand.
using AfterReading = std::function<void(const Content&, std::vector<Profile>&)>;

// Unwrap and ReadRecords for a file. Errors name the file. One that is streamed skips `after`.
std::vector<Profile> LoadRecords(const fs::path& path, std::string_view format = {},
                                 const AfterReading& after = {});

}  // namespace stackproof
