// One thread spends a third of its CPU time in a() and two thirds in b().

final class Behaviour extends Work {
  static void a() {
    spin(PART_NS);
  }

  static void b() {
    spin(2 * PART_NS);
  }

  static void workload() throws Exception {
    for (int round = 0; round < ROUNDS; round++) {
      Meter meter = new Meter();
      a();
      meter.stop("a");
      meter = new Meter();
      b();
      meter.stop("b");
    }
  }
}
