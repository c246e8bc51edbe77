// What the behaviour `late_code` loads.

#include "../work.h"

FRAME static void late_spin(int64_t nanos, int64_t& instructions) {
  FOR_CPU_TIME(nanos) {
    EXECUTE(kTurns);
    instructions += 1000 * kTurns;
  }
}

extern "C" FRAME void late(int64_t nanos, int64_t& instructions) { late_spin(nanos, instructions); }
