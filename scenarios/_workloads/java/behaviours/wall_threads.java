// Three threads sleep, one of them half as long as the others.

final class Behaviour extends Work {
  static void main_nap() {
    pause(Rounds.roundNs());
  }

  static void long_nap() {
    pause(Rounds.roundNs());
  }

  static void short_nap() {
    pause(Rounds.roundNs() / 2);
  }

  static void workload() throws Exception {
    Thread first = startThread("long", () -> Rounds.measureRounds("long", Behaviour::long_nap));
    Thread second = startThread("short", () -> Rounds.measureRounds("short", Behaviour::short_nap));
    Rounds.measureRounds("main", Behaviour::main_nap);
    join(first, second);
  }
}
