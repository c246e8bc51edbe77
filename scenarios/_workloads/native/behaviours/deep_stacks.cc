// A third of the time is under 8 frames of descend(), and two thirds under STACK_DEPTH.

#include "../work.h"

FRAME void descend(int frames, int64_t nanos) {
  if (frames > 1) {
    descend(frames - 1, nanos);
  } else {
    spin(nanos);
  }
}

FRAME void workload() {
  const int depth = std::stoi(std::getenv("STACK_DEPTH"));
  MEASURE("shallow", descend(8, truth::kRunNanos / 3));
  MEASURE("deep", descend(depth, 2 * truth::kRunNanos / 3));
}
