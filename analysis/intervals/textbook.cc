#include "analysis/intervals/textbook.h"

#include <algorithm>
#include <boost/math/distributions/beta.hpp>
#include <boost/math/distributions/chi_squared.hpp>
#include <boost/math/distributions/hypergeometric.hpp>
#include <boost/math/distributions/normal.hpp>
#include <boost/math/distributions/students_t.hpp>
#include <cmath>
#include <numeric>

namespace stackproof {
namespace {

namespace math = boost::math;

double ScaleOf(const Forecast& forecast) {
  return forecast.sd * std::sqrt(1 + 1 / static_cast<double>(forecast.runs));
}

}  // namespace

Moments MomentsOf(std::span<const double> values) {
  if (values.empty()) return {};
  const auto [min, max] = std::ranges::minmax(values);
  // Rounding must not give equal values a spread.
  if (min == max) return {values.size(), min, 0, min, max};
  const auto n = static_cast<double>(values.size());
  const double mean = std::accumulate(values.begin(), values.end(), 0.0) / n;
  double squares = 0;
  for (const double value : values) squares += (value - mean) * (value - mean);
  return {values.size(), mean, std::sqrt(squares / (n - 1)), min, max};
}

Interval RateInterval(double successes, double trials, double confidence) {
  // The end for a small part of one trial is the limit itself, and slow to compute.
  constexpr double kNext = 0.01;
  const double tail = (1 - confidence) / 2;
  const double good = successes;
  const double bad = trials - successes;
  return {good < kNext ? 0 : math::quantile(math::beta_distribution(good, bad + 1), tail),
          bad < kNext ? 1 : math::quantile(math::beta_distribution(good + 1, bad), 1 - tail)};
}

Interval MeanInterval(const Moments& values, double confidence) {
  const auto n = static_cast<double>(values.n);
  const double reach = StudentReach(n - 1, 1 - confidence) * values.sd / std::sqrt(n);
  return {values.mean - reach, values.mean + reach};
}

Interval SdInterval(const Moments& values, double confidence) {
  const auto degrees = static_cast<double>(values.n - 1);
  const auto at = [&](double quantile) {
    return values.sd * std::sqrt(degrees / math::quantile(math::chi_squared(degrees), quantile));
  };
  return {at((1 + confidence) / 2), at((1 - confidence) / 2)};
}

Interval DifferenceInterval(const Moments& from, const Moments& to, double confidence) {
  const double difference = to.mean - from.mean;
  const double a = from.sd * from.sd / static_cast<double>(from.n);
  const double b = to.sd * to.sd / static_cast<double>(to.n);
  if (a + b == 0) return {difference, difference};
  const double degrees = 1 / (std::pow(a / (a + b), 2) / static_cast<double>(from.n - 1) +
                              std::pow(b / (a + b), 2) / static_cast<double>(to.n - 1));
  const double reach = StudentReach(degrees, 1 - confidence) * std::sqrt(a + b);
  return {difference - reach, difference + reach};
}

double ChanceOfSoManyInSecond(size_t first_hits, size_t first_runs, size_t second_hits,
                              size_t second_runs) {
  const auto hits = static_cast<unsigned>(first_hits + second_hits);
  const auto runs = static_cast<unsigned>(first_runs + second_runs);
  // So many in the second set are so few in the first.
  return math::cdf(math::hypergeometric(hits, static_cast<unsigned>(first_runs), runs),
                   static_cast<unsigned>(first_hits));
}

double Forecast::ChanceOutside(const Interval& limits) const {
  if (sd == 0) return limits.Has(mean) ? 0 : 1;
  const math::students_t next(static_cast<double>(runs - 1));
  const auto below = [&](double t) { return std::isinf(t) ? (t > 0 ? 1 : 0) : math::cdf(next, t); };
  const double scale = ScaleOf(*this);
  return std::min(1.0, below((limits.low - mean) / scale) + below((mean - limits.high) / scale));
}

double Forecast::MarginFor(double chance) const {
  double too_small = 0;
  double enough =
      std::abs(mean) + StudentReach(static_cast<double>(runs - 1), chance) * ScaleOf(*this);
  for (int step = 0; step < 30; ++step) {
    const double margin = (too_small + enough) / 2;
    (ChanceOutside({-margin, margin}) <= chance ? enough : too_small) = margin;
  }
  return enough;
}

double StudentReach(double degrees, double chance) {
  return math::quantile(math::complement(math::students_t(degrees), chance / 2));
}

double NormalReach(double chance) {
  return math::quantile(math::complement(math::normal(), chance / 2));
}

}  // namespace stackproof
