// A quarter of the bytes are in small objects, a quarter in mixed sizes, and half in large ones.

#include "../work.h"

// Each size is a size class of the usual allocators, so none of them rounds it up.
constexpr size_t kSmall = 1024;
constexpr size_t kLarge = 64 * kSmall;
constexpr size_t kBatch = 256 * kLarge;

FRAME void allocate(size_t size, size_t total) {
  for (size_t bytes = 0; bytes < total; bytes += size) {
    void* object = std::malloc(size);
    asm volatile("" : : "r"(object) : "memory");  // Or the compiler may leave the call out.
    std::free(object);
  }
}

FRAME void small() { allocate(kSmall, kBatch); }

FRAME void mixed() {
  for (size_t size = kSmall; size <= kLarge; size *= kLarge / kSmall) {
    asm volatile("" : "+r"(size));  // Or the compiler may make a call for each size.
    allocate(size, kBatch / 2);
  }
}

FRAME void large() { allocate(kLarge, 2 * kBatch); }

FRAME void workload() {
  const size_t batches = 1 + 15 * RoundNanos() / truth::kNanosPerSecond;
  for (auto* function : {small, mixed, large}) {
    for (size_t batch = 0; batch < batches; ++batch) {
      function();
      pause(10'000'000);  // For a profiler in another process to keep up.
    }
  }
  const size_t total = batches * kBatch;
  truth::Count("small", total / kSmall, kSmall);
  for (const size_t size : {kSmall, kLarge}) truth::Count("mixed", total / 2 / size, size);
  truth::Count("large", 2 * total / kLarge, kLarge);
}
