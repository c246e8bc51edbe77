// A quarter of the bytes are in small objects, a quarter in mixed sizes, and half in large ones.

final class Behaviour extends Work {
  static final int SMALL = 1024;
  static final int LARGE = 64 * SMALL;
  static final int BATCH = 256 * LARGE;
  static final int HEADER_BYTES = 16;

  // Keeps the compiler from removing the allocations.
  static volatile Object sink;

  static void allocate(int size, int total) {
    for (int bytes = 0; bytes < total; bytes += size) {
      sink = new byte[size - HEADER_BYTES];
    }
  }

  static void small() {
    allocate(SMALL, BATCH);
  }

  static void mixed() {
    for (int size = SMALL; size <= LARGE; size *= LARGE / SMALL) {
      allocate(size, BATCH / 2);
    }
  }

  static void large() {
    allocate(LARGE, 2 * BATCH);
  }

  static void workload() throws Exception {
    long batches = 1 + 15 * Rounds.roundNs() / 1_000_000_000;
    for (long i = 0; i < 3 * batches; i++) {
      if (i < batches) {
        small();
      } else if (i < 2 * batches) {
        mixed();
      } else {
        large();
      }
      pause(15_000_000);
    }
    long total = batches * BATCH;
    Meter.count("small", total / SMALL, SMALL);
    Meter.count("mixed", total / 2 / SMALL, SMALL);
    Meter.count("mixed", total / 2 / LARGE, LARGE);
    Meter.count("large", 2 * total / LARGE, LARGE);
  }
}
