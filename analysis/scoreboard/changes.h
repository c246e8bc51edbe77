// What changed since an earlier scoreboard, and whether that is worse. docs/reports.md has the
// rules.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "analysis/scoreboard/scoreboard.h"

namespace stackproof {

// In the order in which they are shown.
enum class ChangeKind : uint8_t {
  // These are worse.
  kNewlyFailing,
  kNewKnownBug,
  kNoLongerTested,
  kDearer,
  // These two may hide something that is.
  kNotRun,
  kUndecided,
  // These are not.
  kMended,
  kCheaper,
  kNewlyPassing,
  kFailureDeclared,
  kStillFailing,
  kCostNotCompared,
};

struct Change {
  ChangeKind kind;
  // They point into the two scoreboards. One of them is null if that has no such test.
  const CellResult* before = nullptr;
  const CellResult* now = nullptr;
  std::vector<std::string> details;
};

struct Changes {
  enum class Verdict : uint8_t { kNoWorse, kWorse, kCannotTell };

  Verdict verdict = Verdict::kCannotTell;
  std::vector<Change> list;  // By kind. A test may have several.
  size_t judged = 0;         // The tests of this commit whose assertions came to a verdict.
};

// With `allows_undecided`, such tests are listed, and the caller puts its own limit on them.
Changes FindChanges(const Scoreboard& before, const Scoreboard& now, bool allows_undecided);

// The result on `board` of the same test as `test`, or null.
const CellResult* SameTestOn(const Scoreboard& board, const CellResult& test);

struct EarlierBoard {
  std::string name;  // Stands for its commit, if it has none.
  Scoreboard board;
};

// `changes` are against the last of `earlier`. If there are several, a trend follows.
std::string ChangesMarkdown(const Changes& changes, std::span<const EarlierBoard> earlier,
                            const Scoreboard& now);

}  // namespace stackproof
