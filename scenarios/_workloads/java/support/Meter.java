import java.io.FileInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;

/** Adds this thread's time, from its construction to stop(), to a part and to the total. */
final class Meter {
  private final long waitedAtStart = waitedNs();
  private final long cpuAtStart = Truth.threadCpuNs();
  private final long wallAtStart = System.nanoTime();

  /** Loads the classes that measuring takes, which would otherwise count as the workload's time. */
  static void warmUp() {
    new Meter();
    count("total", 0, 0);
  }

  /** How long this thread has been ready to run, and had no core. */
  private static long waitedNs() {
    try (FileInputStream file = new FileInputStream("/proc/thread-self/schedstat")) {
      return Long.parseLong(new String(file.readNBytes(100)).split(" ")[1]);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static synchronized void add(String part, String clock, long amount) {
    Truth.add(amount, part + "_" + clock, "total_" + clock);
  }

  static void count(String part, long objects, long size) {
    add(part, "objects", objects);
    add(part, "bytes", objects * size);
  }

  void stop(String part) {
    long wall = System.nanoTime() - wallAtStart;
    long cpu = Truth.threadCpuNs() - cpuAtStart;
    long waited = waitedNs() - waitedAtStart;
    add(part, "wall_ns", wall);
    add(part, "cpu_ns", cpu);
    add(part, "running_ns", cpu + waited);
    synchronized (Meter.class) {
      Truth.add(waited, "waited_ns");
    }
  }
}
