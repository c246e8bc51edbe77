#include "analysis/profile/builder.h"

#include <algorithm>
#include <boost/unordered/unordered_flat_map.hpp>
#include <iterator>
#include <string>
#include <type_traits>

#include "analysis/profile/labels.h"
#include "analysis/support/encoding.h"
#include "analysis/support/error.h"
#include "analysis/support/regex.h"
#include "analysis/support/text.h"

namespace stackproof {
namespace {

template <typename Item>
std::string_view BytesOf(std::span<const Item> items) {
  static_assert(std::has_unique_object_representations_v<Item>);
  return {reinterpret_cast<const char*>(items.data()), items.size_bytes()};
}

// Finds the items of a table by their bytes. It catches up with the table when first asked, so
// that going on from a profile costs nothing for the tables that stay as they are.
class TableIndex {
 public:
  // The position of `item` among the `size` that `bytes_at` gives. If that is `size`, the item is
  // new, and the caller must append it.
  template <typename BytesAt>
  uint32_t Find(std::string_view item, size_t size, const BytesAt& bytes_at) {
    for (; known_ < size; ++known_) Place(bytes_at(known_), bytes_at);
    const uint32_t position = Place(item, bytes_at);
    if (position == size) ++known_;
    return position;
  }

 private:
  template <typename BytesAt>
  uint32_t Place(std::string_view item, const BytesAt& bytes_at) {
    for (size_t hash = std::hash<std::string_view>()(item);; ++hash) {
      const auto [entry, is_new] = by_hash_.try_emplace(hash, known_);
      if (is_new || bytes_at(entry->second) == item) return entry->second;
    }
  }

  boost::unordered_flat_map<size_t, uint32_t> by_hash_;
  uint32_t known_ = 0;
};

template <typename Id, typename Item>
Id InternList(TableIndex& index, ListTable<Id, Item>& table, std::span<const Item> list) {
  const uint32_t id =
      index.Find(BytesOf(list), table.size(), [&](uint32_t i) { return BytesOf(table[Id{i}]); });
  if (id == table.size()) table.Append(list);
  return Id{id};
}

template <typename Id, typename Item>
Id InternItem(TableIndex& index, std::vector<Item>& table, const Item& item) {
  const auto bytes = [](const Item& one) { return BytesOf(std::span(&one, 1)); };
  const uint32_t id =
      index.Find(bytes(item), table.size(), [&](uint32_t i) { return bytes(table[i]); });
  if (id == table.size()) table.push_back(item);
  return Id{id};
}

bool IsStandIn(std::string_view name) {
  // An address or "unknown", alone or with its binary; or a library with at most an offset.
  static const Regex kStandIn(
      R"((?:\S+`)?(?:0x[[:xdigit:]]+|\[unknown\]|<unknown>|\(unknown\)|<missing>|\?+)(?: [(\[][^()]*[)\]])?)"
      R"(|\[\S+\.(?:so(?:\.\d+)*|dll|dylib|exe)\]|\S+\.(?:so(?:\.\d+)*|dll|dylib|exe) ?\+ ?0x[[:xdigit:]]+)");
  if (name.empty()) return true;
  const bool may_be = name.find_first_of("[<(?") == 0 || name.find("0x") != std::string_view::npos;
  return may_be && kStandIn.MatchesAllOf(name);
}

}  // namespace

struct ProfileBuilder::Indexes {
  TableIndex strings, functions, modules, frames, stacks, label_sets;
  boost::unordered_flat_map<StringId, StringId> canonical_keys;
  std::vector<std::optional<FrameId>> latest_frames;  // What Locate gave, by name.
};

ProfileBuilder::ProfileBuilder() : indexes_(std::make_unique<Indexes>()) {
  String("");
  AddFunction({});
  AddModule(Module{});
  Stack({});
  LabelSet({});
}

ProfileBuilder::ProfileBuilder(const Profile& source)
    : profile_{.format = source.format,
               .clock = source.clock,
               .types = source.types,
               .default_type = source.default_type,
               .losses = source.losses,
               .estimated_stacks = source.estimated_stacks,
               .recursive_functions = source.recursive_functions,
               .marks_inlining = source.marks_inlining,
               .strings = source.strings,
               .functions = source.functions,
               .modules = source.modules,
               .frames = source.frames,
               .stacks = source.stacks,
               .label_sets = source.label_sets},
      indexes_(std::make_unique<Indexes>()) {
  for (const Function& function : profile_.functions)
    is_stand_in_.push_back(IsStandIn(profile_.Text(function.name)));
  for (uint32_t i = 0; i < profile_.frames.size(); ++i)
    name_sizes_.push_back(profile_.NameOf(FrameId{i}).size());
}

ProfileBuilder::ProfileBuilder(ProfileBuilder&&) noexcept = default;
ProfileBuilder& ProfileBuilder::operator=(ProfileBuilder&&) noexcept = default;
ProfileBuilder::~ProfileBuilder() = default;

StringId ProfileBuilder::String(std::string_view text) {
  if (text.empty() && !profile_.strings.empty()) return {};
  std::string repaired;
  if (std::ranges::any_of(text, [](unsigned char c) { return c >= 0x80; })) {
    text = repaired = ToValidUtf8(text);
  }
  std::vector<std::string>& strings = profile_.strings;
  const uint32_t id = indexes_->strings.Find(
      text, strings.size(), [&](uint32_t i) { return std::string_view(strings[i]); });
  // A copy first: `text` may lie in the table, which may move.
  if (id == strings.size()) strings.push_back(std::string(text));
  return StringId{id};
}

FunctionId ProfileBuilder::AddFunction(const Function& function) {
  const auto id = InternItem<FunctionId>(indexes_->functions, profile_.functions, function);
  if (Index(id) == is_stand_in_.size())
    is_stand_in_.push_back(IsStandIn(profile_.Text(function.name)));
  return id;
}

ModuleId ProfileBuilder::AddModule(const Module& module) {
  return InternItem<ModuleId>(indexes_->modules, profile_.modules, module);
}

ModuleId ProfileBuilder::AddModule(std::string_view file, std::string_view build_id) {
  return AddModule(Module{.file = String(file), .build_id = String(build_id)});
}

FrameId ProfileBuilder::AddFrame(struct Frame frame) {
  if (is_stand_in_[Index(frame.function)]) frame.naming = std::max(frame.naming, Naming::kStandIn);
  const auto id = InternItem<FrameId>(indexes_->frames, profile_.frames, frame);
  if (Index(id) == name_sizes_.size()) name_sizes_.push_back(profile_.NameOf(id).size());
  return id;
}

FrameId ProfileBuilder::Locate(const FrameFacts& facts) {
  const Function function = {.name = String(facts.name), .file = String(facts.file)};
  struct Frame frame = {.module = facts.module,
                        .address = facts.address,
                        .line = ValidLine(facts.line),
                        .naming = facts.naming,
                        .is_inlined = facts.is_inlined};
  // A call tree has one function in many nodes, mostly at one place.
  std::vector<std::optional<FrameId>>& latest_frames = indexes_->latest_frames;
  if (latest_frames.size() <= Index(function.name)) latest_frames.resize(profile_.strings.size());
  std::optional<FrameId>& latest = latest_frames[Index(function.name)];
  const bool is_same_function = latest && profile_.FunctionOf(*latest) == function;
  frame.function = is_same_function ? profile_.At(*latest).function : AddFunction(function);
  if (!latest || profile_.At(*latest) != frame) latest = AddFrame(frame);
  return *latest;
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
  const StackId stack = InternList(indexes_->stacks, profile_.stacks, root_first);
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
  const auto [canonical, is_new] = indexes_->canonical_keys.try_emplace(key);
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
  return InternList<LabelSetId, Label>(indexes_->label_sets, profile_.label_sets, labels);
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
