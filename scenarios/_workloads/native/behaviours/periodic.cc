// A third of each cycle is spent in a() and the rest in b(). First comes a control, whose cycle no
// sampler falls in step with. Then round n, under n frames of lap(), has cycles of the sampler's
// own period, shifted by n * 7/16 of it.

#include "../work.h"

constexpr int64_t kLaps = 16;
constexpr int64_t kCycles = 30;
const int64_t kPeriod = std::stoll(std::getenv("SAMPLING_PERIOD_NS"));

FRAME void until(int64_t end) {
  while (truth::Nanos(CLOCK_MONOTONIC) < end) EXECUTE(30);
}

FRAME void a(int64_t start, int64_t cycle) { until(start + cycle / 3); }
FRAME void b(int64_t start, int64_t cycle) { until(start + cycle); }

FRAME void lap(int64_t frames, int64_t first) {
  if (frames > 1) {
    lap(frames - 1, first);
    return;
  }
  until(first);
  for (int64_t start = first; start < first + kCycles * kPeriod; start += kPeriod) {
    a(start, kPeriod);
    b(start, kPeriod);
  }
}

FRAME void workload() {
  const truth::Meter meter;
  const int64_t cycle = kPeriod * 1618 / 1000;
  const int64_t first = truth::Nanos(CLOCK_MONOTONIC);
  for (int64_t start = first; start < first + truth::kRunNanos; start += cycle) {
    a(start, cycle);
    b(start, cycle);
  }
  const int64_t origin = truth::Nanos(CLOCK_MONOTONIC);
  for (int64_t n = 1; n <= kLaps; ++n) {
    lap(n, origin + (n - 1) * kCycles * kPeriod + n * 7 * kPeriod / kLaps);
  }
  meter.Stop("all");
}
