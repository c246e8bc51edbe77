// ping() and pong() call each other 20 frames deep and return at once, over and over.

#include "../work.h"

FRAME void pong(int frames);

// The empty statements keep the compiler from leaving the calls out.
FRAME void ping(int frames) {
  if (frames > 1) pong(frames - 1);
  asm volatile("");
}

FRAME void pong(int frames) {
  if (frames > 1) ping(frames - 1);
  asm volatile("");
}

FRAME void a() {
  FOR_CPU_TIME(truth::kRunNanos) {
    for (int i = 0; i < 200'000; ++i) ping(20);
  }
}

FRAME void workload() { MEASURE("a", a()); }
