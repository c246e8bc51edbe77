// The body of a request to Pyroscope's push.v1.PusherService: series of pprof files, with labels.
//
//   1: series { 1: label { 1: name, 2: value }, 2: sample { 1: pprof } }
//   {"series": [{"labels": [{"name": "", "value": ""}], "samples": [{"rawProfile": "BASE64"}]}]}

#include "analysis/formats/compression.h"
#include "analysis/formats/protobuf/wire.h"
#include "analysis/formats/reader.h"
#include "analysis/formats/readers/common/json.h"
#include "analysis/profile/rewrite.h"
#include "analysis/support/encoding.h"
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

class PushReader {
 public:
  std::vector<Profile> Read(const Content& content) && {
    if (content.is_json()) {
      ReadJson(JsonDocument(content.bytes()).root());
    } else {
      ReadProtobuf({content.bytes()});
    }
    if (profiles_.empty()) Fail("the request contains no profile");
    return OneRecord(MergeRecords(std::move(profiles_)));
  }

 private:
  void ReadProtobuf(const Slice& request) {
    for (const Slice& series : FieldsOf(request, 1)) {
      labels_.clear();
      for (const Slice& label : FieldsOf(series, 1))
        AtOffset("the series", series, [&] { AddLabel(TextOf(label, 1), TextOf(label, 2)); });
      for (const Slice& sample : FieldsOf(series, 2))
        AtOffset("the pprof file", sample, [&] { AddProfile(std::string(TextOf(sample, 1))); });
    }
  }

  void ReadJson(const JsonValue& request) {
    for (const JsonValue& series : request["series"].Items()) {
      labels_.clear();
      for (const JsonValue& label : series["labels"].ItemsOrNone())
        label.Within([&] { AddLabel(label["name"].Text(), label["value"].TextOr("")); });
      for (const JsonValue& sample : series["samples"].ItemsOrNone()) {
        const JsonValue text = sample["rawProfile"].Or(sample["raw_profile"]);
        text.Within([&] {
          auto bytes = FromBase64(std::string(text.Text()));
          if (!bytes) Fail("expected base64");
          AddProfile(std::move(*bytes));
        });
      }
    }
  }

  void AddLabel(std::string_view name, std::string_view value) {
    constexpr size_t kMostLabels = 256;  // Each is copied to all samples. The server allows 30.
    // Those such as __name__ are for the server.
    if (!name.starts_with("__")) labels_.emplace_back(name, value);
    if (labels_.size() > kMostLabels) Fail("there are over {} labels", kMostLabels);
  }

  void AddProfile(std::string packed) {
    const std::string bytes = Decompress(std::move(packed));
    CheckLimit(Limit::kDecompressedBytes, unpacked_ += bytes.size(), "the request, unpacked");
    profiles_.push_back(WithLabels(kPprofReader.read(Content(bytes)).front(), labels_));
  }

  Labels labels_;  // Of the series that is being read.
  std::vector<Profile> profiles_;
  size_t unpacked_ = 0;
};

// Three levels down, OTLP has a message where this has a label's name.
bool LooksLikePush(const Content& content) {
  if (content.is_json()) {
    return content.HasJsonKey("series") &&
           (content.bytes().find("\"rawProfile\"") != std::string_view::npos ||
            content.bytes().find("\"raw_profile\"") != std::string_view::npos);
  }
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
    .read = [](const Content& content) { return PushReader().Read(content); },
};

}  // namespace stackproof
