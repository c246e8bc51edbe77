#include "analysis/formats/readers/otlp/json.h"

#include "analysis/formats/protobuf/json_to_wire.h"
#include "analysis/support/match.h"
#include "otlp_old.pb.h"

namespace stackproof {

bool LooksLikeOtlpJson(const Content& content) {
  return content.HasJsonKey("resourceProfiles") || content.HasJsonKey("resource_profiles");
}

// JSON is keyed by name, so only the layouts with other names need telling apart.
OtlpWire OtlpJsonAsWire(const Content& json, size_t line) {
  static const RE2 kOldKeys(R"("(sample_?[tT]ype"\s*:\s*\[|locations_?[lL]ength"\s*:))",
                            RE2::Latin1);
  if (!LooksLikeOtlpJson(json) && !json.HasJsonKey("dictionary")) {
    Fail("line {}: expected an object with resourceProfiles", line);
  }
  static const RE2 kContainer(R"("profile"\s*:\s*\{)", RE2::Latin1);
  if (!json.HasJsonKey("dictionary") && PartialMatch(json.bytes(), kContainer)) {
    Fail("line {}: it has the profile containers of OTLP v1.3; stackproof reads v1.4 and later",
         line);
  }
  OtlpLayout layout = OtlpLayout::k1_10;
  const google::protobuf::Descriptor* type = otlp::ProfilesData::descriptor();
  if (json.HasJsonKey("stringTable") || json.HasJsonKey("string_table")) {
    layout = OtlpLayout::k1_6;
    type = otlp_old::ProfilesDataV6::descriptor();
  } else if (PartialMatch(json.bytes(), kOldKeys)) {
    const bool has_dictionary = json.HasJsonKey("dictionary");
    layout = has_dictionary ? OtlpLayout::k1_7 : OtlpLayout::k1_5;
    type = has_dictionary ? otlp_old::ProfilesDataV7::descriptor()
                          : otlp_old::ProfilesDataV5::descriptor();
  }
  return {OtlpJsonToWire(json.bytes(), *type, line), layout};
}

}  // namespace stackproof
