// Each of WORKERS threads, or one for each core, spends a third in a() and two thirds in b().

final class Behaviour extends Work {
  static void a() {
    spin(Rounds.roundNs() / 3);
  }

  static void b() {
    spin(2 * Rounds.roundNs() / 3);
  }

  static void work() {
    Meter meter = new Meter();
    a();
    meter.stop("a");
    meter = new Meter();
    b();
    meter.stop("b");
  }

  static void workload() throws Exception {
    int asked = Integer.parseInt(System.getenv("WORKERS"));
    Thread[] threads = new Thread[asked > 0 ? asked : Runtime.getRuntime().availableProcessors()];
    java.util.Arrays.setAll(
        threads, i -> startThread("worker", () -> Rounds.inRounds(Behaviour::work)));
    join(threads);
  }
}
