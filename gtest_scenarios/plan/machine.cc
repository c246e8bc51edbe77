#include "gtest_scenarios/plan/machine.h"

#include <fmt/format.h>

#include <algorithm>

#include "analysis/support/text.h"
#include "gtest_scenarios/plan/input_digest.h"
#include "gtest_scenarios/process/process.h"

namespace stackproof {
namespace {

std::string UnmetDownload(const Download& download, const fs::path& root) {
  if (!Glob(root, download.file).empty()) return "";
  CommandOutput probe = {.text = "curl is not installed"};
  if (const auto curl = FindProgram("curl")) {
    probe = RunCommand({*curl, "--silent", "--show-error", "--fail", "--location", "--head",
                        "--max-time", "20", "--output", "/dev/null", "--url", download.url});
  }
  if (probe.succeeded) return "";
  return fmt::format("needs {} or a download from {}, and neither is available here ({})",
                     download.file, download.url, probe.text);
}

}  // namespace

std::string UnmetRequirement(const RunPlan& plan, const Settings& settings) {
  const Requirements& requirements = plan.requirements;
  if (requirements.privileged && !settings.allow_privileged) {
    return "needs a privileged, host-wide container; set STACKPROOF_ALLOW_PRIVILEGED=1 to allow it";
  }
  for (const std::string& program : requirements.programs) {
    if (!FindProgram(program))
      return fmt::format("needs the program {}, which is not on PATH", program);
  }
  for (const std::string& file : requirements.files) {
    if (Glob(plan.root, file).empty()) return fmt::format("needs the file {}", file);
  }
  // With a Dockerfile they go into the image, so its builder asks. The host takes what is on PATH.
  return plan.dockerfile.empty() ? UnmetDownloads(plan) : "";
}

std::string UnmetByMachine(const Requirements& requirements, const MachineFacts& machine) {
  if (requirements.cpus > machine.cpus)
    return fmt::format("needs {} CPUs, but this machine has only {}", requirements.cpus,
                       machine.cpus);
  if (requirements.max_tick_hz && machine.tick_hz > *requirements.max_tick_hz) {
    return fmt::format("needs a kernel tick of {} Hz or less, and this kernel's is {} Hz",
                       *requirements.max_tick_hz, machine.tick_hz);
  }
  for (const std::vector<std::string>& suitable : requirements.architectures) {
    if (std::ranges::count(suitable, machine.architecture) == 0) {
      return fmt::format("needs the architecture {}, and this machine's is {}",
                         Join(suitable, " or "), machine.architecture);
    }
  }
  if (requirements.perf_events && !machine.allows_perf_events)
    return "needs perf events, which this kernel refuses (see kernel.perf_event_paranoid)";
  return "";
}

std::string UnmetDownloads(const RunPlan& plan) {
  for (const Download& download : plan.requirements.downloads) {
    if (std::string reason = UnmetDownload(download, plan.root); !reason.empty()) return reason;
  }
  return "";
}

}  // namespace stackproof
