#include "analysis/profile/succession.h"

#include <algorithm>
#include <map>
#include <set>

#include "analysis/profile/labels.h"
#include "analysis/profile/meaning.h"
#include "analysis/support/match.h"
#include "analysis/support/text.h"

namespace stackproof {
namespace {

std::set<std::string> ValuesOf(const Profile& profile, std::string_view key) {
  std::set<StringId> ids;
  for (uint32_t i = 0; i < profile.label_sets.size(); ++i) {
    for (const Label& label : profile.label_sets[LabelSetId{i}]) {
      if (profile.Text(label.key) == key) ids.insert(label.value);
    }
  }
  std::set<std::string> values;
  for (const StringId id : ids) values.insert(profile.Text(id));
  return values;
}

std::string OnlyOneOf(const std::set<std::string>& values) {
  return values.size() == 1 ? *values.begin() : "";
}

Sum Shorter(const Stretch& a, const Stretch& b) {
  return std::min(a.end - a.start, b.end - b.start);
}

// Profiles that lie side by side come from concurrent processes, unless they have the very same
// start: that is one profiler that does not reset.
bool AreSideBySide(const Stretch* a, const Stretch* b) {
  return a->start != b->start && (std::min(a->end, b->end) - b->start) * 4 > Shorter(*a, *b) * 3;
}

}  // namespace

std::set<std::string> ProcessesOf(const Profile& profile, const fs::path& file,
                                  const std::set<std::string>& known) {
  std::set<std::string> processes = ValuesOf(profile, kProcessIdKey);
  if (!processes.empty()) return processes;
  static const RE2 kOfNode(R"(\.\d{8}\.\d{6}\.(\d+)\.(\d+)\.\d+\.)");  // DATE.TIME.PID.THREAD.N
  static const RE2 kPidAndSequence(R"([A-Za-z_]\d*\.([1-9]\d{0,6})\.\d{1,6}(?:\.\D|$))");
  static const RE2 kStemAndSequence(R"(^(.+)\.0\d+(?:\.|$))");  // No process id starts with 0.
  const std::string name = file.filename().string();
  std::string process;
  if (std::string thread; PartialMatch(name, kOfNode, &process, &thread))
    return {thread == "0" ? process : process + "." + thread};
  if (PartialMatch(name, kPidAndSequence, &process)) return {process};
  processes = ProcessesNamedBy(file, known);
  if (processes.empty() && PartialMatch(name, kStemAndSequence, &process)) return {process};
  return processes;
}

std::set<std::string> ProcessesNamedBy(const fs::path& file, const std::set<std::string>& known) {
  std::string numbers = file.filename().string();
  std::ranges::replace_if(numbers, [](char c) { return c < '0' || c > '9'; }, ' ');
  for (const std::string_view number : Split(numbers, ' ')) {
    if (known.contains(std::string(number))) return {std::string(number)};
  }
  return {};
}

std::string ServiceOf(const Profile& profile) { return OnlyOneOf(ValuesOf(profile, kServiceKey)); }

std::optional<Stretch> StretchOf(const Profile& profile, const fs::path& file,
                                 const std::string& series_id) {
  // Relative times may all start at 0.
  if (profile.clock != Clock::kUnix || profile.types.empty()) return std::nullopt;
  std::optional<Stretch> covered;
  for (const Segment& segment : profile.segments) {
    if (!segment.span.start_ns || segment.span.duration_ns == 0) continue;
    const Sum start = *segment.span.start_ns;
    const Sum end = start + segment.span.duration_ns;
    covered = covered ? Stretch{std::min(covered->start, start), std::max(covered->end, end)}
                      : Stretch{start, end};
  }
  if (!covered) return std::nullopt;
  const std::string process = series_id.empty() ? OnlyOneOf(ProcessesOf(profile, file)) : series_id;
  covered->series = {profile.format, file.parent_path().lexically_normal().string(),
                     profile.Type(DefaultType(profile).type).name, ServiceOf(profile), process};
  covered->names_its_process = !process.empty();
  return covered;
}

Succession SuccessionOf(std::span<const Stretch> stretches) {
  std::map<std::vector<std::string>, std::vector<const Stretch*>> by_series;
  for (const Stretch& stretch : stretches) by_series[stretch.series].push_back(&stretch);
  const auto index = [&](const Stretch* one) {
    return static_cast<size_t>(one - stretches.data());
  };
  Succession succession;
  for (auto& [key, series] : by_series) {
    std::ranges::stable_sort(series, {}, &Stretch::start);
    const Stretch* before = series.front();
    if (!before->names_its_process &&
        std::ranges::adjacent_find(series, AreSideBySide) != series.end()) {
      succession.has_mixed_processes = true;
      continue;
    }
    for (const Stretch* next : std::span(series).subspan(1)) {
      succession.seams.push_back({index(before), index(next),
                                  next->start - std::min(before->end, next->end),
                                  Shorter(*before, *next)});
      if (next->end > before->end) before = next;
    }
  }
  return succession;
}

}  // namespace stackproof
