#include "analysis/statistics/amounts.h"

#include <algorithm>
#include <set>
#include <unordered_map>

#include "analysis/profile/labels.h"
#include "analysis/profile/meaning.h"
#include "analysis/profile/summary.h"

namespace stackproof {
namespace {

constexpr const char* kIsSet = " is set";

std::set<std::string> LabelKeysOf(const TypeAmounts& amounts) {
  std::set<std::string> keys;
  for (const auto& [part, value] : amounts.parts) {
    if (part.first == Part::kLabel && part.second.ends_with(kIsSet))
      keys.insert(part.second.substr(0, part.second.rfind(kIsSet)));
  }
  return keys;
}

// "the type T" and "the label K".
std::set<std::string> ContentsOf(std::span<const RunAmounts> runs) {
  std::set<std::string> contents;
  for (const RunAmounts& run : runs) {
    for (const auto& [type, amounts] : run) {
      if (amounts.total != 0) contents.insert("the type " + type);
      for (const std::string& key : LabelKeysOf(amounts)) contents.insert("the label " + key);
    }
  }
  return contents;
}

void Add(const Profile& profile, const TypeChoice& choice, TypeAmounts& amounts) {
  const auto unit = ParseUnit(choice.unit);
  amounts.unit = unit ? BaseUnit(unit->dimension) : WholeUnit(choice.unit);
  const double to_base = unit ? static_cast<double>(unit->factor)
                              : 1 / static_cast<double>(PartsPerCount(choice.unit));
  amounts.seconds = std::max(
      amounts.seconds, static_cast<double>(ToSeconds(Summarize(profile, choice.type).duration_ns)));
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
  for (const auto& [stack, value] : by_stack) {
    amounts.parts[{Part::kStack, profile.Folded(stack)}] += value;
    std::set<std::string_view> functions;  // Once, however deep it recurses.
    for (const FrameId frame : profile.NamedFrames(stack)) functions.insert(profile.NameOf(frame));
    for (const std::string_view name : functions) {
      amounts.parts[{Part::kFunction, std::string(name)}] += value;
    }
  }
  // The values of ids change from run to run, but how much has one does not.
  if (timed != 0) amounts.parts[{Part::kLabel, std::string(kTimestampKey) + kIsSet}] += timed;
  for (const auto& [labels, value] : by_labels) {
    std::set<std::string> names;
    for (const Label& label : profile.label_sets[labels]) {
      const std::string& key = profile.Text(label.key);
      if (IsNullId(key, profile.Text(label.value))) continue;
      names.insert(key + kIsSet);
      if (!IsVolatileKey(key)) names.insert(key + "=" + profile.Text(label.value));
    }
    for (const std::string& name : names) amounts.parts[{Part::kLabel, name}] += value;
  }
}

}  // namespace

std::string_view NameOf(Part part) {
  if (part == Part::kTotal) return "total";
  if (part == Part::kStack) return "stack";
  if (part == Part::kError) return "error";
  return part == Part::kFunction ? "function" : "label";
}

RunAmounts AmountsOf(const Profile& profile, std::string_view only_type) {
  RunAmounts amounts;
  if (!only_type.empty()) {
    if (const auto choice = ChooseType(profile, only_type)) {
      Add(profile, *choice, amounts[std::string(only_type)]);
    }
    return amounts;
  }
  for (uint32_t i = 0; i < profile.types.size(); ++i) {
    const SampleType& type = profile.types[i];
    const TypeChoice choice = {.type = TypeId{i}, .unit = type.unit};
    const std::string meaning(MeaningOf(type));
    std::string name = meaning.empty() || amounts.contains(meaning) ? type.name : meaning;
    if (amounts.contains(name)) name += " in " + type.unit;
    Add(profile, choice, amounts[name]);
  }
  return amounts;
}

void DropLabels(RunAmounts& run, const std::function<bool(std::string_view key)>& is_dropped) {
  for (auto& [type, amounts] : run) {
    for (const std::string& key : LabelKeysOf(amounts)) {
      if (!is_dropped(key)) continue;
      std::erase_if(amounts.parts, [&](const auto& part) {
        const auto& [kind, name] = part.first;
        return kind == Part::kLabel && (name == key + kIsSet || name.starts_with(key + "="));
      });
    }
  }
}

std::vector<std::string> KeepWhatBothHave(std::span<RunAmounts> base, std::span<RunAmounts> head) {
  std::vector<std::string> lone;
  std::ranges::set_symmetric_difference(ContentsOf(base), ContentsOf(head),
                                        std::back_inserter(lone));
  for (const std::span<RunAmounts> side : {base, head}) {
    for (RunAmounts& run : side) {
      std::erase_if(run, [&](const auto& type) {
        return std::ranges::binary_search(lone, "the type " + type.first);
      });
      DropLabels(run, [&](std::string_view key) {
        return std::ranges::binary_search(lone, "the label " + std::string(key));
      });
    }
  }
  return lone;
}

}  // namespace stackproof
