// Of each of the sampler's periods, the first third is spent in a() and the rest in b().

final class Behaviour extends Work {
  static final long PERIOD_NS = Long.parseLong(System.getenv("SAMPLING_PERIOD_NS"));

  static void until(long end) {
    while (System.nanoTime() < end) {
      for (long i = 0; i < 10_000; i++) {
        state = state * 31 + i;
      }
    }
  }

  static void a(long start) {
    until(start + PERIOD_NS / 3);
  }

  static void b(long start) {
    until(start + PERIOD_NS);
  }

  static void workload() throws Exception {
    Meter meter = new Meter();
    long first = System.nanoTime();
    for (long start = first; start < first + RUN_NS; start += PERIOD_NS) {
      a(start);
      b(start);
    }
    meter.stop("all");
  }
}
