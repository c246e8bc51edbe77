// Each of WORKERS threads, or one for each core, spends a third in a() and two thirds in b().

#include <sched.h>

#include <vector>

#include "../work.h"

FRAME void a() { spin(RoundNanos() / 3); }
FRAME void b() { spin(2 * RoundNanos() / 3); }

FRAME void work() {
  MEASURE("a", a());
  MEASURE("b", b());
}

FRAME void workload() {
  cpu_set_t cores;
  truth::Check(sched_getaffinity(0, sizeof cores, &cores) == 0, "sched_getaffinity");
  const int asked = std::stoi(std::getenv("WORKERS"));
  std::vector<std::jthread> threads(asked > 0 ? asked : CPU_COUNT(&cores));
  for (std::jthread& thread : threads) thread = StartThread("worker", [] { InRounds(work); });
}
