// A result in words, as every form of the scoreboard has it.
#pragma once

#include <string>
#include <vector>

#include "analysis/results/cell_result.h"

namespace stackproof {

// The variant, or else the mode.
inline const std::string& TagOf(const CellResult& cell) {
  return cell.id.variant.empty() ? cell.id.mode : cell.id.variant;
}

// What failed, such as "total -50.0%". If nothing did, its largest errors. Then its cost, and how
// many of its runs passed if not all did.
std::vector<std::string> FiguresOf(const CellResult& cell);
// When its test began, as "2027-01-01 10:15 UTC". Empty if it was not selected.
std::string DateOf(const CellResult& cell);
// "not run", for "not_run".
std::string WithSpaces(std::string_view name);
inline std::string WordFor(CellOutcome outcome) { return WithSpaces(NameOf(outcome)); }
// What a rule of `frames` touched.
std::string DescribeTouched(double percent);
size_t PassedRuns(const CellResult& cell);
// "holds 120, bug 3, ..."
std::string CountOutcomes(const std::vector<CellResult>& cells);

}  // namespace stackproof
