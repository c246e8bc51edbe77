// A third of the time is on one line of hot(), under a(), and two thirds on the next, under b().

#include "../work.h"

// Long turns keep the few samples that straddle a change of function from mattering.
constexpr int kRounds = 2;
const int64_t kPart = truth::kRunNanos / kRounds / 3;

FRAME void hot(int64_t first, int64_t second) {
  // A call gives this function a frame: see tiny_leaf for one without.
  getpid();
  EXECUTE(first);   // @first
  EXECUTE(second);  // @second
  truth::instructions += 1000 * (first + second);
}

FRAME void a() {
  FOR_CPU_TIME(kPart) {
    hot(kTurns, 0);  // @a_hot
  }
}

FRAME void b() {
  FOR_CPU_TIME(2 * kPart) {
    hot(0, kTurns);  // @b_hot
  }
}

FRAME void workload() {
  for (int round = 0; round < kRounds; ++round) {
    MEASURE("a", a());  // @workload_a
    MEASURE("b", b());  // @workload_b
  }
}
