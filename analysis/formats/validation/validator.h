// A format's own rules, beyond what its reader refuses. A new set is one file in this folder and
// one row in table.cc.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "analysis/formats/reader.h"
#include "analysis/formats/validation/findings.h"

namespace stackproof {

struct Validator {
  // By the name of a reader.
  bool (*serves)(std::string_view format);
  // It also sees files that the reader has refused, and may give up on them with an InputError.
  void (*check)(const Content&, std::string_view format, Findings&);
  // True if `check` holds timestamps to the profile's span, by a rule of its own.
  bool bounds_timestamps = false;
  // For a format that says which files follow each other: their shared id, or nothing for a file
  // that stands alone. Null for other formats.
  std::optional<std::string> (*series_id)(const Content&);
};

// Null for a format whose reader checks all that there is to check.
const Validator* ValidatorOf(std::string_view format);

// For the mappings of pprof and OTLP. An address or a limit of 0 is not known.
template <typename Mapping>
bool IsOutside(uint64_t address, const Mapping& mapping) {
  return address != 0 && mapping.memory_limit() != 0 &&
         (address < mapping.memory_start() || address > mapping.memory_limit());
}

}  // namespace stackproof
