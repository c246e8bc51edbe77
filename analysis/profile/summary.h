// Totals of one type, for people who look at a profile rather than judge it.
#pragma once

#include <map>
#include <optional>
#include <span>
#include <string>

#include "analysis/profile/meaning.h"
#include "analysis/profile/profile.h"

namespace stackproof {

// The time that at least one span covers. Spans without a start cannot be placed: they are added.
Sum CoveredNanos(std::span<const Span> spans);

// When a profile's samples were taken.
struct Extent {
  Sum start = 0;  // Where windows count from. The first sample stands in if the file gives none.
  Sum end = 0;    // The stated end, or the last sample.
  Sum first_sample = 0;
  Sum last_sample = 0;
  size_t samples = 0;
};

// Of the segments that have `type`, or of all. Nothing if they have no timestamp.
std::optional<Extent> ExtentOf(const Profile& profile, std::optional<TypeId> type = std::nullopt);

struct TypeSummary {
  Sum total = 0;
  size_t samples = 0;  // Those that are not zero.
  Sum duration_ns = 0;
};

TypeSummary Summarize(const Profile& profile, TypeId type);

// The value of each distinct "root;child;leaf" that has a sample other than zero.
std::map<std::string, Sum> FoldStacks(const Profile& profile, const TypeChoice& choice,
                                      bool with_lines = false);

bool HasAnyValue(const Profile& profile);

}  // namespace stackproof
