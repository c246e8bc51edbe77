#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <set>

#include "analysis/scoreboard/cell_text.h"
#include "analysis/scoreboard/grid.h"
#include "analysis/scoreboard/summary.h"
#include "analysis/scoreboard/writers.h"
#include "analysis/support/markup.h"
#include "analysis/support/text.h"

namespace stackproof {
namespace {

std::string Chip(const CellResult& cell) {
  if (cell.outcome == CellOutcome::kNotOffered) return "";
  const bool is_fault = cell.outcome >= CellOutcome::kBug && cell.outcome <= CellOutcome::kFails;
  const std::string figures = MarkdownText(Join(FiguresOf(cell)));
  return fmt::format(
      "{0}{1}{2}{1}{3}", cell.id.mode.empty() ? "" : MarkdownText(TagOf(cell)) + ": ",
      is_fault ? "**" : "", WordFor(cell.outcome), figures.empty() ? "" : " " + figures);
}

// A row of a table, from each place's lines of plain text.
std::string RowOfLines(const std::vector<std::vector<std::string>>& places) {
  std::vector<std::string> texts;
  for (std::vector<std::string> lines : places) {
    std::ranges::transform(lines, lines.begin(), MarkdownText);
    texts.push_back(Join(lines, "<br>"));
  }
  return MarkdownRow(texts);
}

std::string SummaryTable(const Summary& summary) {
  std::vector<std::string> head = {"Profiler", "Faults"};
  head.insert(head.end(), kSummaryColumns.begin(), kSummaryColumns.end());
  std::string text = fmt::format("\n### {}\n\n{}", summary.question, MarkdownHead(head));
  for (const SummaryRow& row : summary.rows) {
    std::vector<std::vector<std::string>> places = {{row.title(), row.version}, {}};
    std::erase(places.front(), "");
    for (const auto& [effect, faults] : row.faults) {
      std::vector<std::string> titles;
      titles.reserve(faults.size());
      for (const SeenFault* fault : faults) titles.push_back(fault->title());
      places.back().push_back(fmt::format("{}: {}", effect->title, Join(titles)));
    }
    if (row.faults.empty()) places.back().push_back(row.WhyNoFaults());
    for (const std::vector<std::string>& figure : row.figures)
      places.push_back(figure.empty() ? std::vector<std::string>{"not measured"} : figure);
    text += RowOfLines(places);
  }
  return summary.versions_note.empty() ? text
                                       : text + "\n" + MarkdownText(summary.versions_note) + "\n";
}

std::string OldReleases(const Scoreboard& board) {
  std::string rows;
  board.ForEach([&](const CellResult& cell) {
    if (!cell.is_old_release) return;
    std::set<std::string> fixes;
    for (const KnownFault& fault : cell.faults) {
      if (fault.has_shown && !fault.fixed_in.empty()) fixes.insert(fault.fixed_in);
    }
    rows += fmt::format("| {} | {} | {} | {} |\n", MarkdownText(cell.id.scenario),
                        MarkdownText(cell.profiler.version), Chip(cell),
                        MarkdownText(Join(std::vector(fixes.begin(), fixes.end()))));
  });
  if (rows.empty()) return "";
  return "\n## Old releases\n\n| Scenario | Release | Outcome | Fixed in |\n|---|---|---|---|\n" +
         rows;
}

// Tests that ran on one day, machine and version of their runtime share a row.
std::string Origins(const Scoreboard& board) {
  std::map<std::array<std::string, 3>, std::set<std::string>> groups;
  board.ForEach([&](const CellResult& cell) {
    if (!Ran(cell.outcome)) return;
    const std::string date = DateOf(cell);
    const CaseId& id = cell.id;
    groups[{date.substr(0, date.find(' ')), cell.machine, cell.runtime_version}].emplace(
        id.profiler.empty() ? id.scenario : Trim(id.profiler + " " + id.variant));
  });
  if (groups.empty()) return "";
  std::string text =
      "\n## When and where\n\n| Date | Machine | Runtime | Results of |\n|---|---|---|---|\n";
  for (const auto& [origin, names] : groups) {
    const auto known = [](const std::string& fact) { return fact.empty() ? "not recorded" : fact; };
    text += RowOfLines({{known(origin[0])},
                        {known(origin[1])},
                        {known(origin[2])},
                        {Join(std::vector(names.begin(), names.end()))}});
  }
  return text;
}

std::string Table(const Grid& grid) {
  std::vector<std::string> head = {"Behaviour"};
  for (const GridColumn& column : grid.columns) {
    head.push_back(MarkdownText(column.profiler) + "<br>" + MarkdownText(column.version));
  }
  std::string text = "\n### Every cell\n\n" + MarkdownHead(head);
  for (const auto& [behaviour, description] : grid.behaviours) {
    std::vector<std::string> places = {MarkdownText(behaviour)};
    for (const GridColumn& column : grid.columns) {
      std::vector<std::string> chips;
      if (const auto found = column.cells.find(behaviour); found != column.cells.end()) {
        for (const CellResult* cell : found->second) chips.push_back(Chip(*cell));
      }
      std::erase(chips, "");
      places.push_back(Join(chips, "<br>"));
    }
    text += MarkdownRow(places);
  }
  for (const CostRow& row : CostRowsOf(grid)) {
    std::vector<std::string> places = {fmt::format("*{}*", row.title)};
    for (const auto& figures : row.columns) {
      std::vector<std::string> lines;
      lines.reserve(figures.size());
      for (const auto& [tag, figure] : figures) lines.push_back(MarkdownText(tag) + ": " + figure);
      places.push_back(Join(lines, "<br>"));
    }
    text += MarkdownRow(places);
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
      "# Scoreboard\n\nCells: {}.\n\nProfilers are in the order of their names. A cell shows its "
      "mode or variant, its outcome, and what failed.\nIf nothing did, it shows its largest "
      "errors: "
      "of a total in percent, and of a share in points. An empty place is not offered.\n",
      CountOutcomes(board.cells));
  const std::vector<SeenFault> faults = SeenFaultsOf(board);
  for (const Grid& grid : GridsOf(board)) {
    text += fmt::format("\n## {}\n", MarkdownText(grid.runtime));
    for (const Summary& summary : SummariesOf(grid, faults)) text += SummaryTable(summary);
    text += Table(grid);
  }
  text += OldReleases(board);
  std::string folders;
  for (const CellResult& folder : board.folders) {
    if (!folder.is_old_release)
      folders += fmt::format("| {} | {} |\n", MarkdownText(folder.id.scenario), Chip(folder));
  }
  if (!folders.empty())
    text += "\n## Scenario folders\n\n| Scenario | Outcome |\n|---|---|\n" + folders;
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
  return text + settings + Origins(board);
}

}  // namespace stackproof
