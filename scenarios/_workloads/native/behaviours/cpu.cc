// One thread spends a third of its CPU time in a() and two thirds in b().

#include "../work.h"

FRAME void a() { spin(RoundNanos() / 3); }
FRAME void b() { spin(2 * RoundNanos() / 3); }

FRAME void workload() {
  MEASURE("a", a());
  MEASURE("b", b());
}
