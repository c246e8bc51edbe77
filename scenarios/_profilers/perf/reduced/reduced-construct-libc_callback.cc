#include <cstdlib>
#define FRAME [[gnu::noinline]]

FRAME void work() {
  volatile int turns = 20000;  // On the stack, so that the function has a frame.
  for (int i = turns; i > 0; --i) asm volatile("");
}

FRAME void f1() {
  work();
}

FRAME int compare1(const void*, const void*) {
  f1();
  return 0;
}
int items1[2];

FRAME void f0() {
  work();
  std::qsort(items1, 2, sizeof(int), compare1);
}

#include <ctime>
int main() {
  for (const time_t end = time(nullptr) + 5; time(nullptr) < end;) f0();
}

// Profiler:       perf (perf version 6.1.187), for the mode task
// Command:        g++ -std=c++20 -O1 -g -fno-omit-frame-pointer -fno-optimize-sibling-calls -fno-pie -no-pie reduced-construct-libc_callback.cc && perf record --event cpu-clock:u --call-graph fp ./a.out && perf script --fields +srcline --inline
// Settings:       --event cpu-clock:u --user-callchains; --freq 499
// True stack:     f0;compare1;f1;work
// Reported stack: msort_with_tmp.part.0;compare1;f1;work
// What is wrong:  no root leads to compare1 (no root), in 100.0% of the samples that pass through this construct
