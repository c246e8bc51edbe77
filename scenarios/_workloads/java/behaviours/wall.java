// One thread computes for a third of its time in a(), and sleeps for two thirds in b().

final class Behaviour extends Work {
  static void a() {
    spin(Rounds.roundNs() / 3);
  }

  static void b() {
    pause(2 * Rounds.roundNs() / 3);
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
