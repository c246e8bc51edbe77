#include <algorithm>
#include <array>
#include <cmath>
#include <iostream>
#include <memory>
#include <set>

#include "analysis/cli/command.h"
#include "analysis/cli/program.h"
#include "analysis/results/stored_files.h"
#include "analysis/scoreboard/cell_text.h"
#include "analysis/scoreboard/changes.h"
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
  std::string changes;
  std::vector<std::string> against;
  double max_undecided = HUGE_VAL;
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
bool HasTooManyUndecided(const Scoreboard& board, double most_percent) {
  size_t ran = 0;
  size_t undecided = 0;
  board.ForEach([&](const CellResult& result) {
    ran += Ran(result.outcome) ? 1 : 0;
    undecided += result.outcome == CellOutcome::kUndecided ? 1 : 0;
  });
  if (undecided == 0 ||
      100 * static_cast<double>(undecided) <= most_percent * static_cast<double>(ran))
    return false;
  std::cerr << fmt::format("stackproof: {} of {} that ran are undecided, which is over {}%\n",
                           undecided, Plural(ran, "test"), most_percent);
  return true;
}

int RunScoreboard(ScoreboardArguments arguments) {
  if (!(arguments.max_undecided >= 0)) Fail("--max-undecided must be a percentage, such as 5");
  if (!arguments.against.empty() && arguments.changes.empty()) arguments.changes = "-";
  const std::array paths = {&arguments.page, &arguments.markdown, &arguments.json,
                            &arguments.findings, &arguments.changes};
  if (std::ranges::all_of(paths, &std::string::empty)) arguments.page = "scoreboard.html";
  bool is_quiet = false;
  std::set<fs::path> outputs;
  for (const std::string* named : paths) {
    const std::string& path = *named;
    if (path.empty()) continue;
    is_quiet |= path == "-";
    if (!outputs.insert(fs::weakly_canonical(fs::absolute(path))).second)
      Fail("{} is named for two outputs{}", path,
           path == arguments.changes ? "; give --changes a file of its own" : "");
    RefuseToDestroy(fs::weakly_canonical(path));
    RefuseToOverwrite(path, {arguments.against.begin(), arguments.against.end()});
  }
  std::vector<EarlierBoard> earlier;
  earlier.reserve(arguments.against.size());
  for (const fs::path path : arguments.against)
    earlier.push_back({path.filename().string(), ReadScoreboardJson(path)});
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
    for (const std::string& line : ScoreboardLines(board)) std::cout << Printable(line) << '\n';
    if (!board.cells.empty()) std::cout << "cells: " << CountOutcomes(board.cells) << '\n';
    if (!board.folders.empty()) std::cout << "folders: " << CountOutcomes(board.folders) << '\n';
  }
  if (!arguments.page.empty())
    write(arguments.page, ScoreboardPage(board, fs::absolute(arguments.page).parent_path()));
  if (!arguments.markdown.empty()) write(arguments.markdown, ScoreboardMarkdown(board));
  if (!arguments.json.empty()) write(arguments.json, ScoreboardJson(board));
  if (!arguments.findings.empty()) write(arguments.findings, FindingsMarkdown(board));
  const bool is_too_undecided = HasTooManyUndecided(board, arguments.max_undecided);
  if (arguments.changes.empty()) return is_too_undecided ? kExitDoesNotHold : kExitHolds;

  const Scoreboard none;
  Changes changes = FindChanges(earlier.empty() ? none : earlier.back().board, board,
                                !std::isinf(arguments.max_undecided));
  if (is_too_undecided && changes.verdict == Changes::Verdict::kNoWorse)
    changes.verdict = Changes::Verdict::kCannotTell;
  write(arguments.changes, ChangesMarkdown(changes, earlier, board));
  if (changes.verdict == Changes::Verdict::kCannotTell) return kExitCannotTell;
  return changes.verdict == Changes::Verdict::kWorse ? kExitDoesNotHold : kExitHolds;
}

}  // namespace

Command ScoreboardCommand() {
  const auto arguments = std::make_shared<ScoreboardArguments>();
  return {
      .name = "scoreboard",
      .description =
          "Draw behaviours against profilers from kept runs, or say what changed since earlier "
          "ones",
      .example = "stackproof scoreboard data -o scoreboard.html",
      .options =
          {
              {"DATA_DIR", "DIR", "The data/ folders of suites, or single runs",
               &arguments->folders, true},
              {"-o,--output", "PAGE", "The page to write; scoreboard.html if no output is named",
               &arguments->page},
              {"--markdown", "PATH", "Write the tables as Markdown; with -, print only that",
               &arguments->markdown},
              {"--json", "PATH", "Write the cells as JSON; with -, print only that",
               &arguments->json},
              {"--findings", "PATH",
               "Write each fault, with its cause and command, as Markdown; with -, print only that",
               &arguments->findings},
              {"--against", "OLD.json",
               "Print what changed since this --json file, and exit 1 if anything got worse. Give "
               "several files, oldest first, to see a trend",
               &arguments->against},
              {"--changes", "PATH",
               "Write the list of changes to this Markdown file. Without --against, every failure "
               "counts as new",
               &arguments->changes},
              {"--max-undecided", "PERCENT",
               "Fail if more than this percentage of the tests that ran are undecided",
               &arguments->max_undecided},
          },
      .run = [arguments] { return RunScoreboard(*arguments); },
  };
}

}  // namespace stackproof
