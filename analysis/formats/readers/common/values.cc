#include "analysis/formats/readers/common/values.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

#include "analysis/profile/meaning.h"
#include "analysis/support/error.h"
#include "analysis/support/text.h"

namespace stackproof {
namespace {

// Whole but for the error of a double.
bool IsNearlyWhole(Real number) {
  return std::abs(number - std::round(number)) <= std::abs(number) * 1e-15;
}

}  // namespace

void NoteUnnamedClock(std::string_view taken, ProfileBuilder& builder) {
  builder.CountLoss(
      loss::kNoClock,
      fmt::format("file does not say whether its time is CPU or wall time; it is read as {}",
                  taken));
}

int64_t CheckedSubtract(int64_t a, int64_t b) {
  int64_t difference = 0;
  if (__builtin_sub_overflow(a, b, &difference)) Fail("{} - {} does not fit in 64 bits", a, b);
  return difference;
}

int64_t CheckedRound(const Exact& number) {
  const std::optional<int64_t> rounded = number.Rounded();
  if (!rounded) Fail("{} does not fit in 64 bits", Real{number});
  return *rounded;
}

CountUnit ChooseCountUnit(std::span<const Real> counts) {
  constexpr auto kUnits = std::to_array<CountUnit>({{"count", 1},
                                                    {"millicount", 1'000},
                                                    {"microcount", 1'000'000},
                                                    {"nanocount", 1'000'000'000}});
  for (const CountUnit& unit : kUnits) {
    const auto fits = [&](Real count) {
      return IsNearlyWhole(count * static_cast<Real>(unit.factor));
    };
    if (std::ranges::all_of(counts, fits)) return unit;
  }
  return kUnits.back();
}

int64_t RoundWithLoss(const Exact& number, ProfileBuilder& builder) {
  if (!IsNearlyWhole(number))
    builder.CountLoss(loss::kRounded, "values are rounded to a whole unit");
  return CheckedRound(number);
}

TypeId TypeByTitle(std::string_view title, const SampleType& fallback, ProfileBuilder& builder) {
  const bool is_type = !MeaningOf({std::string(title), fallback.unit}).empty();
  return builder.Type(is_type ? title : fallback.name, fallback.unit);
}

void AppendText(std::string_view key, std::string_view value, ProfileBuilder& builder,
                std::vector<Label>& labels) {
  if (!value.empty()) labels.push_back(builder.TextLabel(key, value));
}

void AppendId(std::string_view key, std::string_view value, ProfileBuilder& builder,
              std::vector<Label>& labels) {
  const auto number = ParseInteger<int64_t>(value);
  if (number && std::to_string(*number) == value) {
    labels.push_back(builder.NumberLabel(key, *number));
  } else {
    AppendText(key, value, builder, labels);
  }
}

Span SpanOfTimestamps(const Segment& segment, int64_t tail_ns) {
  std::vector<int64_t> times = segment.timestamps;
  std::erase(times, kNoTimestamp);
  if (times.empty()) return {};
  const auto [first, last] = std::ranges::minmax(times);
  return {.start_ns = first, .duration_ns = CheckedAdd(CheckedSubtract(last, first), tail_ns)};
}

std::vector<int64_t> GapsAfter(std::span<const int64_t> times, int64_t end) {
  std::vector<size_t> order(times.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, {}, [&](size_t i) { return times[i]; });
  std::vector<int64_t> gaps(times.size());
  for (size_t i = 0; i < order.size(); ++i) {
    const int64_t time = times[order[i]];
    const int64_t next = i + 1 < order.size() ? times[order[i + 1]] : std::max(end, time);
    gaps[order[i]] = CheckedSubtract(next, time);
  }
  return gaps;
}

}  // namespace stackproof
