#include "analysis/testing/runs.h"

#include <fmt/format.h>
#include <re2/re2.h>

#include <sstream>

#include "analysis/expectation/parser.h"
#include "analysis/report/text.h"
#include "analysis/run/analyze.h"

namespace stackproof {

std::string Expecting(std::string_view entries, std::string_view block_keys,
                      std::string_view file_keys, std::string_view type) {
  std::string text =
      fmt::format(R"({{{} "stacks": [{{"profile-type": "{}", {} "stack-content": [{}]}}]}})",
                  file_keys, type, block_keys, entries);
  RE2::GlobalReplace(&text, R"(\bRE:)", "\"regular_expression\":");
  return text;
}

TestVerdict AnalyzeFolder(const TempFolder& folder, const std::string& expectation) {
  const RunResult run_result = Analyze(ParseExpectation(expectation), RunFolder(folder.path()));
  std::ostringstream text;
  WriteText(run_result, false, text);
  return {run_result, run_result.passed(), text.str()};
}

TestVerdict AnalyzeFile(std::string_view bytes, const std::string& expectation) {
  const TempFolder folder;
  folder.Write("profile.1", bytes);
  return AnalyzeFolder(folder, expectation);
}

TestVerdict AnalyzeProfile(const TestProfile& profile, const std::string& expectation) {
  return AnalyzeFile(MakePprof(profile), expectation);
}

}  // namespace stackproof
