import com.sun.management.OperatingSystemMXBean;
import com.sun.management.ThreadMXBean;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.TreeMap;

/** Adds this thread's time, from its construction to stop(), to a part and to the total. */
final class Meter {
  static final Path DATA_DIR = Path.of(System.getenv().getOrDefault("DATA_DIR", "."));
  // See ../../has-waits.
  private static final boolean HAS_SCHEDSTAT = Files.exists(Path.of("/proc/thread-self/schedstat"));
  static final int RUN_SECONDS =
      Integer.parseInt(System.getenv().getOrDefault("EXECUTION_TIME_SEC", "6"));

  private static final ThreadMXBean THREADS = (ThreadMXBean) ManagementFactory.getThreadMXBean();
  private static final Map<String, Long> FIGURES = new TreeMap<>();
  private static final List<Part> PARTS = new ArrayList<>();

  private record Part(
      String name, int round, String tid, long id, String thread, Map<String, Long> figures) {
    String json() {
      StringJoiner json = new StringJoiner(", ", "{", "}");
      json.add("\"part\": \"" + name + "\", \"round\": " + round);
      json.add("\"thread_ids\": [" + tid + ", " + id + "], \"thread_names\": [\"" + thread + "\"]");
      figures.forEach((key, value) -> json.add("\"" + key + "\": " + value));
      return json.toString();
    }
  }

  private final long bytesAtStart = Spend.bytes;
  private final long waitedAtStart = waitedNs();
  private final long began = unixUs();
  private final long cpuAtStart = cpuNs();
  private final long wallAtStart = System.nanoTime();

  /** Loads the classes that measuring takes, which would otherwise count as the workload's time. */
  static void warmUp() {
    new Meter().stop("none");
    count("none", 0, 0);
    FIGURES.clear();
    PARTS.clear();
  }

  private static long unixUs() {
    return ChronoUnit.MICROS.between(Instant.EPOCH, Instant.now());
  }

  static long cpuNs() {
    long own = THREADS.getCurrentThreadCpuTime();
    // A virtual thread has none. Its carrier's moves with each of the kernel's ticks.
    return own >= 0 ? own : HAS_SCHEDSTAT ? scheduled(0) : giveUp();
  }

  /** Leaves the run undecided, and gives a clock by which it still comes to an end. */
  private static long giveUp() {
    try {
      Files.writeString(DATA_DIR.resolve("stackproof-no-waits.txt"), "a virtual thread has no other clock\n");
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return System.nanoTime();
  }

  static long allocatedBytes() {
    return THREADS.getCurrentThreadAllocatedBytes();
  }

  /** How long this thread has been ready to run, and had no core. */
  private static long waitedNs() {
    return HAS_SCHEDSTAT ? scheduled(1) : 0;
  }

  private static long scheduled(int field) {
    try (FileInputStream file = new FileInputStream("/proc/thread-self/schedstat")) {
      return Long.parseLong(new String(file.readNBytes(100)).split(" ")[field]);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  static synchronized void note(String key, long amount) {
    FIGURES.put(key, FIGURES.getOrDefault(key, 0L) + amount);
  }

  /** Adds each amount to the part and to the total, and notes the round and the thread. */
  @SuppressWarnings("deprecation") // JDK 17 has no threadId().
  private static synchronized void add(String part, Map<String, Long> amounts, long began) {
    for (Map.Entry<String, Long> amount : amounts.entrySet()) {
      note(part + "_" + amount.getKey(), amount.getValue());
      note("total_" + amount.getKey(), amount.getValue());
    }
    Map<String, Long> figures = new TreeMap<>(amounts);
    if (began > 0) {
      figures.put("from_unix_us", began);
    }
    Thread thread = Thread.currentThread();
    try {
      String tid = Files.readSymbolicLink(Path.of("/proc/thread-self")).getFileName().toString();
      PARTS.add(new Part(part, Rounds.current(), tid, thread.getId(), thread.getName(), figures));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  static synchronized void write() throws IOException {
    long cpu =
        ((OperatingSystemMXBean) ManagementFactory.getOperatingSystemMXBean()).getProcessCpuTime();
    StringJoiner json = new StringJoiner(", ", "{", "}\n");
    FIGURES.forEach((key, value) -> json.add("\"" + key + "\": " + value));
    json.add("\"parts\": " + PARTS.stream().map(Part::json).toList());
    json.add("\"end\": {\"unix_us\": " + unixUs() + ", \"process_cpu_ns\": " + cpu + "}");
    Files.writeString(DATA_DIR.resolve("truth.json"), json.toString());
  }

  /** Adds to the part and to the total, on a clock of the workload's own. */
  static void amount(String part, String clock, long amount) {
    add(part, Map.of(clock, amount), 0);
  }

  static void count(String part, long objects, long size) {
    add(part, Map.of("objects", objects, "bytes", objects * size), 0);
  }

  void stop(String part) {
    long wall = System.nanoTime() - wallAtStart;
    long cpu = cpuNs() - cpuAtStart;
    long waited = waitedNs() - waitedAtStart;
    Map<String, Long> amounts = new TreeMap<>(Map.of("wall_ns", wall, "cpu_ns", cpu, "running_ns", cpu + waited));
    if (Spend.bytes > bytesAtStart) {
      amounts.put("bytes", Spend.bytes - bytesAtStart);
    }
    add(part, amounts, began);
    note("waited_ns", waited);
  }
}
