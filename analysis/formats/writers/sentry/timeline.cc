#include "analysis/formats/writers/sentry/timeline.h"

#include <algorithm>
#include <numeric>

#include "analysis/support/error.h"
#include "analysis/support/text.h"

namespace stackproof {
namespace {

// About what fits Sentry's limit of 100 MB for an envelope.
constexpr int64_t kMostEvents = 1'000'000;

constexpr int64_t kUsualStepNs = 10'000'000;
constexpr int64_t kShortestStepNs = 1'000;
constexpr int64_t kLongestStepNs = kNanosPerSecond;

// The time that one event stands for, where the input does not count its events.
int64_t Quantum(const Source& source, const std::vector<Row>& rows) {
  if (const auto period = source.PeriodNanos(); period && *period >= kShortestStepNs)
    return *period;
  int64_t divisor = 0;
  for (const Row& row : rows) divisor = std::gcd(divisor, row.value);
  return divisor >= kUsualStepNs / 10 ? std::min(divisor, kUsualStepNs) : kUsualStepNs;
}

class TimelineMaker {
 public:
  TimelineMaker(const Source& source, Notes& notes)
      : source_(source),
        notes_(notes),
        column_(InBaseUnit(source.columns.front())),
        is_time_(DimensionOf(column_) == Dimension::kTime),
        count_type_(EventCountType(source.profile, column_.choice.type)) {}

  Timeline Make() && {
    if (!is_time_ &&
        (DimensionOf(column_) == Dimension::kBytes || !MeaningOf(column_.type).empty())) {
      Fail("the format stores samples of running threads, not {}", column_.Describe());
    }
    RefuseNegativeValues(source_);
    shift_ = ShiftToUnixTime(source_, notes_);
    const auto start = source_.WholeSpan().start_ns;
    if (!start) notes_.emplace_back("the input has no date, so it is dated 2000-01-01");
    start_ = start ? CheckedAdd(*start, shift_) : kStandInDateNs;

    const std::vector<Row> rows = source_.Samples(column_);
    quantum_ = Quantum(source_, is_time_ ? rows : std::vector<Row>());
    for (const ThreadRows& thread : source_.ByThread(rows)) AddThread(thread);
    std::ranges::stable_sort(timeline_.events, {}, &Event::unix_ns);

    if (is_time_) {
      notes_.push_back(fmt::format("samples carry no value: {} becomes {}, read as wall time",
                                   column_.Describe(), Plural(timeline_.events.size(), "sample")));
    }
    if (made_up_ > 0) {
      notes_.push_back(fmt::format("times are made up for {}", Plural(made_up_, "sample")));
    }
    return std::move(timeline_);
  }

 private:
  // `remainder` carries what rounding leaves over to the thread's next sample.
  int64_t EventsOf(const Row& row, int64_t& remainder) const {
    if (!is_time_) return row.value;
    if (const auto column = count_type_ ? row.segment->ColumnOf(*count_type_) : std::nullopt) {
      return std::max<int64_t>(row.segment->Value(row.index, *column), 1);
    }
    const int64_t time = CheckedAdd(remainder, row.value);
    remainder = time % quantum_;
    return time / quantum_;
  }

  void AddThread(const ThreadRows& thread) {
    const size_t number = timeline_.threads.size();
    timeline_.threads.push_back(thread.thread);
    int64_t remainder = quantum_ / 2;
    int64_t reached = start_;
    for (const Row& row : thread.rows) {
      const int64_t count = EventsOf(row, remainder);
      if (count == 0) continue;
      if (count > kMostEvents - std::ssize(timeline_.events)) {
        Fail("each sample is written out, and {} stands for over {}", column_.Describe(),
             kMostEvents);
      }
      int64_t step =
          std::clamp(is_time_ ? row.value / count : quantum_, kShortestStepNs, kLongestStepNs);
      int64_t first = reached;
      const bool is_timed = row.timestamp() != kNoTimestamp;
      if (is_timed) {
        // The timestamp is that of the last event. The others fit in since the sample before.
        const int64_t last = CheckedAdd(row.timestamp(), shift_);
        step = static_cast<int64_t>(std::clamp<Sum>((Sum{last} - reached) / count, 0, step));
        first = last - step * (count - 1);
      }
      reached = CheckedAdd(first, step * (is_timed ? count - 1 : count));
      for (int64_t i = 0; i < count; ++i) {
        timeline_.events.push_back({first + step * i, row.stack(), row.labels(), number});
      }
      made_up_ += static_cast<size_t>(is_timed ? count - 1 : count);
    }
  }

  const Source& source_;
  Notes& notes_;
  Column column_;
  bool is_time_;
  std::optional<TypeId> count_type_;
  int64_t shift_ = 0;
  int64_t start_ = 0;
  int64_t quantum_ = 0;
  size_t made_up_ = 0;
  Timeline timeline_;
};

}  // namespace

Timeline MakeTimeline(const Source& source, Notes& notes) {
  return TimelineMaker(source, notes).Make();
}

}  // namespace stackproof
