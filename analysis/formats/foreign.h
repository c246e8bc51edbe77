// Files that profilers write by default, and that stackproof knows but does not read.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "analysis/support/file.h"

namespace stackproof {

struct ForeignFormat {
  std::string_view what;     // "a recording of perf"
  std::string_view command;  // It converts FILE to a format that is read.

  // "a recording of perf, which stackproof does not read; convert it with `...`"
  std::string Describe(std::string_view file = "FILE") const;
};

// `bytes` are decompressed, and may be only the start of a file.
std::optional<ForeignFormat> ForeignFormatOf(std::string_view bytes);

// The same for a file, which may be compressed. Only its start is read.
std::optional<ForeignFormat> ForeignFormatOfFile(const fs::path& path);

// For the end of a message that no profile was found: a sentence on the first of `files` in each
// foreign format, as in ". perf.data is a recording of perf, ...". Empty if there is none.
std::string AdviceOnForeignFiles(const std::vector<fs::path>& files);

}  // namespace stackproof
