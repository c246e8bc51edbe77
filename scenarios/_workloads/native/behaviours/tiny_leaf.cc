// A third of the time is under a() and two thirds under b(), nearly all of it in leaf(), which
// needs no stack and so has no frame.

#include "../work.h"

FRAME void leaf() { EXECUTE(10); }

FRAME void a() {
  FOR_CPU_TIME(RoundNanos() / 3) {
    for (int i = 0; i < 10'000; ++i) leaf();
  }
}

FRAME void b() {
  FOR_CPU_TIME(2 * RoundNanos() / 3) {
    for (int i = 0; i < 10'000; ++i) leaf();
  }
}

FRAME void workload() {
  MEASURE("a", a());
  MEASURE("b", b());
}
