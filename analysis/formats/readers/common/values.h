// Numbers and labels as many readers need them.
#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "analysis/profile/builder.h"

namespace stackproof {

inline constexpr int64_t kNanosPerMicro = 1'000;
inline constexpr int64_t kNanosPerMilli = 1'000'000;

inline constexpr std::string_view kProcessNameKey = "process name";
inline constexpr std::string_view kAddressLoss =
    "frames have no symbol and are named by their address";

// For a file whose time may be CPU or wall time. `taken` is "cpu" or "wall".
void NoteUnnamedClock(std::string_view taken, ProfileBuilder& builder);

// Each is an InputError if the result does not fit in 64 bits.
int64_t CheckedSubtract(int64_t a, int64_t b);
int64_t CheckedRound(const Exact& number);

// The coarsest of count, millicount, microcount and nanocount in which all counts are whole.
struct CountUnit {
  std::string_view name;
  int64_t factor = 1;
};
CountUnit ChooseCountUnit(std::span<const Real> counts);

// Rounds, and counts a loss if that changed the value.
int64_t RoundWithLoss(const Exact& number, ProfileBuilder& builder);

// For formats without type names: the type that the profile's title names, as in the files that
// `convert` writes, or else `fallback`.
TypeId TypeByTitle(std::string_view title, const SampleType& fallback, ProfileBuilder& builder);

// Both add nothing for an empty value. An id is a number label if it reads as one.
void AppendText(std::string_view key, std::string_view value, ProfileBuilder& builder,
                std::vector<Label>& labels);
void AppendId(std::string_view key, std::string_view value, ProfileBuilder& builder,
              std::vector<Label>& labels);

// From the first of a segment's timestamps to the last, and `tail_ns` beyond.
Span SpanOfTimestamps(const Segment& segment, int64_t tail_ns = 0);

// For times in any order, how long each lasts: until the next later one, and the last until `end`.
std::vector<int64_t> GapsAfter(std::span<const int64_t> times, int64_t end);

}  // namespace stackproof
