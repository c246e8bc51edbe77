// One thread computes while another sleeps.

final class Behaviour extends Work {
  static void compute() {
    spin(RUN_NS);
  }

  static void doze() {
    Meter meter = new Meter();
    pause(RUN_NS);
    meter.stop("doze");
  }

  static void workload() throws Exception {
    Thread sleeper = startThread("sleeper", Behaviour::doze);
    Meter meter = new Meter();
    compute();
    meter.stop("compute");
    join(sleeper);
  }
}
