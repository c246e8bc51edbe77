// Threads start one after another, and end: a light one after 200 ms, a heavy one after 400 ms.

final class Behaviour extends Work {
  static final long LIGHT_NS = 200_000_000;

  static void light() {
    Meter meter = new Meter();
    spin(LIGHT_NS);
    meter.stop("light");
  }

  static void heavy() {
    Meter meter = new Meter();
    spin(2 * LIGHT_NS);
    meter.stop("heavy");
  }

  static void workload() throws Exception {
    for (int round = 0; round < RUN_NS / (3 * LIGHT_NS); round++) {
      join(startThread("light", Behaviour::light));
      join(startThread("heavy", Behaviour::heavy));
    }
  }
}
