// A third of the time is in early(), and the rest in code that is compiled only after that.

final class Behaviour extends Work {
  static void early() {
    spin(Rounds.roundNs() / 3);
  }

  static void workload() throws Exception {
    Rounds.measureRounds("early", Behaviour::early);
    Rounds.measureRounds("late", () -> LoadedLate.late(2 * Rounds.roundNs() / 3));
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
