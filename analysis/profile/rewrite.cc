#include "analysis/profile/rewrite.h"

#include <algorithm>
#include <map>
#include <utility>

#include "analysis/profile/meaning.h"

namespace stackproof {
namespace {

// What each id of a source profile became in a builder.
struct IdMap {
  std::vector<TypeId> types;
  std::vector<int64_t> factors;  // For each type's values.
  std::vector<StackId> stacks;
  std::vector<LabelSetId> label_sets;
};

// By a count's name, the finest unit that any source keeps it in.
using CountUnits = std::map<std::string, std::string>;

CountUnits FinestCountUnits(std::span<const Profile* const> sources) {
  CountUnits units;
  for (const Profile* source : sources) {
    for (const SampleType& type : source->types) {
      if (WholeUnit(type.unit) != "count") continue;
      std::string& finest = units.try_emplace(type.name, type.unit).first->second;
      if (PartsPerCount(type.unit) > PartsPerCount(finest)) finest = type.unit;
    }
  }
  return units;
}

IdMap CopyTypes(const Profile& source, const CountUnits& units, ProfileBuilder& builder) {
  IdMap map;
  for (const SampleType& type : source.types) {
    const std::string& unit = WholeUnit(type.unit) == "count" ? units.at(type.name) : type.unit;
    TypeId id = builder.Type(type.name, unit);
    if (std::ranges::count(map.types, id) > 0) id = builder.AddType(type.name, unit);
    map.types.push_back(builder.Derived(id, type.derivation));
    map.factors.push_back(PartsPerCount(unit) / PartsPerCount(type.unit));
  }
  return map;
}

IdMap CopyTables(const Profile& source, const CountUnits& units, const StackEditor& edit,
                 ProfileBuilder& builder) {
  IdMap map = CopyTypes(source, units, builder);
  std::vector<StringId> strings;
  strings.reserve(source.strings.size());
  for (const std::string& text : source.strings) strings.push_back(builder.String(text));
  std::vector<FunctionId> functions;
  functions.reserve(source.functions.size());
  for (const auto& [name, system_name, file] : source.functions) {
    functions.push_back(builder.AddFunction(
        {strings[Index(name)], strings[Index(system_name)], strings[Index(file)]}));
  }
  for (const FunctionId function : source.recursive_functions)
    builder.MarkRecursive(functions[Index(function)]);
  std::vector<ModuleId> modules;
  modules.reserve(source.modules.size());
  for (Module module : source.modules) {
    module.file = strings[Index(module.file)];
    module.build_id = strings[Index(module.build_id)];
    modules.push_back(builder.AddModule(module));
  }
  std::vector<FrameId> frames;
  frames.reserve(source.frames.size());
  for (Frame frame : source.frames) {
    frame.function = functions[Index(frame.function)];
    frame.module = modules[Index(frame.module)];
    frames.push_back(builder.AddFrame(frame));
  }
  for (uint32_t i = 0; i < source.stacks.size(); ++i) {
    std::vector<FrameId> stack;
    for (const FrameId frame : source.stacks[StackId{i}]) stack.push_back(frames[Index(frame)]);
    if (edit) edit(builder, stack);
    map.stacks.push_back(builder.Stack(stack));
  }
  for (uint32_t i = 0; i < source.label_sets.size(); ++i) {
    std::vector<Label> labels;
    for (const Label& label : source.label_sets[LabelSetId{i}]) {
      labels.push_back(builder.MakeLabel(strings[Index(label.key_as_spelled)],
                                         strings[Index(label.value)], label.form));
    }
    map.label_sets.push_back(builder.LabelSet(std::move(labels)));
  }
  return map;
}

void CopyProfile(const Profile& source, const IdMap& map, uint32_t first_record,
                 ProfileBuilder& builder) {
  if (source.clock == Clock::kRelative) builder.SetClock(Clock::kRelative);
  if (source.default_type) builder.SetDefaultType(map.types[Index(*source.default_type)]);
  for (const Loss& loss : source.losses) builder.CountLoss(loss.kind, loss.what, loss.count);
  for (const StackId stack : source.estimated_stacks) {
    builder.MarkEstimated(map.stacks[Index(stack)]);
  }
  for (const Segment& from : source.segments) {
    Segment& to = builder.AddSegment({}) = from;
    to.span.record += first_record;
    for (TypeId& type : to.types) type = map.types[Index(type)];
    for (StackId& stack : to.stacks) stack = map.stacks[Index(stack)];
    for (LabelSetId& labels : to.label_sets) labels = map.label_sets[Index(labels)];
    for (size_t i = 0; i < to.values.size(); ++i) {
      to.values[i] =
          CheckedMultiply(to.values[i], map.factors[Index(from.types[i % from.types.size()])]);
    }
  }
}

// Several for a profile that is itself merged, such as a request to Pyroscope.
uint32_t RecordCount(const Profile& profile) {
  uint32_t count = 1;
  for (const Segment& segment : profile.segments) count = std::max(count, segment.span.record + 1);
  return count;
}

Profile Combine(std::span<const Profile* const> sources, const StackEditor& edit) {
  ProfileBuilder builder;
  const CountUnits units = FinestCountUnits(sources);
  for (uint32_t record = 0; const Profile* source : sources) {
    CopyProfile(*source, CopyTables(*source, units, edit, builder), record, builder);
    record += RecordCount(*source);
  }
  Profile combined = std::move(builder).Finish();
  if (!sources.empty()) combined.format = sources.front()->format;
  combined.marks_inlining = std::ranges::all_of(sources, &Profile::marks_inlining);
  return combined;
}

}  // namespace

Profile Rewrite(const Profile& profile, const SampleEditor& edit) {
  ProfileBuilder builder(profile);
  for (const Segment& from : profile.segments) {
    Segment& to = builder.AddSegment(from.types, from.span);
    to.period = from.period;
    to.row_kind = from.row_kind;
    to.Reserve(from.size());
    SampleEdit sample = {.source = from, .destination = to};
    for (; sample.row < from.size(); ++sample.row) {
      const auto values = from.Values(sample.row);
      sample.stack = from.stacks[sample.row];
      sample.labels = from.label_sets[sample.row];
      sample.timestamp = from.Timestamp(sample.row);
      sample.reach = from.Reach(sample.row);
      sample.values.assign(values.begin(), values.end());
      sample.keep = true;
      if (edit) edit(builder, sample);
      if (sample.keep)
        to.Add(sample.stack, sample.labels, sample.values, sample.timestamp, sample.reach);
    }
  }
  return std::move(builder).Finish();
}

Profile RewriteStacks(const Profile& profile, const StackEditor& edit) {
  return Combine({{&profile}}, edit);
}

Profile Merge(std::span<const Profile* const> profiles) { return Combine(profiles, nullptr); }

Profile MergeRecords(std::vector<Profile> records) {
  if (records.size() == 1) return std::move(records.front());
  std::vector<const Profile*> sources;
  sources.reserve(records.size());
  for (const Profile& record : records) sources.push_back(&record);
  return Merge(sources);
}

}  // namespace stackproof
