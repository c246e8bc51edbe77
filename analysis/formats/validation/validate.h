// Checks profile files without an expectation: each format's own rules, and sanity for all.
//
//   for (const Finding& finding : ValidateFiles({"profile.1.pprof", "profile.2.pprof"})) {
//     std::cout << finding.file << ": " << finding.message << '\n';
//   }
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "analysis/formats/reader.h"
#include "analysis/support/file.h"

namespace stackproof {

struct Finding {
  // An error breaks the format, so that a consumer may refuse the file. A warning marks what is
  // discouraged, would be dropped, or is unlikely to be true.
  enum class Severity { kWarning, kError } severity;
  std::string file;
  std::string message;  // What is wrong, how often, and the first place.
  std::string rule;     // Its stable name.
};

// When the run that wrote a file began and ended, in Unix time.
struct RunTime {
  int64_t started_ns = 0;
  int64_t ended_ns = 0;
};

// The findings, file by file. A damaged file of a known format is a finding. A file that is missing
// or of no known format is an InputError. `format` names the reader; if empty, the content decides.
std::vector<Finding> ValidateFiles(const std::vector<fs::path>& files, std::string_view format = {},
                                   const std::map<fs::path, RunTime>& run_times = {});

// Adds each error against the rules of the file's format to the losses of all its records.
void CountFormatErrors(const Content& content, std::vector<Profile>& records);

}  // namespace stackproof
