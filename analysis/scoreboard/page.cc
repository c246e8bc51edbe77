#include <fmt/format.h>

#include <algorithm>

#include "analysis/results/stored_files.h"
#include "analysis/scoreboard/writers.h"
#include "analysis/support/append.h"
#include "analysis/support/markup.h"
#include "analysis/support/text.h"

namespace stackproof {

// Made by the build from style.css.
extern const std::string_view kScoreboardStyle;

namespace {

constexpr std::string_view kHead = R"(<!doctype html>
<!-- stackproof scoreboard -->
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>stackproof scoreboard</title>
)";

class Page {
 public:
  Page(const Scoreboard& board, const fs::path& folder) : board_(board), folder_(folder) {}

  std::string Draw() && {
    const std::vector<Grid> grids = GridsOf(board_);
    html_ = fmt::format("{}<style>\n{}</style>\n<header><h1>Scoreboard</h1>\n", kHead,
                        kScoreboardStyle);
    DrawLegend();
    html_ += "<nav>";
    for (size_t i = 0; i < grids.size(); ++i)
      html_ += fmt::format("<a href=\"#runtime-{}\">{}</a>", i, HtmlText(grids[i].runtime));
    html_ += "</nav></header>\n";
    for (size_t i = 0; i < grids.size(); ++i) {
      html_ +=
          fmt::format("<section id=\"runtime-{}\"><h2>{}</h2>\n", i, HtmlText(grids[i].runtime));
      DrawGrid(grids[i]);
      html_ += "<div class=\"cards\">";
      for (const GridColumn& column : grids[i].columns) DrawCard(grids[i].runtime, column);
      html_ += "</div></section>\n";
    }
    DrawFolders();
    return html_ + "</html>\n";
  }

 private:
  void DrawLegend() {
    constexpr std::array<std::string_view, kCellOutcomes.size()> kMeanings = {
        "within the behaviour's margins",   "a cost, without a budget",
        "a known fault, at its known size", "the same, and in the profiler's docs",
        "outside the margins, or broken",   "a busy machine, or a bug that did not show",
        "skipped, or not selected",         "not claimed by the adapter",
        "no workload for the runtime"};
    html_ += "<ul class=\"legend\">";
    for (size_t i = 0; i < kCellOutcomes.size(); ++i) {
      const auto outcome = static_cast<CellOutcome>(i);
      html_ += fmt::format("<li class=\"{}\"><b>{}</b> <strong>{}</strong><small>{}</small></li>",
                           NameOf(outcome),
                           std::ranges::count(board_.cells, outcome, &CellResult::outcome),
                           WordFor(outcome), kMeanings.at(i));
    }
    html_ +=
        "</ul>\n<p>Each cell shows its largest errors against what the workload measured: of a "
        "total in percent, and of a share in points. It links to its run.</p>\n";
  }

  void DrawChip(const CellResult& cell) {
    std::vector<std::string> lines = {cell.id.scenario, cell.reason};
    for (const auto& [id, miss] : cell.misses) lines.push_back(miss == cell.reason ? "" : miss);
    Append(lines, cell.notes);
    const fs::path page = cell.folder / kPageFileName;
    std::erase(lines, "");
    std::ranges::transform(lines, lines.begin(), HtmlText);
    html_ += fmt::format("<a class=\"chip {}\" title=\"{}\"{}><i>{}</i><strong>{}</strong>",
                         NameOf(cell.outcome), Join(lines, "&#10;"),
                         cell.folder.empty() || !fs::exists(page)
                             ? ""
                             : " href=\"./" + UrlText(fs::proximate(page, folder_).string()) + "\"",
                         HtmlText(TagOf(cell)), WordFor(cell.outcome));
    for (const std::string& figure : FiguresOf(cell)) html_ += "<span>" + figure + "</span>";
    html_ += "</a>";
  }

  void DrawGrid(const Grid& grid) {
    html_ += "<div class=\"scroll\"><table><thead><tr><th>Behaviour</th>";
    for (const GridColumn& column : grid.columns) {
      html_ += fmt::format("<th>{}<small>{}</small><small class=\"score\">{}</small></th>",
                           HtmlText(column.profiler), HtmlText(column.version), column.Score());
    }
    html_ += "</tr></thead>\n";
    for (const auto& [behaviour, description] : grid.behaviours) {
      html_ +=
          fmt::format("<tr><th title=\"{}\">{}</th>", HtmlText(description), HtmlText(behaviour));
      for (const GridColumn& column : grid.columns) {
        html_ += "<td>";
        if (const auto found = column.cells.find(behaviour); found != column.cells.end()) {
          for (const CellResult* cell : found->second) DrawChip(*cell);
        }
        html_ += "</td>";
      }
      html_ += "</tr>\n";
    }
    for (const CostRow& row : CostRowsOf(grid)) {
      html_ += fmt::format("<tr class=\"cost\"><th>{}</th>", row.title);
      for (const auto& figures : row.columns) {
        html_ += "<td>";
        for (const auto& [tag, figure] : figures)
          html_ += fmt::format("<div class=\"chip\"><i>{}</i>{}</div>", HtmlText(tag), figure);
        html_ += "</td>";
      }
      html_ += "</tr>\n";
    }
    html_ += "</table></div>\n" + PlotErrorAgainstOverhead(grid);
  }

  void DrawList(std::string_view title, const std::map<std::string, std::string>& items) {
    if (items.empty()) return;
    html_ += fmt::format("<h4>{}</h4><dl>", title);
    for (const auto& [term, text] : items)
      html_ += fmt::format("<dt>{}</dt><dd>{}</dd>", HtmlText(term), HtmlText(text));
    html_ += "</dl>";
  }

  // Cells with one reason share an item.
  void DrawGroups(std::string_view title,
                  const std::map<std::string, std::vector<std::string>>& by_reason) {
    std::map<std::string, std::string> items;
    for (const auto& [reason, names] : by_reason) items[ListSome(names)] = reason;
    DrawList(title, items);
  }

  void DrawReasons(const GridColumn& column, CellOutcome outcome, std::string_view title) {
    std::map<std::string, std::vector<std::string>> by_reason;
    for (const auto& [behaviour, cells] : column.cells) {
      for (const CellResult* cell : cells) {
        if (cell->outcome == outcome)
          by_reason[cell->reason].push_back(cell->id.scenario.empty() ? behaviour
                                                                      : cell->id.scenario);
      }
    }
    DrawGroups(title, by_reason);
  }

  void DrawCard(const std::string& runtime, const GridColumn& column) {
    html_ += fmt::format("<article><h3>{} <small>{}</small></h3>", HtmlText(column.profiler),
                         HtmlText(column.version));
    std::map<std::string, std::string> settings;
    std::map<std::string, std::string> variants;
    std::map<std::string, std::vector<std::string>> exclusive;
    for (const ScoredProfiler& profiler : board_.profilers) {
      if (profiler.runtime != runtime || profiler.facts.name != column.profiler) continue;
      const bool is_variant = !profiler.variant.empty();
      if (is_variant)
        variants[profiler.variant] =
            profiler.facts.version.empty() ? "not run" : profiler.facts.version;
      if (!is_variant && !profiler.features.empty())
        html_ += "<p>Claims " + HtmlText(Join(profiler.features)) + ".</p>";
      if (!is_variant && profiler.facts.settings.empty()) html_ += "<p>Runs with its defaults.</p>";
      for (const auto& [change, reason] : profiler.facts.settings) {
        if (!settings.contains(change))
          settings[is_variant ? profiler.variant + ": " + change : change] = reason;
      }
      for (const auto& [name, reason] : profiler.exclusive) exclusive[reason].push_back(name);
    }
    DrawList("Settings", settings);
    DrawList("Variants", variants);
    std::map<std::string, std::string> rules;
    for (const auto& [rule, percent] : column.frame_rules) rules[rule] = DescribeTouched(percent);
    DrawList("Frame rules", rules);
    DrawGroups("With the machine to itself", exclusive);
    DrawReasons(column, CellOutcome::kFails, "Failures");
    DrawReasons(column, CellOutcome::kBug, "Known bugs");
    DrawReasons(column, CellOutcome::kLimit, "Documented limits");
    DrawReasons(column, CellOutcome::kUndecided, "Undecided");
    DrawReasons(column, CellOutcome::kNotRun, "Not run");
    DrawReasons(column, CellOutcome::kNotTested, "Not tested");
    html_ += "<details><summary>Not offered</summary>";
    DrawReasons(column, CellOutcome::kNotOffered, "");
    html_ += "</details></article>\n";
  }

  void DrawFolders() {
    if (board_.folders.empty()) return;
    html_ += "<section><h2>Scenario folders</h2>\n<div class=\"scroll\"><table>";
    for (const CellResult& folder : board_.folders) {
      html_ += "<tr><th>" + HtmlText(folder.id.scenario) + "</th><td>";
      DrawChip(folder);
      html_ += "</td><td class=\"why\">" +
               HtmlText(folder.reason.empty() ? folder.id.description : folder.reason);
      for (const auto& [change, reason] : folder.profiler.settings)
        html_ += fmt::format("<br><b>Setting:</b> {}. {}", HtmlText(change), HtmlText(reason));
      html_ += "</td></tr>\n";
    }
    html_ += "</table></div></section>\n";
  }

  const Scoreboard& board_;
  const fs::path& folder_;
  std::string html_;
};

}  // namespace

std::string ScoreboardPage(const Scoreboard& board, const fs::path& folder) {
  return Page(board, folder).Draw();
}

}  // namespace stackproof
