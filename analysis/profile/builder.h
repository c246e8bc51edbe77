// Builds a Profile, and owns all interning, so that readers know their format and nothing else.
//
//   ProfileBuilder builder;
//   Segment& segment = builder.AddSegment({builder.Type("samples", "count")});
//   const StackId stack = builder.Stack(std::array{builder.Frame("main"), builder.Frame("work")});
//   segment.Add(stack, builder.LabelSet({builder.TextLabel("thread name", "t")}), {{3}});
//   Profile profile = std::move(builder).Finish();
#pragma once

#include <deque>
#include <memory>
#include <span>
#include <string_view>
#include <vector>

#include "analysis/profile/profile.h"
#include "analysis/support/limits.h"

namespace stackproof {

// For readers that expand a stack from a few references, so that they stop before memory does.
inline void CheckStackDepth(size_t frames) { CheckLimit(Limit::kStackDepth, frames, "a stack"); }

// What a reader knows of a frame.
struct FrameFacts {
  std::string_view name;
  std::string_view file;
  int64_t line = 0;  // Counted from 1. Any other number is "unknown".
  ModuleId module{};
  uint64_t address = 0;
  bool is_inlined = false;
  Naming naming = Naming::kSymbol;
};

// As Frame::line holds it.
inline uint32_t ValidLine(int64_t line) {
  return line > 0 && line <= UINT32_MAX ? static_cast<uint32_t>(line) : 0;
}

class ProfileBuilder {
 public:
  ProfileBuilder();
  // Goes on from all of `source` but its segments. Its ids stay what they are.
  explicit ProfileBuilder(const Profile& source);
  ProfileBuilder(ProfileBuilder&&) noexcept;
  ProfileBuilder& operator=(ProfileBuilder&&) noexcept;
  ~ProfileBuilder();

  StringId String(std::string_view text);
  FunctionId AddFunction(const Function& function);
  ModuleId AddModule(const Module& module);
  ModuleId AddModule(std::string_view file, std::string_view build_id = {});
  // A name such as "0x1f0" or "[unknown]" is no symbol, whatever `naming` says.
  FrameId AddFrame(struct Frame frame);
  FrameId Locate(const FrameFacts& facts);
  // Named "0x1f0".
  FrameId AddressFrame(uint64_t address, ModuleId module = {});
  FrameId Frame(std::string_view name, std::string_view file = {});
  // Past the limits on stacks, an InputError.
  StackId Stack(std::span<const FrameId> root_first);

  // Keys are given as the file spells them.
  Label MakeLabel(StringId key, StringId value, LabelForm form);
  Label TextLabel(std::string_view key, std::string_view value);
  Label NumberLabel(std::string_view key, int64_t value);
  LabelSetId LabelSet(std::vector<Label> labels);

  // The type of this name and unit, added if it is new.
  TypeId Type(std::string_view name, std::string_view unit);
  // Always a new type, for formats that pair values with types by position.
  TypeId AddType(std::string_view name, std::string_view unit);
  // Marks a type whose values are not in the file, and returns it.
  TypeId Derived(TypeId type, Derivation how);
  void SetDefaultType(TypeId type) { profile_.default_type = type; }
  void SetClock(Clock clock) { profile_.clock = clock; }
  void MarkInlining() { profile_.marks_inlining = true; }

  // The reference stays valid until Finish().
  Segment& AddSegment(std::vector<TypeId> types, const Span& span = {});

  // `what` reads on from the count: "frames have no symbol".
  void CountLoss(const LossKind& kind, std::string_view what, uint64_t count = 1);
  void MarkEstimated(StackId stack) { profile_.estimated_stacks.insert(stack); }
  void MarkRecursive(FunctionId function) { profile_.recursive_functions.insert(function); }

  // The tables so far. Segments are not there until Finish().
  const Profile& tables() const { return profile_; }

  Profile Finish() &&;

 private:
  struct Indexes;

  Profile profile_;
  std::deque<Segment> segments_;
  std::unique_ptr<Indexes> indexes_;
  std::vector<size_t> name_sizes_;                    // Of each frame.
  std::vector<bool> is_stand_in_;                     // Of each function.
  std::vector<std::optional<FrameId>> plain_frames_;  // By name, for frames that have only that.
  uint64_t stack_bytes_ = 0;
};

}  // namespace stackproof
