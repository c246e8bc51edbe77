// gperftools CPU profiles: machine words, with or without the symbols of `pprof --raw` in front.
//
//   0, 3, 0, period in microseconds, 0     header
//   count, depth, addresses (leaf first)   for each record
//   0, 1, 0                                trailer; the process's memory map follows as text
//
// The Java variant has 1 as its third word, ids for addresses, and their names after the trailer.

#include <map>
#include <optional>

#include "analysis/formats/reader.h"
#include "analysis/formats/readers/common/values.h"
#include "analysis/formats/readers/legacy/java_names.h"
#include "analysis/formats/readers/memory_map.h"
#include "analysis/formats/readers/symbol_section.h"
#include "analysis/profile/builder.h"
#include "analysis/support/error.h"
#include "analysis/support/text.h"

namespace stackproof {
namespace {

constexpr size_t kHeaderWords = 5;

// The producer's word size and byte order.
struct Words {
  std::string_view bytes;
  size_t width = 0;
  bool is_big_endian = false;

  size_t size() const { return bytes.size() / width; }
  uint64_t operator[](size_t index) const {
    uint64_t word = 0;
    for (size_t i = 0; i < width; ++i) {
      word = word << 8U |
             static_cast<uint8_t>(bytes[index * width + (is_big_endian ? i : width - 1 - i)]);
    }
    return word;
  }
  bool is_java() const { return (*this)[2] == 1; }
  uint64_t period_us() const { return (*this)[3]; }
};

std::optional<Words> FindLayout(std::string_view bytes) {
  for (const size_t width : {8, 4}) {
    for (const bool is_big_endian : {false, true}) {
      const Words words = {bytes, width, is_big_endian};
      if (words.size() >= kHeaderWords && words[0] == 0 && words[1] == 3 && words[2] <= 1 &&
          words.period_us() > 0 && words[4] == 0) {
        return words;
      }
    }
  }
  return std::nullopt;
}

struct Record {
  int64_t count = 0;
  std::vector<uint64_t> addresses;
  size_t signal_frames = 0;  // So many of the leaf's callers are taken for the signal handler's.
};

// Sets `after_trailer` to the text that follows the trailer, if there is one.
std::vector<Record> ReadRecords(const Words& words, size_t base_offset,
                                std::optional<std::string_view>& after_trailer) {
  std::vector<Record> records;
  for (size_t at = kHeaderWords; at * words.width < words.bytes.size();) {
    const size_t offset = base_offset + at * words.width;
    if (at + 2 > words.size() || words[at + 1] > words.size() - at - 2) {
      Fail("the record at offset {} is cut short", offset);
    }
    Record record = {.count = static_cast<int64_t>(words[at])};
    if (record.count < 0) Fail("the record at offset {} has an impossible count", offset);
    const size_t end = at + 2 + words[at + 1];
    for (at += 2; at < end; ++at) record.addresses.push_back(words[at]);
    if (record.count == 0 && record.addresses == std::vector<uint64_t>{0}) {
      after_trailer = words.bytes.substr(at * words.width);
      break;
    }
    records.push_back(std::move(record));
  }
  return records;
}

// Old unwinders recorded the signal handler as the leaf's caller, or the leaf twice. Without
// symbols, a second frame that nearly all records share is the only sign of it.
void MarkSignalFrames(std::vector<Record>& records, ProfileBuilder& builder) {
  constexpr std::string_view kLoss = "frames are taken for the signal handler's and left out";
  const auto second_of = [](const Record& record) {
    const size_t at = 1 + record.signal_frames;
    return at < record.addresses.size() ? std::optional(record.addresses[at]) : std::nullopt;
  };
  for (int pass = 0; pass < 2; ++pass) {
    std::map<std::optional<uint64_t>, size_t> counts;
    for (const Record& record : records) ++counts[second_of(record)];
    for (Record& record : records) {
      if (!second_of(record) || counts[second_of(record)] < records.size() - records.size() / 32)
        continue;
      ++record.signal_frames;
      builder.CountLoss(loss::kNoSymbol, kLoss);
    }
  }
  for (Record& record : records) {
    if (!second_of(record) || second_of(record) != record.addresses[0] - 1) continue;
    record.addresses.erase(record.addresses.begin() +
                           static_cast<std::ptrdiff_t>(1 + record.signal_frames));
    builder.CountLoss(loss::kNoSymbol, kLoss);
  }
}

// A suspected frame stays out of the stack's text until its binary says what it is.
StackId StackOf(const Record& record, AddressFrames& known, ProfileBuilder& builder) {
  std::vector<FrameId> frames;
  for (size_t i = record.addresses.size(); i-- > 0;) {
    const uint64_t address = record.addresses[i];
    if (i == 0 || i > record.signal_frames) {
      known.Append(address, address, frames);
    } else {
      frames.push_back(builder.AddFrame(
          {.module = known.ModuleAt(address), .address = address, .naming = Naming::kNone}));
    }
  }
  return builder.Stack(frames);
}

std::vector<Profile> ReadGperftoolsCpu(const Content& content) {
  const SymbolizedFile file = SplitSymbolSection(content.bytes());
  const auto words = FindLayout(file.profile);
  if (!words) Fail("no CPU profile header at offset {}", file.profile_offset);
  // Given a local file, `pprof --raw` writes the records anew: with a period of 1 in place of the
  // real one, with callers' addresses already moved back, and without a trailer.
  const bool is_rewritten = file.has_symbol_section && words->period_us() == 1;

  ProfileBuilder builder;
  std::optional<std::string_view> after_trailer;
  std::vector<Record> records = ReadRecords(*words, file.profile_offset, after_trailer);
  if (!is_rewritten && !after_trailer)
    builder.CountLoss(loss::kCutShort, "trailer is missing, so the file may be cut short");
  JavaNames java_names(builder);
  if (words->is_java()) {
    WithContext("the names after the trailer", [&] {
      ForEachLine(after_trailer.value_or(""), [&](std::string_view line) {
        if (Trim(line).starts_with("0x")) java_names.AddLine(line);
      });
    });
  } else if (!is_rewritten) {
    // A return address lies just after the call.
    for (Record& record : records) {
      for (size_t i = 1; i < record.addresses.size(); ++i) --record.addresses[i];
    }
  }
  if (!file.has_symbol_section && !words->is_java()) MarkSignalFrames(records, builder);
  AddressFrames known(file, after_trailer.value_or(""), builder);

  Segment& segment = builder.AddSegment({builder.Type("samples", "count")});
  const int64_t period_ns =
      CheckedMultiply(static_cast<int64_t>(words->period_us()), kNanosPerMicro);
  if (is_rewritten) {
    builder.CountLoss(loss::kNoTime,
                      "sampling period was lost by pprof --raw, so there is no CPU time");
  } else {
    segment.types.push_back(
        builder.Derived(builder.Type("cpu", "nanoseconds"), Derivation::kCountTimesPeriod));
    segment.period = {{"cpu", "nanoseconds"}, period_ns};
  }
  for (const Record& record : records) {
    std::vector<int64_t> values = {record.count};
    if (!is_rewritten) values.push_back(CheckedMultiply(record.count, period_ns));
    const StackId stack = words->is_java()
                              ? builder.Stack(java_names.Frames(std::vector(
                                    record.addresses.rbegin(), record.addresses.rend())))
                              : StackOf(record, known, builder);
    segment.Add(stack, {}, values);
  }
  return OneRecord(std::move(builder).Finish());
}

}  // namespace

extern const Reader kGperftoolsCpuReader = {
    .name = "gperftools-cpu",
    .looks_like =
        [](const Content& content) {
          return FindLayout(SkipSymbolSection(content.bytes())).has_value();
        },
    .read = ReadGperftoolsCpu,
};

}  // namespace stackproof
