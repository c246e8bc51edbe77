// A third of the time is under 8 frames of descend(), and two thirds under STACK_DEPTH.

final class Behaviour extends Work {
  static void descend(int frames, long cpuNs) {
    if (frames > 1) {
      descend(frames - 1, cpuNs);
    } else {
      spin(cpuNs);
    }
  }

  // A moment 48 frames deeper still, which shows whether a `max_depth` is the true limit.
  static void beyond() {
    descend(Integer.parseInt(System.getenv("STACK_DEPTH")) + 48, Rounds.roundNs() / 120);
  }

  static void workload() throws Exception {
    Meter meter = new Meter();
    descend(8, Rounds.roundNs() / 3);
    meter.stop("shallow");
    meter = new Meter();
    descend(Integer.parseInt(System.getenv("STACK_DEPTH")), 2 * Rounds.roundNs() / 3);
    meter.stop("deep");
    beyond();
  }
}
