// Called on the main thread, around the workload. Link with "build_flags" in profiler.json.
#include <stdexcept>

void start(const char* /*mode*/) { throw std::logic_error("hook.cc: start the profiler here"); }

void stop() { throw std::logic_error("hook.cc: stop it, and write $DATA_DIR/profile.*"); }
