#include "analysis/profile/snapshots.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <tuple>

#include "analysis/profile/succession.h"

namespace stackproof {
namespace {

Sum EndOf(const Span& span) { return Sum{span.start_ns.value_or(0)} + span.duration_ns; }

using Source = std::pair<uint32_t, uint32_t>;  // A record and a resource.

Source SourceOf(const Segment& segment) { return {segment.span.record, segment.span.resource}; }

// The resources of a record that have no label to tell them apart may be one.
std::map<Source, Source> SourcesOf(const Profile& profile) {
  std::map<Source, Source> sources;
  for (const Segment& segment : profile.segments) {
    const Source own = SourceOf(segment);
    Source& source = sources.try_emplace(own, own.first, UINT32_MAX).first->second;
    if (std::ranges::count(segment.label_sets, LabelSetId{}) != std::ssize(segment.label_sets))
      source = own;
  }
  return sources;
}

std::map<std::pair<StackId, LabelSetId>, Sum> TotalsOf(const Segment& segment, TypeId type) {
  std::map<std::pair<StackId, LabelSetId>, Sum> totals;
  const auto column = segment.ColumnOf(type);
  for (size_t row = 0; column && row < segment.size(); ++row) {
    if (const int64_t value = segment.Value(row, *column))
      totals[{segment.stacks[row], segment.label_sets[row]}] += value;
  }
  return totals;
}

// True if `all` has at least the samples of `part`, which has some.
template <typename Totals>
bool Covers(const Totals& all, const Totals& part) {
  return !part.empty() && std::ranges::all_of(part, [&](const auto& one) {
    const auto found = all.find(one.first);
    return found != all.end() && found->second >= one.second;
  });
}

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
  std::map<std::pair<std::string, std::string>, Sum> totals;
  for (const Segment& segment : profile.segments) {
    for (const auto& [ids, total] : TotalsOf(segment, typed.type.type)) {
      totals[{profile.Folded(ids.first), profile.DescribeLabels(ids.second)}] +=
          total * typed.type.FactorIn(segment);
    }
  }
  return totals;
}

enum class Origin : uint8_t { kOwn, kShared, kUnknown };

// Whether the later profile counts from where the earlier did, given that it has all its samples. A
// profiler that does not reset keeps its start, and a heap's counters never start again.
Origin OriginOf(const Member& earlier, const Member& later) {
  if (earlier.duration != 0 || later.duration != 0) {
    const bool keeps_start =
        earlier.start && earlier.start == later.start && earlier.duration != later.duration;
    return keeps_start ? Origin::kShared : Origin::kOwn;
  }
  if (std::ranges::any_of(later.typed->profile->types, IsLevel)) return Origin::kShared;
  return earlier.start && earlier.start != later.start ? Origin::kUnknown : Origin::kOwn;
}

std::string Ambiguity(const Member& a, const Member& b, std::string_view what) {
  return fmt::format(
      "{} and {} may be {}, or may come from two processes; name the files NAME.PID.N.EXT, or give "
      "each process a folder",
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
      const Member& other =
          members.size() > 1 ? members.front() : by_process.rbegin()->second.back();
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
      const Origin origin = OriginOf(earlier, later);
      if (origin == Origin::kOwn || !Covers(TotalsOf(*later.typed), TotalsOf(*earlier.typed)))
        continue;
      if (processes.empty()) {
        result.doubt =
            Ambiguity(earlier, later, "one process's profiles that count from its start");
      } else if (origin == Origin::kUnknown) {
        result.doubt = fmt::format(
            "{} has no duration and all the samples of {}, so it may count from its process's "
            "start; if so, select only the last with pprof-regex",
            later.typed->file.generic_string(), earlier.typed->file.generic_string());
      } else {
        result.superseded.insert(earlier.index);
      }
    }
  }
}

// Of the parts with one source and start, those that a longer one has all the samples of.
std::optional<Profile> WithLastCumulative(const Profile& profile, TypeId type) {
  if (profile.clock != Clock::kUnix || profile.segments.size() < 2) return std::nullopt;
  const std::map<Source, Source> sources = SourcesOf(profile);
  std::map<std::pair<Source, int64_t>, std::map<int64_t, const Segment*>> by_start;
  for (const Segment& segment : profile.segments) {
    const Span& span = segment.span;
    if (span.start_ns && span.duration_ns > 0 && segment.ColumnOf(type))
      by_start[{sources.at(SourceOf(segment)), *span.start_ns}][span.duration_ns] = &segment;
  }
  std::set<const Segment*> earlier;
  for (const auto& [start, by_duration] : by_start) {
    for (const Segment* before = nullptr; const auto& [duration, segment] : by_duration) {
      if (before != nullptr && Covers(TotalsOf(*segment, type), TotalsOf(*before, type)))
        earlier.insert(before);
      before = segment;
    }
  }
  if (earlier.empty()) return std::nullopt;
  Profile last = profile;
  last.segments.clear();
  for (const Segment& segment : profile.segments) {
    if (!earlier.contains(&segment)) last.segments.push_back(segment);
  }
  return last;
}

}  // namespace

std::optional<Profile> WithLastSnapshots(const Profile& profile, TypeId type) {
  if (!IsLevel(profile.Type(type))) return WithLastCumulative(profile, type);
  const auto is_snapshot = [&](const Segment& segment) {
    return segment.ColumnOf(type) && segment.span.start_ns;
  };
  const auto when = [](const Span& span) { return std::pair(span.start_ns, span.duration_ns); };
  const std::map<Source, Source> sources = SourcesOf(profile);
  std::map<Source, Span> lasts;
  for (const Segment& segment : profile.segments) {
    if (!is_snapshot(segment)) continue;
    Span& last = lasts.try_emplace(sources.at(SourceOf(segment)), segment.span).first->second;
    if (when(last) < when(segment.span)) last = segment.span;
  }
  // Parts that run side by side, such as threads, are of one snapshot. Consecutive ones may overlap
  // by a moment.
  const auto is_earlier = [&](const Segment& segment) {
    if (!is_snapshot(segment)) return false;
    const Span& own = segment.span;
    const Span& last = lasts.at(sources.at(SourceOf(segment)));
    if (own.start_ns == last.start_ns)
      return profile.clock == Clock::kUnix && own.duration_ns < last.duration_ns;
    return EndOf(own) - own.duration_ns / 10 <= last.start_ns.value_or(0);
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
