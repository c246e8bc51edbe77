#include "gtest_scenarios/pass/test_process.h"

#include <fstream>
#include <iostream>
#include <limits>

#include "analysis/support/append.h"
#include "analysis/support/error.h"
#include "analysis/support/json_output.h"
#include "analysis/support/temp_folder.h"
#include "gtest_scenarios/process/interrupt.h"
#include "gtest_scenarios/process/process.h"
#include "gtest_scenarios/process/usage_meter.h"
#include "stackproof/scenarios.h"

namespace stackproof {
namespace {

using Status = JobResult::Status;

// To stop its container, and to keep its files.
constexpr double kSecondsToStop = 60;
constexpr const char* kToldFileName = "result.json";
// A link, since a path need not be text that JSON can hold.
constexpr const char* kPageLinkName = "report.html";

// Prints what has been added to a log.
Watch Echo(const fs::path& log) {
  return {[log, shown = std::streamoff(0)]() mutable {
            std::ifstream file(log, std::ios::binary);
            file.seekg(shown);
            const std::string more(std::istreambuf_iterator<char>(file), {});
            shown += std::ssize(more);
            std::cout << more << std::flush;
          },
          std::chrono::milliseconds(100)};
}

// The process's exit code decides, but only a test that also left a result can pass.
void Conclude(JobResult& result, const ProcessResult& process, const fs::path& folder) {
  std::error_code error;
  result.page = fs::read_symlink(folder / kPageLinkName, error);
  const Json told = Json::parse(std::ifstream(folder / kToldFileName), nullptr, false);
  if (told.is_object()) {
    told.at("properties").get_to(result.properties);
    told.at("messages").get_to(result.messages);
  }
  const bool has_exited = process.ending == ProcessResult::Ending::kExited;
  if (told.is_object() && process.succeeded()) {
    result.status = Status::kPassed;
  } else if (told.is_object() && has_exited && process.code == kExitAllSkipped) {
    result.status =
        told.at("properties").value(kOutcomeProperty, "") == NameOf(CellOutcome::kUndecided)
            ? Status::kUndecided
            : Status::kSkipped;
  } else if (!IsInterrupted()) {
    result.status = Status::kFailed;
    if (result.messages.empty()) {
      result.messages = {
          fmt::format("the test's process ended with {} {} before it reported a result",
                      has_exited ? "exit code" : "signal", process.code)};
    }
  }
}

}  // namespace

JobResult RunJob(const TestJob& job, std::span<const std::string> arguments, bool shows_output) {
  JobResult result = {job};
  const double start = UnixSecondsNow();
  try {
    const TempFolder folder;
    ProcessSpec spec = {.argv = {fs::read_symlink("/proc/self/exe")},
                        .log = folder.Write("output.txt", ""),
                        .deadline_seconds = std::numeric_limits<double>::infinity(),
                        .grace_seconds = kSecondsToStop,
                        .cleanup_if_killed = {{"/bin/rm", "-rf", folder.path()}},
                        .watch = {[] {}, std::chrono::milliseconds(100)}};
    spec.argv.insert(spec.argv.end(), arguments.begin(), arguments.end());
    Append(spec.argv, {"--gtest_filter=" + job.gtest_name,
                       "--gtest_output=", std::string(kResultFlag) + folder.path().string()});
    if (shows_output) spec.watch = Echo(spec.log);
    const ProcessResult process = RunProcess(spec);
    if (shows_output) {
      spec.watch.look();
    } else {
      result.output = ReadFile(spec.log);
    }
    Conclude(result, process, folder.path());
  } catch (const std::exception& error) {
    result.status = Status::kFailed;
    result.messages = {error.what()};
  }
  result.seconds = UnixSecondsNow() - start;
  return result;
}

void TellPass(const testing::TestResult& result, const fs::path& page, const fs::path& folder) {
  if (!page.empty()) fs::create_symlink(page, Vacated(folder / kPageLinkName));
  Json told = {{"properties", Json::object()}, {"messages", Json::array()}};
  for (int i = 0; i < result.test_property_count(); ++i)
    told["properties"][result.GetTestProperty(i).key()] = result.GetTestProperty(i).value();
  for (int i = 0; i < result.total_part_count(); ++i) {
    const testing::TestPartResult& part = result.GetTestPartResult(i);
    if (result.Failed() ? part.failed() : part.skipped())
      told["messages"].push_back(part.message());
  }
  WriteFile(folder / kToldFileName, [&](std::ostream& out) { out << Serialize(told); });
}

}  // namespace stackproof
