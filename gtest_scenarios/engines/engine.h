// An engine builds a scenario and runs it into a folder.
#pragma once

#include <map>
#include <memory>
#include <string>

#include "gtest_scenarios/process/process.h"
#include "gtest_scenarios/suite/scenario.h"
#include "gtest_scenarios/suite/settings.h"

namespace stackproof {

struct Image {
  std::string tag;  // Both are empty on the host.
  std::string id;
  // Each ARG of its Dockerfiles, and the value that it was given, if any.
  std::map<std::string, std::string> arguments;
};

struct RunRequest {
  const Scenario& scenario;
  const Image& image;
  fs::path folder;  // For profiles.
  fs::path log;
  std::map<std::string, std::string> env;
  // More variables, whose values no command line or file may hold.
  std::map<std::string, std::string> secret_env;
  double deadline_seconds = 0;

  Watch watch;
};

struct RunEnding {
  ProcessResult process;
  bool out_of_memory = false;
  std::string engine_error;  // Set if the engine failed, rather than the workload.
};

class Engine {
 public:
  Engine() = default;
  Engine(const Engine&) = delete;
  Engine& operator=(const Engine&) = delete;
  virtual ~Engine() = default;

  virtual std::string name() const = 0;
  virtual bool uses_images() const = 0;
  // Why it cannot run the scenario, or nothing.
  virtual std::string Refusal(const Scenario& scenario) const = 0;
  // A failure is an InputError with the log's tail.
  virtual Image Build(const Scenario& scenario) = 0;
  // Leaves no container or process behind. Several threads may call it at once.
  virtual RunEnding Run(const RunRequest& request) const = 0;
};

std::unique_ptr<Engine> MakeHostEngine(const Settings& settings);
// `name` is "docker" or "podman". One that is missing or down is an InputError.
std::unique_ptr<Engine> MakeContainerEngine(const std::string& name, const Settings& settings);

// The engine that the settings and the scenario ask for, else the first that is installed.
std::unique_ptr<Engine> ChooseEngine(const Scenario& scenario, const Settings& settings);

}  // namespace stackproof
