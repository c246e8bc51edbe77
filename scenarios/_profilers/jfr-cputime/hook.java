import java.nio.file.Path;
import jdk.jfr.Recording;

/** A flight recording of CPUTimeSample, and of how many of those were lost. */
final class Hook {
  private static final Recording RECORDING = new Recording();

  static void start(String mode) {
    RECORDING.enable("jdk.CPUTimeSample").with("throttle", "10ms").withStackTrace();
    RECORDING.enable("jdk.CPUTimeSamplesLost");
    RECORDING.start();
  }

  static void stop() throws Exception {
    RECORDING.stop();
    RECORDING.dump(Path.of("profile.jfr"));
  }
}
