// One thread waits for a lock that another holds: 40 ms in short_wait(), 80 ms in long_wait().

final class Behaviour extends Work {
  static final long SHORT_NS = 40_000_000;
  static final Object GATE = new Object();
  static volatile boolean isHeld;

  static void hold(Thread waiter, long wallNs) {
    synchronized (GATE) {
      isHeld = true;
      while (waiter.getState() != Thread.State.BLOCKED) {
        Thread.yield();
      }
      pause(wallNs);
      isHeld = false;
    }
  }

  static void contend(long wallNs, String part) {
    Thread waiter = Thread.currentThread();
    startThread("holder", () -> hold(waiter, wallNs));
    while (!isHeld) {
      Thread.yield();
    }
    Meter meter = new Meter();
    synchronized (GATE) {
      meter.stop(part);
    }
  }

  static void short_wait() {
    contend(SHORT_NS, "short");
  }

  static void long_wait() {
    contend(2 * SHORT_NS, "long");
  }

  static void workload() throws Exception {
    for (long left = Rounds.roundNs(); left > 0; left -= 3 * SHORT_NS) {
      short_wait();
      long_wait();
    }
  }
}
