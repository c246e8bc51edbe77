// Faults in what a profile says about its frames and its time, while its amounts and names are
// right.
#include <algorithm>
#include <limits>
#include <set>

#include "analysis/audit/faults.h"
#include "analysis/audit/watched.h"

namespace stackproof {
namespace {

Mutant EditProfiles(const AuditedRun& subject, HarmTest harm,
                    const std::function<void(Profile&)>& edit) {
  return {.harm = harm, .make = [&subject, edit] { return EditCopies(subject.files, edit); }};
}

void RotateFiles(Profile& profile) {
  std::set<StringId> files;
  for (const Function& function : profile.functions) files.insert(function.file);
  files.erase(StringId{});
  if (files.size() == 1) profile.strings[Index(*files.begin())] = "another";
  for (Function& function : profile.functions) {
    if (function.file == StringId{}) continue;
    const auto next = files.upper_bound(function.file);
    function.file = next == files.end() ? *files.begin() : *next;
  }
}

void Delay(Segment& segment, int64_t origin) {
  if (!segment.span.start_ns) return;
  const auto later = [delay = (Sum{*segment.span.start_ns} - origin) / 10](int64_t time) {
    return static_cast<int64_t>(std::min<Sum>(time + delay, std::numeric_limits<int64_t>::max()));
  };
  segment.span.start_ns = later(*segment.span.start_ns);
  for (int64_t& time : segment.timestamps) {
    if (time != kNoTimestamp) time = later(time);
  }
}

}  // namespace

std::vector<Mutant> ShiftLines(const AuditedRun& subject) {
  if (!WatchedBy(subject.expectation).lines) return {};
  return {EditProfiles(subject, HarmTest::kMovesMatches, [](Profile& profile) {
    for (Frame& frame : profile.frames) frame.line += frame.line == 0 ? 0 : 1;
  })};
}

std::vector<Mutant> SwapFiles(const AuditedRun& subject) {
  if (!WatchedBy(subject.expectation).files) return {};
  return {EditProfiles(subject, HarmTest::kMovesMatches, RotateFiles)};
}

std::vector<Mutant> LeaveGap(const AuditedRun& subject) {
  if (!WatchedBy(subject.expectation).gaps) return {};
  int64_t origin = std::numeric_limits<int64_t>::max();
  for (const auto& [name, records] : subject.files) {
    for (const Profile& record : *records) {
      for (const Segment& segment : record.segments)
        origin = std::min(origin, segment.span.start_ns.value_or(origin));
    }
  }
  return {EditProfiles(subject, HarmTest::kCertain, [origin](Profile& profile) {
    for (Segment& segment : profile.segments) Delay(segment, origin);
  })};
}

}  // namespace stackproof
