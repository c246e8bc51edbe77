#include "analysis/formats/readers/nettrace/stream.h"

#include <array>
#include <chrono>
#include <map>
#include <unordered_map>

#include "analysis/formats/readers/common/values.h"
#include "analysis/support/encoding.h"
#include "analysis/support/text.h"

namespace stackproof {
namespace {

constexpr uint64_t kNullTag = 1;
constexpr uint64_t kBegin = 5;
constexpr uint64_t kEndTag = 6;
constexpr size_t kGuidSize = 16;

uint64_t TakeVarint(ByteCursor& input) {
  uint64_t value = 0;
  for (unsigned shift = 0; shift < 64; shift += 7) {
    const uint64_t byte = input.LittleEndian(1);
    value |= (byte & 0x7FU) << shift;
    if (byte < 0x80) return value;
  }
  Fail("the number before offset {} is too long", input.offset());
}

size_t Padding(const ByteCursor& input) { return (4 - input.offset() % 4) % 4; }
void Align(ByteCursor& input) { input.Bytes(Padding(input)); }

struct EventHeader {
  uint64_t type = 0;
  uint32_t sequence = 0;
  uint64_t thread = 0;
  uint64_t writer = 0;  // The thread that wrote it, which for a sample is another.
  uint64_t stack = 0;
  uint64_t ticks = 0;
  uint64_t size = 0;

  void ReadWhole(ByteCursor& input) {
    input.Bytes(4);
    type = input.LittleEndian(4) & 0x7FFF'FFFFU;
    sequence = static_cast<uint32_t>(input.LittleEndian(4));
    thread = input.LittleEndian(8);
    writer = input.LittleEndian(8);
    input.Bytes(4);  // The processor.
    stack = input.LittleEndian(4);
    ticks = input.LittleEndian(8);
    input.Bytes(2 * kGuidSize);
    size = input.LittleEndian(4);
  }

  // Each bit of the first byte says that a field differs from the last event's.
  void ReadChanges(ByteCursor& input) {
    const uint64_t flags = input.LittleEndian(1);
    const auto has = [&](unsigned bit) { return (flags >> bit & 1U) != 0; };
    if (has(0)) type = TakeVarint(input);
    if (has(1)) {
      sequence += static_cast<uint32_t>(TakeVarint(input));
      writer = TakeVarint(input);
      TakeVarint(input);
    }
    ++sequence;
    if (has(2)) thread = TakeVarint(input);
    if (has(3)) stack = TakeVarint(input);
    ticks += TakeVarint(input);
    if (has(4)) input.Bytes(kGuidSize);
    if (has(5)) input.Bytes(kGuidSize);
    if (has(7)) size = TakeVarint(input);
  }
};

class StreamReader {
 public:
  StreamReader(std::string_view file, const std::function<void(NettraceEvent&)>& visit)
      : input_(file), visit_(visit) {}

  NettraceFacts Read() && {
    if (input_.Bytes(kNettraceMagic.size()) != kNettraceMagic)
      Fail("it does not start with Nettrace");
    if (input_.Bytes(input_.LittleEndian(4)) != "!FastSerialization.1")
      Fail("only versions 4 and 5 of the format are read");
    if (Tag() != kBegin || ReadTypeName() != "Trace") Fail("it must start with a Trace object");
    ReadTrace();
    Expect(kEndTag);
    for (;;) {
      facts_.is_cut_short = EndsInNextObject();
      if (facts_.is_cut_short) return facts_;
      if (Tag() == kNullTag) break;
      const std::string_view name = ReadTypeName();
      const uint64_t size = input_.LittleEndian(4);
      Align(input_);
      ReadBlock(name, input_.Part(size));
      Expect(kEndTag);
    }
    if (input_.left() > 0) Fail("more data follows the trace, at offset {}", input_.offset());
    return facts_;
  }

 private:
  // The file of a process that died stops anywhere, and has no end mark.
  bool EndsInNextObject() const {
    constexpr size_t kBeforeNameSize = 10;  // Two tags and two versions.
    ByteCursor ahead = input_;
    if (ahead.left() == 0) return true;
    if (ahead.LittleEndian(1) != kBegin) return false;
    if (ahead.left() < kBeforeNameSize + 4) return true;
    ahead.Bytes(kBeforeNameSize);
    const uint64_t name_and_tag = ahead.LittleEndian(4) + 1;
    if (ahead.left() < name_and_tag + 4) return true;
    ahead.Bytes(name_and_tag);
    const uint64_t block_and_tag = ahead.LittleEndian(4) + 1;
    return ahead.left() < Padding(ahead) + block_and_tag;
  }

  uint64_t Tag() {
    const uint64_t tag = input_.LittleEndian(1);
    if (tag != kNullTag && tag != kBegin)
      Fail("no object starts at offset {}", input_.offset() - 1);
    return tag;
  }

  void Expect(uint64_t tag) {
    if (input_.LittleEndian(1) != tag)
      Fail("the object is damaged at offset {}", input_.offset() - 1);
  }

  std::string_view ReadTypeName() {
    Expect(kBegin);
    Expect(kNullTag);
    input_.Bytes(4);
    const uint64_t least_version = input_.LittleEndian(4);
    const std::string_view name = input_.Bytes(input_.LittleEndian(4));
    Expect(kEndTag);
    if (least_version > (name == "Trace" ? 5U : 2U))
      Fail("its {} needs a reader of version {}", Printable(name), least_version);
    return name;
  }

  void ReadTrace() {
    std::array<int, 8> date{};
    for (int& field : date) field = static_cast<int>(input_.LittleEndian(2));
    const auto [year, month, weekday, day, hour, minute, second, millisecond] = date;
    const auto calendar = std::chrono::year(year & 0x7FFF) / (month & 0xFF) / (day & 0xFF);
    if (!calendar.ok()) Fail("its date is damaged");
    const int64_t days = std::chrono::sys_days(calendar).time_since_epoch().count();
    start_ns_ = CheckedMultiply(
        ((((days * 24) + hour) * 60 + minute) * 60 + second) * 1000 + millisecond, kNanosPerMilli);
    start_ticks_ = input_.LittleEndian(8);
    ticks_per_second_ = input_.LittleEndian(8);
    facts_.pointer_size = input_.LittleEndian(4);
    facts_.process_id = static_cast<int64_t>(input_.LittleEndian(4));
    input_.Bytes(4);
    facts_.sampling_period_ns = static_cast<int64_t>(input_.LittleEndian(4));
    if (ticks_per_second_ == 0 || (facts_.pointer_size != 4 && facts_.pointer_size != 8))
      Fail("its Trace object is damaged");
  }

  void ReadBlock(std::string_view name, ByteCursor block) {
    if (name == "EventBlock" || name == "MetadataBlock") {
      ReadEvents(block, name == "MetadataBlock");
    } else if (name == "StackBlock") {
      uint64_t id = block.LittleEndian(4);
      for (uint64_t left = block.LittleEndian(4); left > 0; --left)
        stacks_[id++] = block.Bytes(block.LittleEndian(4));
    } else if (name == "SPBlock") {
      // Stacks' ids start again, and each thread says how many events it has tried to write.
      stacks_ = {};
      block.Bytes(8);
      for (uint64_t left = block.LittleEndian(4); left > 0; --left) {
        const uint64_t writer = block.LittleEndian(8);
        CountDropped(writer, static_cast<uint32_t>(block.LittleEndian(4)));
      }
    } else {
      Fail("the block at offset {} is of the unknown kind \"{}\"", block.offset(), Printable(name));
    }
  }

  void CountDropped(uint64_t writer, uint32_t tried) {
    uint32_t& seen = sequences_[writer];
    // A lower number is of a new thread with an old one's id.
    if (tried <= seen) return;
    facts_.dropped_events += tried - seen;
    seen = tried;
  }

  void ReadEvents(ByteCursor block, bool defines_types) {
    const uint64_t header_size = block.LittleEndian(2);
    const bool is_compressed = (block.LittleEndian(2) & 1U) != 0;
    block.Bytes(header_size - 4);
    for (EventHeader header; block.left() > 0;) {
      if (is_compressed) {
        header.ReadChanges(block);
      } else {
        header.ReadWhole(block);
      }
      const ByteCursor payload = block.Part(header.size);
      if (!is_compressed && block.left() > 0) Align(block);
      if (defines_types) {
        DefineType(payload);
      } else {
        Visit(header, payload);
      }
    }
  }

  void DefineType(ByteCursor payload) {
    NettraceType& type = types_[payload.LittleEndian(4)];
    type.provider = TakeNettraceText(payload);
    type.id = payload.LittleEndian(4);
    TakeNettraceText(payload);  // Its name, which the runtime's own events lack.
    payload.Bytes(8);
    type.version = payload.LittleEndian(4);
  }

  void Visit(const EventHeader& header, const ByteCursor& payload) {
    const auto type = types_.find(header.type);
    const auto stack = stacks_.find(header.stack);
    if (type == types_.end() || (stack == stacks_.end() && header.stack != 0))
      Fail("the event before offset {} names a type or a stack that is not there",
           payload.offset());
    if (header.sequence != 0) CountDropped(header.writer, header.sequence - 1);
    sequences_[header.writer] = header.sequence;
    const Real seconds = static_cast<Real>(static_cast<int64_t>(header.ticks - start_ticks_)) /
                         static_cast<Real>(ticks_per_second_);
    NettraceEvent event = {type->second,
                           header.thread,
                           CheckedAdd(start_ns_, CheckedRound(seconds * kNanosPerSecond)),
                           stack == stacks_.end() ? "" : stack->second,
                           payload,
                           facts_.pointer_size};
    visit_(event);
  }

  ByteCursor input_;
  const std::function<void(NettraceEvent&)>& visit_;
  NettraceFacts facts_;
  int64_t start_ns_ = 0;
  uint64_t start_ticks_ = 0;
  uint64_t ticks_per_second_ = 0;
  std::unordered_map<uint64_t, NettraceType> types_;
  std::map<uint64_t, std::string_view> stacks_;
  std::unordered_map<uint64_t, uint32_t> sequences_;
};

}  // namespace

NettraceFacts ReadNettraceStream(std::string_view file,
                                 const std::function<void(NettraceEvent&)>& visit) {
  return StreamReader(file, visit).Read();
}

std::string TakeNettraceText(ByteCursor& input) {
  std::string bytes = "\xFF\xFE";
  for (auto unit = input.Bytes(2); unit[0] != 0 || unit[1] != 0; unit = input.Bytes(2))
    bytes += unit;
  return DecodeText(std::move(bytes));
}

}  // namespace stackproof
