#pragma once

#include <cstddef>
#include <functional>

namespace stackproof {

// How many threads ParallelFor would use from here: one, if this is already one of its tasks.
size_t WorkerCount();

// Runs task(0) to task(count - 1) on the machine's cores. If tasks throw, so does this, with the
// error of the lowest index.
void ParallelFor(size_t count, const std::function<void(size_t)>& task);

// The same on at most `workers` threads, which are numbered from 0. The caller's is one of them.
void ParallelFor(size_t count, size_t workers,
                 const std::function<void(size_t index, size_t worker)>& task);

}  // namespace stackproof
