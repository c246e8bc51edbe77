#include <cstdlib>
#define FRAME [[gnu::noinline]]
#include <csignal>

FRAME void work() {
  volatile int turns = 20000;  // On the stack, so that the function has a frame.
  for (int i = turns; i > 0; --i) asm volatile("");
}

FRAME void f1() {
  work();
}

FRAME void handle1(int) { f1(); }
FRAME void interrupt1() {
  sysv_signal(SIGURG, handle1);
  std::raise(SIGURG);
}

FRAME void f0() {
  work();
  interrupt1();
}

#include <ctime>
int main() {
  for (const time_t end = time(nullptr) + 5; time(nullptr) < end;) f0();
}

// Profiler:       perf (perf version 6.1.187), for the mode task
// Command:        g++ -std=c++20 -O1 -g -fno-omit-frame-pointer -fno-optimize-sibling-calls -fno-pie -no-pie reduced-construct-signal_handler.cc && perf record --event cpu-clock:u --call-graph fp ./a.out && perf script --fields +srcline --inline
// Settings:       --event cpu-clock:u --user-callchains; --freq 499
// True stack:     f0;interrupt1;handle1;f1;work
// Reported stack: f0;__restore_rt;handle1;f1;work
// What is wrong:  f0 does not call handle1 (wrong caller), in 100.0% of the samples that pass through this construct
