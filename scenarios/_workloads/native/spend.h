// What spin() does in place of computing, in the modes alloc, heap and lock.
#pragma once

#include <latch>
#include <thread>

#include "measure.h"

inline const std::string kSpends =
    std::getenv("STACKPROOF_SPENDS") != nullptr ? std::getenv("STACKPROOF_SPENDS") : "";

inline const bool kIsSpending = !kSpends.empty();

[[gnu::noinline]] inline void WaitForALock(int64_t nanos) {
  std::mutex mutex;
  std::latch is_held(1);
  const std::jthread holder([&] {
    const std::scoped_lock lock(mutex);
    is_held.count_down();
    std::this_thread::sleep_for(std::chrono::nanoseconds(nanos));
  });
  is_held.wait();
  const std::scoped_lock lock(mutex);
}

[[gnu::noinline]] inline void spend(int64_t nanos) {
  constexpr int64_t kBytes = 16384;
  constexpr int64_t kBetweenRests = 16;
  if (kSpends == "lock") {
    WaitForALock(nanos);
    return;
  }
  // An object stands for so much time. A run then allocates 1.5 GB, or keeps 200 MB.
  const bool frees = kSpends == "alloc";
  const std::chrono::nanoseconds each(frees ? 64'000 : 500'000);
  for (int64_t left = nanos / each.count(); left > 0; --left) {
    // Without rests it would allocate 30 GB a second, which no profiler in another process follows.
    if (left % kBetweenRests == 0) std::this_thread::sleep_for(kBetweenRests * each / 4);
    void* object = std::malloc(kBytes);
    asm volatile("" : : "r"(object) : "memory");  // Or the compiler may leave the call out.
    if (frees) std::free(object);
    truth::spent_bytes += kBytes;  // NOLINT(clang-analyzer-unix.Malloc): it is to be kept.
  }
}
