// A hundred threads live for the whole run, and each computes once, in its own turn.
//
// The first quarter do so in early(), and the rest in late().

import java.util.concurrent.Semaphore;

final class Behaviour extends Work {
  static final int THREADS = 100;
  static final long TURN_NS = RUN_NS / THREADS;

  // Each hands on to the next. By the clock, one delay of the VM's would make them all pile up.
  static final Semaphore[] GO = new Semaphore[THREADS + 1];

  static void live(int turn) {
    GO[turn].acquireUninterruptibly();
    spin(TURN_NS);
    GO[turn + 1].release();
    GO[THREADS].acquireUninterruptibly();
    pause(5_000_000);
    GO[THREADS].release();
  }

  static void early(int turn) {
    live(turn);
  }

  static void late(int turn) {
    live(turn);
  }

  static void workload() throws Exception {
    java.util.Arrays.setAll(GO, i -> new Semaphore(0));
    Thread[] threads = new Thread[THREADS];
    for (int i = 0; i < THREADS; i++) {
      int turn = i;
      String part = i < THREADS / 4 ? "early" : "late";
      Rounds.Body body = i < THREADS / 4 ? () -> early(turn) : () -> late(turn);
      threads[i] = startThread("thread-" + i, () -> Rounds.measureRound(turn / 10, part, body));
    }
    GO[0].release();
    join(threads);
  }
}
