// The faults that the runs showed, by profiler and cause, for the people who can mend them.

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "analysis/scoreboard/writers.h"
#include "analysis/support/markup.h"
#include "analysis/support/test_name.h"

namespace stackproof {
namespace {

// One fault, and the scenarios that show it. One that is not known has no name.
struct Finding {
  KnownFault fault;
  std::vector<const CellResult*> cells;
};

std::string Describe(const Finding& finding) {
  const CellResult& first = *finding.cells.front();
  const KnownFault& fault = finding.fault;
  std::string text = fmt::format("\n### {}\n\n", MarkdownText(first.id.scenario));
  const auto add = [&](std::string_view what, std::string_view value) {
    if (!value.empty()) text += fmt::format("- {}: {}\n", what, MarkdownText(value));
  };
  add("Version", first.profiler.version);
  for (const auto& [change, reason] : first.profiler.settings) add("Setting", change);
  add("Effect", WithSpaces(fault.effect));
  if (!fault.has_shown) {
    add("Cause", "not known; the scenario fails");
    if (first.misses.empty()) add("Failure", first.reason);
  } else {
    add(fault.is_limit ? "Cause, which its docs own up to" : "Cause", fault.why);
  }
  for (const auto& [id, miss] : first.misses) add("Measured", miss);
  text += fmt::format("- Command: `stackproof-scenarios --gtest_filter={}.Profile`\n",
                      first.id.test.empty() ? PlainTestName(first.id.scenario) : first.id.test);
  add("Workaround", fault.workaround);
  add("Upstream", fault.upstream);
  add("Fixed in", fault.fixed_in);
  std::vector<std::string> others(finding.cells.size() - 1);
  std::transform(finding.cells.begin() + 1, finding.cells.end(), others.begin(),
                 [](const CellResult* cell) { return cell->id.scenario; });
  add("Also in", Join(others));
  return text;
}

// A fault that is fixed comes last.
std::pair<int, std::string> SectionOf(const CaseId& id, const KnownFault& fault) {
  if (!fault.fixed_in.empty()) return {2, "Fixed in later releases"};
  if (id.profiler.empty()) return {1, "Scenario folders"};
  return {0, fmt::format("{}: {}", id.runtime, id.profiler)};
}

}  // namespace

std::string FindingsMarkdown(const Scoreboard& board) {
  std::map<std::pair<int, std::string>, std::vector<Finding>> sections;
  board.ForEach([&](const CellResult& cell) {
    const bool fails = cell.outcome == CellOutcome::kFails;
    for (const KnownFault& fault :
         fails ? std::vector{KnownFault{.why = cell.reason}} : cell.faults) {
      if (!fails && (!fault.has_shown || cell.is_disturbed)) continue;
      std::vector<Finding>& findings = sections[SectionOf(cell.id, fault)];
      const auto same = std::ranges::find_if(findings, [&](const Finding& other) {
        return other.fault.why == fault.why &&
               other.cells.front()->profiler.version == cell.profiler.version;
      });
      (same == findings.end() ? findings.emplace_back(Finding{fault}) : *same)
          .cells.push_back(&cell);
    }
  });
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
