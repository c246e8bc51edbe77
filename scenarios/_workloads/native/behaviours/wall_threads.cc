// Three threads sleep, one of them half as long as the others.

#include "../work.h"

FRAME void main_nap() { pause(truth::kRunNanos); }
FRAME void long_nap() { MEASURE("long", pause(truth::kRunNanos)); }
FRAME void short_nap() { MEASURE("short", pause(truth::kRunNanos / 2)); }

FRAME void workload() {
  const std::jthread first = StartThread("long", long_nap);
  const std::jthread second = StartThread("short", short_nap);
  MEASURE("main", main_nap());
}
