// Verdicts for people.
#pragma once

#include <iosfwd>
#include <map>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "analysis/results/run_result.h"

namespace stackproof {

// Of a run whose expectation has "stacks": [] and a note.
inline constexpr std::string_view kOnlyExitCodeText =
    "no profile was judged; only the exit code counts, if a run.json records it";

// True if stdout is a terminal that wants colour.
bool StdoutWantsColor();

// Each piece is escaped, and has no line break at its end.

// "profile.pprof: cpu-time, 5.02 s in 5.01 s", with the CPU percentages and the reader's notes.
std::string DescribeBlock(const BlockResult& block_result);

// DescribeBlock for the blocks of one run in turn, less what was already said of the same files.
class BlockHeadings {
 public:
  // Empty if the heading before it serves.
  std::string Next(const BlockResult& block_result);

 private:
  std::string last_;
  std::map<std::vector<std::string>, std::set<std::string>> shown_;
};
// What was expected, what was measured and the margin; then the notes and the closest stacks.
std::string DescribeCheck(const AssertionResult& check);
// "file:line: warning: ..."
std::string DescribeWarning(const std::string& file, const Warning& warning);
// "  ok    line 7: ..."
std::string CheckLine(const AssertionResult& check, const BlockResult& owner, bool color);
// A generated program has a hundred assertions. Those that simply hold share one line.
bool GoesWithoutALine(const AssertionResult& check);
std::string LineForTheRest(const BlockResult& block_result, bool color);
// The known bug's cause, the run's notes, and a line for each rule that left files out.
std::vector<std::string> DescribeContext(const RunResult& run);

void WriteText(const RunResult& run_result, bool color, std::ostream& out);

// These are not escaped.

// "33% ± 5 points", "at least 50".
std::string DescribeLimits(const AssertionResult& check);
// "expected 33% ± 5 points, actual 33.2%", or why there is no figure.
std::string DescribeFigures(const AssertionResult& check);
std::string ShortenStack(const std::string& stack);
// "33.2%", "5.02 s", "1048576 bytes".
std::string FormatAmount(const Exact& amount, const std::string& unit);

}  // namespace stackproof
