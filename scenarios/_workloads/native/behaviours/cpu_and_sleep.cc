// One thread computes while another sleeps.

#include "../work.h"

FRAME void compute() { spin(truth::kRunNanos); }
FRAME void doze() { MEASURE("doze", pause(truth::kRunNanos)); }

FRAME void workload() {
  const std::jthread sleeper = StartThread("sleeper", doze);
  MEASURE("compute", compute());
}
