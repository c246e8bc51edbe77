#include "gtest_scenarios/runner/run_together.h"

#include <algorithm>
#include <chrono>
#include <future>

#include "gtest_scenarios/process/cores.h"

namespace stackproof {

void RunTogether(std::array<RunOfPair, 2>& pair, unsigned core, const Batch& batch) {
  constexpr const char* kGate = "stackproof-gate";
  constexpr auto kPause = std::chrono::milliseconds(5);
  std::array<std::future<RunRecord>, 2> running;
  for (size_t i = 0; i < pair.size(); ++i) {
    pair.at(i).plan.env["STACKPROOF_GATE"] = kGate;
    running.at(i) = std::async(std::launch::async, [&, i] {
      MoveTo({core});
      return RunInto(pair.at(i).folder, pair.at(i).plan, batch);
    });
  }
  std::error_code error;
  const auto is_ready = [&](size_t i) {
    RunOfPair& run = pair.at(i);
    if (!run.ready_at && fs::exists(run.folder / kGate, error)) {
      const auto now = std::chrono::system_clock::now().time_since_epoch();
      run.ready_at = std::chrono::duration<double>(now).count();
    }
    return run.ready_at || running.at(i).wait_for(kPause) == std::future_status::ready;
  };
  while (!std::ranges::all_of(std::array{is_ready(0), is_ready(1)}, std::identity())) {
  }
  for (const RunOfPair& run : pair) fs::remove(run.folder / kGate, error);
  for (size_t i = 0; i < pair.size(); ++i) pair.at(i).record = running.at(i).get();
}

}  // namespace stackproof
