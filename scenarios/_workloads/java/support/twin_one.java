/** For the behaviour `names`: the same name, at the same line, as in its twin. */
final class TwinOne {
  static void twin(long cpuNs) {
    Work.spin(cpuNs);
  }
}
