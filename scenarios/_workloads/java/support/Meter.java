import com.sun.management.ThreadMXBean;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.StringJoiner;
import java.util.TreeMap;

/** Adds this thread's time, from its construction to stop(), to a part and to the total. */
final class Meter {
  static final Path DATA_DIR = Path.of(System.getenv().getOrDefault("DATA_DIR", "."));
  static final int RUN_SECONDS =
      Integer.parseInt(System.getenv().getOrDefault("EXECUTION_TIME_SEC", "6"));

  private static final ThreadMXBean THREADS = (ThreadMXBean) ManagementFactory.getThreadMXBean();
  private static final Map<String, Long> FIGURES = new TreeMap<>();

  private final long waitedAtStart = waitedNs();
  private final long cpuAtStart = cpuNs();
  private final long wallAtStart = System.nanoTime();

  /** Loads the classes that measuring takes, which would otherwise count as the workload's time. */
  static void warmUp() {
    new Meter();
    count("total", 0, 0);
  }

  static long cpuNs() {
    return THREADS.getCurrentThreadCpuTime();
  }

  static long allocatedBytes() {
    return THREADS.getCurrentThreadAllocatedBytes();
  }

  /** How long this thread has been ready to run, and had no core. */
  private static long waitedNs() {
    try (FileInputStream file = new FileInputStream("/proc/thread-self/schedstat")) {
      return Long.parseLong(new String(file.readNBytes(100)).split(" ")[1]);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  static synchronized void note(String key, long amount) {
    FIGURES.put(key, FIGURES.getOrDefault(key, 0L) + amount);
  }

  private static void add(String part, String clock, long amount) {
    note(part + "_" + clock, amount);
    note("total_" + clock, amount);
  }

  static synchronized void write() throws IOException {
    StringJoiner json = new StringJoiner(", ", "{", "}\n");
    FIGURES.forEach((key, value) -> json.add("\"" + key + "\": " + value));
    Files.writeString(DATA_DIR.resolve("truth.json"), json.toString());
  }

  static void count(String part, long objects, long size) {
    add(part, "objects", objects);
    add(part, "bytes", objects * size);
  }

  void stop(String part) {
    long wall = System.nanoTime() - wallAtStart;
    long cpu = cpuNs() - cpuAtStart;
    long waited = waitedNs() - waitedAtStart;
    add(part, "wall_ns", wall);
    add(part, "cpu_ns", cpu);
    add(part, "running_ns", cpu + waited);
    note("waited_ns", waited);
  }
}
