#include "analysis/formats/load.h"

#include "analysis/formats/compression.h"
#include "analysis/formats/damage.h"
#include "analysis/formats/readers/common/lines.h"
#include "analysis/formats/table.h"
#include "analysis/support/error.h"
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

}  // namespace

std::string Unwrap(std::string bytes) { return DecodeText(Decompress(std::move(bytes))); }

const Reader* DetectReader(const Content& content) {
  for (const Reader* format : Readers()) {
    if (format->looks_like(content)) return format;
  }
  return nullptr;
}

std::vector<Profile> ReadRecords(const Content& content, std::string_view format) {
  if (content.bytes().empty()) Fail("the file is empty");
  if (content.is_text() && !content.is_json()) RefuseBareCarriageReturns(content.bytes());
  const Reader& reader = ChooseReader(content, format);
  return WithContext(reader.name, [&] {
    std::vector<Profile> records = reader.read(content);
    if (records.empty()) Fail("the file holds no profile");
    for (Profile& record : records) {
      record.format = reader.name;
      CountDamage(record);
    }
    return records;
  });
}

std::vector<Profile> LoadRecords(const fs::path& path, std::string_view format) {
  std::string bytes = ReadFile(path);
  return WithContext(path.string(), [&] {
    bytes = Unwrap(std::move(bytes));
    return ReadRecords(Content(bytes), format);
  });
}

}  // namespace stackproof
