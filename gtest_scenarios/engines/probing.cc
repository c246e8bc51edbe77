#include "gtest_scenarios/engines/probing.h"

#include <fmt/ranges.h>

#include <cstdio>
#include <memory>

#include "analysis/results/stored_files.h"
#include "analysis/support/error.h"
#include "gtest_scenarios/process/probe.h"

namespace stackproof {

// The program, which the build embeds so that it goes wherever the library does.
std::string_view ProbeProgram();

namespace {

constexpr const char* kProbeName = "stackproof-probe";
constexpr const char* kObservationName = "stackproof-observation.json";

}  // namespace

Probing::Probing(const fs::path& scratch, fs::path run_folder)
    : home_(scratch), run_folder_(std::move(run_folder)) {
  const fs::path path = home_.path() / kProbeName;
  const std::string_view bytes = ProbeProgram();
  // Closed on exec: it cannot be started while a child of another thread has it open for writing.
  const std::unique_ptr<FILE, int (*)(FILE*)> file(std::fopen(path.c_str(), "wbe"), std::fclose);
  if (!file || std::fwrite(bytes.data(), bytes.size(), 1, file.get()) != 1)
    Fail("{}: cannot write: {}", path.string(), std::generic_category().message(errno));
  for (const fs::path& each : {home_.path(), path})
    fs::permissions(each, static_cast<fs::perms>(0755));
}

std::vector<std::string> Probing::Prefix(const std::string& mark, const Watch& watch,
                                         const Cores& cores) {
  return {fs::path(kProbeMount) / kProbeName,
          fs::path(kDataMount) / kObservationName,
          kDataMount,
          mark,
          std::to_string(watch.every.count()),
          fmt::to_string(fmt::join(cores, ","))};
}

Watch Probing::GateRelay(const fs::path& engine, const std::string& container) const {
  enum class Gate : uint8_t { kNotReached, kShut, kOpen };
  const auto look = [engine, container, folder = run_folder_, gate = Gate::kNotReached]() mutable {
    if (gate == Gate::kNotReached &&
        ReadFile(folder / kOutputFileName).find(kAtGateLine) != std::string::npos) {
      WriteFile(folder / kGateFileName, [](std::ostream&) {});
      gate = Gate::kShut;
    } else if (gate == Gate::kShut && !fs::exists(folder / kGateFileName)) {
      RunCommand({engine, "kill", "--signal", kOpenGateSignalName, container});
      gate = Gate::kOpen;
    }
  };
  return {look, std::chrono::milliseconds(10)};
}

std::optional<RunObservation> Probing::TakeReport() const {
  const fs::path file = run_folder_ / kObservationName;
  std::error_code error;
  if (!fs::is_regular_file(file, error)) return std::nullopt;
  const std::string text = ReadFile(file);
  fs::remove(file, error);
  return ParseObservation(text);
}

}  // namespace stackproof
