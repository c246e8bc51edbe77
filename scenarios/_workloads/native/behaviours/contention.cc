// One thread waits for a lock that another holds: 40 ms in short_wait(), 80 ms in long_wait().

#include <atomic>

#include "../work.h"

constexpr int64_t kPart = 40'000'000;

std::mutex mutex;

FRAME void contend(int64_t nanos, const char* part) {
  std::atomic<bool> is_held = false;
  const std::jthread holder = StartThread("holder", [&] {
    const std::scoped_lock lock(mutex);
    is_held = true;
    pause(nanos);
  });
  while (!is_held) std::this_thread::yield();
  MEASURE(part, mutex.lock());
  mutex.unlock();
}

FRAME void short_wait() { contend(kPart, "short"); }
FRAME void long_wait() { contend(2 * kPart, "long"); }

FRAME void workload() {
  for (int64_t left = RoundNanos(); left > 0; left -= 3 * kPart) {
    short_wait();
    long_wait();
  }
}
