// A third of each cycle is spent in a() and the rest in b(). First comes a control, whose cycle no
// sampler falls in step with. Then lap n, under n frames of lap(), has cycles of the sampler's
// own period, shifted by n * 7/16 of it. Those go by the clock of the mode.

#include "../work.h"

constexpr int64_t kLaps = 16;
constexpr int64_t kCycles = 30;
const int64_t kPeriod = std::stoll(std::getenv("SAMPLING_PERIOD_NS"));

const clockid_t kClock =
    truth::kMode == "cpu" || truth::kMode == "task" ? CLOCK_THREAD_CPUTIME_ID : CLOCK_MONOTONIC;

// Reading the CPU clock is a system call, so each cycle reads it once, and spins on the wall clock.
int64_t OnWall(int64_t at) {
  const int64_t left = at - truth::Nanos(kClock);
  return truth::Nanos(CLOCK_MONOTONIC) + left;
}

// A walk by frame pointers that starts in the clock's code can miss until(), so little time is
// spent there.
FRAME void until(int64_t end) {
  while (truth::Nanos(CLOCK_MONOTONIC) < end) EXECUTE(150);
}

FRAME void a(int64_t start, int64_t cycle) { until(start + cycle / 3); }
FRAME void b(int64_t start, int64_t cycle) { until(start + cycle); }

FRAME void lap(int64_t frames, int64_t first) {
  if (frames > 1) {
    lap(frames - 1, first);
    return;
  }
  until(OnWall(first));
  for (int64_t at = first; at < first + kCycles * kPeriod; at += kPeriod) {
    const int64_t start = OnWall(at);
    a(start, kPeriod);
    b(start, kPeriod);
  }
}

FRAME void control() {
  const int64_t cycle = kPeriod * 1618 / 1000;
  const int64_t length = RoundNanos();
  const int64_t first = truth::Nanos(CLOCK_MONOTONIC);
  for (int64_t start = first; start < first + length; start += cycle) {
    a(start, cycle);
    b(start, cycle);
  }
}

FRAME void workload() {
  MeasureRounds("all", control);
  const int64_t origin = truth::Nanos(kClock);
  for (int64_t n = 1; n <= kLaps; ++n) {
    const int64_t first = origin + (n - 1) * kCycles * kPeriod + n * 7 * kPeriod / kLaps;
    MeasureRound(n, "all", [&] { lap(n, first); });
  }
}
