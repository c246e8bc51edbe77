#include "analysis/profile/snapshots.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <tuple>

#include "analysis/profile/succession.h"

namespace stackproof {
namespace {

Sum EndOf(const Span& span) { return Sum{span.start_ns.value_or(0)} + span.duration_ns; }

struct Member {
  size_t index;
  const TypedProfile* typed;
  std::optional<Sum> start;  // Only a date.
  Sum duration = 0;

  Sum end() const { return start.value_or(0) + duration; }
};

Member MemberOf(size_t index, const TypedProfile& typed) {
  Member member = {index, &typed};
  std::optional<Sum> end;
  for (const Segment& segment : typed.profile->segments) {
    if (!segment.ColumnOf(typed.type.type)) continue;
    member.duration = std::max<Sum>(member.duration, segment.span.duration_ns);
    if (!segment.span.start_ns || typed.profile->clock != Clock::kUnix) continue;
    const Sum start = *segment.span.start_ns;
    member.start = std::min(start, member.start.value_or(start));
    end = std::max(EndOf(segment.span), end.value_or(start));
  }
  if (member.start && end) member.duration = *end - *member.start;
  return member;
}

std::map<std::pair<std::string, std::string>, Sum> TotalsOf(const TypedProfile& typed) {
  const Profile& profile = *typed.profile;
  std::map<std::pair<StackId, LabelSetId>, Sum> by_ids;
  for (const Segment& segment : profile.segments) {
    const auto column = segment.ColumnOf(typed.type.type);
    for (size_t row = 0; column && row < segment.size(); ++row) {
      by_ids[{segment.stacks[row], segment.label_sets[row]}] +=
          Sum{segment.Value(row, *column)} * typed.type.FactorIn(segment);
    }
  }
  std::map<std::pair<std::string, std::string>, Sum> totals;
  for (const auto& [ids, total] : by_ids) {
    if (total != 0) totals[{profile.Folded(ids.first), profile.DescribeLabels(ids.second)}] += total;
  }
  return totals;
}

// True if the later one has samples beyond all those of the earlier.
bool Extends(const TypedProfile& later, const TypedProfile& earlier) {
  const auto all = TotalsOf(later);
  const auto part = TotalsOf(earlier);
  return !part.empty() && std::ranges::all_of(part, [&](const auto& one) {
    const auto found = all.find(one.first);
    return found != all.end() && found->second >= one.second;
  });
}

// A profiler that does not reset keeps its start. One that only reads its counters, as Go does for
// allocations and locks, states no duration.
bool MayCountFromOneStart(const Member& earlier, const Member& later) {
  if (earlier.duration == 0 && later.duration == 0) {
    return (earlier.start && earlier.start != later.start) ||
           std::ranges::any_of(later.typed->profile->types, IsLevel);
  }
  return earlier.start && earlier.start == later.start && earlier.duration != later.duration;
}

std::string Ambiguity(const Member& a, const Member& b, std::string_view what) {
  return fmt::format(
      "{} and {} may be {}, or be of two processes; name the files NAME.PID.N.EXT, or give each "
      "process a folder",
      a.typed->file.generic_string(), b.typed->file.generic_string(), what);
}

void SortByTime(std::vector<Member>& members) {
  const auto is_dated = [](const Member& member) { return member.start.has_value(); };
  if (std::ranges::all_of(members, is_dated)) std::ranges::stable_sort(members, {}, &Member::end);
}

using ByProcess = std::map<std::set<std::string>, std::vector<Member>>;

void KeepLastSnapshots(ByProcess& by_process, Supersession& result) {
  constexpr std::string_view kWhat = "snapshots of one process's live memory, which do not add up";
  std::map<std::string, const Member*> by_id;
  for (const auto& [processes, members] : by_process) {
    const Member& last = members.back();
    if (processes.empty() && (members.size() > 1 || by_process.size() > 1)) {
      const Member& other = members.size() > 1 ? members.front() : by_process.rbegin()->second.back();
      result.doubt = Ambiguity(other, last, kWhat);
    }
    for (const std::string& id : processes) {
      if (const auto [first, is_new] = by_id.try_emplace(id, &last); !is_new)
        result.doubt = Ambiguity(*first->second, last, kWhat);
    }
    for (size_t i = 0; !processes.empty() && i + 1 < members.size(); ++i)
      result.superseded.insert(members[i].index);
  }
}

void KeepLastCumulative(const ByProcess& by_process, Supersession& result) {
  for (const auto& [processes, members] : by_process) {
    for (size_t i = 1; i < members.size(); ++i) {
      const Member& earlier = members[i - 1];
      const Member& later = members[i];
      if (!MayCountFromOneStart(earlier, later) || !Extends(*later.typed, *earlier.typed)) continue;
      if (processes.empty()) {
        result.doubt = Ambiguity(earlier, later, "one process's profiles that count from its start");
      } else {
        result.superseded.insert(earlier.index);
      }
    }
  }
}

}  // namespace

bool IsLevel(const SampleType& type) { return MeaningOf(type).starts_with("inuse-"); }

std::optional<Profile> WithLastSnapshots(const Profile& profile, TypeId type) {
  if (!IsLevel(profile.Type(type))) return std::nullopt;
  const auto is_snapshot = [&](const Segment& segment) {
    return segment.ColumnOf(type) && segment.size() > 0 && segment.span.start_ns;
  };
  std::map<std::pair<uint32_t, uint32_t>, int64_t> last_starts;
  for (const Segment& segment : profile.segments) {
    if (!is_snapshot(segment)) continue;
    const int64_t start = segment.span.start_ns.value_or(0);
    int64_t& last =
        last_starts.try_emplace({segment.span.record, segment.span.resource}, start).first->second;
    last = std::max(last, start);
  }
  // Parts that run side by side, such as threads, are of one snapshot. Consecutive ones may overlap
  // by a moment.
  const auto is_earlier = [&](const Segment& segment) {
    if (!is_snapshot(segment)) return false;
    const int64_t last = last_starts.at({segment.span.record, segment.span.resource});
    return segment.span.start_ns < last &&
           EndOf(segment.span) - segment.span.duration_ns / 10 <= last;
  };
  if (std::ranges::none_of(profile.segments, is_earlier)) return std::nullopt;
  Profile last = profile;
  std::erase_if(last.segments, is_earlier);
  return last;
}

Supersession SupersessionOf(std::span<const TypedProfile> profiles) {
  // Process ids repeat from one folder, service or container to the next.
  std::map<std::tuple<fs::path, std::string, bool>, ByProcess> by_place;
  for (size_t i = 0; i < profiles.size(); ++i) {
    const TypedProfile& typed = profiles[i];
    const bool is_level = IsLevel(typed.profile->Type(typed.type.type));
    by_place[{typed.file.parent_path(), ServiceOf(*typed.profile), is_level}][typed.processes]
        .push_back(MemberOf(i, typed));
  }
  Supersession result;
  for (auto& [place, by_process] : by_place) {
    for (auto& [processes, members] : by_process) SortByTime(members);
    if (std::get<bool>(place)) {
      KeepLastSnapshots(by_process, result);
    } else {
      KeepLastCumulative(by_process, result);
    }
  }
  return result;
}

}  // namespace stackproof
