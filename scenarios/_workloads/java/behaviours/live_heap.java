// Three functions allocate 96 MiB each. One keeps all of it, one half, and one nothing.

final class Behaviour extends Work {
  static final int SIZE = 2048;
  static final int HEADER_BYTES = 16;
  static final int COUNT = (96 << 20) / SIZE;
  static final Object[][] KEPT = new Object[3][COUNT];

  static void allocate(Object[] objects) {
    for (int i = 0; i < COUNT; i++) {
      objects[i] = new byte[SIZE - HEADER_BYTES];
    }
  }

  static void keep_none() {
    allocate(KEPT[0]);
    KEPT[0] = null;
  }

  static void keep_half() {
    allocate(KEPT[1]);
    for (int i = 0; i < COUNT; i += 2) {
      KEPT[1][i] = null;
    }
  }

  static void keep_all() {
    allocate(KEPT[2]);
  }

  static void workload() throws Exception {
    keep_none();
    keep_half();
    keep_all();
    System.gc();
    Meter.count("half", COUNT / 2, SIZE);
    Meter.count("all", COUNT, SIZE);
  }
}
