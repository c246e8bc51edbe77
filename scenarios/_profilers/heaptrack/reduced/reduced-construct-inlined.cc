#include <cstdlib>
#define FRAME [[gnu::noinline]]

void* volatile kept;
FRAME void work() {
  for (int i = 0; i < 16; ++i) kept = std::malloc(2048);
}

FRAME void f1() {
  work();
}

[[gnu::always_inline]] inline void inner1() { f1(); }
[[gnu::always_inline]] inline void outer1() { inner1(); }
FRAME void host1() { outer1(); }

FRAME void f0() {
  work();
  host1();
}

int main() {
  for (int i = 0; i < 4096 / 2; ++i) f0();
}

// Profiler:       heaptrack (heaptrack 1.4.0), for the mode heap
// Command:        g++ -std=c++20 -O1 -g -fno-omit-frame-pointer -fno-optimize-sibling-calls -fno-pie -no-pie reduced-construct-inlined.cc && heaptrack --output trace ./a.out && heaptrack_print --file trace.* --flamegraph-cost-type leaked --print-flamegraph profile.folded
// True stack:     f0;host1;outer1;inner1;f1;work
// Reported stack: f0() (reduced-construct-inlined.cc);inner1() (reduced-construct-inlined.cc);outer1() (reduced-construct-inlined.cc);host1() (reduced-construct-inlined.cc);f1() (reduced-construct-inlined.cc);work() (reduced-construct-inlined.cc);
// What is wrong:  f0() (reduced-construct-inlined.cc) does not call inner1() (reduced-construct-inlined.cc) (wrong caller), in 100.0% of the samples that pass through this construct
