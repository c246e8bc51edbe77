#pragma once

#include <optional>
#include <span>
#include <vector>

#include "analysis/expectation/expectation.h"
#include "analysis/profile/meaning.h"
#include "analysis/profile/profile.h"
#include "analysis/profile/summary.h"

namespace stackproof {

// A window on the profile's own clock: [from, to).
struct TimeRange {
  Sum from = 0;
  std::optional<Sum> to;
  // How much of a sample's value lies inside: all or none of an instant's, and a span's by time.
  int64_t PartOf(int64_t value, int64_t timestamp, int64_t reach) const;
};

// The samples of one type that are not zero, converted to the requested unit and sorted by stack,
// so that an entry visits only the samples of the stacks that its regex matched.
class Series {
 public:
  struct Sample {
    int64_t value;
    int64_t timestamp;
    LabelSetId labels;
    uint32_t group;  // Each group has its own duration, and their rates add up.
  };

  // Each resource is a group, unless the profile is `merged` from several files.
  Series(const Profile& profile, TypeChoice choice, bool merged);

  const Profile& profile() const { return profile_; }
  const TypeChoice& choice() const { return choice_; }
  Sum total() const { return total_; }
  // So many of the values make one of unit(): more than 1 for a file with fractions.
  int64_t parts() const { return parts_; }
  std::string unit() const { return WholeUnit(choice_.unit); }
  Exact InUnit(Sum amount) const { return Exact::Ratio(amount, parts_); }
  bool has_negative_values() const { return has_negative_values_; }
  size_t size() const { return samples_.size(); }
  size_t group_count() const { return group_spans_.size(); }

  std::span<const Sample> SamplesOf(StackId stack) const {
    return std::span(samples_).subspan(offsets_[Index(stack)],
                                       offsets_[Index(stack) + 1] - offsets_[Index(stack)]);
  }

  // `sample` is one of SamplesOf's own, not a copy.
  int64_t ReachOf(const Sample& sample) const {
    return reaches_.empty() ? 0 : reaches_[static_cast<size_t>(&sample - samples_.data())];
  }

  // The time that any of the type's segments covers, within `range` if one is given.
  Sum DurationNanos(const std::optional<TimeRange>& range = std::nullopt) const;

  // The sum of each group's amount over its duration. Nothing if there is no duration.
  std::optional<Real> Rate(std::span<const Sum> by_group,
                           const std::optional<TimeRange>& range) const;

  // Fails if the profile has no timestamps, or no sample from the window's start on.
  TimeRange RangeOf(const Window& window) const;
  // The seconds of a window in which nothing shows that the sampler ran: before its first sample,
  // after its last, between profiles, and in a long silence. 0 if that is next to nothing.
  Real UncoveredSeconds(const Window& window) const;
  // True if a part of a resource has values and no duration, beside parts that have one.
  bool has_untimed_part() const { return has_untimed_part_; }

  // How many times the profiler took a sample: the matching count type, else the records that
  // are not spans.
  Sum SamplingEvents() const;
  // False if that is only a count of records, each of which may add up any number of events.
  bool KnowsItsEvents() const;
  // Allocations and locks come when they like. Only a timer is expected to go on.
  bool is_of_a_timer() const;
  // True if the rows are spans of a trace, which has no sampling events.
  bool is_trace() const { return size() > 0 && span_rows_ == size(); }
  // Worked out once, since thousands of entries may ask.
  Real PercentWithoutSymbol() const;

 private:
  Sum CountedEvents() const;
  // Those between two samples that are far longer than the usual.
  const std::vector<TimeRange>& Silences() const;
  void FindUntimedValues(bool merged);
  const std::optional<Extent>& extent() const;

  const Profile& profile_;
  TypeChoice choice_;
  std::vector<Sample> samples_;
  std::vector<size_t> offsets_;
  std::vector<std::vector<Span>> group_spans_;
  Sum total_ = 0;
  int64_t parts_;
  std::vector<int64_t> reaches_;  // Beside samples_, if any is a span.
  size_t span_rows_ = 0;
  bool has_negative_values_ = false;
  bool has_untimed_part_ = false;
  bool has_untimed_file_ = false;
  mutable std::optional<Extent> extent_;
  mutable std::optional<std::vector<TimeRange>> silences_;
  mutable std::optional<Real> percent_without_symbol_;
};

}  // namespace stackproof
