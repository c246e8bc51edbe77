#include "stackproof/analysis.h"

#include <sstream>

#include "analysis/assess/assess.h"
#include "analysis/expectation/parser.h"
#include "analysis/report/json_report.h"
#include "analysis/report/text.h"
#include "analysis/support/error.h"

namespace stackproof {

AnalysisReport AnalyzeProfiles(const fs::path& expectation_file, const fs::path& profiles,
                               bool strict) {
  RunResult run_result;
  try {
    Expectation expectation = LoadExpectation(expectation_file);
    LoadKnownBugs(expectation);
    run_result = AssessRun(expectation, RunFolder(profiles), {.strict = strict});
  } catch (const InputError& error) {
    run_result = {.expectation_path = expectation_file.string(),
                  .profiles_path = profiles.string(),
                  .strict = strict,
                  .errors = {error.what()}};
  }
  std::ostringstream text;
  WriteText(run_result, false, text);
  return {.passed = run_result.passed(), .text = text.str(), .json = JsonReport(run_result)};
}

}  // namespace stackproof
