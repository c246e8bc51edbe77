#include "analysis/verdict/timeline.h"

#include <algorithm>
#include <map>
#include <unordered_map>

#include "analysis/profile/labels.h"
#include "analysis/profile/meaning.h"
#include "analysis/profile/summary.h"
#include "analysis/verdict/label_filter.h"

namespace stackproof {
namespace {

constexpr size_t kMostLanes = 100;

struct Moment {
  Sum end;
  double length;  // 0 if the sample does not say.
  std::string_view state;
};

using Moments = std::vector<Moment>;

std::string_view ValueOf(const Profile& profile, LabelSetId labels, std::string_view key) {
  const std::vector<Label> found = LabelsFor(profile, labels, key);
  return found.empty() ? std::string_view() : profile.Text(found.front().value);
}

std::string LaneName(const Profile& profile, LabelSetId labels, bool with_process) {
  const std::string id(ValueOf(profile, labels, kThreadIdKey));
  const std::string process(ValueOf(profile, labels, kProcessIdKey));
  std::string name(ValueOf(profile, labels, kThreadNameKey));
  if (!id.empty()) name = name.empty() ? "thread " + id : name + " (" + id + ")";
  if (name.empty()) name = "all threads";
  return with_process && !process.empty() ? name + ", process " + process : name;
}

// Nanoseconds of one meaning, row by row.
class TimeColumn {
 public:
  TimeColumn(const std::optional<TypeChoice>& choice, const Segment& segment)
      : segment_(segment), column_(choice ? segment.ColumnOf(choice->type) : std::nullopt) {
    const auto unit = choice ? ParseUnit(choice->unit) : std::nullopt;
    if (choice && unit && unit->dimension == Dimension::kTime) {
      factor_ = static_cast<double>(choice->FactorIn(segment)) * static_cast<double>(unit->factor);
    }
  }
  double operator[](size_t row) const {
    return column_ ? static_cast<double>(segment_.Value(row, *column_)) * factor_ : 0;
  }

 private:
  const Segment& segment_;
  std::optional<size_t> column_;
  double factor_ = 0;
};

std::map<std::string, Moments> MomentsByLane(const Profile& profile) {
  std::set<std::string_view> processes;
  for (uint32_t i = 0; i < profile.label_sets.size(); ++i) {
    processes.insert(ValueOf(profile, LabelSetId{i}, kProcessIdKey));
  }
  processes.erase("");
  std::map<std::string, Moments> lanes;
  std::unordered_map<LabelSetId, std::pair<Moments*, std::string_view>> known;
  const auto cpu_type = ChooseType(profile, kCpuTime);
  const auto wall_type = ChooseType(profile, kWallTime);
  for (const Segment& segment : profile.segments) {
    const TimeColumn cpu(cpu_type, segment);
    const TimeColumn wall(wall_type, segment);
    for (size_t row = 0; row < segment.timestamps.size(); ++row) {
      if (segment.timestamps[row] == kNoTimestamp) continue;
      const LabelSetId labels = segment.label_sets[row];
      auto& [lane, labelled_state] = known[labels];
      if (lane == nullptr) {
        lane = &lanes[LaneName(profile, labels, processes.size() > 1)];
        labelled_state = ValueOf(profile, labels, kStateKey);
      }
      const std::string_view unlabelled = cpu[row] > 0 ? kStateHadCpu : kStateUnknown;
      lane->push_back({Sum{segment.timestamps[row]} + std::max<int64_t>(segment.Reach(row), 0),
                       wall[row] > 0 ? wall[row] : cpu[row],
                       labelled_state.empty() ? unlabelled : labelled_state});
    }
  }
  return lanes;
}

// Each column takes the state that fills most of it. Time without samples stays blank.
std::vector<ThreadTimeline::Stretch> Stretches(const Moments& moments, Sum start, double width) {
  constexpr auto kEnd = static_cast<double>(ThreadTimeline::kColumns);
  std::vector<std::map<std::string_view, double>> columns(ThreadTimeline::kColumns);
  for (const Moment& moment : moments) {
    const double to = std::clamp(static_cast<double>(moment.end - start) / width, 1e-3, kEnd);
    const double from = std::max(0.0, to - std::max(moment.length / width, 1e-3));
    for (auto column = static_cast<size_t>(from); static_cast<double>(column) < to; ++column) {
      const auto left = static_cast<double>(column);
      columns[column][moment.state] += std::min(to, left + 1) - std::max(from, left);
    }
  }
  std::vector<ThreadTimeline::Stretch> stretches;
  for (size_t column = 0; column < columns.size(); ++column) {
    if (columns[column].empty()) continue;
    const std::string_view state = std::ranges::max_element(columns[column], {}, [](const auto& s) {
                                     return s.second;
                                   })->first;
    if (stretches.empty() || stretches.back().to != column || stretches.back().state != state) {
      stretches.push_back({column, column, std::string(state)});
    }
    ++stretches.back().to;
  }
  return stretches;
}

}  // namespace

ThreadTimeline TimelineOf(const Profile& profile) {
  const std::map<std::string, Moments> lanes = MomentsByLane(profile);
  const auto extent = ExtentOf(profile);
  if (!extent) return {};
  const Sum start = extent->start;
  const Sum length = std::max<Sum>(extent->end - start, 1);

  std::vector<const std::pair<const std::string, Moments>*> shown;
  shown.reserve(lanes.size());
  for (const auto& lane : lanes) shown.push_back(&lane);
  std::ranges::stable_sort(shown, std::greater(), [](auto* lane) { return lane->second.size(); });
  shown.resize(std::min(shown.size(), kMostLanes));
  std::ranges::sort(shown, {}, [](auto* lane) { return std::string_view(lane->first); });

  ThreadTimeline timeline = {.seconds = static_cast<double>(ToSeconds(length)),
                             .hidden_lanes = lanes.size() - shown.size()};
  for (const auto* lane : shown) {
    timeline.lanes.push_back(
        {lane->first,
         Stretches(lane->second, start, static_cast<double>(length) / ThreadTimeline::kColumns)});
  }
  return timeline;
}

}  // namespace stackproof
