import java.lang.reflect.Method;

/** Runs a behaviour's workload() between the start() and stop() of an adapter's class Hook. */
final class Harness {
  public static void main(String[] args) throws Exception {
    boolean hasHook = Harness.class.getResource("Hook.class") != null;
    Meter.warmUp();
    Class.forName("Behaviour"); // As in every runtime, it is loaded before the profiler starts.
    // Until it is compiled, one turn of its loop takes longer than some parts should.
    for (int i = 0; i < 10; i++) {
      Work.spin(20_000_000);
    }
    Rounds.Body workload = Behaviour::workload;
    if (hasHook) {
      hook("start", String.class).invoke(null, System.getenv("STACKPROOF_MODE"));
    }
    if (System.getenv().getOrDefault("STACKPROOF_REPEAT", "").isEmpty()) {
      Behaviour.workload();
    } else {
      Rounds.inRounds(workload);
    }
    if (hasHook) {
      hook("stop").invoke(null);
    }
    Meter.write();
  }

  private static Method hook(String name, Class<?>... parameters) throws Exception {
    return Class.forName("Hook").getDeclaredMethod(name, parameters);
  }
}
