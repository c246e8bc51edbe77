// How much of a series an entry picks. Nothing here compares; see tolerance.h.
#pragma once

#include <functional>
#include <map>
#include <optional>

#include "analysis/verdict/estimates.h"
#include "analysis/verdict/series.h"
#include "analysis/verdict/stack_matches.h"

namespace stackproof {

struct Measurement {
  Sum matched = 0;
  size_t matched_samples = 0;
  Sum scope = 0;  // The denominator: the whole type, or what `of` and `window` leave of it.
  size_t scope_samples = 0;
  std::optional<Real> rate;  // Of `matched`, if asked for and if there is a duration.
  std::map<std::string, size_t> distinct_values;  // Of each label that is counted.
  Leeway matched_leeway;
  Leeway scope_leeway;

  bool is_exact() const { return matched_leeway.is_exact() && scope_leeway.is_exact(); }
  // What it would be with the least, or the most, that estimated stacks allow.
  Measurement AtEnd(bool most, bool with_rounding = false) const;
};

using SampleVisitor = std::function<void(StackId, const Series::Sample&)>;

// Visits the samples that the entry's `of` and `window` leave.
void ForEachInScope(const Series& series, const StackMatches& matches, const Entry& entry,
                    const SampleVisitor& visit);

// Visits those of them that the entry picks.
void ForEachMatch(const Series& series, const StackMatches& matches, const Entry& entry,
                  const SampleVisitor& visit);

// Throws InputError if the entry cannot be measured on this profile.
Measurement Measure(const Series& series, const StackMatches& matches, const Entry& entry,
                    bool wants_rate);

// How far the entry's share in a round lies from its share in all, on average and in points. See
// Scatter for `by`. Throws InputError if there are not two rounds.
Real ScatterOf(const Series& series, const StackMatches& matches, const Entry& entry,
               const std::string& by);

}  // namespace stackproof
