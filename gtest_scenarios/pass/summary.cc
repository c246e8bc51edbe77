#include "gtest_scenarios/pass/summary.h"

#include <algorithm>
#include <array>
#include <ostream>

#include "analysis/report/html/page.h"
#include "analysis/scoreboard/writers.h"
#include "analysis/support/text.h"
#include "gtest_scenarios/process/console.h"
#include "stackproof/scenarios.h"

namespace stackproof {
namespace {

constexpr auto kStatusNames =
    std::to_array<std::string_view>({"passed", "FAILED", "undecided", "skipped", "not finished"});

// Each test is a process of its own, so their reports are joined here.
void JoinReports(const std::vector<JobResult>& results, const Settings& settings) {
  std::vector<fs::path> pages;
  for (const JobResult& result : results) {
    if (fs::exists(result.page)) pages.push_back(result.page);
  }
  if (pages.size() < 2) return;
  const fs::path path = settings.NewReportPath("suite");
  CombinePages(pages, path);
  Print(Printable("report: " + path.string()));
}

void DrawScoreboard(const fs::path& data) {
  const Scoreboard board = CollectScoreboard({data});
  const auto write = [&](const char* name, const std::string& text) {
    WriteFile(data / name, [&](std::ostream& out) { out << text; });
  };
  write("scoreboard.json", ScoreboardJson(board));
  write("scoreboard.html", ScoreboardPage(board, data));
  Print(Printable("scoreboard: " + (data / "scoreboard.html").string()));
}

}  // namespace

std::string_view NameOf(JobResult::Status status) {
  return kStatusNames.at(static_cast<size_t>(status));
}

std::string RoughTime(double seconds) {
  return seconds >= 90 ? fmt::format("{:.0f} min", seconds / 60)
                       : fmt::format("{:.0f} s", std::max(seconds, 1.0));
}

int Summarize(const std::vector<JobResult>& results, const Settings& settings) {
  using Status = JobResult::Status;
  std::map<Status, std::vector<std::string>> names;
  for (const JobResult& result : results) names[result.status].push_back(result.job.name);
  std::vector<std::string> counts;
  for (const auto& [status, tests] : names) {
    counts.push_back(fmt::format("{} {}", tests.size(), NameOf(status)));
    if (status == Status::kPassed || status == Status::kStopped) continue;
    for (const std::string& test : tests) Say(fmt::format("{}: {}", NameOf(status), test));
  }
  Say(fmt::format("{}: {}", Plural(results.size(), "test"), Join(counts)));
  JoinReports(results, settings);
  if (std::ranges::any_of(results, [](const JobResult& result) {
        return result.job.is_scored && result.status != Status::kStopped;
      })) {
    DrawScoreboard(settings.data_folder());
  }
  if (names.contains(Status::kFailed) || names.contains(Status::kStopped)) return 1;
  if (names.contains(Status::kPassed)) return 0;
  Say("no test passed or failed: every selected test was skipped or undecided");
  return kExitAllSkipped;
}

}  // namespace stackproof
