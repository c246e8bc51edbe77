// ping() and pong() call each other 20 frames deep and return at once, over and over.

final class Behaviour extends Work {
  static void ping(int frames) {
    if (frames > 1) {
      pong(frames - 1);
    }
    state = state * 31 + frames;
  }

  static void pong(int frames) {
    if (frames > 1) {
      ping(frames - 1);
    }
    state = state * 31 + frames;
  }

  static void a() {
    long end = Meter.cpuNs() + RUN_NS;
    while (Meter.cpuNs() < end) {
      for (int i = 0; i < 100_000; i++) {
        ping(20);
      }
    }
  }

  static void workload() throws Exception {
    Meter meter = new Meter();
    a();
    meter.stop("a");
  }
}
