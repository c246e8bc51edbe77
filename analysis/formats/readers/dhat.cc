// The JSON of Valgrind's DHAT and of Rust's dhat: totals for each stack that allocated.

#include <algorithm>

#include "analysis/formats/reader.h"
#include "analysis/formats/readers/common/json.h"
#include "analysis/formats/readers/common/values.h"
#include "analysis/profile/labels.h"
#include "analysis/support/match.h"

namespace stackproof {
namespace {

struct Column {
  std::string_view key;
  std::string_view type;
  std::string_view unit;
};

std::vector<Column> ColumnsOf(const JsonValue& mode) {
  if (mode.Text().ends_with("heap")) {
    return {{"tb", "alloc_space", "bytes"}, {"tbk", "alloc_objects", "count"},
            {"eb", "inuse_space", "bytes"}, {"ebk", "inuse_objects", "count"},
            {"gb", "peak_space", "bytes"},  {"gbk", "peak_objects", "count"}};
  }
  if (mode.Text() == "copy") return {{"tb", "copied_space", "bytes"}, {"tbk", "copies", "count"}};
  if (!mode.Text().ends_with("ad-hoc")) mode.Reject("expected heap, copy or ad-hoc");
  return {{"tb", "units", "count"}, {"tbk", "events", "count"}};
}

// "0x10: f (a.c:3)", "0x10: f (src/a.rs:3:9)" or "0x10: f (in /lib/a.so)".
FrameId ReadFrame(std::string_view text, ProfileBuilder& builder) {
  static const RE2 kInFile(R"(0x([0-9a-fA-F]+): (.*) \((.*?):(\d+)(?::\d+)?\))");
  static const RE2 kInModule(R"(0x([0-9a-fA-F]+): (.*?)(?: \(in (.*)\))?)");
  uint64_t address = 0;
  std::string name;
  std::string file;
  std::string module;
  int64_t line = 0;
  if (!FullMatch(text, kInFile, RE2::Hex(&address), &name, &file, &line) &&
      !FullMatch(text, kInModule, RE2::Hex(&address), &name, &module)) {
    return builder.Frame(text);
  }
  if (name == "???") {
    builder.CountLoss(loss::kNoSymbol, kAddressLoss);
    return builder.AddressFrame(address, builder.AddModule(module));
  }
  return builder.Locate(
      {name, file == "???" ? "" : file, line, builder.AddModule(module), address});
}

std::vector<Profile> ReadDhat(const Content& content) {
  const JsonDocument document(content.bytes());
  const JsonValue file = document.root();
  if (file["dhatFileVersion"].Integer() != 2)
    file["dhatFileVersion"].Reject("only version 2 is read");
  ProfileBuilder builder;
  std::vector<FrameId> frames;
  for (const JsonValue& frame : file["ftbl"].Items())
    frames.push_back(ReadFrame(frame.Text(), builder));
  const std::vector<Column> columns = ColumnsOf(file["mode"]);
  Segment& segment = builder.AddSegment({});
  for (const Column& column : columns)
    segment.types.push_back(builder.Type(column.type, column.unit));
  std::vector<Label> labels;
  AppendId(kProcessIdKey, file["pid"].Id(), builder, labels);
  const LabelSetId process = builder.LabelSet(labels);

  for (const JsonValue& point : file["pps"].Items()) {
    std::vector<FrameId> stack;
    for (const JsonValue& index : point["fs"].Items())
      stack.push_back(frames[index.Position(frames.size(), "frame")]);
    std::ranges::reverse(stack);
    std::vector<int64_t> values;
    values.reserve(columns.size());
    for (const Column& column : columns) values.push_back(point[column.key].Count());
    segment.Add(builder.Stack(stack), process, values);
  }
  return OneRecord(std::move(builder).Finish());
}

}  // namespace

extern const Reader kDhatReader = {
    .name = "dhat",
    .looks_like = [](const Content& content) { return content.HasJsonKey("dhatFileVersion"); },
    .read = ReadDhat,
};

}  // namespace stackproof
