// The messages of an OTLP file in today's layout, so that one set of rules serves every release.
#pragma once

#include <optional>
#include <vector>

#include "analysis/formats/reader.h"
#include "analysis/formats/readers/otlp/layout.h"
#include "otlp.pb.h"

namespace stackproof {

struct OtlpMessage {
  otlp::ProfilesData data;
  // From before v1.8. The order of its tables and the shapes of its samples are then our own work.
  bool is_rebuilt = false;
};

// Without `layout`, each message's fields decide.
std::vector<OtlpMessage> DecodeOtlpMessages(const Content& content,
                                            std::optional<OtlpLayout> layout);

}  // namespace stackproof
