// Made-up run folders, and expectations written briefly, for unit tests.
#pragma once

#include <string>
#include <string_view>

#include "analysis/results/run_result.h"
#include "analysis/support/temp_folder.h"
#include "analysis/testing/profiles.h"

namespace stackproof {

// A whole expectation file around `entries`, which are JSON objects separated by commas. `RE`
// stands for "regular_expression". The other two are more keys, each with its trailing comma.
std::string Expecting(std::string_view entries, std::string_view block_keys = "",
                      std::string_view file_keys = "", std::string_view type = "cpu-time");

struct TestVerdict {
  RunResult run_result;
  bool passed = false;
  std::string text;
};

TestVerdict AnalyzeFolder(const TempFolder& folder, const std::string& expectation);
TestVerdict AnalyzeFile(std::string_view bytes, const std::string& expectation);
TestVerdict AnalyzeProfile(const TestProfile& profile, const std::string& expectation);

}  // namespace stackproof
