// Equal time under a Unicode name, one of 300 letters, and two functions that are both twin().

final class Behaviour extends Work {
  static void größe_测试() {
    spin(Rounds.roundNs() / 4);
  }

  static void long_xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx_end() {
    spin(Rounds.roundNs() / 4);
  }

  static void one() {
    TwinOne.twin(Rounds.roundNs() / 4);
  }

  static void two() {
    TwinTwo.twin(Rounds.roundNs() / 4);
  }

  static void workload() throws Exception {
    Meter meter = new Meter();
    größe_测试();
    meter.stop("unicode");
    meter = new Meter();
    long_xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx_end();
    meter.stop("long");
    meter = new Meter();
    one();
    meter.stop("one");
    meter = new Meter();
    two();
    meter.stop("two");
  }
}
