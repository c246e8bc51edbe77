// A third of the time is in a() and two thirds in b(), but both are inlined, and burn() into them.

#include "../work.h"

// Long turns keep the few samples that straddle a change of function from mattering.
constexpr int kRounds = 2;
const int64_t kPart = truth::kRunNanos / kRounds / 3;

[[gnu::always_inline]] inline void burn(int64_t nanos) { FOR_CPU_TIME(nanos) EXECUTE(kTurns); }

[[gnu::always_inline]] inline void a() { burn(kPart); }
[[gnu::always_inline]] inline void b() { burn(2 * kPart); }

FRAME void workload() {
  for (int round = 0; round < kRounds; ++round) {
    MEASURE("a", a());
    MEASURE("b", b());
  }
}
