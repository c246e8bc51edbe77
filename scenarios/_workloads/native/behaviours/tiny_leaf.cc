// A third of the time is under a() and two thirds under b(), nearly all of it in leaf(), which
// needs no stack and so has no frame.

#include "../work.h"

// Long turns keep the few samples that straddle a change of function from mattering.
constexpr int kRounds = 2;
const int64_t kPart = truth::kRunNanos / kRounds / 3;

FRAME void leaf() { EXECUTE(10); }

FRAME void a() {
  FOR_CPU_TIME(kPart) {
    for (int i = 0; i < 10'000; ++i) leaf();
  }
}

FRAME void b() {
  FOR_CPU_TIME(2 * kPart) {
    for (int i = 0; i < 10'000; ++i) leaf();
  }
}

FRAME void workload() {
  for (int round = 0; round < kRounds; ++round) {
    MEASURE("a", a());
    MEASURE("b", b());
  }
}
