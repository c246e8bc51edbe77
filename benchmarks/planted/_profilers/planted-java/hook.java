import java.util.concurrent.locks.LockSupport;

/** Takes PLANTED percent of a core, on a thread of its own. */
final class Hook {
  static void burnUntil(long cpu) {
    while (Meter.cpuNs() < cpu) {}
  }

  static void burn(long percent) {
    long began = System.nanoTime();
    long cpu = Meter.cpuNs();
    while (percent > 0) {
      LockSupport.parkNanos(20_000_000);
      burnUntil(cpu + (System.nanoTime() - began) * percent / 100);
    }
  }

  static void start(String mode) {
    // So that it is compiled now, and the compiler adds nothing to what was planted.
    for (int i = 0; i < 20_000; i++) {
      burnUntil(Meter.cpuNs() + 1_000);
    }
    Thread thread = new Thread(() -> burn(Long.parseLong(System.getenv("PLANTED"))));
    thread.setDaemon(true);
    thread.start();
  }

  static void stop() {}
}
