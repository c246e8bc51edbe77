// The faults that the runs showed, by profiler and cause, for the people who can mend them.

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "analysis/scoreboard/markdown_text.h"
#include "analysis/scoreboard/writers.h"
#include "analysis/support/test_name.h"

namespace stackproof {
namespace {

// The scenarios that show one fault.
using Finding = std::vector<const ScoredCell*>;

std::string Describe(const Finding& finding) {
  const ScoredCell& first = *finding.front();
  std::string text = fmt::format("\n### {}\n\n", MarkdownText(first.scenario));
  const auto add = [&](std::string_view what, std::string_view value) {
    if (!value.empty()) text += fmt::format("- {}: {}\n", what, MarkdownText(value));
  };
  add("Version", first.version);
  for (const auto& [change, reason] : first.settings) add("Setting", change);
  if (first.outcome == CellOutcome::kFails) {
    add("Cause", "not known; the scenario fails");
    if (first.faults.empty()) add("Failure", first.reason);
  } else {
    add(first.outcome == CellOutcome::kLimit ? "Cause, which its docs own up to" : "Cause",
        first.reason);
  }
  for (const std::string& fault : first.faults) add("Measured", fault);
  text += fmt::format("- Command: `stackproof-scenarios --gtest_filter={}.Profile`\n",
                      first.test.empty() ? PlainTestName(first.scenario) : first.test);
  add("Upstream", first.upstream);
  add("Fixed in", first.fixed_in);
  std::vector<std::string> others(finding.size() - 1);
  std::transform(finding.begin() + 1, finding.end(), others.begin(),
                 [](const ScoredCell* cell) { return cell->scenario; });
  add("Also in", Join(others));
  return text;
}

// A folder names no profiler, and a fault that is fixed comes last.
std::pair<int, std::string> SectionOf(const ScoredCell& cell) {
  if (!cell.fixed_in.empty()) return {2, "Fixed in later releases"};
  if (cell.profiler.empty()) return {1, "Scenario folders"};
  return {0, fmt::format("{}: {}", cell.runtime, cell.profiler)};
}

}  // namespace

std::string FindingsMarkdown(const Scoreboard& board) {
  std::map<std::pair<int, std::string>, std::vector<Finding>> sections;
  for (const auto* cells : {&board.cells, &board.folders}) {
    for (const ScoredCell& cell : *cells) {
      if (cell.outcome != CellOutcome::kBug && cell.outcome != CellOutcome::kLimit &&
          cell.outcome != CellOutcome::kFails)
        continue;
      std::vector<Finding>& findings = sections[SectionOf(cell)];
      const auto same = std::ranges::find_if(findings, [&](const Finding& other) {
        return other.front()->reason == cell.reason && other.front()->version == cell.version;
      });
      (same == findings.end() ? findings.emplace_back() : *same).push_back(&cell);
    }
  }
  std::string text =
      "# Findings\n\nEach fault that a scenario's latest run showed. The command repeats that run, "
      "and keeps its profile in `data/`.\n";
  if (sections.empty()) text += "\nThere are none.\n";
  for (const auto& [section, findings] : sections) {
    text += fmt::format("\n## {}\n", MarkdownText(section.second));
    for (const Finding& finding : findings) text += Describe(finding);
  }
  return text;
}

}  // namespace stackproof
