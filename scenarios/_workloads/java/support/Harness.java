/** Runs a behaviour's workload() between the start() and stop() of an adapter's class Hook. */
final class Harness {
  public static void main(String[] args) throws Exception {
    Meter.warmUp();
    Class.forName("Behaviour"); // As in every runtime, it is loaded before the profiler starts.
    warmSpin();
    Rounds.Body workload = Behaviour::workload;
    Hooks.start();
    if (System.getenv().getOrDefault("STACKPROOF_REPEAT", "").isEmpty()) {
      Behaviour.workload();
    } else {
      Rounds.inRounds(workload);
    }
    Hooks.stop();
    Meter.write();
  }

  /** Until spin() is compiled, one turn of its loop takes longer than some parts should. */
  private static void warmSpin() {
    for (int i = 0; i < 10 && !Spend.IS_ON; i++) {
      Work.spin(20_000_000);
    }
  }
}
