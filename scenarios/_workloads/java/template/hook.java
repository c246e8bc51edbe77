/** Called on the main thread, around the workload. Jars beside this file are on the class path. */
final class Hook {
  static void start(String mode) throws Exception {
    throw new UnsupportedOperationException("hook.java: start the profiler here");
  }

  static void stop() throws Exception {
    throw new UnsupportedOperationException("hook.java: stop it, and write $DATA_DIR/profile.*");
  }
}
