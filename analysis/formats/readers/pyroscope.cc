// The body of a request to Pyroscope's push.v1.PusherService: series of pprof files, with labels.
//
//   1: series { 1: label { 1: name, 2: value }, 2: sample { 1: pprof } }

#include "analysis/formats/compression.h"
#include "analysis/formats/protobuf/wire.h"
#include "analysis/formats/reader.h"
#include "analysis/profile/rewrite.h"
#include "analysis/support/match.h"

namespace stackproof {

extern const Reader kPprofReader;

namespace {

using Labels = std::vector<std::pair<std::string_view, std::string_view>>;

std::string_view TextOf(const Slice& message, int number) {
  const std::vector<Slice> fields = FieldsOf(message, number);
  return fields.empty() ? "" : fields.back().bytes;
}

Profile WithLabels(const Profile& profile, const Labels& of_series) {
  std::unordered_map<LabelSetId, LabelSetId> joined;
  return Rewrite(profile, [&](ProfileBuilder& builder, SampleEdit& sample) {
    const auto [known, is_new] = joined.try_emplace(sample.labels);
    if (is_new) {
      const auto own = builder.tables().label_sets[sample.labels];
      std::vector<Label> labels(own.begin(), own.end());
      for (const auto& [name, value] : of_series) labels.push_back(builder.TextLabel(name, value));
      known->second = builder.LabelSet(std::move(labels));
    }
    sample.labels = known->second;
  });
}

std::vector<Profile> ReadPush(const Content& content) {
  constexpr size_t kMostLabels = 256;  // Each is copied to all samples. The server allows 30.
  std::vector<Profile> profiles;
  size_t unpacked = 0;
  for (const Slice& series : FieldsOf({content.bytes()}, 1)) {
    Labels labels;
    for (const Slice& label : FieldsOf(series, 1)) {
      // Those such as __name__ are for the server.
      if (!TextOf(label, 1).starts_with("__"))
        labels.emplace_back(TextOf(label, 1), TextOf(label, 2));
    }
    if (labels.size() > kMostLabels)
      Fail("the series at offset {} has over {} labels", series.offset, kMostLabels);
    for (const Slice& sample : FieldsOf(series, 2)) {
      AtOffset("the pprof file", sample, [&] {
        const std::string bytes = Decompress(std::string(TextOf(sample, 1)));
        CheckLimit(Limit::kDecompressedBytes, unpacked += bytes.size(), "the request, unpacked");
        profiles.push_back(WithLabels(kPprofReader.read(Content(bytes)).front(), labels));
      });
    }
  }
  if (profiles.empty()) Fail("the request holds no profile");
  return OneRecord(MergeRecords(std::move(profiles)));
}

// Three levels down, OTLP has a message where this has a label's name.
bool LooksLikePush(const Content& content) {
  static const RE2 kName(R"([A-Za-z_][\w.]*)");
  Slice inside = {content.bytes()};
  for (int level = 0; level < 3; ++level) {
    const auto field = FieldReader(inside).NextLeniently();
    if (!field || field->number != 1 || field->type != WireType::kBytes) return false;
    inside = field->payload;
  }
  return FullMatch(inside.bytes, kName);
}

}  // namespace

extern const Reader kPyroscopeReader = {
    .name = "pyroscope",
    .looks_like = LooksLikePush,
    .read = ReadPush,
};

}  // namespace stackproof
