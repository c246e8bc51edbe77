// A hundred threads live for the whole run, and each computes once, in its own turn.
//
// The first quarter do so in early(), and the rest in late().

final class Behaviour extends Work {
  static final int THREADS = 100;
  static final long TURN_NS = RUN_NS / THREADS;

  static void live(int turn) {
    pause(turn * TURN_NS);
    spin(TURN_NS * 8 / 10);
    pause((THREADS - 1 - turn) * TURN_NS);
  }

  static void early(int turn) {
    Meter meter = new Meter();
    live(turn);
    meter.stop("early");
  }

  static void late(int turn) {
    Meter meter = new Meter();
    live(turn);
    meter.stop("late");
  }

  static void workload() throws Exception {
    Thread[] threads = new Thread[THREADS];
    for (int i = 0; i < THREADS; i++) {
      int turn = i;
      threads[i] = startThread("thread-" + i, i < THREADS / 4 ? () -> early(turn) : () -> late(turn));
    }
    join(threads);
  }
}
