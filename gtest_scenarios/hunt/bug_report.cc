#include "gtest_scenarios/hunt/bug_report.h"

#include <fmt/ranges.h>

#include <algorithm>

#include "analysis/profile/bare_names.h"
#include "analysis/support/match.h"
#include "analysis/support/regex.h"
#include "analysis/support/text.h"

namespace stackproof {
namespace {

void AddFinding(const AssertionResult& check, const std::string& root,
                std::vector<std::string>& lines) {
  if (!check.actual) {
    lines.push_back("What happens:   " + check.message);
    return;
  }
  if (!check.true_stack.empty()) lines.push_back("True stack:     " + check.true_stack);
  const std::string percent = FormatFixed(*check.actual, 1);
  if (check.impossible.empty()) {
    lines.push_back(
        fmt::format("Reported:       too little of that stack. The caller and the callee do the "
                    "same work, but the caller gets {}% of their total.",
                    percent));
    return;
  }
  const ImpossibleStack& worst =
      *std::ranges::max_element(check.impossible, {}, &ImpossibleStack::percent);
  // The harness's frames are not those of this program.
  const std::vector<std::string_view> frames = Split(worst.stack, ';');
  const auto from = std::ranges::find(frames, root, BareName);
  lines.push_back(
      fmt::format("Reported stack: {}",
                  fmt::join(from == frames.end() ? frames.begin() : from, frames.end(), ";")));
  lines.push_back(fmt::format("What is wrong:  {} ({}), in {}% of the samples{}", worst.why,
                              worst.kind, percent,
                              check.construct.empty() ? "" : " that pass through this construct"));
}

}  // namespace

std::string NamesOf(const std::vector<const Construct*>& constructs) {
  constexpr size_t kMostNames = 4;
  if (constructs.size() > kMostNames) return Plural(constructs.size(), "construct");
  std::vector<std::string> names(constructs.size());
  std::ranges::transform(constructs, names.begin(), &Construct::name);
  return names.empty() ? "plain calls" : Join(names, " and ");
}

std::string BugReport(const Outline& outline, const Generator& generator,
                      const AssertionResult& check, const ProfilerFacts& profiler, const CaseId& id,
                      const std::string& file_name) {
  const Language& language = generator.templates->language();
  const Program program = Render(outline, language, {Form::kAlone, generator.style.work});
  const std::string run = language.CommandToRun(file_name);
  std::vector<std::string> lines = {
      fmt::format("Profiler:       {} ({}), for the mode {}", profiler.name,
                  profiler.version.empty() ? "no version" : profiler.version, id.mode),
      "Command:        " + (generator.command.empty()
                                ? run + ", under the profiler"
                                : language.Command(generator.command, file_name))};
  std::vector<std::string> settings;
  for (const auto& [setting, why] : profiler.settings) settings.push_back(setting);
  if (!settings.empty()) lines.push_back("Settings:       " + Join(settings, "; "));
  AddFinding(check, program.calls.roots.front(), lines);
  std::string text = program.text + "\n";
  const RE2 path_in_run(R"([^ ;(]*\b)" + EscapeRegex(program.file_name));
  for (std::string& line : lines) {
    RE2::GlobalReplace(&line, path_in_run, file_name);
    // A profile's names must stay a comment. Java reads \u there, and C++ joins lines at a
    // backslash.
    line = WithoutControls(line);
    RE2::GlobalReplace(&line, R"(\\(u|\s*$))", R"(/\1)");
    text += fmt::format("{} {}\n", language.comment, line);
  }
  return text;
}

}  // namespace stackproof
