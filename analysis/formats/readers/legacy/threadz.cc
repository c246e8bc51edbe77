// The stack of every thread of a process, each worth 1.
//
//   --- threadz 1 ---
//   --- Thread 7eff063d9940 (name: main/25376) stack: ---
//     PC:  0x00bc8f1c: helper(arg*)       leaf first; names are optional
//     0x0040be31: main

#include "analysis/formats/readers/common/lines.h"
#include "analysis/formats/readers/common/values.h"
#include "analysis/formats/readers/legacy/text.h"
#include "analysis/profile/labels.h"
#include "analysis/support/match.h"

namespace stackproof {
namespace {

bool ParseThread(std::string_view line, std::string& name, std::string& id) {
  static const RE2 kThread(R"(--- Thread [0-9a-fA-F]+ \(name: (.*)/(\d+)\) stack: ---)",
                           RE2::Latin1);
  return FullMatch(line, kThread, &name, &id);
}

void AddFrames(std::string_view line, LegacyRow& row, ProfileBuilder& builder) {
  TakePrefix(line, "PC:");
  TakePrefix(line, "creator:");  // As in pprof, the creator's frames count as callers.
  for (auto word = TakeWord(line); !word.empty(); word = TakeWord(line)) {
    const bool has_name = word.ends_with(':') && !Trim(line).empty();
    if (word.ends_with(':')) word.remove_suffix(1);
    const uint64_t address = RequireAddress(word) - (row.named_frames.empty() ? 0 : 1);
    if (has_name)
      return row.named_frames.push_back(builder.Locate({.name = Trim(line), .address = address}));
    row.named_frames.push_back(builder.AddressFrame(address));
    builder.CountLoss(loss::kNoSymbol, kAddressLoss);
  }
}

std::vector<Profile> ReadThreadz(const Content& content) {
  LegacyText text(content);
  ProfileBuilder& builder = text.builder();
  std::vector<LegacyRow>& rows = text.rows();
  bool is_past_stacks = false;
  const auto read_line = [&](std::string_view line) {
    std::string name;
    std::string id;
    if (ParseThread(line, name, id)) {
      is_past_stacks = false;
      LegacyRow& row = text.AddRow("", {1});
      AppendText(kThreadNameKey, name, builder, row.labels);
      AppendId(kThreadIdKey, id, builder, row.labels);
    } else if (line.starts_with("---- no stack trace for")) {
      is_past_stacks = true;
      builder.CountLoss(loss::kLostSomeSamples, "lists of threads without a stack are left out");
    } else if (line.starts_with("--- Thread ")) {
      FailExpecting("\"--- Thread ID (name: NAME/TID) stack: ---\"", line);
    } else if (rows.empty() || is_past_stacks) {
      return;  // Free text.
    } else if (line.find("same as previous thread") != std::string_view::npos) {
      if (rows.size() < 2) Fail("there is no previous thread");
      rows.back().named_frames = rows[rows.size() - 2].named_frames;
    } else {
      AddFrames(line, rows.back(), builder);
    }
  };
  text.Read(read_line, read_line);
  if (rows.empty()) Fail("no thread follows line 1");
  text.ExpectMemoryMap();
  Segment& segment = builder.AddSegment({builder.Type("thread", "count")});
  return std::move(text).Finish(segment, Leaf::kExact);
}

bool LooksLikeThreadz(const Content& content) {
  const std::string_view header = LegacyHeader(content);
  std::string name;
  std::string id;
  return header.starts_with("--- threadz ") || ParseThread(header, name, id);
}

}  // namespace

extern const Reader kThreadzReader = {
    .name = "threadz",
    .looks_like = LooksLikeThreadz,
    .read = ReadThreadz,
};

}  // namespace stackproof
