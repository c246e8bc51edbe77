#include "gtest_scenarios/runner/run_together.h"

#include <algorithm>
#include <chrono>
#include <future>

#include "gtest_scenarios/process/cores.h"

namespace stackproof {

void RunTogether(std::array<RunOfPair, 2>& pair, unsigned core, const Batch& batch) {
  constexpr auto kPause = std::chrono::milliseconds(5);
  std::array<std::future<RunRecord>, 2> running;
  for (size_t i = 0; i < pair.size(); ++i) {
    pair.at(i).plan.env["STACKPROOF_GATE"] = kGateFileName;
    running.at(i) = std::async(std::launch::async, [&, i] {
      MoveTo({core});
      return RunInto(pair.at(i).folder, pair.at(i).plan, batch);
    });
  }
  std::error_code error;
  const auto is_ready = [&](size_t i) {
    return fs::exists(pair.at(i).folder / kGateFileName, error) ||
           running.at(i).wait_for(kPause) == std::future_status::ready;
  };
  while (!std::ranges::all_of(std::array{is_ready(0), is_ready(1)}, std::identity())) {
  }
  for (const RunOfPair& run : pair) fs::remove(run.folder / kGateFileName, error);
  for (size_t i = 0; i < pair.size(); ++i) pair.at(i).record = running.at(i).get();
}

}  // namespace stackproof
