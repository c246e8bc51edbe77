// A third of the time is under 8 frames of descend(), and two thirds under STACK_DEPTH.

#include "../work.h"

FRAME void descend(int frames, int64_t nanos) {
  if (frames > 1) {
    descend(frames - 1, nanos);
  } else {
    spin(nanos);
  }
}

// A moment 48 frames deeper still, which shows whether a `max_depth` is the true limit.
FRAME void beyond(int depth) { descend(depth + 48, RoundNanos() / 120); }

FRAME void workload() {
  const int depth = std::stoi(std::getenv("STACK_DEPTH"));
  MEASURE("shallow", descend(8, RoundNanos() / 3));
  MEASURE("deep", descend(depth, 2 * RoundNanos() / 3));
  beyond(depth);
}
