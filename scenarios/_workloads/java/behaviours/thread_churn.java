// Threads start one after another, and end: a light one after 200 ms, a heavy one after 400 ms.

final class Behaviour extends Work {
  static final long LIGHT_NS = 200_000_000;

  static void light() {
    spin(LIGHT_NS);
  }

  static void heavy() {
    spin(2 * LIGHT_NS);
  }

  static void workload() throws Exception {
    for (int i = 0; i < RUN_NS / (3 * LIGHT_NS); i++) {
      int turn = i;
      join(startThread("light", () -> Rounds.measureRound(turn, "light", Behaviour::light)));
      join(startThread("heavy", () -> Rounds.measureRound(turn, "heavy", Behaviour::heavy)));
    }
  }
}
