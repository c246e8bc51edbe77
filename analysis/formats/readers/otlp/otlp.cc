// OTLP profiles from v1.4 on, as protobuf and as JSON, alone or as the collector's records.

#include <algorithm>
#include <set>

#include "analysis/formats/compression.h"
#include "analysis/formats/reader.h"
#include "analysis/formats/readers/common/lines.h"
#include "analysis/formats/readers/otlp/json.h"
#include "analysis/formats/readers/otlp/message.h"
#include "analysis/formats/readers/otlp/records.h"
#include "otlp.pb.h"

namespace stackproof {
namespace {

constexpr std::string_view kZstdMagic = "\x28\xb5\x2f\xfd";

// Field 1 is a ResourceProfiles, made of messages. In pprof it is a ValueType, made of numbers.
bool LooksLikeMessage(std::string_view bytes) {
  FieldReader reader({bytes});
  while (const auto field = reader.NextLeniently()) {
    if (field->type != WireType::kBytes) return false;
    if (field->number != otlp::ProfilesData::kResourceProfilesFieldNumber) continue;
    if (const auto inner = FieldReader(field->payload).NextLeniently()) {
      return inner->type == WireType::kBytes &&
             inner->number <= otlp::ResourceProfiles::kSchemaUrlFieldNumber;
    }
  }
  return false;
}

bool LooksLikeOtlp(const Content& content) {
  if (content.is_text()) return false;
  const auto record = FirstFramedRecord(content.bytes());
  if (!record) return LooksLikeMessage(content.bytes());
  return record->starts_with(kZstdMagic) || LooksLikeMessage(*record) ||
         LooksLikeOtlpJson(Content(*record));
}

Profile ReadJsonMessage(const Content& json, size_t line) {
  const OtlpWire wire = OtlpJsonAsWire(json, line);
  return WithContext(fmt::format("the message at line {}", line),
                     [&] { return ReadOtlpMessage({wire.bytes}, wire.layout); });
}

std::vector<Profile> ReadOtlpJson(const Content& content) {
  std::string_view text = content.bytes();
  if (!IsJsonLines(text)) return OneRecord(ReadJsonMessage(content, 1));
  std::vector<Profile> records;
  for (size_t number = 1; !text.empty(); ++number) {
    const std::string_view line = TakeLine(text);
    if (!Trim(line).empty()) records.push_back(ReadJsonMessage(Content(line), number));
  }
  return records;
}

std::optional<Profile> TryStrictly(const Slice& message, OtlpLayout layout) {
  try {
    return ReadOtlpMessage(message, layout, OtlpRules::kStrict);
  } catch (const InputError&) {
    return std::nullopt;
  }
}

// Both are readings of one message, so their stacks and types are the same.
bool AreAlike(const Profile& a, const Profile& b) {
  return std::ranges::equal(a.segments, b.segments, [&](const Segment& x, const Segment& y) {
    return x.values == y.values && x.timestamps == y.timestamps &&
           std::ranges::equal(x.label_sets, y.label_sets, [&](LabelSetId p, LabelSetId q) {
             return a.DescribeLabels(p) == b.DescribeLabels(q);
           });
  });
}

// For a message whose fields fit both v1.9 and v1.10. `neighbours` has the layouts that other
// records of the file are known to have.
Profile ReadEitherLayout(const Slice& message, const std::set<OtlpLayout>& neighbours) {
  std::optional<Profile> newer = TryStrictly(message, OtlpLayout::k1_10);
  std::optional<Profile> older = TryStrictly(message, OtlpLayout::k1_9);
  if (newer && older && !AreAlike(*newer, *older)) {
    if (neighbours.size() == 1 && *neighbours.begin() >= OtlpLayout::k1_8) {
      return ReadOtlpMessage(message, *neighbours.begin());
    }
    Fail(
        "the samples fit two layouts, which give different numbers: field 2 contains values in "
        "v1.8 and v1.9, and attributes from v1.10 on. Choose with --format otlp-1.9 or --format "
        "otlp-1.10");
  }
  if (newer) return std::move(*newer);
  if (older) return std::move(*older);
  return ReadOtlpMessage(message, OtlpLayout::k1_10);
}

std::vector<Profile> ReadOtlp(const Content& content, std::optional<OtlpLayout> given) {
  const bool is_framed = FirstFramedRecord(content.bytes()).has_value();
  const std::vector<Slice> records =
      is_framed ? SplitFramedRecords(content.bytes()) : std::vector<Slice>{{content.bytes()}};
  const auto with_message = [&](size_t index, const auto& use) {
    const Slice& record = records[index];
    if (!is_framed) return use(record);
    AtOffset("record", record, [&] {
      if (!record.bytes.starts_with(kZstdMagic)) return use(record);
      const std::string plain = Decompress(std::string(record.bytes));
      use({plain});
    });
  };

  std::vector<Profile> profiles(records.size());
  std::vector<size_t> undecided;
  std::set<OtlpLayout> known;
  for (size_t i = 0; i < records.size(); ++i) {
    with_message(i, [&](const Slice& message) {
      if (is_framed && message.bytes.starts_with('{')) {
        profiles[i] = ReadJsonMessage(Content(message.bytes), 1);
        return;
      }
      const OtlpEvidence evidence = given ? OtlpEvidence{*given} : RecognizeOtlpLayout(message);
      if (!evidence.is_proof) return undecided.push_back(i);
      known.insert(evidence.layout);
      profiles[i] = ReadOtlpMessage(message, evidence.layout);
    });
  }
  for (const size_t i : undecided) {
    with_message(i, [&](const Slice& message) { profiles[i] = ReadEitherLayout(message, known); });
  }
  return profiles;
}

// For --format alone.
template <OtlpLayout kLayout>
constexpr Reader FixedLayout(std::string_view name) {
  return {.name = name,
          .looks_like = [](const Content&) { return false; },
          .read = [](const Content& content) { return ReadOtlp(content, kLayout); }};
}

}  // namespace

extern const Reader kOtlpReader = {
    .name = "otlp",
    .looks_like = LooksLikeOtlp,
    .read = [](const Content& content) { return ReadOtlp(content, std::nullopt); },
};

extern const Reader kOtlpJsonReader = {
    .name = "otlp-json",
    .looks_like = LooksLikeOtlpJson,
    .read = ReadOtlpJson,
};

extern const Reader kOtlp5Reader = FixedLayout<OtlpLayout::k1_5>("otlp-1.5");
extern const Reader kOtlp6Reader = FixedLayout<OtlpLayout::k1_6>("otlp-1.6");
extern const Reader kOtlp7Reader = FixedLayout<OtlpLayout::k1_7>("otlp-1.7");
extern const Reader kOtlp8Reader = FixedLayout<OtlpLayout::k1_8>("otlp-1.8");
extern const Reader kOtlp9Reader = FixedLayout<OtlpLayout::k1_9>("otlp-1.9");
extern const Reader kOtlp10Reader = FixedLayout<OtlpLayout::k1_10>("otlp-1.10");

}  // namespace stackproof
