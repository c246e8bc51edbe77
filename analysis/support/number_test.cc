#include "analysis/support/number.h"

#include <gtest/gtest.h>

namespace stackproof {
namespace {

TEST(Number, RoundsToTheDecimalsAskedFor) {
  EXPECT_EQ(FormatFixed(0.0000010437306512776978369, 2), "0.00");
  EXPECT_EQ(FormatFixed(99.96, 1), "100.0");
  EXPECT_EQ(FormatFixed(-0.96, 1), "-1.0");
}

TEST(Number, NeverShowsANegativeZero) {
  EXPECT_EQ(FormatFixed(-0.0, 1), "0.0");
  EXPECT_EQ(FormatFixed(-0.004, 2), "0.00");
  EXPECT_EQ(FormatFixed(-0.4, 0), "0");
  EXPECT_EQ(FormatFixed(-0.006, 2), "-0.01");
  EXPECT_EQ(FormatFixed(-10, 0), "-10");
  EXPECT_EQ(FormatNumber(-1e-15), "0");
}

TEST(Number, NeverShowsAFractionAsWhole) {
  EXPECT_EQ(FormatNumber(66.9), "66.9");
  EXPECT_EQ(FormatNumber(100.0 / 3), "33.33");
  EXPECT_EQ(FormatNumber(99.9996), "99.9996");
  EXPECT_EQ(FormatNumber(0.00002), "0.00002");
  EXPECT_EQ(FormatNumber(-0.0), "0");
  EXPECT_EQ(FormatNumber(INT64_MAX), "9223372036854775807");
}

TEST(Exact, KeepsWhatADoubleWouldRoundAway) {
  const Sum large = (Sum{1} << 70) + 1;
  EXPECT_LT(Exact(large - 1), Exact(large));
  EXPECT_TRUE(Exact(large).Plus(2).AsWhole() == large + 2);
  EXPECT_TRUE(Exact(large).Minus(large - 1).AsWhole() == 1);
  EXPECT_TRUE(Exact(large).Times(1000).AsWhole() == 1000 * large);
  EXPECT_TRUE(Exact::Ratio(-3 * large, 3).AsWhole() == -large);
  EXPECT_LT(Exact::Ratio(100 * (large - 1), large), Exact(100));
  EXPECT_GT(Exact::Ratio(100 * (large + 1), large), Exact(100));
  EXPECT_DOUBLE_EQ(Exact::Ratio(5, -3), -5.0 / 3);
}

}  // namespace
}  // namespace stackproof
