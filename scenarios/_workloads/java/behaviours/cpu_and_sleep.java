// One thread computes while another sleeps.

final class Behaviour extends Work {
  static void compute() {
    spin(Rounds.roundNs());
  }

  static void doze() {
    pause(Rounds.roundNs());
  }

  static void workload() throws Exception {
    Thread sleeper = startThread("sleeper", () -> Rounds.measureRounds("doze", Behaviour::doze));
    Rounds.measureRounds("compute", Behaviour::compute);
    join(sleeper);
  }
}
