// The mix, with the times of its start and end; or with IDLE_SEC, a sleep.

final class Behaviour extends Mix {
  static void workload() throws Exception {
    String idle = System.getenv().getOrDefault("IDLE_SEC", "");
    Meter.note("from_unix_ms", System.currentTimeMillis());
    if (idle.isEmpty()) {
      mix();
    } else {
      pause(Long.parseLong(idle) * 1_000_000_000L);
    }
    Meter.note("to_unix_ms", System.currentTimeMillis());
  }
}
