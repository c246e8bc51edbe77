/** A fixed amount of small calls, plain loops, allocations and threads, which takes about a second. */
class Mix extends Work {
  // The parts take turns, so that each meets the same machine, and a rationed sampler sees them all.
  static final int MIX_ROUNDS = 8;
  static final int CALL_TREES = 320_000;
  static final long LOOP_TURNS = 37_000_000;
  static final int OBJECT_BYTES = 1024;
  static final int HEADER_BYTES = 16;
  static final int CHURNED = 32 * 1024;
  static final Object[][] KEPT = new Object[MIX_ROUNDS][4 * 1024];
  static final Object GATE = new Object();

  // These keep the compiler from removing the work.
  static volatile Object sink;
  static volatile int height = 8;
  static volatile boolean isHeld;

  static long fibonacci(int n) {
    return n < 2 ? n : fibonacci(n - 1) + fibonacci(n - 2);
  }

  static long calls() {
    long total = 0;
    for (int tree = 0; tree < CALL_TREES; tree++) {
      total += fibonacci(height);
    }
    return total;
  }

  static long loop(long turns) {
    long own = 1;
    for (long turn = 0; turn < turns; turn++) {
      own = (own * 31 + turn) & 0xffffff;
    }
    return own;
  }

  static void churn() {
    for (int i = 0; i < CHURNED; i++) {
      sink = new byte[OBJECT_BYTES - HEADER_BYTES];
    }
  }

  static void keep(Object[] objects) {
    for (int i = 0; i < objects.length; i++) {
      objects[i] = new byte[OBJECT_BYTES - HEADER_BYTES];
    }
  }

  static void workBeside() {
    sink = loop(LOOP_TURNS / 2);
  }

  static void hold(Thread waiter) {
    synchronized (GATE) {
      isHeld = true;
      while (waiter.getState() != Thread.State.BLOCKED) {
        Thread.yield();
      }
      pause(40_000_000);
    }
  }

  static void contend() {
    Thread waiter = Thread.currentThread();
    startThread("holder", () -> hold(waiter));
    while (!isHeld) {
      Thread.yield();
    }
    Meter meter = new Meter();
    synchronized (GATE) {
      meter.stop("wait");
    }
  }

  static void mix() throws InterruptedException {
    long checksum = 0;
    for (Object[] objects : KEPT) {
      Meter meter = new Meter();
      checksum += calls();
      meter.stop("calls");
      meter = new Meter();
      checksum += loop(LOOP_TURNS);
      meter.stop("loop");
      meter = new Meter();
      churn();
      keep(objects);
      meter.stop("allocate");
    }
    Meter meter = new Meter();
    join(startThread("first", Mix::workBeside), startThread("second", Mix::workBeside));
    meter.stop("threads");
    contend();
    Meter.note("checksum", checksum + (Long) sink);
    Meter.count("churned", MIX_ROUNDS * CHURNED, OBJECT_BYTES);
    Meter.count("kept", MIX_ROUNDS * KEPT[0].length, OBJECT_BYTES);
  }
}
