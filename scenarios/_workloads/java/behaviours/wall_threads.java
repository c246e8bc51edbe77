// Three threads sleep, one of them half as long as the others.

final class Behaviour extends Work {
  static void main_nap() {
    pause(RUN_NS);
  }

  static void long_nap() {
    Meter meter = new Meter();
    pause(RUN_NS);
    meter.stop("long");
  }

  static void short_nap() {
    Meter meter = new Meter();
    pause(RUN_NS / 2);
    meter.stop("short");
  }

  static void workload() throws Exception {
    Thread first = startThread("long", Behaviour::long_nap);
    Thread second = startThread("short", Behaviour::short_nap);
    Meter meter = new Meter();
    main_nap();
    meter.stop("main");
    join(first, second);
  }
}
