// A hundred threads live for the whole run, and each computes once, in its own turn.
//
// The first quarter do so in early(), and the rest in late().

#include "../work.h"

constexpr int kThreads = 100;
const int64_t kTurn = truth::kRunNanos / kThreads;

FRAME void live(int turn) {
  pause(turn * kTurn);
  spin(kTurn * 8 / 10);
  pause((kThreads - 1 - turn) * kTurn);
}

FRAME void early(int turn) { live(turn); }
FRAME void late(int turn) { live(turn); }

FRAME void workload() {
  std::array<std::jthread, kThreads> threads;
  for (int turn = 0; turn < kThreads; ++turn) {
    threads.at(turn) = StartThread("thread-" + std::to_string(turn), [turn] {
      const bool is_early = turn < kThreads / 4;
      MeasureRound(turn / 10, is_early ? "early" : "late",
                   [&] { (is_early ? early : late)(turn); });
    });
  }
}
