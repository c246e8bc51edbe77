// A third of each cycle is spent in a() and the rest in b(). First comes a control, whose cycle no
// sampler falls in step with. Then lap n, under n frames of lap(), has cycles of the sampler's
// own period, shifted by n * 7/16 of it. Those go by the clock of the mode.

final class Behaviour extends Work {
  static final int LAPS = 16;
  static final int CYCLES = 30;
  static final long PERIOD_NS = Long.parseLong(System.getenv("SAMPLING_PERIOD_NS"));
  static final boolean ON_CPU = "cpu".equals(System.getenv("STACKPROOF_MODE"));

  static long now() {
    return ON_CPU ? Meter.cpuNs() : System.nanoTime();
  }

  // Reading the CPU clock is a system call, so each cycle reads it once, and spins on the wall clock.
  static long onWall(long at) {
    return at - now() + System.nanoTime();
  }

  static void until(long end) {
    while (System.nanoTime() < end) {
      for (long i = 0; i < 10_000; i++) {
        state = state * 31 + i;
      }
    }
  }

  static void a(long start, long cycle) {
    until(start + cycle / 3);
  }

  static void b(long start, long cycle) {
    until(start + cycle);
  }

  static void lap(int frames, long first) {
    if (frames > 1) {
      lap(frames - 1, first);
      return;
    }
    until(onWall(first));
    for (long at = first; at < first + CYCLES * PERIOD_NS; at += PERIOD_NS) {
      long start = onWall(at);
      a(start, PERIOD_NS);
      b(start, PERIOD_NS);
    }
  }

  static void control() {
    long cycle = PERIOD_NS * 1618 / 1000;
    long length = Rounds.roundNs();
    long first = System.nanoTime();
    for (long start = first; start < first + length; start += cycle) {
      a(start, cycle);
      b(start, cycle);
    }
  }

  static void workload() throws Exception {
    Rounds.measureRounds("all", Behaviour::control);
    long origin = now();
    for (int n = 1; n <= LAPS; n++) {
      int frames = n;
      long first = origin + (n - 1) * CYCLES * PERIOD_NS + n * 7 * PERIOD_NS / LAPS;
      Rounds.measureRound(n, "all", () -> lap(frames, first));
    }
  }
}
