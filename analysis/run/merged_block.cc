#include "analysis/run/merged_block.h"

#include <algorithm>
#include <map>
#include <set>

#include "analysis/expectation/demand.h"
#include "analysis/profile/rewrite.h"
#include "analysis/profile/snapshots.h"
#include "analysis/profile/succession.h"
#include "analysis/profile/summary.h"
#include "analysis/run/repeats.h"
#include "analysis/support/append.h"
#include "analysis/support/error.h"
#include "analysis/support/text.h"

namespace stackproof {
namespace {

struct Part {
  std::string file;
  const Profile* profile;
  std::set<std::string> processes;
  const Part* repeats = nullptr;  // An earlier part with the same samples.
};

std::optional<TypeChoice> TypeIn(const Profile& profile, const Block& block) {
  if (!block.profile_type.empty()) return ChooseType(profile, block.profile_type);
  return profile.types.empty() ? std::nullopt : std::optional(DefaultType(profile));
}

// The records of a file may each have their own types, but one must have ours.
void RequireTypeInEach(const Block& block, const std::vector<MergedFile>& files) {
  for (const auto& [name, records] : files) {
    if (std::ranges::any_of(
            *records, [&](const Profile& record) { return TypeIn(record, block).has_value(); }))
      continue;
    const Profile& first = records->front();
    WithContext(name, [&] { RequireType(first, block.profile_type); });
  }
}

// Any line that ends in a number reads as a folded stack, and would add that number to the total.
void RefuseLogs(const std::vector<MergedFile>& files) {
  const auto may_be_log = [](const MergedFile& file) {
    const Profile& profile = file.records->front();
    if (profile.format != "folded" || NamesAFormat(BaseName(file.name))) return false;
    bool has_call = false;
    for (uint32_t i = 0; i < profile.stacks.size(); ++i)
      has_call |= profile.stacks[StackId{i}].size() > 1;
    return !has_call || IsLogName(BaseName(file.name));
  };
  const auto kind_of = [](const MergedFile& file) {
    std::string kind = fs::path(WithoutCompressionSuffix(file.name)).extension().string();
    std::erase_if(kind, [](char c) { return c >= '0' && c <= '9'; });
    return kind;
  };
  std::set<std::string> kinds_of_profiles;
  for (const MergedFile& file : files) {
    if (!may_be_log(file)) kinds_of_profiles.insert(kind_of(file));
  }
  for (const MergedFile& file : files) {
    if (!kinds_of_profiles.empty() && may_be_log(file) &&
        (IsLogName(BaseName(file.name)) || !kinds_of_profiles.contains(kind_of(file)))) {
      Fail(
          "{} may be a log rather than folded stacks; leave it out with pprof-regex, or name it "
          "*.folded",
          file.name);
    }
  }
}

struct Parts {
  std::vector<Part> counted;
  std::set<std::string> superseded;  // Files of which no record counts.
  std::string doubt;
};

Parts PartsOf(const Block& block, const std::vector<MergedFile>& files, const TruthFiles& truths) {
  std::vector<Part> all;
  std::vector<TypedProfile> typed;
  std::vector<size_t> places;  // Of each of `typed` in `all`.
  for (const auto& [name, records] : files) {
    for (const Profile& record : *records) {
      all.push_back({name, &record, ProcessesOf(record, name, truths.processes())});
      const auto choice = TypeIn(record, block);
      if (!choice) continue;
      typed.push_back({name, &record, *choice, all.back().processes});
      places.push_back(all.size() - 1);
    }
  }
  const Supersession supersession = SupersessionOf(typed);
  Parts parts = {.doubt = supersession.doubt};
  for (const size_t index : supersession.superseded) {
    all[places[index]].profile = nullptr;
    parts.superseded.insert(all[places[index]].file);
  }
  for (Part& part : all) {
    if (part.profile == nullptr) continue;
    parts.superseded.erase(part.file);
    parts.counted.push_back(std::move(part));
  }
  return parts;
}

void MarkRepeats(const Block& block, std::vector<Part>& parts) {
  const bool has_several_formats = std::ranges::any_of(parts, [&](const Part& part) {
    return part.profile->format != parts.front().profile->format;
  });
  std::map<uint64_t, const Part*> seen;
  std::map<uint64_t, const Part*> seen_totals;
  for (Part& part : parts) {
    const auto choice = TypeIn(*part.profile, block);
    if (parts.size() == 1 || !choice || Summarize(*part.profile, choice->type).samples == 0)
      continue;
    const auto [first, is_new] = seen.try_emplace(Fingerprint(*part.profile, choice->type), &part);
    if (!is_new) part.repeats = first->second;
    if (!has_several_formats || !is_new) continue;
    // A conversion may lose dates and labels.
    const Part* alike =
        seen_totals.try_emplace(FingerprintOfTotals(*part.profile, *choice), &part).first->second;
    if (alike->profile->format != part.profile->format) part.repeats = alike;
  }
}

// With `once`, repeats are left out, and so are truth files that were copied with them.
MergedResult JudgeParts(const Block& block, const std::vector<Part>& parts, bool once,
                        const TruthFiles& truths, const JudgeOptions& options) {
  std::vector<const Profile*> profiles;
  std::vector<std::string> names;
  std::set<const TruthSum*> beside;
  std::map<std::string, std::set<std::string>> processes;
  for (const Part& part : parts) {
    processes[part.file].insert(part.processes.begin(), part.processes.end());
    if (names.empty() || names.back() != part.file) names.push_back(part.file);
    const TruthSum& own = truths.Beside(part.file);
    const bool is_left_out = once && part.repeats != nullptr;
    if (!is_left_out) profiles.push_back(part.profile);
    if (!is_left_out || own.truth != truths.Beside(part.repeats->file).truth) beside.insert(&own);
  }
  // A process that left its truth and no profile is just what a merged total must notice.
  const std::vector<std::string> orphans = truths.Orphans(block, names);
  std::vector<std::string> truth_names = orphans;
  for (const TruthSum* sum : beside)
    truth_names.insert(truth_names.end(), sum->names.begin(), sum->names.end());
  std::ranges::sort(truth_names);
  MergedResult merged = {.truth = truths.Add(std::move(truth_names))};
  merged.result = Judge(Merge(profiles), {{&block}}, merged.truth.usable(), options)[0];
  std::vector<std::string> lost = truths.OrphansByProcess(block, processes);
  Append(lost, orphans);
  if (!lost.empty() && !HoldsATotalToTruth(block)) {
    merged.result.Doubt("lost_profile",
                        "a process wrote a truth file but no profile: " + ListSome(lost));
  } else if (!lost.empty()) {
    merged.result.notes.push_back(
        "the truth includes figures from processes that wrote no profile: " + ListSome(lost));
  }
  if (const std::string copies = truths.CopyAmong(orphans, merged.truth.names);
      !copies.empty() && merged.result.AllHold()) {
    Fail("{} have the same figures, and one of them has no profile beside it; remove the copy",
         copies);
  }
  return merged;
}

bool HasNegative(const Profile& profile) {
  return std::ranges::any_of(profile.segments, [](const Segment& segment) {
    return std::ranges::any_of(segment.values, [](int64_t value) { return value < 0; });
  });
}

// No share and no rate, which one repeat may raise and another lower.
bool HasOnlySums(const Block& block, const BlockResult& result) {
  const auto is_sum = [](const EntryAssertion& one) {
    return std::holds_alternative<ValueNear>(one) || std::holds_alternative<ValueBounds>(one) ||
           std::holds_alternative<Presence>(one) || std::holds_alternative<EveryRound>(one);
  };
  const auto has_sums = [&](const Entry& entry) {
    return std::ranges::all_of(entry.assertions, is_sum);
  };
  return !block.scale_by_duration && FirstOf<SampleRate>(block.assertions) == nullptr &&
         std::ranges::all_of(block.entries, has_sums) &&
         std::ranges::count(result.assertions, Quantity::kShare, &AssertionResult::quantity) == 0;
}

// Equal samples may be a copy, two like processes, or a profiler that reports twice. Nothing tells
// which, so the block must hold either way. Every count in between then holds too, if a single
// profile is repeated, or if each figure can only grow with the count.
MergedResult JudgeBothWays(const Block& block, const std::vector<Part>& parts,
                           const TruthFiles& truths, const JudgeOptions& options) {
  std::set<const Part*> repeated;
  std::vector<std::string> pairs;
  for (const Part& part : parts) {
    if (part.repeats == nullptr) continue;
    repeated.insert(part.repeats);
    pairs.push_back(fmt::format("{} repeats {}", part.file,
                                part.file == part.repeats->file ? "a record" : part.repeats->file));
  }
  MergedResult all = JudgeParts(block, parts, false, truths, options);
  if (repeated.empty()) return all;
  const MergedResult once = JudgeParts(block, parts, true, truths, options);
  const bool only_grows =
      all.truth.truth == once.truth.truth && HasOnlySums(block, all.result) &&
      std::ranges::none_of(repeated, [](const Part* part) { return HasNegative(*part->profile); });
  if (all.result.AllHold() != once.result.AllHold() ||
      (all.result.AllHold() && repeated.size() > 1 && !only_grows)) {
    Fail(
        "{}, and the verdict may depend on whether that counts; remove copies, or leave them out "
        "with pprof-regex",
        ListSome(pairs));
  }
  all.result.notes.push_back(ListSome(pairs) +
                             "; the verdict is the same whether that counts or not");
  // A known bug must not be confirmed by samples that were counted twice.
  if (!all.result.AllHold())
    all.result.assertions.push_back(Unjudgeable(block, ListSome(pairs)).assertions.front());
  return all;
}

}  // namespace

std::set<std::string> SupersededFiles(const Block& block, const std::vector<MergedFile>& files,
                                      const TruthFiles& truths) {
  return block.merge_files ? PartsOf(block, files, truths).superseded : std::set<std::string>();
}

MergedResult JudgeMerged(const Block& block, const std::vector<MergedFile>& files,
                         const TruthFiles& truths, const JudgeOptions& options) {
  MergedResult merged;
  std::set<std::string> superseded;
  try {
    RequireTypeInEach(block, files);
    RefuseLogs(files);
    Parts parts = PartsOf(block, files, truths);
    if (!parts.doubt.empty()) {
      merged.result = Unjudgeable(block, "");
      merged.result.Doubt("mixed_snapshots", parts.doubt);
    } else {
      MarkRepeats(block, parts.counted);
      merged = JudgeBothWays(block, parts.counted, truths, options);
    }
    superseded = std::move(parts.superseded);
  } catch (const InputError& error) {
    merged.result = Unjudgeable(block, error.what());
  }
  for (const MergedFile& file : files) {
    if (!superseded.contains(file.name)) merged.result.files.push_back(file.name);
  }
  if (!superseded.empty()) {
    merged.result.notes.push_back(
        "left out because a later profile of the same process replaces it: " +
        ListSome(std::vector(superseded.begin(), superseded.end())));
  }
  return merged;
}

}  // namespace stackproof
