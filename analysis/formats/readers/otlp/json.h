// OTLP/JSON as the protobuf that it stands for, so that one reader and one set of rules serve both.
#pragma once

#include <string>

#include "analysis/formats/reader.h"
#include "analysis/formats/readers/otlp/layout.h"

namespace stackproof {

struct OtlpWire {
  std::string bytes;
  OtlpLayout layout;
};

bool LooksLikeOtlpJson(const Content& content);

// One message, which starts on `line` of its file.
OtlpWire OtlpJsonAsWire(const Content& json, size_t line);

}  // namespace stackproof
