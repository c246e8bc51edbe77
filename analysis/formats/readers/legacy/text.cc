#include "analysis/formats/readers/legacy/text.h"

#include <algorithm>
#include <cmath>

#include "analysis/formats/readers/common/json.h"
#include "analysis/formats/readers/common/lines.h"
#include "analysis/formats/readers/common/values.h"
#include "analysis/support/match.h"

namespace stackproof {

std::string_view LegacyHeader(const Content& content) {
  std::string_view text = SkipSymbolSection(content.bytes());
  return Trim(TakeContentLine(text));
}

LegacyText::LegacyText(const Content& content)
    : bytes_(content.bytes()), file_(SplitSymbolSection(bytes_)) {}

void LegacyText::Read(const Visitor& on_header, const Visitor& on_line) {
  bool has_header = false;
  bool is_in_map = false;
  size_t number = 0;
  ForEachLine(bytes_, [&](std::string_view line) {
    ++number;
    if (is_in_map || line.data() < file_.profile.data()) return;
    line = Trim(line);
    is_in_map = line.starts_with("MAPPED_LIBRARIES:") || line.starts_with("--- Memory map:");
    if (is_in_map) memory_map_ = bytes_.substr(static_cast<size_t>(line.data() - bytes_.data()));
    if (is_in_map || line.empty()) return;
    if (line.starts_with('#')) return ReadComment(line);
    last_line_ = number;
    (has_header ? on_line : on_header)(line);
    has_header = true;
  });
  if (!has_header) Fail("there is no header line");
  if (!is_in_map && EndsWithinARow())
    builder_.CountLoss(loss::kCutShort, "row is unfinished, so the file may be cut short");
}

// Totals do not show a cut in the last row's stack.
bool LegacyText::EndsWithinARow() const {
  if (!bytes_.ends_with('\n')) return true;
  // Go names the frames of each row in comments, and then leaves a line blank.
  const size_t last_text = bytes_.find_last_not_of(" \t\r\n");
  const bool ends_in_blank_line = std::ranges::count(bytes_.substr(last_text + 1), '\n') > 1;
  if (rows_.empty() || ends_in_blank_line || rows_.front().named_frames.empty()) return false;
  const std::string_view last_line = bytes_.substr(bytes_.rfind('\n', last_text) + 1);
  const bool is_in_trailer = last_line.starts_with("# ") && !last_line.starts_with("# labels: ");
  return !is_in_trailer && rows_.back().named_frames.size() < rows_.back().addresses.size();
}

void LegacyText::ExpectMemoryMap() {
  if (memory_map_.empty())
    builder_.CountLoss(loss::kCutShort, "memory map is missing, so the file may be cut short");
}

void LegacyText::ReadComment(std::string_view line) {
  if (rows_.empty()) return;
  if (TakePrefix(line, "# labels: ")) {
    // Go's quoting is JSON's, except for escapes that JSON lacks.
    try {
      const JsonDocument labels(line);
      for (const auto& [key, value] : labels.root().Members()) {
        AppendText(key, value.Text(), builder_, rows_.back().labels);
      }
    } catch (const InputError&) {
      builder_.CountLoss(loss::kLostLabels, "rows have labels that cannot be read");
    }
    return;
  }
  static const RE2 kFrame(R"(#\s+(0x[0-9a-f]+)(?:\s+(.+?)\+0x[0-9a-f]+\s+(.*):(\d+))?)",
                          RE2::Latin1);
  std::string address;
  std::string name;
  std::string file;
  std::string number;
  if (FullMatch(line, kFrame, &address, &name, &file, &number)) {
    if (name.empty()) builder_.CountLoss(loss::kNoSymbol, kAddressLoss);
    rows_.back().named_frames.push_back(
        builder_.Locate({.name = name.empty() ? address : name,
                         .file = file,
                         .line = ParseInteger<int64_t>(number).value_or(0),
                         .address = ParseInteger<uint64_t>(address.substr(2), 16).value_or(0)}));
  } else if (line.starts_with("#\t0x")) {
    FailExpecting("\"# ADDRESS FUNCTION+OFFSET FILE:LINE\"", line);
  }
}

LegacyRow& LegacyText::AddRow(std::string_view addresses, std::vector<int64_t> values) {
  LegacyRow& row = rows_.emplace_back(LegacyRow{.values = std::move(values)});
  for (auto word = TakeWord(addresses); !word.empty(); word = TakeWord(addresses)) {
    row.addresses.push_back(RequireAddress(word));
  }
  return row;
}

StackId LegacyText::StackOf(const LegacyRow& row, Leaf leaf, AddressFrames& known) {
  if (!row.named_frames.empty()) {
    return builder_.Stack(std::vector(row.named_frames.rbegin(), row.named_frames.rend()));
  }
  std::vector<FrameId> frames;
  for (size_t i = row.addresses.size(); i-- > 0;) {
    // A return address lies just after its call. The tools that write symbols never move the leaf.
    const uint64_t raw = row.addresses[i];
    const uint64_t first = i == 0 ? raw : raw - 1;
    const uint64_t second = i == 0 ? raw - 1 : raw;
    known.Append(i == 0 && leaf == Leaf::kExact ? raw : raw - 1,
                 file_.names.contains(first) ? first : second, frames);
  }
  return builder_.Stack(frames);
}

std::vector<Profile> LegacyText::Finish(Segment& segment, Leaf leaf) && {
  AddressFrames known(file_, memory_map_, builder_);
  for (const LegacyRow& row : rows_) {
    segment.Add(StackOf(row, leaf, known), builder_.LabelSet(row.labels), row.values);
  }
  return OneRecord(std::move(builder_).Finish());
}

double HeapPair::Scale(int64_t rate) const {
  if (objects == 0 && bytes != 0) Fail("a row has {} bytes but no objects", bytes);
  if (rate <= 1) return 1;
  if (bytes == 0) return 0;
  const double size = static_cast<double>(bytes) / static_cast<double>(objects);
  return 1 / (1 - std::exp(-size / static_cast<double>(rate)));
}

HeapPair HeapPair::Unsampled(int64_t rate) const {
  const double scale = Scale(rate);
  if (rate <= 1) return *this;
  const auto scaled = [&](int64_t n) {
    return CheckedRound(std::trunc(static_cast<double>(n) * scale));
  };
  return {scaled(objects), scaled(bytes)};
}

std::pair<HeapPair, HeapPair> TakeHeapPairs(std::string_view& line) {
  static const RE2 kPairs(R"(\s*(-?\d+):\s*(-?\d+)\s*\[\s*(\d+):\s*(\d+)\s*\]\s*)");
  HeapPair in_use;
  HeapPair allocated;
  re2::StringPiece rest = AsPiece(line);
  if (!RE2::Consume(&rest, kPairs, &in_use.objects, &in_use.bytes, &allocated.objects,
                    &allocated.bytes)) {
    FailExpecting("\"OBJECTS: BYTES [OBJECTS: BYTES]\"", line);
  }
  line = {rest.data(), rest.size()};
  return {in_use, allocated};
}

std::vector<int64_t> TakeNumbersBeforeStack(std::string_view& line, size_t count) {
  std::vector<int64_t> numbers;
  while (numbers.size() < count) numbers.push_back(RequireCount(TakeWord(line)));
  line = Trim(line);
  if (!TakePrefix(line, "@")) FailExpecting("\"@ ADDRESSES\"", line);
  return numbers;
}

std::optional<std::pair<std::string_view, std::string_view>> SplitAttribute(std::string_view line) {
  const size_t equals = line.find('=');
  if (equals == std::string_view::npos) return std::nullopt;
  return std::pair(Trim(line.substr(0, equals)), Trim(line.substr(equals + 1)));
}

int64_t RequireCount(std::string_view word) {
  const auto number = ParseInteger<int64_t>(word);
  if (!number || *number < 0) FailExpecting("a count", word);
  return *number;
}

uint64_t RequireAddress(std::string_view word) {
  const auto address =
      word.starts_with("0x") ? ParseInteger<uint64_t>(word.substr(2), 16) : std::nullopt;
  if (!address) FailExpecting("an address", word);
  return *address;
}

}  // namespace stackproof
