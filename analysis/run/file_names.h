// What a file's name, or the start of its content, says that it is.
#pragma once

#include <string>
#include <string_view>

#include "analysis/formats/reader.h"
#include "analysis/results/stored_files.h"

namespace stackproof {

// A run keeps its ELF files here, to have its profiles symbolized.
inline constexpr std::string_view kBinariesFolderName = "stackproof-binaries";

// True for the names that are taken without a pprof-regex.
bool HasDefaultProfileName(std::string_view base_name);
// True if it ends as the files of one format do.
bool NamesAFormat(std::string_view base_name);
std::string_view WithoutCompressionSuffix(std::string_view name);
bool IsTruthName(std::string_view base_name);
bool IsRunFileName(std::string_view base_name);
bool IsLogName(std::string_view base_name);
// A log, run.json or a truth file, which no regex selects.
bool IsNeverAProfile(std::string_view base_name);

// True for captures, other expectation files and our own reports.
bool IsOurOwnFile(const Content& content);
// True if only lines such as "requests 120" make it look like a profile, as a log's may.
bool MayBeALog(const Content& content);

}  // namespace stackproof
