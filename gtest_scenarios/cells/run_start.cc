#include "gtest_scenarios/cells/run_start.h"

#include "analysis/results/stored_files.h"
#include "analysis/support/text.h"

namespace stackproof {

std::optional<RunStart> StartOfRun(const fs::path& folder) {
  if (!fs::is_regular_file(folder / kStartFileName)) return std::nullopt;
  const std::string text = ReadFile(folder / kStartFileName);
  const std::vector<std::string_view> lines = Split(text, '\n');
  const auto nanos = lines.size() < 3 ? std::nullopt : ParseInteger<int64_t>(lines[0]);
  if (!nanos) return std::nullopt;
  return RunStart{ToSeconds(*nanos), lines[1], lines[2]};
}

}  // namespace stackproof
