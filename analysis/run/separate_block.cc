#include "analysis/run/separate_block.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "analysis/support/text.h"

namespace stackproof {
namespace {

bool IsBefore(const JudgedRecord& a, const JudgedRecord& b, int64_t by_ns) {
  return a.start_ns && b.start_ns && a.clock == b.clock && Sum{*a.start_ns} + by_ns < *b.start_ns;
}

// A conversion, or what a profiler writes in two formats at once.
bool AreViewsOfOne(const JudgedRecord& a, const JudgedRecord& b) {
  const bool are_apart = a.clock == Clock::kUnix &&
                         (IsBefore(a, b, kNanosPerSecond) || IsBefore(b, a, kNanosPerSecond));
  return a.format != b.format && !are_apart;
}

}  // namespace

void ExcuseFirst(std::vector<JudgedRecord>& records) {
  // Excusing the only profile would check nothing.
  if (records.size() < 2) return;
  JudgedRecord& first = records.front();
  const auto older = std::ranges::find_if(records, [&](const JudgedRecord& other) {
    return (other.clock == Clock::kUnix || other.format == first.format) &&
           IsBefore(other, first, kNanosPerSecond / 10);
  });
  first.result.excused = older == records.end();
  if (!first.result.excused && !first.result.AllHold()) {
    first.result.notes.push_back("not excused: this profile is the first by its name, but " +
                                 older->result.files.front() + " is older");
  }
}

void DoubtSharedTruths(std::vector<JudgedRecord>& records, const TruthFiles& truths) {
  std::map<const TruthSum*, std::vector<JudgedRecord*>> sharers;
  for (JudgedRecord& record : records) {
    // An excused profile that fails makes no claim.
    if (!record.result.excused || record.result.AllHold())
      sharers[&truths.Beside(record.file)].push_back(&record);
  }
  for (const auto& [truth, group] : sharers) {
    // Each snapshot of one process has all of its live memory.
    const JudgedRecord& first = *group.front();
    const auto is_snapshot = [&](const JudgedRecord* one) {
      return one->is_level && (one->processes.empty() || first.processes.empty() ||
                               one->processes == first.processes);
    };
    std::set<std::string> formats;
    const auto is_view = [&](const JudgedRecord* one) {
      return formats.insert(one->format).second && (one == &first || AreViewsOfOne(*one, first));
    };
    if (std::ranges::all_of(group, is_view) || std::ranges::all_of(group, is_snapshot)) continue;
    const std::string why = fmt::format(
        R"({} share one truth file, and each would be compared with its whole total; "merge_files": true adds them up)",
        Plural(group.size(), "profile"));
    for (JudgedRecord* record : group) {
      for (AssertionResult& check : record->result.assertions) {
        if (!check.truth.empty() && check.quantity != Quantity::kShare)
          check.Doubt("shared_truth", why);
      }
    }
  }
}

}  // namespace stackproof
