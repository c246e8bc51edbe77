// The mix, and then blocking calls, signals, a timer and a child, none of which a profiler may disturb.

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.channels.Pipe;
import java.nio.channels.Selector;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import sun.misc.Signal;

final class Behaviour extends Mix {
  static final int BLOCK_ROUNDS = 20;
  static final long BLOCK_NS = 10_000_000;
  static final int ENTRIES = countEntries();
  static final Signal[] OWN_SIGNALS = {new Signal("USR1"), new Signal("ALRM")};
  static final Semaphore RECEIVED = new Semaphore(0);

  // Before the hook starts the profiler.
  static {
    for (Signal signal : OWN_SIGNALS) {
      Signal.handle(signal, each -> RECEIVED.release());
    }
  }

  /** Negative if the listing failed. */
  static int countEntries() {
    String[] names = new File("/usr/bin").list();
    return names == null ? -1 : names.length;
  }

  static void note(String fact, boolean happened) {
    Meter.note(fact, happened ? 1 : 0);
  }

  static void writeLater(Pipe pipe) {
    spin(BLOCK_NS);
    try {
      pipe.sink().write(ByteBuffer.allocate(1));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  static void block() throws Exception {
    Selector nothing = Selector.open();
    Pipe pipe = Pipe.open();
    for (int round = 0; round < BLOCK_ROUNDS; round++) {
      note("rounds", true);
      long start = System.nanoTime();
      pause(BLOCK_NS);
      note("cut_sleeps", System.nanoTime() - start < BLOCK_NS * 0.8);
      start = System.nanoTime();
      nothing.select(BLOCK_NS / 1_000_000);
      note("cut_waits", System.nanoTime() - start < BLOCK_NS * 0.8);
      Thread writer = startThread("writer", () -> writeLater(pipe));
      note("cut_reads", pipe.source().read(ByteBuffer.allocate(1)) != 1);
      join(writer);
      note("bad_listings", countEntries() != ENTRIES);
    }
  }

  static boolean isChildBad() throws Exception {
    Process child = new ProcessBuilder(System.getenv("STACKPROOF_WORKLOADS") + "/child").start();
    return !new String(child.getInputStream().readAllBytes()).equals("counted\n") || child.waitFor() != 7;
  }

  /** Counted in pauses, since time may pass with no core for the handler. */
  static boolean arrive(Semaphore permits, int count) throws InterruptedException {
    for (int left = 2000; left > 0; left--) {
      if (permits.tryAcquire(count, 1, TimeUnit.MILLISECONDS)) {
        return true;
      }
    }
    return false;
  }

  static boolean areSignalsWrong() throws InterruptedException {
    for (Signal signal : OWN_SIGNALS) {
      Signal.raise(signal);
    }
    return !arrive(RECEIVED, OWN_SIGNALS.length) || RECEIVED.tryAcquire();
  }

  static boolean isTimerLost() throws InterruptedException {
    Semaphore fired = new Semaphore(0);
    CompletableFuture.delayedExecutor(BLOCK_NS, TimeUnit.NANOSECONDS, Runnable::run).execute(fired::release);
    return !arrive(fired, 1);
  }

  static void workload() throws Exception {
    if (System.getenv().getOrDefault("STACKPROOF_BRIEF", "").isEmpty()) {
      mix();
      Meter meter = new Meter();
      block();
      note("bad_children", isChildBad());
      meter.stop("blocked");
      note("wrong_signals", areSignalsWrong());
      note("lost_timers", isTimerLost());
    } else {
      spin(100_000_000);
    }
    System.out.println("the workload has ended");
  }
}
