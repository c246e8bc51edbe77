#include "analysis/formats/load.h"

#include "analysis/formats/compression.h"
#include "analysis/formats/damage.h"
#include "analysis/formats/foreign.h"
#include "analysis/formats/marks.h"
#include "analysis/formats/readers/common/lines.h"
#include "analysis/formats/table.h"
#include "analysis/support/encoding.h"
#include "analysis/support/error.h"
#include "analysis/support/limits.h"
#include "analysis/support/text.h"

namespace stackproof {
namespace {

std::string FormatNames() {
  std::vector<std::string> names;
  for (const Reader* format : Readers()) names.emplace_back(format->name);
  return Join(names);
}

const Reader& ChooseReader(const Content& content, std::string_view name) {
  if (name.empty()) {
    if (const Reader* format = DetectReader(content)) return *format;
    if (const auto foreign = ForeignFormatOf(content.bytes()))
      Fail("it is {}", foreign->Describe());
    Fail("{} in none of the formats that stackproof reads: {}",
         content.is_json() ? "JSON, but" : "the file is", FormatNames());
  }
  for (const Reader* format : Readers()) {
    if (format->name == name) return *format;
  }
  Fail("no format is called \"{}\"; there are: {}", name, FormatNames());
}

// The file would be one long line, which some readers take for a header with no samples under it.
void RefuseBareCarriageReturns(std::string_view text) {
  if (Trim(TakeLine(text)).find('\r') != std::string_view::npos) {
    Fail("line 1: lines end in a carriage return alone; change them to LF or CRLF");
  }
}

std::vector<Profile> ReadBy(const Reader& reader,
                            const std::function<std::vector<Profile>()>& read) {
  return WithContext(reader.name, [&] {
    std::vector<Profile> records = read();
    if (records.empty()) Fail("the file contains no profile");
    for (Profile& record : records) {
      record.format = reader.name;
      ReadMarks(record);
      CountDamage(record);
    }
    return records;
  });
}

}  // namespace

std::string Unwrap(std::string bytes) { return DecodeText(Decompress(std::move(bytes))); }

const Reader* DetectReader(const Content& content) {
  // heaptrack's text would pass for folded stacks, and Perfetto's protobuf for pprof.
  if (ForeignFormatOf(content.bytes())) return nullptr;
  for (const Reader* format : Readers()) {
    if (format->looks_like(content)) return format;
  }
  return nullptr;
}

std::vector<Profile> ReadRecords(const Content& content, std::string_view format) {
  if (content.bytes().empty()) Fail("the file is empty");
  if (content.is_text() && !content.is_json()) RefuseBareCarriageReturns(content.bytes());
  const Reader& reader = ChooseReader(content, format);
  return ReadBy(reader, [&] { return reader.read(content); });
}

std::vector<Profile> StreamRecords(const fs::path& path, std::string_view format) {
  // Such a file may be huge, or cut short in its compression, so it is named before it is read.
  if (const auto foreign = format.empty() ? ForeignFormatOfFile(path) : std::nullopt)
    Fail("{}: it is {}", path.string(), foreign->Describe(path.string()));
  constexpr size_t kStartBytes = size_t{1} << 18;
  std::error_code error;
  const uintmax_t size = fs::file_size(path, error);
  if (error || size <= kStartBytes || size > ValueOf(Limit::kFileBytes)) return {};
  const std::string start = StartOfFile(path, kStartBytes);
  const Content content(std::string_view(start).substr(0, start.rfind('\n') + 1));
  return WithContext(path.string(), [&]() -> std::vector<Profile> {
    if (!content.is_text() || IsCompressed(start) || HasByteOrderMark(start)) return {};
    const Reader* reader = DetectReader(content);
    if (reader == nullptr || reader->read_pieces == nullptr ||
        (!format.empty() && format != reader->name))
      return {};
    RefuseBareCarriageReturns(start);
    return ReadBy(*reader, [&] {
      return reader->read_pieces([&](const auto& take) { ReadInPieces(path, take); });
    });
  });
}

std::vector<Profile> LoadRecords(const fs::path& path, std::string_view format,
                                 const AfterReading& after) {
  if (auto records = StreamRecords(path, format); !records.empty()) return records;
  std::string bytes = ReadFile(path);
  return WithContext(path.string(), [&] {
    bytes = Unwrap(std::move(bytes));
    const Content content(bytes);
    std::vector<Profile> records = ReadRecords(content, format);
    if (after) after(content, records);
    return records;
  });
}

}  // namespace stackproof
