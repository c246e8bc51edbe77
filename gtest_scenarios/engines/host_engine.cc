// Starts a scenario's `run` on this machine, with no container around it.

#include <fmt/format.h>

#include <csignal>

#include "gtest_scenarios/cells/cell.h"
#include "gtest_scenarios/engines/engine.h"
#include "gtest_scenarios/process/process_table.h"

namespace stackproof {
namespace {

// Every process of a run inherits this, which is how we know one that has left the group.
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

class HostEngine final : public Engine {
 public:
  explicit HostEngine(const Settings& settings) : settings_(settings) {}

  std::string name() const override { return "host"; }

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

  Image Build(const Scenario& /*scenario*/) override { return {}; }

  RunEnding Run(const RunRequest& request) const override {
    ProcessSpec spec = {.argv = {request.scenario.run_file()},
                        .env = request.env,
                        .working_folder = request.scenario.folder,
                        .log = request.log,
                        .deadline_seconds = request.deadline_seconds,
                        .activity = "running " + request.scenario.name,
                        .cleanup_if_killed = KillCommand(request.folder),
                        .watch = request.watch};
    if (request.scenario.cell) {
      CellStart start =
          StartOf(request.scenario, [](const fs::path& path) { return path.string(); });
      spec.argv = std::move(start.argv);
      spec.env.merge(start.env);
      spec.working_folder = request.folder;
    }
    spec.env["DATA_DIR"] = spec.env[kRunMarker] = request.folder.string();
    if (MakeCacheFolder(settings_))
      spec.env["STACKPROOF_CACHE"] = settings_.builds_folder().string();
    spec.env["STACKPROOF_IMAGE_ID"] = "";
    const ProcessResult result = RunProcess(spec);
    for (const pid_t daemon : ProcessesWithVariable(kRunMarker, request.folder))
      kill(daemon, SIGKILL);
    return {.process = result};
  }

 private:
  const Settings& settings_;
};

}  // namespace

std::unique_ptr<Engine> MakeHostEngine(const Settings& settings) {
  return std::make_unique<HostEngine>(settings);
}

}  // namespace stackproof
