// Threads start one after another, and end: a light one after 200 ms, a heavy one after 400 ms.

#include "../work.h"

constexpr int64_t kPart = 200'000'000;

FRAME void light() { spin(kPart); }
FRAME void heavy() { spin(2 * kPart); }

FRAME void workload() {
  for (int64_t turn = 0; turn < truth::kRunNanos / (3 * kPart); ++turn) {
    StartThread("light", [turn] { MeasureRound(turn, "light", light); }).join();
    StartThread("heavy", [turn] { MeasureRound(turn, "heavy", heavy); }).join();
  }
}
