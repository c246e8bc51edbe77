// Waits for the other run of its pair. Then comes the mix, or with IDLE_SEC, a sleep.

import java.io.File;

final class Behaviour extends Mix {
  /** Or the JVM would compile during the work, but less of it where a profiler has started first. */
  static void warm_up() throws Exception {
    sink = calls();
    for (int i = 0; i < 200; i++) {
      sink = loop(LOOP_TURNS / 1000);
    }
    join(startThread("warm", () -> sink = new Meter()));
  }

  static void workload() throws Exception {
    warm_up();
    String idle = System.getenv().getOrDefault("IDLE_SEC", "");
    String gate = System.getenv().getOrDefault("STACKPROOF_GATE", "");
    if (!gate.isEmpty() && new File(gate).createNewFile()) {
      while (new File(gate).exists()) {
        pause(5_000_000);
      }
    }
    Meter.note("from_unix_ms", System.currentTimeMillis());
    if (idle.isEmpty()) {
      mix();
    } else {
      pause(Long.parseLong(idle) * 1_000_000_000L);
    }
    Meter.note("to_unix_ms", System.currentTimeMillis());
  }
}
