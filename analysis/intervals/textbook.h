// Textbook estimates from a few measurements. Only this file's source sees Boost.Math.
#pragma once

#include <cstddef>
#include <span>

namespace stackproof {

// Errors that are a fault, however noisy a profiler is: of an amount, and of a share.
inline constexpr double kLargePercent = 20;
inline constexpr double kLargePoints = 10;

struct Moments {
  size_t n = 0;
  double mean = 0;
  double sd = 0;  // With n - 1 below the line; 0 for a single value.
  double min = 0;
  double max = 0;
};

Moments MomentsOf(std::span<const double> values);

// Either end may be infinite.
struct Interval {
  double low = 0;
  double high = 0;

  bool Has(double value) const { return low <= value && value <= high; }
  bool Meets(const Interval& other) const { return low <= other.high && other.low <= high; }
};

// Clopper and Pearson's, which covers at least as often as it claims at any true rate.
Interval RateInterval(double successes, double trials, double confidence);

// Student's, the chi-squared one, and Welch's for `to` less `from`. Each needs two values or more.
Interval MeanInterval(const Moments& values, double confidence);
Interval SdInterval(const Moments& values, double confidence);
Interval DifferenceInterval(const Moments& from, const Moments& to, double confidence);

// Fisher's one-sided test: the chance that, of all the runs that something befell, as many or more
// would be in the second set if the sets were alike.
double ChanceOfSoManyInSecond(size_t first_hits, size_t first_runs, size_t second_hits,
                              size_t second_runs);

// Where one more measurement will fall, if they are normal. It is Student's distribution, whose
// tails allow for a mean and a spread that come from only `runs` runs.
struct Forecast {
  double mean = 0;
  double sd = 0;
  size_t runs = 2;

  double ChanceOutside(const Interval& limits) const;
  // The least m for which ChanceOutside({-m, m}) is at most `chance`.
  double MarginFor(double chance) const;
};

// The t for which a value of Student's distribution lies outside ±t with this chance.
double StudentReach(double degrees, double chance);
// The z for which a standard normal value lies outside ±z with this chance.
double NormalReach(double chance);

}  // namespace stackproof
