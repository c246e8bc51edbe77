// Splits a run into rounds, each under a frame of its own.
#pragma once

#include <algorithm>
#include <functional>
#include <iterator>
#include <sstream>
#include <vector>

#include "measure.h"

namespace rounds {

using Body = std::function<void()>;

#define ROUND(number) \
  [[gnu::noinline]] inline void round_##number(const Body& body) { body(); }
ROUND(0)
ROUND(1)
ROUND(2)
ROUND(3)
ROUND(4)
ROUND(5)
ROUND(6)
ROUND(7)
ROUND(8)
ROUND(9)
ROUND(10)
#undef ROUND

inline constexpr std::array kFrames = {round_0, round_1, round_2, round_3, round_4, round_5,
                                       round_6, round_7, round_8, round_9, round_10};

// Each round's thousandths of the run. Round 0 is all of a run that has no rounds.
inline const std::vector<int64_t> kThousandths = [] {
  const char* listed = std::getenv("STACKPROOF_ROUNDS");
  std::istringstream text("1000 " + std::string(listed != nullptr ? listed : ""));
  return std::vector<int64_t>(std::istream_iterator<int64_t>(text), {});
}();
inline const size_t kCount = std::max<size_t>(kThousandths.size() - 1, 1);

inline void InRound(size_t index, const Body& body) {
  truth::round_number = kThousandths.size() == 1 ? 0 : 1 + index % kCount;
  kFrames.at(truth::round_number)(body);
}

}  // namespace rounds

// How long this thread's round should run. Not inlined, or its lines would be in its callers.
[[gnu::noinline]] inline int64_t RoundNanos() {
  return truth::kRunNanos * rounds::kThousandths.at(truth::round_number) / 1000;
}

inline void InRounds(const rounds::Body& body) {
  for (size_t index = 0; index < rounds::kCount; ++index) rounds::InRound(index, body);
}

// Measures `body` as a part of one round. After the last round comes the first again.
inline void MeasureRound(size_t index, const std::string& part, const rounds::Body& body) {
  MEASURE(part.c_str(), rounds::InRound(index, body));
}

inline void MeasureRounds(const std::string& part, const rounds::Body& body) {
  for (size_t index = 0; index < rounds::kCount; ++index) MeasureRound(index, part, body);
}
