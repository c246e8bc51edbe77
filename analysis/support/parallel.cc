#include "analysis/support/parallel.h"

#include <algorithm>
#include <atomic>
#include <exception>
#include <system_error>
#include <thread>
#include <vector>

namespace stackproof {
namespace {

// Each may hold a whole profile in memory.
constexpr size_t kMostWorkers = 8;

thread_local bool is_worker = false;

}  // namespace

size_t WorkerCount() {
  static const size_t kCores = std::thread::hardware_concurrency();
  return is_worker ? 1 : std::clamp<size_t>(kCores, 1, kMostWorkers);
}

void ParallelFor(size_t count, const std::function<void(size_t)>& task) {
  ParallelFor(count, WorkerCount(), [&](size_t index, size_t /*worker*/) { task(index); });
}

void ParallelFor(size_t count, size_t workers, const std::function<void(size_t, size_t)>& task) {
  workers = std::min(count, workers);
  if (workers <= 1) {
    for (size_t i = 0; i < count; ++i) task(i, 0);
    return;
  }
  std::atomic<size_t> next = 0;
  std::vector<std::exception_ptr> errors(count);
  const auto work = [&](size_t worker) {
    is_worker = true;
    for (size_t i = next++; i < count; i = next++) {
      try {
        task(i, worker);
      } catch (...) {
        errors[i] = std::current_exception();
      }
    }
    is_worker = false;
  };
  {
    std::vector<std::jthread> helpers;
    try {
      while (helpers.size() + 1 < workers) helpers.emplace_back(work, helpers.size() + 1);
    } catch (const std::system_error&) {  // NOLINT(bugprone-empty-catch): fewer threads will do.
    }
    work(0);
  }
  for (const std::exception_ptr& error : errors) {
    if (error) std::rethrow_exception(error);
  }
}

}  // namespace stackproof
