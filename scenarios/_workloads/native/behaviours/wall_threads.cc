// Three threads sleep, one of them half as long as the others.

#include "../work.h"

FRAME void main_nap() { pause(RoundNanos()); }
FRAME void long_nap() { pause(RoundNanos()); }
FRAME void short_nap() { pause(RoundNanos() / 2); }

FRAME void workload() {
  const std::jthread first = StartThread("long", [] { MeasureRounds("long", long_nap); });
  const std::jthread second = StartThread("short", [] { MeasureRounds("short", short_nap); });
  MeasureRounds("main", main_nap);
}
