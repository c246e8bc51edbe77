// All that an engine needs to know of a run. docs/scenarios.md says what the keys behind it mean.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "gtest_scenarios/plan/dockerfile.h"

namespace stackproof {

using Variables = std::map<std::string, std::string>;

// A profiler that comes from a local file if there is one, and from its makers otherwise.
struct Download {
  std::string file;
  std::string url;
};

struct Requirements {
  uint64_t cpus = 1;
  std::vector<std::string> programs;
  std::vector<std::string> host_programs;  // Only where no image provides them.
  std::vector<std::string> files;
  std::vector<Download> downloads;
  std::vector<std::vector<std::string>> architectures;  // The machine's must be in each list.
  bool perf_events = false;
  std::optional<uint64_t> max_tick_hz;
  bool privileged = false;
  std::vector<std::string> system_calls;  // These two: see privileges.h.
  std::vector<std::string> capabilities;
};

// What a workload needs besides its runtime.
struct Packages {
  fs::path script;  // `script install FILE` and `script check NAME...`: see docs/behaviours.md.
  std::vector<std::string> names;
  bool are_optional = false;  // Then the host need not have them.
};

enum class Venue : uint8_t { kAny, kHost, kContainer };

struct RunPlan {
  std::string name;
  fs::path root;        // Of its suite, or of the catalogue.
  fs::path dockerfile;  // Empty if it has none.
  fs::path context;     // What that is built in, from `root`. Empty for `root` itself.
  DockerfileFacts dockerfile_facts;
  Variables build_args;
  Packages packages;
  Venue venue = Venue::kAny;

  // These are files of the suite, the catalogue or the run, which an engine names as the run will
  // see them.
  std::vector<fs::path> command;
  std::map<std::string, fs::path> path_env;
  bool image_starts_it = false;  // A container runs its image's own command instead.
  fs::path working_folder;       // On the host. If empty, it works in the run's folder anywhere.

  Variables env;
  std::vector<std::string> pass_env;
  Variables secret_env;  // More variables, whose values no command line or file may hold.
  Variables build_env;   // Those that can change what the run itself compiles.
  bool builds_from_any_file = false;  // On the host, any header or package may go into that.

  Requirements requirements;
  bool is_confined = false;  // Its container may do only what `requirements` asks for.
  bool network = false;
  std::optional<uint64_t> memory_mb;
  double deadline_seconds = 0;
  bool is_metered_from_start = false;  // From _workloads/start on, and closely.

  // As prof-correctness does, unless it has a name.
  void NameItsService() { env.try_emplace("DD_SERVICE", "prof-correctness-" + name); }
};

}  // namespace stackproof
