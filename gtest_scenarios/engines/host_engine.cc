// Starts a scenario's `run` on this machine, with no container around it.

#include <fmt/format.h>

#include <csignal>
#include <optional>

#include "analysis/support/temp_folder.h"
#include "gtest_scenarios/cells/cell.h"
#include "gtest_scenarios/engines/engine.h"
#include "gtest_scenarios/process/process_table.h"
#include "gtest_scenarios/suite/input_digest.h"

namespace stackproof {
namespace {

// The processes of a run inherit this, by which we know them if their keeper was killed.
constexpr const char* kRunMarker = "STACKPROOF_RUN";

// For the watchdog, which outlives us and can only start a command. A process may fork meanwhile,
// so it looks again.
std::vector<std::string> KillCommand(const fs::path& folder) {
  constexpr const char* kScript = R"sh(for pass in 1 2 3 4 5; do
  found=$(grep -lszxF -e "$1" /proc/[0-9]*/environ | cut -d / -f 3)
  [ -n "$found" ] || break
  kill -KILL $found
done)sh";
  return {"/bin/sh", "-c", kScript, "sh", fmt::format("{}={}", kRunMarker, folder.string())};
}

// Flags and a hook can bring any header, library or package of this machine into a build.
bool BuildsWithUnknownFiles(const Scenario& scenario) {
  return scenario.cell &&
         (!scenario.cell->adapter().build_flags.empty() || !Glob(scenario.folder, "hook*").empty());
}

class HostEngine final : public Engine {
 public:
  explicit HostEngine(const Settings& settings) : settings_(settings) {}

  std::string name() const override { return "host"; }
  bool uses_images() const override { return false; }

  std::string Refusal(const Scenario& scenario) const override {
    if (scenario.config.needs_container)
      return "it tests what its image holds, and takes Docker or Podman";
    for (const std::string& program : scenario.config.requirements.host_programs) {
      if (!FindProgram(program)) {
        return "without a container it needs the program " + program + ", which is not on PATH";
      }
    }
    if (scenario.has_run) return "";
    return "the host engine needs an executable `run`, and this scenario has only a Dockerfile; it "
           "takes Docker or Podman";
  }

  Image Build(const Scenario& scenario) override {
    if (!own_builds_ && BuildsWithUnknownFiles(scenario))
      own_builds_.emplace(MakeCacheFolder(settings_) ? settings_.builds_folder()
                                                     : settings_.data_folder());
    return {};
  }

  RunEnding Run(const RunRequest& request) const override {
    ProcessSpec spec = {.argv = {request.scenario.run_file()},
                        .env = request.env,
                        .secret_env = request.secret_env,
                        .working_folder = request.scenario.folder,
                        .log = request.log,
                        .deadline_seconds = request.deadline_seconds,
                        .activity = "running " + request.scenario.name,
                        .cleanup_if_killed = KillCommand(request.folder),
                        .ends_its_daemons = true,
                        .watch = request.watch};
    if (request.scenario.cell) {
      CellStart start =
          StartOf(request.scenario, [](const fs::path& path) { return path.string(); });
      spec.argv = std::move(start.argv);
      spec.env.merge(start.env);
      spec.working_folder = request.folder;
    }
    spec.env["DATA_DIR"] = spec.env[kRunMarker] = request.folder.string();
    if (own_builds_) {
      spec.env["STACKPROOF_CACHE"] = own_builds_->path().string();
    } else if (MakeCacheFolder(settings_)) {
      spec.env["STACKPROOF_CACHE"] = settings_.builds_folder().string();
    }
    spec.env["STACKPROOF_IMAGE_ID"] = "";
    const ProcessResult result = RunProcess(spec);
    for (const pid_t daemon : ProcessesWithVariable(kRunMarker, request.folder))
      kill(daemon, SIGKILL);
    return {.process = result};
  }

 private:
  const Settings& settings_;
  std::optional<TempFolder> own_builds_;  // For builds that only the runs of this test may share.
};

}  // namespace

std::unique_ptr<Engine> MakeHostEngine(const Settings& settings) {
  return std::make_unique<HostEngine>(settings);
}

}  // namespace stackproof
