// One thread computes for a third of its time in a(), and sleeps for two thirds in b().

#include "../work.h"

// Long turns keep the few samples that straddle a change of function from mattering.
constexpr int kRounds = 2;
const int64_t kPart = truth::kRunNanos / kRounds / 3;

FRAME void a() { spin(kPart); }
FRAME void b() { pause(2 * kPart); }

FRAME void workload() {
  for (int round = 0; round < kRounds; ++round) {
    MEASURE("a", a());
    MEASURE("b", b());
  }
}
