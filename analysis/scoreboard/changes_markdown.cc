// The changes as a comment on a pull request, or as a job's summary.

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <map>

#include "analysis/report/overhead_report.h"
#include "analysis/scoreboard/cell_text.h"
#include "analysis/scoreboard/changes.h"
#include "analysis/support/markup.h"
#include "analysis/support/text.h"

namespace stackproof {
namespace {

// In the order of their enums.
constexpr std::array kHeadlines = {"nothing got worse", "something got worse",
                                   "cannot tell whether anything got worse"};
constexpr std::array kChangeTitles = {"Newly failing",
                                      "Known bugs that are new or have grown",
                                      "No longer tested",
                                      "Dearer",
                                      "Not run",
                                      "Undecided",
                                      "Mended",
                                      "Cheaper",
                                      "New",
                                      "Failures that are now known bugs",
                                      "Still failing",
                                      "Costs that were not compared"};
static_assert(kChangeTitles.size() == static_cast<size_t>(ChangeKind::kCostNotCompared) + 1);

// A comment's length is limited, and a change that breaks everything needs no full list.
constexpr size_t kMostRows = 30;
constexpr size_t kMostDetails = 4;
constexpr size_t kMostBytesOfDetail = 300;

std::string CommitText(const Scoreboard& board, std::string_view otherwise) {
  const Commit commit = board.LatestCommit();
  if (commit.id.empty()) return MarkdownText(otherwise);
  return MarkdownText(commit.id.substr(0, 10)) + (commit.is_dirty ? " with local changes" : "");
}

std::string DetailText(std::string_view detail) {
  if (detail.size() <= kMostBytesOfDetail) return MarkdownText(detail);
  size_t end = kMostBytesOfDetail;
  while (end > 0 && (detail[end] & 0xC0) == 0x80) --end;  // Not within a character.
  return MarkdownText(detail.substr(0, end)) + "...";
}

std::string OutcomeText(const CellResult* test) {
  return test == nullptr ? "absent" : WordFor(test->outcome);
}

std::string TitledTable(std::string_view title, const std::vector<std::string>& head,
                        const std::vector<std::vector<std::string>>& rows) {
  std::string text = fmt::format("\n### {}\n\n{}", title, MarkdownHead(head));
  for (size_t row = 0; row < std::min(rows.size(), kMostRows); ++row)
    text += MarkdownRow(rows[row]);
  if (rows.size() > kMostRows) text += fmt::format("\nAnd {} more.\n", rows.size() - kMostRows);
  return text;
}

std::vector<std::string> RowOf(const Change& change) {
  std::vector<std::string> details;
  for (const std::string& detail : change.details) {
    if (details.size() < kMostDetails) details.push_back(DetailText(detail));
  }
  if (change.details.size() > kMostDetails)
    details.push_back(fmt::format("and {} more", change.details.size() - kMostDetails));
  return {MarkdownText((change.now != nullptr ? change.now : change.before)->id.scenario),
          OutcomeText(change.before), OutcomeText(change.now), Join(details, "<br>")};
}

std::string TrendText(const CellResult* test) {
  if (test == nullptr || !test->overhead) return OutcomeText(test);
  return fmt::format("{} {}{}", OutcomeText(test),
                     DescribeEstimate(test->overhead->cpu_percent, "%"),
                     test->overhead->is_of_first_method() ? " (earlier method)" : "");
}

// A column for each scoreboard, and a row for each test that is not the same in all.
std::string Trend(std::span<const EarlierBoard> earlier, const Scoreboard& now) {
  std::vector<std::string> head = {"Test"};
  std::vector<const Scoreboard*> boards;
  for (const auto& [name, board] : earlier) {
    head.push_back(CommitText(board, name));
    boards.push_back(&board);
  }
  head.emplace_back("Now");
  boards.push_back(&now);
  std::vector<std::vector<std::string>> rows = {{"*Tests that pass*"}};
  std::map<std::pair<std::string, bool>, const CellResult*> tests;
  for (const Scoreboard* board : boards) {
    size_t passing = 0;
    size_t ran = 0;
    board->ForEach([&](const CellResult& test) {
      if (!Ran(test.outcome)) return;
      tests[{test.id.scenario, test.id.behaviour.empty()}] = &test;
      ++ran;
      passing += Passes(test.outcome) ? 1 : 0;
    });
    rows.front().push_back(fmt::format("{} of {}", passing, ran));
  }
  for (const auto& [key, test] : tests) {
    std::vector<std::string> row = {MarkdownText(key.first)};
    for (const Scoreboard* board : boards) row.push_back(TrendText(SameTestOn(*board, *test)));
    if (!std::equal(row.begin() + 2, row.end(), row.begin() + 1)) rows.push_back(std::move(row));
  }
  return TitledTable("Trend", head, rows);
}

}  // namespace

std::string ChangesMarkdown(const Changes& changes, std::span<const EarlierBoard> earlier,
                            const Scoreboard& now) {
  std::string text = fmt::format("## stackproof: {}\n\nAt {}, {} came to a verdict. ",
                                 kHeadlines.at(static_cast<size_t>(changes.verdict)),
                                 CommitText(now, "this run"), Plural(changes.judged, "test"));
  text += earlier.empty() ? "There is no baseline, so every failure counts as new.\n"
                          : fmt::format("The baseline is {}.\n",
                                        CommitText(earlier.back().board, earlier.back().name));
  std::map<ChangeKind, std::vector<std::vector<std::string>>> tables;
  for (const Change& change : changes.list) tables[change.kind].push_back(RowOf(change));
  for (const auto& [kind, rows] : tables) {
    text += TitledTable(kChangeTitles.at(static_cast<size_t>(kind)),
                        {"Test", "Before", "Now", "Details"}, rows);
  }
  return earlier.size() > 1 ? text + Trend(earlier, now) : text;
}

}  // namespace stackproof
