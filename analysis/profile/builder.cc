#include "analysis/profile/builder.h"

#include <algorithm>
#include <iterator>
#include <string>
#include <type_traits>

#include "analysis/profile/labels.h"
#include "analysis/support/error.h"
#include "analysis/support/text.h"

namespace stackproof {
namespace {

template <typename Item>
size_t HashOf(std::span<const Item> items) {
  static_assert(std::has_unique_object_representations_v<Item>);
  return std::hash<std::string_view>()(
      {reinterpret_cast<const char*>(items.data()), items.size_bytes()});
}

// The id under `hash` for which `equals` holds. Failing that, calls `append` and gives the next id.
template <typename Id, typename Ids, typename Equals, typename Append>
Id Intern(Ids& ids, size_t hash, const Equals& equals, const Append& append) {
  // Not equal_range, which would always fetch the next node too: a cache miss for each sample.
  for (auto it = ids.find(hash); it != ids.end() && it->first == hash; ++it) {
    if (equals(Id{it->second})) return Id{it->second};
  }
  const auto next = static_cast<uint32_t>(ids.size());
  ids.emplace(hash, next);
  append();
  return Id{next};
}

template <typename Id, typename Item, typename Ids>
Id InternList(Ids& ids, ListTable<Id, Item>& table, std::span<const Item> list) {
  return Intern<Id>(
      ids, HashOf(list), [&](Id id) { return std::ranges::equal(table[id], list); },
      [&] { table.Append(list); });
}

template <typename Id, typename Item, typename Ids>
Id InternItem(Ids& ids, std::vector<Item>& table, const Item& item) {
  return Intern<Id>(
      ids, HashOf(std::span(&item, 1)), [&](Id id) { return table[Index(id)] == item; },
      [&] { table.push_back(item); });
}

bool IsStandIn(std::string_view name) {
  if (name.starts_with("0x")) return ParseInteger<uint64_t>(name.substr(2), 16).has_value();
  return name.find_first_not_of('?') == std::string_view::npos || name == "[unknown]" ||
         name == "<unknown>" || name == "(unknown)" || name == "<missing>";
}

}  // namespace

ProfileBuilder::ProfileBuilder() {
  String("");
  AddFunction({});
  AddModule(Module{});
  Stack({});
  LabelSet({});
}

StringId ProfileBuilder::String(std::string_view text) {
  if (text.empty() && !profile_.strings.empty()) return {};
  std::string repaired;
  if (std::ranges::any_of(text, [](unsigned char c) { return c >= 0x80; })) {
    text = repaired = ToValidUtf8(text);
  }
  return Intern<StringId>(
      strings_, std::hash<std::string_view>()(text),
      [&](StringId id) { return profile_.Text(id) == text; },
      [&] { profile_.strings.push_back(std::string(text)); });
}

FunctionId ProfileBuilder::AddFunction(const Function& function) {
  const auto id = InternItem<FunctionId>(functions_, profile_.functions, function);
  if (Index(id) == is_stand_in_.size())
    is_stand_in_.push_back(IsStandIn(profile_.Text(function.name)));
  return id;
}

ModuleId ProfileBuilder::AddModule(const Module& module) {
  return InternItem<ModuleId>(modules_, profile_.modules, module);
}

ModuleId ProfileBuilder::AddModule(std::string_view file, std::string_view build_id) {
  return AddModule(Module{.file = String(file), .build_id = String(build_id)});
}

FrameId ProfileBuilder::AddFrame(struct Frame frame) {
  if (is_stand_in_[Index(frame.function)]) frame.naming = std::max(frame.naming, Naming::kStandIn);
  const auto id = InternItem<FrameId>(frames_, profile_.frames, frame);
  if (Index(id) == name_sizes_.size()) name_sizes_.push_back(profile_.NameOf(id).size());
  return id;
}

FrameId ProfileBuilder::Locate(const FrameFacts& facts) {
  return AddFrame(
      {.function = AddFunction({.name = String(facts.name), .file = String(facts.file)}),
       .module = facts.module,
       .address = facts.address,
       .line = ValidLine(facts.line),
       .naming = facts.naming,
       .is_inlined = facts.is_inlined});
}

FrameId ProfileBuilder::AddressFrame(uint64_t address, ModuleId module) {
  return Locate({.name = fmt::format("0x{:x}", address), .module = module, .address = address});
}

FrameId ProfileBuilder::Frame(std::string_view name, std::string_view file) {
  if (!file.empty()) return Locate({name, file});
  const StringId id = String(name);
  plain_frames_.resize(std::max(plain_frames_.size(), Index(id) + 1));
  std::optional<FrameId>& frame = plain_frames_[Index(id)];
  if (!frame) frame = AddFrame({.function = AddFunction({.name = id})});
  return *frame;
}

StackId ProfileBuilder::Stack(std::span<const FrameId> root_first) {
  CheckStackDepth(root_first.size());
  const size_t known = profile_.stacks.size();
  const StackId stack = InternList(stacks_, profile_.stacks, root_first);
  if (profile_.stacks.size() == known) return stack;
  // A small file can repeat one long name many times over. Each frame counts as 16 bytes more,
  // which also bounds the memory that the table takes.
  uint64_t bytes = 0;
  for (const FrameId frame : root_first) bytes += name_sizes_[Index(frame)] + 16;
  CheckLimit(Limit::kStackBytes, 64 * bytes, "64 times the text of one stack");
  CheckLimit(Limit::kStackBytes, stack_bytes_ += bytes, "the text of all distinct stacks");
  return stack;
}

Label ProfileBuilder::MakeLabel(StringId key, StringId value, LabelForm form) {
  const auto [canonical, is_new] = canonical_keys_.try_emplace(key);
  if (is_new) canonical->second = String(CanonicalKey(profile_.Text(key)));
  return {.key = canonical->second, .key_as_spelled = key, .value = value, .form = form};
}

Label ProfileBuilder::TextLabel(std::string_view key, std::string_view value) {
  const StringId key_id = String(key);
  return MakeLabel(key_id, String(value), LabelForm::kText);
}

Label ProfileBuilder::NumberLabel(std::string_view key, int64_t value) {
  const StringId key_id = String(key);
  return MakeLabel(key_id, String(std::to_string(value)), LabelForm::kNumber);
}

LabelSetId ProfileBuilder::LabelSet(std::vector<Label> labels) {
  std::ranges::sort(labels);
  return InternList<LabelSetId, Label>(label_sets_, profile_.label_sets, labels);
}

TypeId ProfileBuilder::Type(std::string_view name, std::string_view unit) {
  const SampleType wanted = {ToValidUtf8(name), ToValidUtf8(unit)};
  const auto found = std::ranges::find(profile_.types, wanted);
  if (found == profile_.types.end()) return AddType(name, unit);
  return static_cast<TypeId>(found - profile_.types.begin());
}

TypeId ProfileBuilder::AddType(std::string_view name, std::string_view unit) {
  profile_.types.push_back({ToValidUtf8(name), ToValidUtf8(unit)});
  return static_cast<TypeId>(profile_.types.size() - 1);
}

Segment& ProfileBuilder::AddSegment(std::vector<TypeId> types, const Span& span) {
  return segments_.emplace_back(Segment{.span = span, .types = std::move(types)});
}

TypeId ProfileBuilder::Derived(TypeId type, Derivation how) {
  Derivation& known = profile_.types[Index(type)].derivation;
  known = std::max(known, how);
  return type;
}

void ProfileBuilder::CountLoss(const LossKind& kind, std::string_view what, uint64_t count) {
  if (count == 0) return;
  const auto found = std::ranges::find(profile_.losses, what, &Loss::what);
  if (found == profile_.losses.end()) {
    profile_.losses.push_back({kind, std::string(what), count});
  } else {
    found->count += count;
  }
}

Profile ProfileBuilder::Finish() && {
  for (const Segment& segment : segments_) {
    if (segment.span.duration_ns < 0) Fail("negative duration, {} ns", segment.span.duration_ns);
  }
  std::ranges::move(segments_, std::back_inserter(profile_.segments));
  return std::move(profile_);
}

}  // namespace stackproof
