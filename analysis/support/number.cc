#include "analysis/support/number.h"

#include <fmt/format.h>

#include <cmath>

#include "analysis/support/error.h"

namespace stackproof {

bool IsWhole(Real number) { return std::trunc(number) == number; }

Exact Exact::Ratio(Sum numerator, Sum denominator) {
  Sum quotient = numerator / denominator;
  Sum remainder = numerator % denominator;
  if (quotient == 0) return static_cast<Real>(numerator) / static_cast<Real>(denominator);
  // To the nearer whole number, or a hair below one would round up to it.
  if (std::abs(static_cast<Real>(remainder)) > std::abs(static_cast<Real>(denominator)) / 2) {
    const int step = quotient < 0 ? -1 : 1;
    quotient += step;
    remainder -= step * denominator;
  }
  return Exact(quotient).Plus(static_cast<Real>(remainder) / static_cast<Real>(denominator));
}

// Knuth's two-sum gives the rounding error of an addition.
Exact Exact::Plus(const Exact& other) const {
  const Real sum = nearest_ + other.nearest_;
  if (!std::isfinite(sum)) return sum;
  const Real taken = sum - nearest_;
  const Real rest = (nearest_ - (sum - taken)) + (other.nearest_ - taken) + (rest_ + other.rest_);
  Exact result = sum + rest;
  result.rest_ = rest - (result.nearest_ - sum);
  return result;
}

Exact Exact::Minus(const Exact& other) const {
  Exact negated = -other.nearest_;
  negated.rest_ = -other.rest_;
  return Plus(negated);
}

Exact Exact::Times(Real factor) const {
  const Real product = nearest_ * factor;
  if (std::abs(product) < 0x1p53 || std::abs(product) >= 0x1p126 || !IsWhole(factor))
    return product;
  const auto whole = AsWhole();
  return whole ? Exact(*whole * static_cast<Sum>(factor)) : Exact(product);
}

std::optional<Sum> Exact::AsWhole() const {
  if (!IsWhole(nearest_) || !IsWhole(rest_) || std::abs(nearest_) >= 0x1p126) return std::nullopt;
  return static_cast<Sum>(nearest_) + static_cast<Sum>(rest_);
}

std::optional<int64_t> Exact::Rounded() const {
  if (!(std::abs(nearest_) <= 0x1p63)) return std::nullopt;
  const Sum whole = static_cast<Sum>(std::round(nearest_)) + std::llround(rest_);
  if (whole > INT64_MAX || whole < -INT64_MAX) return std::nullopt;
  return static_cast<int64_t>(whole);
}

int64_t CheckedAdd(int64_t a, int64_t b) {
  int64_t sum = 0;
  if (__builtin_add_overflow(a, b, &sum)) Fail("{} + {} does not fit in 64 bits", a, b);
  return sum;
}

int64_t CheckedMultiply(int64_t a, int64_t b) {
  int64_t product = 0;
  if (__builtin_mul_overflow(a, b, &product)) Fail("{} x {} does not fit in 64 bits", a, b);
  return product;
}

std::string FormatSum(Sum sum, int64_t parts) {
  if (sum % parts == 0) return fmt::format("{}", sum / parts);
  const Sum size = sum < 0 ? -sum : sum;
  // Adding `parts` keeps the fraction's leading zeros, behind a 1.
  std::string fraction = fmt::format("{}", size % parts + parts).substr(1);
  fraction.erase(fraction.find_last_not_of('0') + 1);
  return fmt::format("{}{}.{}", sum < 0 ? "-" : "", size / parts, fraction);
}

std::string FormatFixed(Real number, int decimals) {
  std::string text = fmt::format("{:.{}f}", number, decimals);
  if (text.starts_with('-') && text.find_first_not_of("-0.") == std::string::npos) text.erase(0, 1);
  return text;
}

std::string FormatNumber(const Exact& number) {
  if (const auto whole = number.AsWhole()) return FormatSum(*whole);
  if (IsWhole(number) || std::abs(number) >= 1e6) return FormatFixed(number, 0);
  const Real gap = std::abs(number - std::round(number));
  int decimals = 2;
  while (decimals < 12 && gap * std::pow(10.0, decimals) < 1) ++decimals;
  std::string text = FormatFixed(number, decimals);
  text.erase(text.find_last_not_of('0') + 1);
  if (text.ends_with('.')) text.pop_back();
  return text;
}

}  // namespace stackproof
