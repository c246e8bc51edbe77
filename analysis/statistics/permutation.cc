#include "analysis/statistics/permutation.h"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <numeric>
#include <random>

namespace stackproof {
namespace {

// Up to here every split is tried; past it, this many random ones.
constexpr double kMostSplits = 10'000;

// For each run, 1 if it is in the first set.
using Partition = std::vector<uint8_t>;

double SplitCount(size_t first, size_t second) {
  double count = 1;
  for (size_t i = 1; i <= first; ++i) {
    count = count * static_cast<double>(second + i) / static_cast<double>(i);
  }
  return count;
}

// Welch's t, without its sign.
double Separation(const Measures& measure, const Partition& split, size_t first_runs) {
  double sums[2] = {0, 0};
  double squares[2] = {0, 0};
  for (size_t run = 0; run < split.size(); ++run) {
    const double value = measure.values[run] - measure.values[0];  // Small, so squares stay exact.
    sums[split[run]] += value;
    squares[split[run]] += value * value;
  }
  const double counts[2] = {static_cast<double>(split.size() - first_runs),
                            static_cast<double>(first_runs)};
  double variance = 0;
  for (const int set : {0, 1}) {
    const double spread = (squares[set] - sums[set] * sums[set] / counts[set]) / (counts[set] - 1);
    variance += (spread + measure.resolution * measure.resolution) / counts[set];
  }
  const double difference = std::abs(sums[0] / counts[0] - sums[1] / counts[1]);
  return difference == 0 ? 0 : difference / std::sqrt(variance);
}

// The true split comes first.
template <typename Visit>
void ForEachSplit(Partition split, size_t first_runs, const Visit& visit) {
  if (SplitCount(first_runs, split.size() - first_runs) <= kMostSplits) {
    do {
      visit(split);
    } while (std::ranges::prev_permutation(split).found);
    return;
  }
  std::mt19937_64 random(1);
  for (int i = 0; i < kMostSplits; ++i) {
    visit(split);
    std::ranges::shuffle(split, random);
  }
}

}  // namespace

std::vector<double> AdjustedPValues(std::span<const Measures> measures, size_t first_runs) {
  if (measures.empty()) return {};
  Partition truth(measures.front().values.size());
  std::fill_n(truth.begin(), first_runs, 1);
  std::vector<double> observed;
  for (const Measures& measure : measures) {
    observed.push_back(Separation(measure, truth, first_runs));
  }
  std::vector<size_t> weakest_first(measures.size());
  std::iota(weakest_first.begin(), weakest_first.end(), 0);
  std::ranges::sort(weakest_first, {}, [&](size_t i) { return observed[i]; });

  std::vector<double> p_values(measures.size());
  double splits = 0;
  ForEachSplit(truth, first_runs, [&](const Partition& split) {
    ++splits;
    double strongest = 0;
    for (const size_t i : weakest_first) {
      strongest = std::max(strongest, Separation(measures[i], split, first_runs));
      if (strongest >= observed[i] * (1 - 1e-9)) ++p_values[i];
    }
  });
  double least = 0;
  const std::vector strongest_first(weakest_first.rbegin(), weakest_first.rend());
  for (const size_t i : strongest_first)
    least = p_values[i] = std::max(least, p_values[i] / splits);
  return p_values;
}

double SmallestPValue(size_t first_runs, size_t second_runs) {
  // Sets of one size can also change places.
  return std::max((first_runs == second_runs ? 2 : 1) / SplitCount(first_runs, second_runs),
                  1 / kMostSplits);
}

}  // namespace stackproof
