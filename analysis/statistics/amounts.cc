#include "analysis/statistics/amounts.h"

#include <algorithm>
#include <array>
#include <iterator>
#include <set>
#include <unordered_map>

#include "analysis/profile/labels.h"
#include "analysis/profile/meaning.h"
#include "analysis/profile/snapshots.h"
#include "analysis/profile/summary.h"

namespace stackproof {
namespace {

std::string BaseNameOf(const std::string& path) {
  return path.substr(path.find_last_of("/\\") + 1);
}

// What a profiler may or may not offer, in words. Empty for what every profiler has.
std::string OfferOf(const PartKey& key) {
  if (key.part == Part::kLabel) return "the label " + key.subject;
  if (key.part == Part::kFile) return "source files";
  return key.part == Part::kLine ? "lines" : "";
}

std::string OfferOfType(const std::string& type) { return "the type " + type; }

std::set<std::string> OffersOf(std::span<const RunAmounts> runs) {
  std::set<std::string> offers;
  for (const RunAmounts& run : runs) {
    for (const auto& [type, amounts] : run) {
      if (amounts.total != 0) offers.insert(OfferOfType(type));
      for (const auto& [key, value] : amounts.parts) offers.insert(OfferOf(key));
    }
  }
  offers.erase("");
  return offers;
}

// A file also counts by its name alone, since its folder may be another in each run.
std::vector<PartKey> PartsOf(const Profile& profile, FrameId frame) {
  const std::string& name = profile.NameOf(frame);
  std::vector<PartKey> keys = {{Part::kFunction, name}};
  if (const std::string& file = profile.FileOf(frame); !file.empty()) {
    keys.push_back({Part::kFile, name, file});
    keys.push_back({Part::kFile, name, BaseNameOf(file)});
  }
  if (const uint32_t line = profile.At(frame).line)
    keys.push_back({Part::kLine, name, std::to_string(line)});
  return keys;
}

void AddStacks(const Profile& profile, const std::unordered_map<StackId, double>& by_stack,
               TypeAmounts& amounts) {
  std::unordered_map<FrameId, std::vector<double*>> sums_by_frame;
  for (const auto& [stack, value] : by_stack) {
    amounts.parts[{Part::kStack, profile.Folded(stack)}] += value;
    const std::vector<FrameId> frames = profile.NamedFrames(stack);
    if (!frames.empty()) amounts.self[profile.NameOf(frames.back())] += value;
    std::set<double*> sums;  // Each once, however deep it recurses.
    for (const FrameId frame : frames) {
      const auto [own, is_new] = sums_by_frame.try_emplace(frame);
      if (is_new) {
        for (const PartKey& key : PartsOf(profile, frame))
          own->second.push_back(&amounts.parts[key]);
      }
      sums.insert(own->second.begin(), own->second.end());
    }
    for (double* sum : sums) *sum += value;
  }
}

void Add(const Profile& profile, const TypeChoice& choice, TypeAmounts& amounts) {
  const auto unit = ParseUnit(choice.unit);
  amounts.unit = unit ? BaseUnit(unit->dimension) : WholeUnit(choice.unit);
  const double to_base = unit ? static_cast<double>(unit->factor)
                              : 1 / static_cast<double>(PartsPerCount(choice.unit));
  amounts.seconds = std::max(
      amounts.seconds, static_cast<double>(ToSeconds(Summarize(profile, choice.type).duration_ns)));
  amounts.is_level = IsLevel(profile.Type(choice.type));
  if (const auto count = EventCountType(profile, choice.type)) {
    amounts.events = static_cast<double>(Summarize(profile, *count).total) /
                     static_cast<double>(PartsPerCount(profile.Type(*count).unit));
  }
  std::unordered_map<StackId, double> by_stack;
  std::unordered_map<LabelSetId, double> by_labels;
  double timed = 0;
  for (const Segment& segment : profile.segments) {
    const auto column = segment.ColumnOf(choice.type);
    if (!column || segment.size() == 0) continue;
    const auto factor = static_cast<double>(choice.FactorIn(segment)) * to_base;
    for (size_t row = 0; row < segment.size(); ++row) {
      const double value = static_cast<double>(segment.Value(row, *column)) * factor;
      if (value == 0) continue;
      amounts.total += value;
      by_stack[segment.stacks[row]] += value;
      by_labels[segment.label_sets[row]] += value;
      if (segment.Timestamp(row) != kNoTimestamp) timed += value;
    }
  }
  AddStacks(profile, by_stack, amounts);
  // The values of ids change from run to run, but how much has one does not.
  if (timed != 0) amounts.parts[{Part::kLabel, std::string(kTimestampKey)}] += timed;
  // Nor does how much the heaviest thread or span has, which shows ids that were run together.
  std::map<std::pair<std::string, StringId>, double> by_id;
  for (const auto& [labels, value] : by_labels) {
    std::set<PartKey> keys;
    for (const Label& label : profile.label_sets[labels]) {
      const std::string& key = profile.Text(label.key);
      if (IsNullId(key, profile.Text(label.value))) continue;
      keys.insert({Part::kLabel, key});
      if (!IsVolatileKey(key)) keys.insert({Part::kLabel, key, profile.Text(label.value)});
      if (key == kThreadIdKey || key == kProcessIdKey || key == kSpanIdKey)
        by_id[{key, label.value}] += value;
    }
    for (const PartKey& key : keys) amounts.parts[key] += value;
  }
  for (const auto& [id, value] : by_id) {
    double& heaviest = amounts.parts[{Part::kLabel, id.first, "(its heaviest value)"}];
    heaviest = std::max(heaviest, value);
  }
}

void AddAsItIs(const Profile& profile, TypeId id, RunAmounts& amounts) {
  const SampleType& type = profile.Type(id);
  const std::string meaning(MeaningOf(type));
  std::string name = meaning.empty() || amounts.contains(meaning) ? type.name : meaning;
  if (amounts.contains(name)) name += " in " + type.unit;
  Add(profile, {.type = id, .unit = type.unit}, amounts[name]);
}

}  // namespace

std::string_view NameOf(Part part) {
  // In the order of the enum.
  constexpr auto kNames =
      std::to_array<std::string_view>({"total", "duration", "stack", "function", "file", "line",
                                       "label", "presence", "error", "failures"});
  return kNames.at(static_cast<size_t>(part));
}

std::string PartKey::Title() const {
  if (!detail) return part == Part::kLabel ? subject + " is set" : subject;
  if (part == Part::kLabel) return subject + "=" + *detail;
  return subject + (part == Part::kFile ? " in " : " at line ") + *detail;
}

RunAmounts AmountsOf(const Profile& profile, std::string_view only_type) {
  RunAmounts amounts;
  if (only_type.empty()) {
    for (uint32_t i = 0; i < profile.types.size(); ++i) AddAsItIs(profile, TypeId{i}, amounts);
  } else if (const auto choice = ChooseType(profile, only_type)) {
    Add(profile, *choice, amounts[std::string(only_type)]);
    const auto count = EventCountType(profile, choice->type);
    if (count && profile.Type(choice->type).is_from_gaps()) AddAsItIs(profile, *count, amounts);
  }
  return amounts;
}

bool DropParts(RunAmounts& run, const std::function<bool(const PartKey&)>& is_dropped) {
  size_t dropped = 0;
  for (auto& [type, amounts] : run)
    dropped += std::erase_if(amounts.parts, [&](const auto& one) { return is_dropped(one.first); });
  return dropped > 0;
}

void DropFolders(RunAmounts& run) {
  DropParts(run, [](const PartKey& key) {
    return key.part == Part::kFile && key.detail && *key.detail != BaseNameOf(*key.detail);
  });
}

std::vector<std::string> DropWhatOthersLack(std::span<RunAmounts> runs,
                                            std::span<const RunAmounts> others) {
  std::vector<std::string> lone;
  std::ranges::set_difference(OffersOf(runs), OffersOf(others), std::back_inserter(lone));
  for (RunAmounts& run : runs) {
    std::erase_if(run, [&](const auto& type) {
      return std::ranges::binary_search(lone, OfferOfType(type.first));
    });
    DropParts(run,
              [&](const PartKey& key) { return std::ranges::binary_search(lone, OfferOf(key)); });
  }
  return lone;
}

}  // namespace stackproof
