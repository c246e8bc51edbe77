#include <fmt/format.h>

#include <algorithm>

#include "analysis/scoreboard/writers.h"
#include "analysis/support/markup.h"
#include "analysis/support/text.h"

namespace stackproof {
namespace {

std::string Chip(const CellResult& cell) {
  if (cell.outcome == CellOutcome::kNotOffered) return "";
  const bool is_fault = cell.outcome >= CellOutcome::kBug && cell.outcome <= CellOutcome::kFails;
  std::vector<std::string> words = FiguresOf(cell);
  words.insert(words.begin(),
               fmt::format("{0}{1}{0}", is_fault ? "**" : "", WordFor(cell.outcome)));
  if (!cell.id.mode.empty()) words.insert(words.begin(), MarkdownText(TagOf(cell)) + ":");
  return Join(words, " ");
}

std::string Table(const Grid& grid) {
  std::string head = "| Behaviour |";
  std::string rule = "|---|";
  std::string score = "| |";
  for (const GridColumn& column : grid.columns) {
    head += fmt::format(" {}<br>{} |", MarkdownText(column.profiler), MarkdownText(column.version));
    rule += "---|";
    score += " " + column.Score() + " |";
  }
  std::string text =
      fmt::format("\n## {}\n\n{}\n{}\n{}\n", MarkdownText(grid.runtime), head, rule, score);
  for (const auto& [behaviour, description] : grid.behaviours) {
    text += "| " + MarkdownText(behaviour) + " |";
    for (const GridColumn& column : grid.columns) {
      std::vector<std::string> chips;
      if (const auto found = column.cells.find(behaviour); found != column.cells.end()) {
        for (const CellResult* cell : found->second) chips.push_back(Chip(*cell));
      }
      std::erase(chips, "");
      text += " " + Join(chips, "<br>") + " |";
    }
    text += "\n";
  }
  for (const CostRow& row : CostRowsOf(grid)) {
    text += fmt::format("| *{}* |", row.title);
    for (const auto& figures : row.columns) {
      std::vector<std::string> lines;
      lines.reserve(figures.size());
      for (const auto& [tag, figure] : figures) lines.push_back(MarkdownText(tag) + ": " + figure);
      text += " " + Join(lines, "<br>") + " |";
    }
    text += "\n";
  }
  for (const GridColumn& column : grid.columns) {
    for (const auto& [frames, percent] : column.frame_rules)
      text += fmt::format("\nFor {}, {}: {}.\n", MarkdownText(column.profiler),
                          MarkdownText(frames), DescribeTouched(percent));
  }
  return text;
}

// Scenarios with one reason share a line.
std::string Reasons(const Scoreboard& board, std::string_view title,
                    std::initializer_list<CellOutcome> outcomes) {
  std::map<std::string, std::vector<std::string>> by_reason;
  board.ForEach([&](const CellResult& cell) {
    if (std::ranges::count(outcomes, cell.outcome) > 0)
      by_reason[cell.reason].push_back(cell.id.scenario);
  });
  std::vector<std::string> lines;
  lines.reserve(by_reason.size());
  for (const auto& [reason, names] : by_reason)
    lines.push_back(fmt::format("- {}: {}\n", MarkdownText(Join(names)), MarkdownText(reason)));
  std::ranges::sort(lines);
  return lines.empty() ? "" : fmt::format("\n## {}\n\n{}", title, Join(lines, ""));
}

}  // namespace

std::string ScoreboardMarkdown(const Scoreboard& board) {
  std::string text = fmt::format(
      "# Scoreboard\n\nCells: {}. Each shows its mode or variant, its outcome, and its largest "
      "errors: of a total in\npercent, and of a share in points. An empty place is not offered.\n",
      CountOutcomes(board.cells));
  for (const Grid& grid : GridsOf(board)) text += Table(grid);
  if (!board.folders.empty())
    text += "\n## Scenario folders\n\n| Scenario | Outcome |\n|---|---|\n";
  for (const CellResult& folder : board.folders)
    text += fmt::format("| {} | {} |\n", MarkdownText(folder.id.scenario), Chip(folder));
  text += Reasons(board, "Failures", {CellOutcome::kFails});
  text += Reasons(board, "Known bugs and limits", {CellOutcome::kBug, CellOutcome::kLimit});
  text += Reasons(board, "Undecided", {CellOutcome::kUndecided});
  text += Reasons(board, "Not run", {CellOutcome::kNotRun});
  std::string settings;
  const auto add_setting = [&](std::string_view name, const auto& setting) {
    settings += fmt::format("| {} | {} | {} |\n", MarkdownText(name), MarkdownText(setting.first),
                            MarkdownText(setting.second));
  };
  const ScoredProfiler* adapter = nullptr;
  for (const ScoredProfiler& profiler : board.profilers) {
    if (profiler.variant.empty()) adapter = &profiler;
    const bool has_adapter =
        adapter != nullptr && adapter != &profiler && adapter->facts.name == profiler.facts.name;
    for (const auto& setting : profiler.facts.settings) {
      if (!has_adapter || std::ranges::count(adapter->facts.settings, setting) == 0)
        add_setting(Trim(profiler.facts.name + " " + profiler.variant), setting);
    }
  }
  for (const CellResult& folder : board.folders) {
    for (const auto& setting : folder.profiler.settings) add_setting(folder.id.scenario, setting);
  }
  if (!settings.empty())
    text += "\n## Settings\n\n| Profiler | Change from its defaults | Reason |\n|---|---|---|\n";
  return text + settings;
}

}  // namespace stackproof
