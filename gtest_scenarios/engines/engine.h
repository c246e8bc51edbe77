// An engine takes a plan, runs it into a folder, and returns the facts of that run.
#pragma once

#include <memory>
#include <string>

#include "analysis/support/error.h"
#include "gtest_scenarios/plan/run_plan.h"
#include "gtest_scenarios/plan/settings.h"
#include "gtest_scenarios/process/observer.h"
#include "gtest_scenarios/process/process.h"

namespace stackproof {

struct Image {
  std::string tag;  // Both are empty on the host.
  std::string id;
  Variables arguments;  // Each ARG of its Dockerfiles, and the value that it was given, if any.
};

// A download, a runtime or the workload's packages cannot be had, which is no fault of the
// profiler's.
struct MissingPackages : InputError {
  using InputError::InputError;
};

struct RunEnding {
  ProcessResult process;
  bool out_of_memory = false;
  std::string engine_error;  // Set if the engine failed, rather than the workload.
};

struct RunRecord {
  fs::path folder;
  RunEnding ending;
  RunObservation seen;
  std::string failure;          // Why it is no good, with its log's tail. Empty if it ended well.
  std::string runtime_version;  // Empty if the run did not report it.
};

class Engine {
 public:
  Engine() = default;
  Engine(const Engine&) = delete;
  Engine& operator=(const Engine&) = delete;
  virtual ~Engine() = default;

  virtual std::string name() const = 0;
  virtual bool uses_images() const = 0;
  // Why it cannot run the plan, or nothing.
  virtual std::string Refusal(const RunPlan& plan) const = 0;
  // A failure is an InputError with the log's tail, or MissingPackages.
  virtual Image Build(const RunPlan& plan) = 0;
  // The CPUs of the machine that it runs on, as far as it says.
  virtual uint64_t cpus() const { return UsableCpus(); }
  // The release of that machine's kernel.
  virtual std::string kernel() const { return KernelRelease(); }
  // Why that machine cannot run the plan, or nothing. A machine that is not ours can be asked only
  // through an image, so without one it has no objection.
  virtual std::string MachineLack(const RunPlan& plan, const Image* image) const;
  // Leaves output.txt in `folder`, and no container or process. Several threads may call it at
  // once.
  RunRecord Run(RunPlan plan, const Image& image, const fs::path& folder) const;

 protected:
  // By which an Observer knows the processes of the run in `folder`.
  static std::string MarkOf(const fs::path& folder);

 private:
  // `spec` has the log, the deadline, the secrets, and a watch that observes the run from here. An
  // engine that observes it elsewhere sets `seen` instead.
  virtual RunEnding Start(const RunPlan& plan, const Image& image, const fs::path& folder,
                          ProcessSpec spec, std::optional<RunObservation>& seen) const = 0;
};

std::unique_ptr<Engine> MakeHostEngine(const Settings& settings);
// `name` is "docker" or "podman". One that is missing or down is an InputError.
std::unique_ptr<Engine> MakeContainerEngine(const std::string& name, const Settings& settings);

// For an engine's temporary folders. Not /tmp, which Snap's Docker cannot see.
fs::path ScratchFolderOf(const Settings& settings);

// Moves this thread to no more cores than the engine has.
void KeepToCoresOf(const Engine& engine);

// The engine that the settings and the plan ask for, else the first that is installed.
std::unique_ptr<Engine> ChooseEngine(const RunPlan& plan, const Settings& settings);

}  // namespace stackproof
