// A third of the time is in early(), and the rest in code that is compiled only after that.

final class Behaviour extends Work {
  static void early() {
    spin(RUN_NS / 3);
  }

  static void workload() throws Exception {
    Meter meter = new Meter();
    early();
    meter.stop("early");
    meter = new Meter();
    LoadedLate.late(2 * RUN_NS / 3);
    meter.stop("late");
  }
}

/** A class is loaded when it is first used. */
final class LoadedLate {
  static void late_spin(long cpuNs) {
    long end = Meter.cpuNs() + cpuNs;
    while (Meter.cpuNs() < end) {
      for (long i = 0; i < Work.TURNS; i++) {
        Work.state = Work.state * 31 + i;
      }
    }
  }

  static void late(long cpuNs) {
    late_spin(cpuNs);
  }
}
