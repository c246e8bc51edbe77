// The faults that the runs showed, by profiler, for the people who can mend them.

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "analysis/scoreboard/faults.h"
#include "analysis/scoreboard/writers.h"
#include "analysis/support/markup.h"
#include "analysis/support/test_name.h"
#include "analysis/support/text.h"

namespace stackproof {
namespace {

// Only the sections of one profiler's current faults name that profiler.
enum class SectionKind : uint8_t { kProfiler, kFolders, kOldReleases, kFixed };

std::pair<SectionKind, std::string> SectionOf(const SeenFault& fault) {
  const CellResult& example = *fault.cells.front();
  if (!fault.known.fixed_in.empty()) return {SectionKind::kFixed, "Fixed in later releases"};
  if (example.is_old_release) return {SectionKind::kOldReleases, "Seen only in old releases"};
  if (example.id.profiler.empty()) return {SectionKind::kFolders, "Scenario folders"};
  return {SectionKind::kProfiler, fmt::format("{}: {}", example.id.runtime, example.id.profiler)};
}

std::string EntryOf(const SeenFault& fault, SectionKind kind) {
  const CaseId& id = fault.cells.front()->id;
  const KnownFault& known = fault.known;
  const std::string owner =
      kind == SectionKind::kProfiler || id.profiler.empty() ? "" : id.profiler + ": ";
  std::string text = fmt::format("\n### {}\n\n{}\n\n", MarkdownText(owner + fault.title()),
                                 fault.effect->sentence);
  const auto add = [&](std::string_view what, std::string_view value) {
    if (!value.empty()) text += fmt::format("- {}: {}\n", what, MarkdownText(value));
  };
  add("Version", Join(fault.versions));
  for (const std::string& change : fault.settings) add("Setting", change);
  if (fault.is_explained()) {
    add(known.is_limit ? "Cause, which its docs own up to" : "Cause", known.why);
  } else {
    add("Cause", "not known");
    if (fault.figures.empty()) add("Failure", known.why);
  }
  for (const std::string& figure : fault.figures) add("Measured", figure);
  text += fmt::format("- Command: `stackproof-scenarios --gtest_filter={}.Profile`\n",
                      id.test.empty() ? PlainTestName(id.scenario) : id.test);
  if (!fault.reduced_program.empty())
    add("Reduced program",
        fmt::format("scenarios/_profilers/{}/{}", id.profiler, fault.reduced_program));
  add("Workaround", known.workaround);
  add("Upstream", known.upstream);
  add("Fixed in", known.fixed_in);
  std::vector<std::string> others(fault.cells.size() - 1);
  std::transform(fault.cells.begin() + 1, fault.cells.end(), others.begin(),
                 [](const CellResult* cell) { return cell->id.scenario; });
  add("Also in", Join(others));
  return text;
}

}  // namespace

std::string FindingsMarkdown(const Scoreboard& board) {
  std::map<std::pair<SectionKind, std::string>, std::string> sections;
  for (const SeenFault& fault : SeenFaultsOf(board)) {
    const auto section = SectionOf(fault);
    sections[section] += EntryOf(fault, section.first);
  }
  std::string text =
      "# Findings\n\nThis page has one entry for each fault that the latest runs showed. An "
      "entry's command repeats the run that its figure\ncomes from, and keeps the profile in "
      "`data/`. A setting is listed only if the fault was never seen without it, and\nthe "
      "profiler's other tests do not use it.\n";
  if (sections.empty()) text += "\nThere are none.\n";
  for (const auto& [section, entries] : sections)
    text += fmt::format("\n## {}\n{}", MarkdownText(section.second), entries);
  return text;
}

}  // namespace stackproof
