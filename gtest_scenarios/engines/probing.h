// The runner's side of one run under the probe: see process/probe.h.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "analysis/support/temp_folder.h"
#include "gtest_scenarios/engines/shared_folders.h"
#include "gtest_scenarios/process/cores.h"
#include "gtest_scenarios/process/observer.h"
#include "gtest_scenarios/process/process.h"

namespace stackproof {

// It must outlive the container.
class Probing {
 public:
  // The probe's file is kept below `scratch`.
  Probing(const fs::path& scratch, fs::path run_folder);

  SharedFolder folder() const { return {home_.path(), kProbeMount}; }

  // What goes before the run's own command. `cores` may be empty.
  static std::vector<std::string> Prefix(const std::string& mark, const Watch& watch,
                                         const Cores& cores);

  // For a container that has only a copy of the run's folder. The watch shows its gate in our
  // folder, and opens it there once it is gone here.
  Watch GateRelay(const fs::path& engine, const std::string& container) const;

  // Removes it from the run's folder. Nothing if the probe left none.
  std::optional<RunObservation> TakeReport() const;

 private:
  TempFolder home_;
  fs::path run_folder_;
};

}  // namespace stackproof
