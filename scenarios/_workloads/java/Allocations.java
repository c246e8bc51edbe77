/**
 * a() allocates a third of the bytes, as small byte[], and b() two thirds, as larger long[]. By
 * count a() has the most, so weighing by objects gives other shares.
 */
class Allocations implements Workload {
  static final int BATCH_BYTES = 1 << 20;
  // JFR's throttle can spend its samples early in a window of 0.2 s, and charge the rest of that
  // window to the next sample. With a single change of method, that moves at most 4% of the bytes.
  static final int BATCHES_IN_PART = 100 * Meter.RUN_SECONDS;

  // Keeps the compiler from removing the allocations.
  static volatile Object sink;

  private static void a() {
    for (int i = 0; i < BATCH_BYTES / 1024; i++) {
      sink = new byte[1024];
    }
  }

  private static void b() {
    for (int i = 0; i < BATCH_BYTES / 4096; i++) {
      sink = new long[4096 / Long.BYTES];
    }
  }

  @Override
  public void run() throws InterruptedException {
    for (int batch = 0; batch < 3 * BATCHES_IN_PART; batch++) {
      boolean inA = batch < BATCHES_IN_PART;
      long start = Meter.allocatedBytes();
      if (inA) {
        a();
      } else {
        b();
      }
      long bytes = Meter.allocatedBytes() - start;
      Meter.note(inA ? "a_bytes" : "b_bytes", bytes);
      Meter.note("bytes", bytes);
      Thread.sleep(3);
    }
  }
}
