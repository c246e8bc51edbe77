// A third of the time is in a() and two thirds in b(), but both are inlined, and burn() into them.

#include "../work.h"

[[gnu::always_inline]] inline void burn(int64_t nanos) { FOR_CPU_TIME(nanos) EXECUTE(kTurns); }

[[gnu::always_inline]] inline void a() { burn(RoundNanos() / 3); }
[[gnu::always_inline]] inline void b() { burn(2 * RoundNanos() / 3); }

FRAME void workload() {
  MEASURE("a", a());
  MEASURE("b", b());
}
