// Two chains of ten functions take turns, and each returns at once. No two depths have one
// function, and no depth always has the same, so a stack that changes while it is read cannot look
// whole.

#include "../work.h"

// The empty statements keep the compiler from leaving the calls out.
FRAME void ping_10() { asm volatile(""); }
FRAME void ping_9() { ping_10(); }
FRAME void ping_8() { ping_9(); }
FRAME void ping_7() { ping_8(); }
FRAME void ping_6() { ping_7(); }
FRAME void ping_5() { ping_6(); }
FRAME void ping_4() { ping_5(); }
FRAME void ping_3() { ping_4(); }
FRAME void ping_2() { ping_3(); }
FRAME void ping_1() { ping_2(); }
FRAME void pong_10() { asm volatile(""); }
FRAME void pong_9() { pong_10(); }
FRAME void pong_8() { pong_9(); }
FRAME void pong_7() { pong_8(); }
FRAME void pong_6() { pong_7(); }
FRAME void pong_5() { pong_6(); }
FRAME void pong_4() { pong_5(); }
FRAME void pong_3() { pong_4(); }
FRAME void pong_2() { pong_3(); }
FRAME void pong_1() { pong_2(); }

FRAME void a() {
  FOR_CPU_TIME(RoundNanos()) {
    for (int i = 0; i < 200'000; ++i) {
      ping_1();
      pong_1();
    }
  }
}

FRAME void workload() { MEASURE("a", a()); }
