#include "analysis/capture/capture.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <ostream>
#include <ranges>
#include <set>
#include <unordered_map>

#include "analysis/profile/labels.h"
#include "analysis/profile/rewrite.h"
#include "analysis/profile/summary.h"
#include "analysis/run/count_once.h"
#include "analysis/support/error.h"
#include "analysis/support/json_output.h"
#include "analysis/support/regex.h"
#include "analysis/verdict/label_filter.h"
#include "analysis/verdict/series.h"
#include "analysis/verdict/tolerance.h"

namespace stackproof {
namespace {

using StableLabels = std::map<std::string, std::vector<std::string>>;

// The samples that one entry will match.
struct Group {
  Sum total = 0;
  std::map<uint32_t, Sum> by_rate_group;
};

using GroupsOfStack = std::map<StableLabels, Group>;

std::string Quoted(const std::string& text) { return Serialize(text, -1); }

StableLabels StableLabelsOf(const Profile& profile, LabelSetId labels) {
  StableLabels stable;
  for (const Label& label : profile.label_sets[labels]) {
    const std::string& key = profile.Text(label.key);
    if (key.empty() || IsVolatileKey(key) || stable.contains(key)) continue;
    for (const Label& each : LabelsFor(profile, labels, key)) {
      stable[key].push_back(profile.Text(each.value));
    }
    std::ranges::sort(stable[key]);
  }
  return stable;
}

// Of an estimated stack only the leaf is certain, so a capture of a call graph has self costs.
bool GoesByLeaf(const Profile& profile) { return !profile.estimated_stacks.empty(); }

std::string TextOf(const Profile& profile, StackId stack) {
  if (!GoesByLeaf(profile)) return profile.Folded(stack);
  const std::vector<FrameId> frames = profile.NamedFrames(stack);
  return frames.empty() ? "" : profile.NameOf(frames.back());
}

// Stacks with samples, in order, with those of one text together: frames of different files may
// share a name. No text is kept, since all of them may be a hundred times the profile's size.
std::vector<std::vector<StackId>> StacksByText(const Series& series) {
  const Profile& profile = series.profile();
  std::vector<std::vector<StackId>> stacks;
  std::unordered_multimap<size_t, size_t> places;
  for (uint32_t i = 0; i < profile.stacks.size(); ++i) {
    if (series.SamplesOf(StackId{i}).empty()) continue;
    const std::string text = TextOf(profile, StackId{i});
    const size_t hash = std::hash<std::string>()(text);
    const auto [first, last] = places.equal_range(hash);
    auto place = std::find_if(first, last, [&](const auto& known) {
      return TextOf(profile, stacks[known.second].front()) == text;
    });
    if (place == last) {
      place = places.emplace(hash, stacks.size());
      stacks.emplace_back();
    }
    stacks[place->second].push_back(StackId{i});
  }
  const auto name = [&](FrameId frame) { return std::string_view(profile.NameOf(frame)); };
  std::ranges::sort(stacks, [&](const auto& a, const auto& b) {
    const auto named = std::views::filter([&](FrameId frame) { return profile.IsNamed(frame); });
    return std::ranges::lexicographical_compare(profile.stacks[a.front()] | named,
                                                profile.stacks[b.front()] | named, {}, name, name);
  });
  return stacks;
}

GroupsOfStack GroupSamples(const Series& series, std::span<const StackId> stacks,
                           std::unordered_map<LabelSetId, StableLabels>& stable) {
  GroupsOfStack groups;
  for (const StackId stack : stacks) {
    for (const Series::Sample& sample : series.SamplesOf(stack)) {
      const auto [labels, is_new] = stable.try_emplace(sample.labels);
      if (is_new) labels->second = StableLabelsOf(series.profile(), sample.labels);
      Group& group = groups[labels->second];
      group.total += sample.value;
      group.by_rate_group[sample.group] += sample.value;
    }
  }
  return groups;
}

// A group also rules out the keys that only its stack's other groups have, or it would match them.
std::string LabelsJson(const StableLabels& labels, const std::set<std::string>& keys_of_stack) {
  Json list = Json::array();
  for (const std::string& key : keys_of_stack) {
    const auto found = labels.find(key);
    list.push_back(found == labels.end() ? Json{{"key", key}, {"present", false}}
                                         : Json{{"key", key}, {"values", found->second}});
  }
  return Serialize(list, -1);
}

// Whole numbers wherever rounding stays well inside the margin of 1%.
Real ValueOf(const Group& group, const Series& series) {
  std::vector<Sum> by_group(series.group_count());
  for (const auto& [index, amount] : group.by_rate_group) by_group[index] = amount;
  const Real value = series.Rate(by_group, std::nullopt).value_or(static_cast<Real>(group.total)) /
                     static_cast<Real>(series.parts());
  return std::abs(value) >= 1000 ? std::round(value) : value;
}

void WriteEntries(const Series& series, std::ostream& out) {
  // Among negative values, a share is no part of a whole.
  const bool has_shares = !series.has_negative_values();
  std::unordered_map<LabelSetId, StableLabels> stable;
  const char* separator = "\n";
  for (const std::vector<StackId>& stacks : StacksByText(series)) {
    const GroupsOfStack groups = GroupSamples(series, stacks, stable);
    const std::string regex = Quoted((GoesByLeaf(series.profile()) ? "(^|;)" : "^") +
                                     EscapeRegex(TextOf(series.profile(), stacks[0])) + "$");
    std::set<std::string> keys;
    for (const auto& group : groups) {
      for (const auto& label : group.first) keys.insert(label.first);
    }
    for (const auto& [labels, group] : groups) {
      out << separator << "        {\"regular_expression\": " << regex
          << ", \"value\": " << JsonNumber(ValueOf(group, series));
      if (has_shares) {
        out << ", \"percent\": " << FormatSum(group.total * 100 / series.total());
      }
      if (!keys.empty()) out << ", \"labels\": " << LabelsJson(labels, keys);
      out << '}';
      separator = ",\n";
    }
  }
}

}  // namespace

std::string CaptureOpening(const std::string& file_name) {
  return "{\n  \"note\": " + Quoted("Captured by stackproof from " + file_name) + ",\n";
}

void RequireSamples(const std::vector<Profile>& records) {
  if (std::ranges::none_of(records, HasAnyValue))
    Fail("it has no samples, so its capture would assert nothing");
}

void WriteCapture(const std::vector<Profile>& records, const CaptureSource& source,
                  std::ostream& out) {
  const bool merged =
      records.size() > 1 || std::ranges::any_of(records.front().losses, [](const Loss& loss) {
        return loss.kind.name == kSuperseded.name;
      });
  const Profile all = merged ? MergeRecords(records) : Profile{};
  const Profile& profile = merged ? all : records.front();

  out << CaptureOpening(source.file_name) << "  \"test_name\": " << Quoted(source.test_name)
      << ",\n";
  const auto is_timed = [](const Segment& segment) { return segment.span.duration_ns > 0; };
  if (std::ranges::any_of(profile.segments, is_timed)) out << "  \"scale_by_duration\": true,\n";
  if (source.pin_file_name) {
    out << "  \"pprof-regex\": " << Quoted("^" + EscapeRegex(source.file_name) + "$") << ",\n";
  }
  out << "  \"stacks\": [";
  const char* separator = "\n";
  for (uint32_t i = 0; i < profile.types.size(); ++i) {
    // A block can only name a type that has a name, and of several with one name only the last.
    const std::string& name = profile.types[i].name;
    const auto choice = ChooseType(profile, name);
    if (name.empty() || !choice || choice->type != TypeId{i}) continue;
    const Series series(profile, *choice, merged);
    if (series.size() == 0) continue;
    out << separator << "    {\n      \"profile-type\": " << Quoted(name)
        << (merged ? ",\n      \"merge_files\": true" : "")
        << ",\n      \"error-margin\": 1,\n      \"stack-content\": [";
    WriteEntries(series, out);
    out << "\n      ]\n    }";
    separator = ",\n";
  }
  out << "\n  ]\n}\n";
}

}  // namespace stackproof
