// Nearly all time is in hot(), in which the runtime has no place to stop.

final class Behaviour extends Work {
  // A loop of a fixed count of ints has no safepoint.
  static void hot() {
    for (int i = 0; i < 500; i++) {
      state = state * 31 + i;
    }
  }

  static void cold() {
    state++;
  }

  static void a() {
    long end = Meter.cpuNs() + Rounds.roundNs();
    while (Meter.cpuNs() < end) {
      for (long i = 0; i < 10_000; i++) {
        hot();
        cold();
      }
    }
  }

  static void workload() throws Exception {
    Meter meter = new Meter();
    a();
    meter.stop("a");
  }
}
