// pprof: one protobuf message, whose fields may come in any order.

#include <algorithm>
#include <boost/unordered/unordered_flat_map.hpp>
#include <tuple>
#include <unordered_map>

#include "analysis/formats/protobuf/pprof_label.h"
#include "analysis/formats/protobuf/wire.h"
#include "analysis/formats/reader.h"
#include "analysis/profile/builder.h"
#include "analysis/profile/labels.h"
#include "pprof.pb.h"

namespace stackproof {
namespace {

using Fields = pprof::Profile;

// Everything but the samples, still encoded: nothing can be resolved before the strings are known.
struct Header {
  std::vector<Slice> sample_types;
  std::vector<Slice> mappings;
  std::vector<Slice> locations;
  std::vector<Slice> functions;
  std::vector<std::string_view> strings;
  std::optional<Slice> period_type;
  int64_t period = 0;
  int64_t time_nanos = 0;
  int64_t duration_nanos = 0;
  int64_t default_sample_type = 0;
  size_t sample_count = 0;
};

Header ReadHeader(std::string_view bytes) {
  Header header;
  FieldReader reader({bytes});
  while (const auto field = reader.Next()) {
    const auto number = [&] { return static_cast<int64_t>(field->Varint()); };
    switch (field->number) {
      case Fields::kSampleTypeFieldNumber:
        header.sample_types.push_back(field->Bytes());
        break;
      case Fields::kSampleFieldNumber:
        ++header.sample_count;
        break;
      case Fields::kMappingFieldNumber:
        header.mappings.push_back(field->Bytes());
        break;
      case Fields::kLocationFieldNumber:
        header.locations.push_back(field->Bytes());
        break;
      case Fields::kFunctionFieldNumber:
        header.functions.push_back(field->Bytes());
        break;
      case Fields::kStringTableFieldNumber:
        header.strings.push_back(field->Bytes().bytes);
        break;
      case Fields::kTimeNanosFieldNumber:
        if (header.time_nanos != 0) {
          Fail("a second profile is appended near offset {}; keep one in each file",
               field->payload.offset);
        }
        header.time_nanos = number();
        break;
      case Fields::kDurationNanosFieldNumber:
        header.duration_nanos = number();
        break;
      case Fields::kPeriodTypeFieldNumber:
        header.period_type = field->Bytes();
        break;
      case Fields::kPeriodFieldNumber:
        header.period = number();
        break;
      case Fields::kDefaultSampleTypeFieldNumber:
        header.default_sample_type = number();
        break;
      default:
        break;
    }
  }
  if (header.strings.empty()) Fail("no string table in {} bytes; is it cut short?", bytes.size());
  if (!header.strings.front().empty()) Fail("the first string of the string table is not empty");
  return header;
}

// Decodes each element of a table into a map by its id, which is not a position.
template <typename Message, typename Value, typename Convert>
std::unordered_map<uint64_t, Value> ReadTable(std::string_view what,
                                              const std::vector<Slice>& slices,
                                              const Convert& convert) {
  std::unordered_map<uint64_t, Value> table;
  table.reserve(slices.size());
  Message message;
  for (const Slice& slice : slices) {
    AtOffset(what, slice, [&] {
      Decode(slice, message);
      if (message.id() == 0) Fail("its id is 0, which is reserved");
      if (!table.emplace(message.id(), convert(message)).second) {
        Fail("id {} is used twice", message.id());
      }
    });
  }
  return table;
}

class PprofReader {
 public:
  Profile Read(std::string_view bytes) && {
    const Header header = ReadHeader(bytes);
    for (const std::string_view text : header.strings) {
      strings_.push_back(builder_.String(text));
      if (text == kTimestampKey) timestamp_key_ = strings_.back();
    }
    ReadSymbols(header);
    Segment& segment = AddSegment(header);
    // Each value takes a byte of the file, whatever a damaged one claims.
    segment.Reserve(std::min(header.sample_count, bytes.size() / (segment.types.size() + 1)));
    FieldReader reader({bytes});
    while (const auto field = reader.Next()) {
      if (field->number != Fields::kSampleFieldNumber) continue;
      const Slice sample = field->Bytes();
      AtOffset("sample", sample, [&] { ReadSample(sample, segment); });
    }
    builder_.CountLoss(loss::kNoSymbol, "frames have no symbol and are left out of their stacks",
                       bare_frames_);
    builder_.CountLoss(loss::kEmptyLabel,
                       "labels are empty or 0, which pprof cannot tell from absent", empty_labels_);
    return std::move(builder_).Finish();
  }

 private:
  struct KnownStack {
    StackId id{};
    uint32_t bare_frames = 0;
  };
  // With their hash, so that a growing table need not read them all again.
  struct StackBytes {
    size_t hash;
    std::string_view bytes;

    bool operator==(const StackBytes&) const = default;
    friend size_t hash_value(const StackBytes& stack) { return stack.hash; }
  };
  // A key, and a number or the id of a text.
  using RawLabels = std::vector<std::tuple<StringId, LabelForm, int64_t>>;

  StringId String(int64_t index) const {
    if (index < 0 || static_cast<size_t>(index) >= strings_.size()) {
      Fail("string {} is not in the table of {}", index, strings_.size());
    }
    return strings_[static_cast<size_t>(index)];
  }

  // For what no total depends on. `validate` reports a bad index there.
  StringId StringOrNone(int64_t index) const {
    return index >= 0 && index < std::ssize(strings_) ? String(index) : StringId{};
  }

  const std::string& Text(int64_t index) const { return builder_.tables().Text(String(index)); }

  SampleType ReadValueType(const Slice& slice) const {
    SampleType type;
    AtOffset("value type", slice, [&] {
      pprof::ValueType message;
      Decode(slice, message);
      type = {Text(message.type()), Text(message.unit())};
    });
    return type;
  }

  void ReadSymbols(const Header& header) {
    builder_.MarkInlining();
    const auto modules =
        ReadTable<pprof::Mapping, ModuleId>("mapping", header.mappings, [&](const auto& mapping) {
          return builder_.AddModule({String(mapping.filename()), StringOrNone(mapping.build_id()),
                                     mapping.memory_start(), mapping.memory_limit(),
                                     mapping.file_offset()});
        });
    const auto functions = ReadTable<pprof::Function, FunctionId>(
        "function", header.functions, [&](const auto& function) {
          const StringId name = String(function.name());
          const StringId system_name = StringOrNone(function.system_name());
          return builder_.AddFunction(
              {name == StringId{} ? system_name : name, system_name, String(function.filename())});
        });
    locations_ = ReadTable<pprof::Location, std::vector<FrameId>>(
        "location", header.locations, [&](const auto& location) {
          const auto module = modules.find(location.mapping_id());
          Frame frame = {.module = module == modules.end() ? ModuleId{} : module->second,
                         .address = location.address()};
          std::vector<FrameId> frames;
          for (const pprof::Line& line : location.line()) {
            const auto found = functions.find(line.function_id());
            if (found == functions.end()) Fail("no function has id {}", line.function_id());
            frame.function = found->second;
            frame.line = ValidLine(line.line());
            frame.is_inlined = std::ssize(frames) + 1 < location.line_size();
            frames.push_back(builder_.AddFrame(frame));
          }
          frame.naming = Naming::kNone;
          if (frames.empty()) frames.push_back(builder_.AddFrame(frame));
          return frames;
        });
    only_frames_.assign(2 * locations_.size(), kNotOneFrame);
    for (const auto& [id, frames] : locations_) {
      const bool is_usual = frames.size() == 1 && builder_.tables().IsNamed(frames.front());
      if (id < only_frames_.size() && is_usual) only_frames_[id] = frames.front();
    }
  }

  Segment& AddSegment(const Header& header) {
    Segment& segment = builder_.AddSegment({}, {.duration_ns = header.duration_nanos});
    if (header.time_nanos != 0) segment.span.start_ns = header.time_nanos;
    if (header.period_type) segment.period = {ReadValueType(*header.period_type), header.period};
    for (const Slice& slice : header.sample_types) {
      const SampleType type = ReadValueType(slice);
      segment.types.push_back(builder_.AddType(type.name, type.unit));
      if (header.default_sample_type != 0 && Text(header.default_sample_type) == type.name) {
        builder_.SetDefaultType(segment.types.back());
      }
    }
    return segment;
  }

  // Samples are nearly all of a file. Walking their fields spares building a message for each, and
  // checking it by reflection.
  void ReadSample(Slice slice, Segment& segment) {
    location_fields_.clear();
    values_.clear();
    labels_.clear();
    int64_t timestamp = kNoTimestamp;
    FieldReader reader(slice);
    while (const auto field = reader.Next()) {
      if (field->number == pprof::Sample::kLocationIdFieldNumber) {
        location_fields_.push_back(*field);
      } else if (field->number == pprof::Sample::kValueFieldNumber) {
        field->ForEachVarint(
            [&](uint64_t value) { values_.push_back(static_cast<int64_t>(value)); });
      } else if (field->number == pprof::Sample::kLabelFieldNumber) {
        ReadLabel(field->Bytes(), timestamp);
      }
    }
    const KnownStack stack = StackOfSample();
    bare_frames_ += stack.bare_frames;
    if (segment.types.empty() || values_.size() != segment.types.size()) {
      Fail("it has {} values for {} sample types", values_.size(), segment.types.size());
    }
    segment.Add(stack.id, LabelsOfSample(), values_, timestamp);
  }

  // A timeline repeats each stack many times, in the same bytes.
  KnownStack StackOfSample() {
    if (location_fields_.size() != 1 || location_fields_[0].type != WireType::kBytes)
      return DecodeStack();
    const std::string_view bytes = location_fields_[0].payload.bytes;
    const auto [known, is_new] =
        known_stacks_.try_emplace({std::hash<std::string_view>()(bytes), bytes});
    if (!is_new) return known->second;
    const std::optional<StackId> usual = DecodeUsualStack(bytes);
    return known->second = usual ? KnownStack{*usual} : DecodeStack();
  }

  // Nothing unless the list is sound, and each of its locations is one of `only_frames_`.
  std::optional<StackId> DecodeUsualStack(std::string_view ids) {
    if (ids.size() > ValueOf(Limit::kStackDepth)) return std::nullopt;
    frames_.resize(ids.size());
    const std::span<const FrameId> by_id = only_frames_;
    const auto end = frames_.end();
    auto root = end;
    while (!ids.empty()) {
      uint64_t id = 0;
      if (!TakeVarint(ids, id) || id >= by_id.size() || by_id[id] == kNotOneFrame)
        return std::nullopt;
      *--root = by_id[id];
    }
    return builder_.Stack({root, end});
  }

  KnownStack DecodeStack() {
    KnownStack stack;
    frames_.clear();
    for (const WireField& field : location_fields_)
      field.ForEachVarint([&](uint64_t id) { AppendFrames(id, stack); });
    std::ranges::reverse(frames_);
    stack.id = builder_.Stack(frames_);
    return stack;
  }

  void AppendFrames(uint64_t location, KnownStack& stack) {
    if (location < only_frames_.size() && only_frames_[location] != kNotOneFrame) {
      frames_.push_back(only_frames_[location]);
    } else {
      LookUpFrames(location, stack);
    }
  }

  void LookUpFrames(uint64_t location, KnownStack& stack) {
    const auto found = locations_.find(location);
    if (found == locations_.end()) Fail("no location has id {}", location);
    if (!builder_.tables().IsNamed(found->second.front())) ++stack.bare_frames;
    frames_.insert(frames_.end(), found->second.begin(), found->second.end());
    CheckStackDepth(frames_.size());
  }

  void ReadLabel(Slice slice, int64_t& timestamp) {
    const auto [key_index, text, number, unit] =
        ReadPprofLabel(slice, [](const WireField& field) { return field.Varint(); });
    const StringId key = String(key_index);
    if (text != 0) {
      labels_.emplace_back(key, LabelForm::kText, Index(String(text)));
    } else if (number == 0 && unit == 0) {
      ++empty_labels_;
    } else if (timestamp == kNoTimestamp && key == timestamp_key_) {
      timestamp = number;
    } else {
      labels_.emplace_back(key, LabelForm::kNumber, number);
    }
  }

  LabelSetId LabelsOfSample() {
    if (known_labels_.size() == kMostKnownLabels) known_labels_.clear();
    const auto [known, is_new] = known_labels_.try_emplace(labels_);
    if (!is_new) return known->second;
    std::vector<Label> labels;
    for (const auto& [key, form, value] : labels_) {
      const StringId text = form == LabelForm::kText ? static_cast<StringId>(value)
                                                     : builder_.String(std::to_string(value));
      labels.push_back(builder_.MakeLabel(key, text, form));
    }
    return known->second = builder_.LabelSet(std::move(labels));
  }

  // Where each sample has a span of its own, remembering them all would only take memory.
  static constexpr size_t kMostKnownLabels = 10'000;
  static constexpr FrameId kNotOneFrame{UINT32_MAX};

  ProfileBuilder builder_;
  std::vector<StringId> strings_;
  std::optional<StringId> timestamp_key_;
  std::unordered_map<uint64_t, std::vector<FrameId>> locations_;  // Innermost first.
  std::vector<FrameId> only_frames_;  // The usual case, a small id and one frame, without hashing.
  uint64_t bare_frames_ = 0;
  uint64_t empty_labels_ = 0;
  boost::unordered_flat_map<StackBytes, KnownStack> known_stacks_;
  boost::unordered_flat_map<RawLabels, LabelSetId> known_labels_;
  // Reused from sample to sample.
  std::vector<WireField> location_fields_;
  std::vector<int64_t> values_;
  RawLabels labels_;
  std::vector<FrameId> frames_;
};

// There is no magic number: the first fields must be pprof's, each with its own wire type.
bool LooksLikePprof(const Content& content) {
  if (content.is_text()) return false;
  FieldReader reader({content.bytes()});
  int fields = 0;
  for (; fields < 4; ++fields) {
    const auto field = reader.NextLeniently();
    if (!field) break;
    if (field->number > Fields::kDocUrlFieldNumber) return false;
    if (field->number == Fields::kCommentFieldNumber) continue;  // Packed or not.
    const bool has_bytes = field->number <= Fields::kStringTableFieldNumber ||
                           field->number == Fields::kPeriodTypeFieldNumber;
    if (field->type != (has_bytes ? WireType::kBytes : WireType::kVarint)) return false;
  }
  return fields >= 2;
}

}  // namespace

extern const Reader kPprofReader = {
    .name = "pprof",
    .looks_like = LooksLikePprof,
    .read = [](const Content& content) { return OneRecord(PprofReader().Read(content.bytes())); },
};

}  // namespace stackproof
