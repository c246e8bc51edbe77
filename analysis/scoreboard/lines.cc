// The summaries, for a terminal.

#include <fmt/format.h>

#include "analysis/scoreboard/summary.h"
#include "analysis/scoreboard/writers.h"
#include "analysis/support/text.h"

namespace stackproof {
namespace {

std::string LineOf(const SummaryRow& row) {
  std::vector<std::string> parts = {row.CountOfJudged()};
  if (row.median_error) parts.push_back(fmt::format("median error {:.1f}%", *row.median_error));
  if (row.cost) parts.push_back(fmt::format("steady cost {:+.1f}%", row.cost->estimate));
  std::vector<std::string> counts;
  counts.reserve(row.faults.size());
  for (const auto& [effect, faults] : row.faults)
    counts.push_back(fmt::format("{} {}", effect->title, faults.size()));
  return fmt::format("  {}: {}; faults: {}", row.title(), Join(parts),
                     !counts.empty()    ? Join(counts)
                     : row.verdicts > 0 ? "none seen"
                                        : row.WhyNoFaults());
}

}  // namespace

std::vector<std::string> ScoreboardLines(const Scoreboard& board) {
  const std::vector<SeenFault> faults = SeenFaultsOf(board);
  std::vector<std::string> lines;
  for (const Grid& grid : GridsOf(board)) {
    for (Summary& summary : SummariesOf(grid, faults)) {
      std::erase_if(summary.rows, [](const SummaryRow& row) { return row.ran == 0; });
      if (summary.rows.empty()) continue;
      lines.push_back(fmt::format("{}: {}", grid.runtime, summary.question));
      for (const SummaryRow& row : summary.rows) lines.push_back(LineOf(row));
      if (!summary.versions_note.empty()) lines.push_back("  " + summary.versions_note);
    }
  }
  return lines;
}

}  // namespace stackproof
