#include "analysis/support/number.h"

#include <fmt/format.h>

#include <cmath>
#include <iomanip>
#include <sstream>

#include "analysis/support/error.h"

namespace stackproof {

bool IsWhole(Real number) { return std::trunc(number) == number; }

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
  std::ostringstream text;
  text << std::fixed << std::setprecision(decimals) << number + 0;  // Adding 0 turns -0 into 0.
  return text.str();
}

std::string FormatNumber(Real number) {
  if (IsWhole(number) || std::abs(number) >= 1e6L) return FormatFixed(number, 0);
  const Real gap = std::abs(number - std::round(number));
  int decimals = 2;
  while (decimals < 12 && gap * std::pow(10.0L, decimals) < 1) ++decimals;
  std::string text = FormatFixed(number, decimals);
  text.erase(text.find_last_not_of('0') + 1);
  if (text.ends_with('.')) text.pop_back();
  return text;
}

}  // namespace stackproof
