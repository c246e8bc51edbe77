// One thread computes for a third of its time in a(), and sleeps for two thirds in b().

#include "../work.h"

FRAME void a() { spin(RoundNanos() / 3); }
FRAME void b() { pause(2 * RoundNanos() / 3); }

FRAME void workload() {
  MEASURE("a", a());
  MEASURE("b", b());
}
