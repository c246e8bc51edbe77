#include "analysis/support/large_buffer.h"

#ifdef __linux__
#include <sys/mman.h>
#endif

#include <memory>

namespace stackproof {

void ReserveToFill(std::string& bytes, size_t size) {
  bytes.reserve(size);
#ifdef __linux__
  constexpr size_t kHugePageBytes = size_t{2} << 20;
  void* start = bytes.data();
  // It is only advice, and small pages do if it is refused.
  if (std::align(kHugePageBytes, kHugePageBytes, start, size) != nullptr)
    madvise(start, size - size % kHugePageBytes, MADV_HUGEPAGE);
#endif
}

}  // namespace stackproof
