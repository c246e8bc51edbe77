#include "gtest_scenarios/cells/cell_bugs.h"

#include <algorithm>

#include "analysis/support/append.h"

namespace stackproof {

std::vector<KnownBug> BugsAbout(const Cell& cell, const std::vector<std::string>& own,
                                const std::vector<std::string>& added) {
  const auto fit = [&](const std::vector<CellKey>& keys) {
    Fit best = Fit::kNone;
    for (const CellKey& cells : keys)
      best = std::max(best, FitOf(cells.key, cell.behaviour->name, *cell.mode));
    return best;
  };
  std::vector<KnownBug> bugs = cell.adapter->known_bugs;
  // A bug that is named after a cell in one mode replaces that of the behaviour.
  Fit closest = Fit::kWildcard;
  for (const KnownBug& bug : bugs)
    closest = std::max(closest, bug.is_named_after_its_cell ? fit(bug.cells) : Fit::kNone);
  std::erase_if(bugs, [&](const KnownBug& bug) {
    return fit(bug.cells) < (bug.is_named_after_its_cell ? closest : Fit::kWildcard);
  });
  // A wildcard is for the assertions that a cell has, that can show a size, and that nothing names
  // more closely.
  std::vector<std::string> open = added;
  if (std::ranges::none_of(cell.behaviour->expectation.blocks, &Block::is_coarse))
    Append(open, own);
  const auto fit_of = [&](const KnownBug& bug, const KnownBug::Failure& failure) {
    return fit(failure.cells.empty() ? bug.cells : failure.cells);
  };
  for (const KnownBug& bug : bugs) {
    for (const KnownBug::Failure& failure : bug.fails) {
      if (fit_of(bug, failure) > Fit::kWildcard) std::erase(open, failure.id);
    }
  }
  for (KnownBug& bug : bugs) {
    std::erase_if(bug.fails, [&](const KnownBug::Failure& failure) {
      // A stored file may name the rate in any cell, though few have it.
      if (failure.id == SampleRate::kKind && !cell.behaviour->rate_margin &&
          std::ranges::count(own, failure.id) == 0)
        return true;
      const bool is_open = failure.breakage || std::ranges::count(open, failure.id) > 0;
      return fit_of(bug, failure) < (is_open ? Fit::kWildcard : Fit::kBehaviour);
    });
  }
  std::erase_if(bugs, [](const KnownBug& bug) { return bug.fails.empty(); });
  return bugs;
}

}  // namespace stackproof
