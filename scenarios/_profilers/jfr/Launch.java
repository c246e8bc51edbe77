import java.util.HashMap;
import java.util.Map;
import jdk.jfr.Recording;

/** Runs a workload under a flight recording that covers it and nothing else. */
final class Launch {
  public static void main(String[] args) throws Exception {
    Map<String, String> settings = new HashMap<>();
    // These events are where a recording states its sampling period.
    settings.put("jdk.ActiveSetting#enabled", "true");
    for (int i = 1; i < args.length; i++) {
      String[] setting = args[i].split("=", 2);
      String event = setting[0].split("#")[0];
      settings.put(event + "#enabled", "true");
      settings.put(setting[0], setting[1]);
    }

    Workload workload = (Workload) Class.forName(args[0]).getDeclaredConstructor().newInstance();
    try (Recording recording = new Recording(settings)) {
      recording.start();
      long start = System.nanoTime();
      workload.run();
      Meter.note("wall_ns", System.nanoTime() - start);
      recording.stop();
      recording.dump(Meter.DATA_DIR.resolve("profile.jfr"));
    }
    Meter.write();
  }
}
