#include "analysis/formats/readers/nettrace/rounds.h"

#include <algorithm>
#include <unordered_map>

#include "analysis/formats/readers/common/values.h"

namespace stackproof {
namespace {

constexpr size_t kNoRound = SIZE_MAX;

// For each visit, the position of its thread's visit in the next round, or kNoRound. Rounds are not
// marked, but keep their order of threads: one was skipped if another was visited twice meanwhile.
std::vector<size_t> InNextRound(std::span<const ThreadVisit> visits) {
  std::vector<size_t> next(visits.size(), kNoRound);
  std::unordered_map<uint64_t, size_t> latest;
  size_t latest_repeated = 0;  // The latest visit whose thread has been visited since.
  for (size_t i = 0; i < visits.size(); ++i) {
    const auto [before, is_new] = latest.try_emplace(visits[i].thread, i);
    if (!is_new && before->second >= latest_repeated) next[latest_repeated = before->second] = i;
    before->second = i;
  }
  return next;
}

int64_t MedianOr(std::vector<int64_t> values, int64_t fallback) {
  if (values.empty()) return fallback;
  const auto middle = values.begin() + std::ssize(values) / 2;
  std::ranges::nth_element(values, middle);
  return *middle;
}

}  // namespace

std::vector<int64_t> RoundLengths(std::span<const ThreadVisit> visits, int64_t period_ns) {
  const std::vector<size_t> next = InNextRound(visits);
  const auto gap = [&](size_t from, size_t to) {
    return CheckedSubtract(visits[to].time_ns, visits[from].time_ns);
  };
  std::vector<int64_t> measured;
  for (size_t i = 0; i < visits.size(); ++i) {
    if (next[i] != kNoRound) measured.push_back(gap(i, next[i]));
  }
  const int64_t usual = MedianOr(std::move(measured), period_ns);

  std::vector<int64_t> lengths;
  lengths.reserve(visits.size());
  size_t staying = kNoRound;  // The latest visit whose thread is in the next round too.
  for (size_t i = 0; i < visits.size(); ++i) {
    if (next[i] != kNoRound) staying = i;
    const bool is_measured = staying != kNoRound && next[staying] > i;
    lengths.push_back(
        std::min(is_measured ? gap(staying, next[staying]) : usual, gap(i, visits.size() - 1)));
  }
  return lengths;
}

}  // namespace stackproof
