// The mix, with the times of its start and end; or with IDLE_SEC, a sleep.

#include "../mix.h"

FRAME void workload() {
  const char* idle = std::getenv("IDLE_SEC");
  truth::figures.Add("from_unix_ms", truth::Nanos(CLOCK_REALTIME) / 1'000'000);
  if (idle != nullptr && *idle != 0) {
    pause(std::stoll(idle) * truth::kNanosPerSecond);
  } else {
    mix();
  }
  truth::figures.Add("to_unix_ms", truth::Nanos(CLOCK_REALTIME) / 1'000'000);
}
