// Threads start one after another, and end: a light one after 200 ms, a heavy one after 400 ms.

#include "../work.h"

constexpr int64_t kPart = 200'000'000;

FRAME void light() { MEASURE("light", spin(kPart)); }
FRAME void heavy() { MEASURE("heavy", spin(2 * kPart)); }

FRAME void workload() {
  for (int64_t round = 0; round < truth::kRunNanos / (3 * kPart); ++round) {
    StartThread("light", light).join();
    StartThread("heavy", heavy).join();
  }
}
