// A third of the time is on one line of hot(), under a(), and two thirds on the next, under b().

final class Behaviour extends Work {
  static void hot(long first, long second) {
    for (long i = 0; i < first; i++) state = state * 31 + i; // @first
    for (long i = 0; i < second; i++) state = state * 37 + i; // @second
  }

  static void a() {
    long end = Meter.cpuNs() + PART_NS;
    while (Meter.cpuNs() < end) {
      hot(TURNS, 0); // @a_hot
    }
  }

  static void b() {
    long end = Meter.cpuNs() + 2 * PART_NS;
    while (Meter.cpuNs() < end) {
      hot(0, TURNS); // @b_hot
    }
  }

  static void workload() throws Exception {
    for (int round = 0; round < ROUNDS; round++) {
      Meter meter = new Meter();
      a(); // @workload_a
      meter.stop("a");
      meter = new Meter();
      b(); // @workload_b
      meter.stop("b");
    }
  }
}
