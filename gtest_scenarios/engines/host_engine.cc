// Starts a plan's command on this machine, with no container around it.

#include <fmt/format.h>

#include <csignal>
#include <optional>

#include "analysis/check/process_table.h"
#include "analysis/support/append.h"
#include "analysis/support/temp_folder.h"
#include "analysis/support/text.h"
#include "gtest_scenarios/engines/engine.h"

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

// Nothing is ever installed on the host.
void RequirePackages(const Packages& packages) {
  if (packages.names.empty() || packages.are_optional) return;
  std::vector<std::string> command = {packages.script, "check"};
  Append(command, packages.names);
  if (!RunCommand(command).succeeded)
    throw MissingPackages("without a container it needs the packages " + Join(packages.names));
}

class HostEngine final : public Engine {
 public:
  explicit HostEngine(const Settings& settings) : settings_(settings) {}

  std::string name() const override { return "host"; }
  bool uses_images() const override { return false; }

  std::string Refusal(const RunPlan& plan) const override {
    if (plan.venue == Venue::kContainer)
      return "it tests the software in its image, so it needs Docker or Podman";
    for (const std::string& program : plan.requirements.host_programs) {
      if (!FindProgram(program)) {
        return "without a container it needs the program " + program + ", which is not on PATH";
      }
    }
    if (!plan.command.empty()) return "";
    return "the host engine needs an executable `run`, and this scenario has only a Dockerfile; "
           "use Docker or Podman";
  }

  Image Build(const RunPlan& plan) override {
    RequirePackages(plan.packages);
    if (!own_builds_ && plan.builds_from_any_file) own_builds_.emplace(ScratchFolderOf(settings_));
    return {};
  }

 private:
  RunEnding Start(const RunPlan& plan, const Image& /*image*/, const fs::path& folder,
                  ProcessSpec spec, std::optional<RunObservation>& /*seen*/) const override {
    spec.argv.assign(plan.command.begin(), plan.command.end());
    spec.env = plan.env;
    for (const auto& [name, path] : plan.path_env) spec.env[name] = path.string();
    spec.working_folder = plan.working_folder.empty() ? folder : plan.working_folder;
    spec.cleanup_if_killed = KillCommand(folder);
    spec.ends_its_daemons = true;
    spec.env["DATA_DIR"] = spec.env[kRunMarker] = folder.string();
    if (own_builds_) {
      spec.env["STACKPROOF_CACHE"] = own_builds_->path().string();
    } else if (MakeCacheFolder(settings_)) {
      spec.env["STACKPROOF_CACHE"] = settings_.builds_folder().string();
    }
    spec.env["STACKPROOF_IMAGE_ID"] = "";
    const ProcessResult result = RunProcess(spec);
    for (const pid_t daemon : ProcessesWithVariable(kRunMarker, folder)) kill(daemon, SIGKILL);
    return {.process = result};
  }

  const Settings& settings_;
  std::optional<TempFolder> own_builds_;  // For builds that only the runs of this test may share.
};

}  // namespace

std::unique_ptr<Engine> MakeHostEngine(const Settings& settings) {
  return std::make_unique<HostEngine>(settings);
}

}  // namespace stackproof
