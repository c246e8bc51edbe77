#include <algorithm>
#include <array>
#include <iostream>
#include <memory>
#include <set>

#include "analysis/cli/command.h"
#include "analysis/cli/program.h"
#include "analysis/results/stored_files.h"
#include "analysis/scoreboard/grid.h"
#include "analysis/scoreboard/migrate.h"
#include "analysis/scoreboard/records.h"
#include "analysis/scoreboard/writers.h"
#include "analysis/support/error.h"
#include "analysis/support/text.h"

namespace stackproof {
namespace {

struct ScoreboardArguments {
  std::vector<std::string> folders;
  std::string page;
  std::string markdown;
  std::string json;
  std::string findings;
  double max_undecided = 100;
};

void RefuseToDestroy(const fs::path& output) {
  std::error_code error;
  const std::string name = output.filename().string();
  const bool is_input = fs::exists(output.parent_path() / kRunFileName, error) ||
                        IsRecord(output, kOfferPrefix) || IsRecord(output, kResultPrefix) ||
                        IsRecord(output, kUnrunPrefix);
  if (is_input && fs::exists(output, error) && !name.starts_with("scoreboard"))
    Fail("{} is a file of the runs, and would be overwritten", output.string());
}

// A suite that decides little must not look green.
int CheckUndecided(const Scoreboard& board, double most_percent) {
  size_t ran = 0;
  size_t undecided = 0;
  board.ForEach([&](const CellResult& result) {
    ran += result.outcome < CellOutcome::kNotRun ? 1 : 0;
    undecided += result.outcome == CellOutcome::kUndecided ? 1 : 0;
  });
  if (100 * static_cast<double>(undecided) <= most_percent * static_cast<double>(ran))
    return kExitHolds;
  std::cerr << fmt::format("stackproof: {} of {} that ran are undecided, which is over {}%\n",
                           undecided, Plural(ran, "test"), most_percent);
  return kExitDoesNotHold;
}

int RunScoreboard(ScoreboardArguments arguments) {
  if (!(arguments.max_undecided >= 0)) Fail("--max-undecided must be a percentage, such as 5");
  const std::array paths = {&arguments.page, &arguments.markdown, &arguments.json,
                            &arguments.findings};
  if (std::ranges::all_of(paths, &std::string::empty)) arguments.page = "scoreboard.html";
  bool is_quiet = false;
  std::set<fs::path> outputs;
  for (const std::string* named : paths) {
    const std::string& path = *named;
    if (path.empty()) continue;
    is_quiet |= path == "-";
    if (!outputs.insert(fs::weakly_canonical(fs::absolute(path))).second)
      Fail("{} is named for two outputs", path);
    RefuseToDestroy(fs::weakly_canonical(path));
  }
  const Scoreboard board = CollectScoreboard({arguments.folders.begin(), arguments.folders.end()});

  const auto write = [&](const std::string& path, const std::string& text) {
    if (path == "-") {
      std::cout << text;
      return;
    }
    WriteFile(path, [&](std::ostream& out) { out << text; });
    if (!is_quiet) std::cout << "scoreboard: " << Printable(path) << '\n';
  };
  if (!is_quiet) {
    for (const Grid& grid : GridsOf(board)) {
      for (const GridColumn& column : grid.columns)
        std::cout << Printable(
                         fmt::format("  {} {}: {}", grid.runtime, column.profiler, column.Score()))
                  << '\n';
    }
    if (!board.cells.empty()) std::cout << "cells: " << CountOutcomes(board.cells) << '\n';
    if (!board.folders.empty()) std::cout << "folders: " << CountOutcomes(board.folders) << '\n';
  }
  if (!arguments.page.empty())
    write(arguments.page, ScoreboardPage(board, fs::absolute(arguments.page).parent_path()));
  if (!arguments.markdown.empty()) write(arguments.markdown, ScoreboardMarkdown(board));
  if (!arguments.json.empty()) write(arguments.json, ScoreboardJson(board));
  if (!arguments.findings.empty()) write(arguments.findings, FindingsMarkdown(board));
  return CheckUndecided(board, arguments.max_undecided);
}

}  // namespace

Command ScoreboardCommand() {
  const auto arguments = std::make_shared<ScoreboardArguments>();
  return {
      .name = "scoreboard",
      .description =
          "Draw behaviours against profilers from kept runs; a failure among them exits 0",
      .example = "stackproof scoreboard data -o scoreboard.html",
      .options =
          {
              {"DATA_DIR", "DIR", "The data/ folders of suites, or single runs",
               &arguments->folders, true},
              {"-o,--output", "PAGE", "The page to write; scoreboard.html if no output is named",
               &arguments->page},
              {"--markdown", "PATH", "Write the tables as Markdown; - prints only that",
               &arguments->markdown},
              {"--json", "PATH", "Write the cells as JSON; - prints only that", &arguments->json},
              {"--findings", "PATH",
               "Write each fault, with its cause and command, as Markdown; - prints only that",
               &arguments->findings},
              {"--max-undecided", "PERCENT", "Exit 1 if more of the tests that ran are undecided",
               &arguments->max_undecided},
          },
      .run = [arguments] { return RunScoreboard(*arguments); },
  };
}

}  // namespace stackproof
