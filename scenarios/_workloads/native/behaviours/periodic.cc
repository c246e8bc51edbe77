// Of each of the sampler's periods, the first third is spent in a() and the rest in b().

#include "../work.h"

const int64_t kPeriod = std::stoll(std::getenv("SAMPLING_PERIOD_NS"));

FRAME void until(int64_t end) {
  while (truth::Nanos(CLOCK_MONOTONIC) < end) EXECUTE(30);
}

FRAME void a(int64_t start) { until(start + kPeriod / 3); }
FRAME void b(int64_t start) { until(start + kPeriod); }

FRAME void workload() {
  const truth::Meter meter;
  const int64_t first = truth::Nanos(CLOCK_MONOTONIC);
  for (int64_t start = first; start < first + truth::kRunNanos; start += kPeriod) {
    a(start);
    b(start);
  }
  meter.Stop("all");
}
