#pragma once

#include <compare>
#include <cstdint>
#include <optional>
#include <string>

namespace stackproof {

// A sum of 64-bit values. It cannot overflow for any profile that fits in memory.
__extension__ using Sum = __int128;

// A figure to compare. Unlike a double, it holds every 64-bit integer exactly.
using Real = long double;

// Inclusive.
struct Bounds {
  std::optional<Real> min;
  std::optional<Real> max;

  bool is_set() const { return min || max; }
  bool Has(Real figure) const {
    return figure >= min.value_or(figure) && figure <= max.value_or(figure);
  }
  auto operator<=>(const Bounds&) const = default;
};

inline constexpr int64_t kNanosPerSecond = 1'000'000'000;

inline Real ToSeconds(Sum nanos) { return static_cast<Real>(nanos) / kNanosPerSecond; }

bool IsWhole(Real number);

// a + b and a * b, or an InputError if the result does not fit.
int64_t CheckedAdd(int64_t a, int64_t b);
int64_t CheckedMultiply(int64_t a, int64_t b);

// Exactly. `parts`, a power of ten, is how many of it make one.
std::string FormatSum(Sum sum, int64_t parts = 1);

// Use this rather than fmt's {:.2f}: fmt 9 prints some long doubles with the wrong digits.
std::string FormatFixed(Real number, int decimals);

// Whole numbers in full; others with two decimals, or more if it takes more to tell them from a
// whole number. A share of 99.999 must not read as 100.
std::string FormatNumber(Real number);

}  // namespace stackproof
