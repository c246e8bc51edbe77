// Three functions allocate 96 MiB each. One keeps all of it, one half, and one nothing.

#include "../work.h"

constexpr size_t kSize = 2048;
constexpr size_t kCount = size_t{96} * 1024 * 1024 / kSize;

std::array<void*, kCount> objects;

FRAME void allocate() {
  for (size_t i = 0; i < kCount; ++i) {
    objects.at(i) = std::malloc(kSize);
    if (i % 512 == 0) pause(2'000'000);  // For a profiler in another process to keep up.
  }
}

FRAME void keep_none() {
  allocate();
  for (void* object : objects) std::free(object);
}

FRAME void keep_half() {
  allocate();
  for (size_t i = 0; i < kCount; i += 2) std::free(objects.at(i));
}

FRAME void keep_all() { allocate(); }

FRAME void workload() {
  // Later objects take the addresses of freed ones, which a profiler must not confuse.
  for (auto* function : {keep_none, keep_half, keep_all}) {
    function();
    pause(200'000'000);
  }
  truth::Count("half", kCount / 2, kSize);
  truth::Count("all", kCount, kSize);
}
