// A fixed amount of small calls, plain loops, allocations and threads, which takes about a second.
#pragma once

#include <atomic>

#include "work.h"

// A hook moves the code, and where a small function lies can change its speed by a tenth.
#define ALIGNED [[gnu::aligned(4096)]]

// The parts take turns, so that each meets the same machine, and a sampler that rations its samples
// sees them all.
inline constexpr size_t kMixRounds = 8;
// A profiler that counts instructions runs them far more slowly.
inline const int64_t kSlowdown =
    truth::kMode == "instructions" ? 32 : std::stoll(std::getenv("STACKPROOF_SLOWDOWN"));
inline const int64_t kCallTrees = 245'000 / kSlowdown;
inline const int64_t kLoopTurns = 320'000 / kSlowdown;
inline const size_t kChurned = size_t{32} * 1024 / static_cast<size_t>(kSlowdown);
inline constexpr size_t kObjectBytes = 1024;
inline constexpr int64_t kHoldNanos = 40'000'000;

using Kept = std::array<void*, size_t{4} * 1024>;
inline std::array<Kept, kMixRounds> kept;

ALIGNED FRAME inline int64_t fibonacci(int n) {  // NOLINT(misc-no-recursion)
  asm volatile("");                              // Or the compiler may leave calls out.
  return n < 2 ? n : fibonacci(n - 1) + fibonacci(n - 2);
}

ALIGNED FRAME inline int64_t calls() {
  int64_t total = 0;
  for (int64_t tree = 0; tree < kCallTrees; ++tree) total += fibonacci(8);
  return total;
}

ALIGNED FRAME inline void loop(int64_t turns) {
  EXECUTE(turns);
  truth::instructions += 1000 * turns;
}

FRAME inline void churn() {
  for (size_t i = 0; i < kChurned; ++i) {
    void* object = std::malloc(kObjectBytes);
    asm volatile("" : : "r"(object) : "memory");
    std::free(object);
  }
}

FRAME inline void keep(Kept& objects) {
  for (void*& object : objects) object = std::malloc(kObjectBytes);
}

FRAME inline void threads() {
  const std::jthread first = StartThread("first", [] { loop(kLoopTurns / 2); });
  const std::jthread second = StartThread("second", [] { loop(kLoopTurns / 2); });
}

FRAME inline void contend() {
  std::mutex mutex;
  std::atomic<bool> is_held = false;
  const std::jthread holder = StartThread("holder", [&] {
    const std::scoped_lock lock(mutex);
    is_held = true;
    pause(kHoldNanos);
  });
  while (!is_held) std::this_thread::yield();
  MEASURE("wait", mutex.lock());
  mutex.unlock();
}

FRAME inline void mix() {
  for (Kept& objects : kept) {
    MEASURE("calls", truth::figures.Add("checksum", calls()));
    MEASURE("loop", loop(kLoopTurns));
    MEASURE("allocate", churn());
    MEASURE("allocate", keep(objects));
  }
  MEASURE("threads", threads());
  contend();
  truth::Count("churned", kMixRounds * kChurned, kObjectBytes);
  truth::Count("kept", kMixRounds * kept.front().size(), kObjectBytes);
}
