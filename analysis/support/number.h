#pragma once

#include <cmath>
#include <compare>
#include <concepts>
#include <cstdint>
#include <optional>
#include <string>

namespace stackproof {

// A sum of 64-bit values. It cannot overflow for any profile that fits in memory.
__extension__ using Sum = __int128;

// A figure that may be rounded. Not a long double, which is only a double on some platforms.
using Real = double;

// A figure that a verdict rests on. It reads as its nearest Real, and also keeps what that leaves
// out, so that totals past 2^53 are compared and printed with every digit. Plain operators round.
class Exact {
 public:
  Exact() = default;
  Exact(Real number) : nearest_(number) {}  // NOLINT(google-explicit-constructor)
  Exact(long double number)  // NOLINT(google-explicit-constructor): the public matchers take them.
      : nearest_(static_cast<Real>(number)),
        rest_(std::isfinite(nearest_) ? static_cast<Real>(number - nearest_) : 0) {}
  Exact(Sum whole)  // NOLINT(google-explicit-constructor)
      : nearest_(static_cast<Real>(whole)),
        rest_(static_cast<Real>(whole - static_cast<Sum>(nearest_))) {}
  template <std::integral Integer>
  Exact(Integer whole) : Exact(static_cast<Sum>(whole)) {}  // NOLINT(google-explicit-constructor)

  static Exact Ratio(Sum numerator, Sum denominator);

  operator Real() const { return nearest_; }  // NOLINT(google-explicit-constructor)

  Exact Plus(const Exact& other) const;
  Exact Minus(const Exact& other) const;
  // Exact if both are whole.
  Exact Times(Real factor) const;
  // Nothing for a fraction, or past 2^126.
  std::optional<Sum> AsWhole() const;
  // Nothing past 64 bits.
  std::optional<int64_t> Rounded() const;

  // Templates, so that comparing with a plain number stays the built-in operator's job.
  template <std::same_as<Exact> Same>
  friend std::partial_ordering operator<=>(const Same& a, const Same& b) {
    return a.nearest_ != b.nearest_ ? a.nearest_ <=> b.nearest_ : a.rest_ <=> b.rest_;
  }
  template <std::same_as<Exact> Same>
  friend bool operator==(const Same& a, const Same& b) {
    return a.nearest_ == b.nearest_ && a.rest_ == b.rest_;
  }

 private:
  Real nearest_ = 0;
  Real rest_ = 0;
};

// Inclusive.
struct Bounds {
  std::optional<Exact> min;
  std::optional<Exact> max;

  bool is_set() const { return min || max; }
  bool Has(const Exact& figure) const {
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

// Never "-0".
std::string FormatFixed(Real number, int decimals);

// Whole numbers in full; others with two decimals, or more if it takes more to tell them from a
// whole number. A share of 99.999 must not read as 100.
std::string FormatNumber(const Exact& number);

}  // namespace stackproof
