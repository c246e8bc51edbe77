// Waits for the other run of its pair. Then comes the mix, or with IDLE_SEC, a sleep.

#include <fcntl.h>
#include <unistd.h>

#include "../mix.h"

FRAME void workload() {
  const char* idle = std::getenv("IDLE_SEC");
  if (const char* gate = std::getenv("STACKPROOF_GATE"); gate != nullptr && *gate != 0) {
    close(creat(gate, 0644));
    while (access(gate, F_OK) == 0) pause(5'000'000);
  }
  truth::figures.Add("from_unix_ms", truth::Nanos(CLOCK_REALTIME) / 1'000'000);
  if (idle != nullptr && *idle != 0) {
    pause(std::stoll(idle) * truth::kNanosPerSecond);
  } else {
    mix();
  }
  truth::figures.Add("to_unix_ms", truth::Nanos(CLOCK_REALTIME) / 1'000'000);
}
