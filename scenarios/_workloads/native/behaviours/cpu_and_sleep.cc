// One thread computes while another sleeps.

#include "../work.h"

FRAME void compute() { spin(RoundNanos()); }
FRAME void doze() { pause(RoundNanos()); }

FRAME void workload() {
  const std::jthread sleeper = StartThread("sleeper", [] { MeasureRounds("doze", doze); });
  MeasureRounds("compute", compute);
}
