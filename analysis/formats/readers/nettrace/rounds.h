// How long each sample of .NET's sampler lasts.
//
// The sampler visits the threads in rounds, and sleeps for its period after each, so samples x
// period would be too little. It writes nothing for a thread that has no managed frames. The gap
// to a thread's next sample is therefore that thread's time only if it was in the next round.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace stackproof {

struct ThreadVisit {
  uint64_t thread;
  int64_t time_ns;
};

// `visits` are in the order of time. Each lasts for one round, but not beyond the last of them.
std::vector<int64_t> RoundLengths(std::span<const ThreadVisit> visits, int64_t period_ns);

}  // namespace stackproof
