#include "gtest_scenarios/tryout/own_program.h"

#include <unistd.h>

#include <algorithm>
#include <fstream>
#include <iostream>
#include <limits>

#include "analysis/check/process_table.h"
#include "analysis/results/stored_files.h"
#include "analysis/support/append.h"
#include "analysis/support/error.h"
#include "analysis/support/stored_json.h"
#include "analysis/support/text.h"
#include "gtest_scenarios/plan/input_digest.h"
#include "gtest_scenarios/plan/settings.h"

namespace stackproof {
namespace {

// Follows the program's own process, without a profiler's, from when its launcher has named it.
class ProgramClocks {
 public:
  ProgramClocks(fs::path pid_file, bool with_children)
      : pid_file_(std::move(pid_file)), with_children_(with_children) {}

  void Read() {
    const auto now = std::chrono::steady_clock::now();
    if (pid_ == 0) {
      std::ifstream(pid_file_) >> pid_;
      began_ = now;
    }
    const auto stat = pid_ == 0 ? std::nullopt : StatOf(pid_);
    // Its parent may be slow to reap it.
    if (!stat || PeakRssMbOf(pid_) == 0) return;
    for (const auto& [thread, times] : ThreadsOf(pid_)) threads_[thread] = times;
    const double cpu = stat->own_seconds + (with_children_ ? stat->reaped_seconds : 0);
    clocks_ = {.cpu_ns = cpu * kNanosPerSecond,
               .waited_ns = WaitOfBusyThreads(threads_) * kNanosPerSecond,
               .wall_ns = static_cast<Real>(std::chrono::nanoseconds(now - began_).count())};
  }

  const MeasuredCommand& clocks() const { return clocks_; }

 private:
  fs::path pid_file_;
  bool with_children_;
  pid_t pid_ = 0;
  std::chrono::steady_clock::time_point began_;
  std::map<pid_t, ThreadTimes> threads_;
  MeasuredCommand clocks_;
};

// A launcher that calls a hook leaves the clocks of just the stretch that was profiled.
MeasuredCommand ReadClocks(const Json& clocks) {
  return {.cpu_ns = clocks.at("cpu_ns"),
          .waited_ns = clocks.at("waited_ns"),
          .wall_ns = clocks.at("wall_ns")};
}

}  // namespace

OwnProgram::OwnProgram(std::vector<std::string> command, const std::string& runtime,
                       const Library& library)
    : command_(std::move(command)),
      workloads_(library.places.front() / "_workloads"),
      launcher_(library.Look(runtime + "/own-program")) {
  if (launcher_.empty()) launcher_ = workloads_ / "own-program";
  const std::string name = command_.front();
  const auto program =
      name.find('/') == std::string::npos ? FindProgram(name) : std::optional(fs::absolute(name));
  if (!program || !fs::is_regular_file(*program) || access(program->c_str(), X_OK) != 0)
    Fail("cannot start {}: there is no such program, or it is not executable", name);
  command_.front() = *program;
  path_ = GetEnv("PATH");
  if (FindProgram(program->filename()) != program)
    path_ = fmt::format("{}:{}", program->parent_path().string(), path_);
}

CommandOutput OwnProgram::AskVersion(const Contender& contender) const {
  const Adapter& adapter = contender.adapter;
  if (adapter.version_command.empty()) return {.succeeded = true};
  return RunCommand({"/usr/bin/env", "PATH=" + path_,
                     "STACKPROOF_ADAPTER=" + adapter.base.adapter_folder.string(), "/bin/sh", "-c",
                     adapter.version_command});
}

OwnRun OwnProgram::RunAlone(const fs::path& folder) const { return Run({}, folder); }

OwnRun OwnProgram::RunTraced(const fs::path& folder) const {
  return Run({{"STACKPROOF_LEARN", folder / kCallsFileName}}, folder);
}

OwnRun OwnProgram::RunUnder(const Contender& contender, const fs::path& folder) const {
  const Adapter& adapter = contender.adapter;
  Variables env = adapter.base.plan.env;
  env["STACKPROOF_ADAPTER"] = adapter.base.adapter_folder;
  env["STACKPROOF_MODE"] = contender.mode->name;
  env["STACKPROOF_FEATURES"] = Join(adapter.features, " ");
  return Run(std::move(env), folder);
}

OwnRun OwnProgram::Run(Variables env, const fs::path& folder) const {
  fs::create_directories(folder);
  // Beside the folder, so that none is taken for a profile.
  const fs::path output = folder.string() + ".stdout";
  const fs::path clocks = folder.string() + ".clocks";
  const fs::path pid = folder.string() + ".pid";
  const fs::path exit = folder.string() + ".exit";
  const std::string mark = std::to_string(std::hash<std::string>()(folder));
  env.merge(Variables{{"STACKPROOF_ADAPTER", workloads_ / "no_adapter"},
                      {"STACKPROOF_WORKLOADS", workloads_},
                      {"STACKPROOF_CWD", fs::current_path()},
                      {"STACKPROOF_STDOUT", output},
                      {"STACKPROOF_CLOCKS", clocks},
                      {"STACKPROOF_PID_FILE", pid},
                      {"STACKPROOF_EXIT_FILE", exit},
                      {"STACKPROOF_DATA_DIR", folder},
                      {"STACKPROOF_OWN_DATA_DIR", GetEnv("DATA_DIR")},
                      {"DATA_DIR", folder},
                      {"PATH", path_},
                      {kMeterVariable, mark}});
  for (const char* name : {"STACKPROOF_MODE", "STACKPROOF_FEATURES", "STACKPROOF_LEARN",
                           "STACKPROOF_SESSIONS", "PROFILE_SECS", kHelperVariable})
    env.try_emplace(name, "");
  UsageMeter meter(mark);
  ProgramClocks program(pid,
                        std::ranges::count(Split(env["STACKPROOF_FEATURES"], ' '), "fork") > 0);
  const auto look = [&] {
    meter.Read();
    program.Read();
  };
  std::cerr << "running " << Printable(folder.filename().string()) << '\n';
  ProcessSpec spec = {.argv = {launcher_},
                      .env = std::move(env),
                      .working_folder = folder,
                      .log = folder / kOutputFileName,
                      .deadline_seconds = std::numeric_limits<double>::infinity(),
                      .cleanup_if_killed = std::vector<std::string>(),
                      .watch = {look, std::chrono::milliseconds(10)}};
  Append(spec.argv, command_);
  const auto [ending, code] = RunProcess(spec);
  if (ending == ProcessResult::Ending::kInterrupted) Fail("the run was interrupted");
  OwnRun run = {folder, code + (ending == ProcessResult::Ending::kSignaled ? 128 : 0)};
  run.has_noted_its_exit = fs::exists(exit);
  if (run.has_noted_its_exit && run.exit_code == 0) std::ifstream(exit) >> run.exit_code;
  run.usage = meter.usage().value_or(Usage{.readings = {{}}});
  run.clocks = fs::exists(clocks) ? WithStoredJson(clocks, ReadClocks) : program.clocks();
  if (!fs::exists(output)) return run;
  InputDigest digest;
  ReadInPieces(output, [&](std::string_view piece) { digest.Add(piece); });
  run.output_digest = digest.Hex();
  return run;
}

}  // namespace stackproof
