// One thread spends a third of its CPU time in a() and two thirds in b().

final class Behaviour extends Work {
  static void a() {
    spin(Rounds.roundNs() / 3);
  }

  static void b() {
    spin(2 * Rounds.roundNs() / 3);
  }

  static void workload() throws Exception {
    Meter meter = new Meter();
    a();
    meter.stop("a");
    meter = new Meter();
    b();
    meter.stop("b");
  }
}
