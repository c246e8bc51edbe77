// What _workloads/start noted as it started a run's workload.
#pragma once

#include <optional>

#include "analysis/support/file.h"
#include "analysis/support/number.h"

namespace stackproof {

struct RunStart {
  Real unix_sec = 0;
  // As the run saw them.
  fs::path workloads;
  fs::path workload;
};

// Nothing if the run did not get that far, or its harness does not end in `start`.
std::optional<RunStart> StartOfRun(const fs::path& folder);

}  // namespace stackproof
