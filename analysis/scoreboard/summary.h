// What someone who chooses a profiler wants to know, for each question that a profile answers.
#pragma once

#include <array>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "analysis/scoreboard/faults.h"
#include "analysis/scoreboard/grid.h"

namespace stackproof {

// Such as "CPU time", for the modes cpu, task, running and instructions.
std::string_view QuestionOf(const CellResult& cell);

// The columns that follow a profiler's name and its faults.
inline constexpr auto kSummaryColumns = std::to_array<std::string_view>(
    {"Error of totals", "Error of shares", "Impossible stacks", "Steady cost", "Suite taken"});

struct SummaryRow {
  std::string profiler;
  // Only if the adapter itself has no mode for the question, or the variant fails unexplained.
  std::string variant;
  std::string version;
  std::vector<std::string> runtime_versions;
  std::map<const EffectText*, std::vector<const SeenFault*>> faults;
  size_t cells = 0;
  size_t ran = 0;
  size_t verdicts = 0;
  std::optional<double> median_error;  // Of its totals, in percent.
  std::optional<Estimate> cost;        // The highest steady cost among its modes.
  // For each column, the main figure and then what qualifies it. None if it was not measured.
  std::array<std::vector<std::string>, kSummaryColumns.size()> figures;

  std::string title() const;
  // What to say in place of faults, since a profiler that was not judged has none either.
  std::string WhyNoFaults() const;
  std::string CountOfJudged() const;
};

struct Summary {
  std::string_view question;
  std::vector<SummaryRow> rows;  // In the order of their names, since there is no rank.
  std::string versions_note;     // Why the rows may not be comparable, if they may not.
};

// They point into `faults`.
std::vector<Summary> SummariesOf(const Grid& grid, const std::vector<SeenFault>& faults);

}  // namespace stackproof
