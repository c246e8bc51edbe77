#include "analysis/verdict/frame_filter.h"

#include <algorithm>
#include <unordered_map>

#include "analysis/support/error.h"
#include "analysis/support/regex.h"

namespace stackproof {
namespace {

// A regex that runs once for each of a profile's strings.
class TextTest {
 public:
  TextTest(const Profile& profile, const std::string& regex)
      : profile_(profile), regex_(regex), is_set_(!regex.empty()) {}

  bool operator()(StringId text) {
    if (!is_set_) return true;
    const auto [known, is_new] = found_.try_emplace(text);
    if (is_new) known->second = regex_.FoundIn(profile_.Text(text));
    return known->second;
  }

 private:
  const Profile& profile_;
  Regex regex_;
  bool is_set_;
  std::unordered_map<StringId, bool> found_;
};

// The first thing that the condition asks for, and that none of the frames which `counts` has.
template <typename Counts>
std::string Lack(const Profile& profile, const FrameCondition& condition, Counts counts) {
  bool any = false;
  bool file = condition.file.empty();
  bool module = condition.module.empty();
  bool build_id = condition.build_id.empty();
  bool line = !condition.asks_for_line();
  for (uint32_t i = 0; i < profile.frames.size(); ++i) {
    const FrameId frame{i};
    if (!counts(frame)) continue;
    any = true;
    file |= profile.FunctionOf(frame).file != StringId{};
    module |= profile.ModuleOf(frame).file != StringId{};
    build_id |= profile.ModuleOf(frame).build_id != StringId{};
    line |= profile.At(frame).line != 0;
  }
  for (const auto& [has, what] :
       {std::pair(file, "file"), {module, "module"}, {build_id, "build id"}, {line, "line"}}) {
    if (any && !has) return what;
  }
  return "";
}

// For each frame, whether it meets all of the condition but `leaf`.
std::vector<bool> FramesThatMeet(const Profile& profile, const FrameCondition& condition,
                                 const Truth& truth) {
  if (const std::string lack = Lack(profile, condition, [](FrameId) { return true; });
      !lack.empty()) {
    Fail("no frame of this {} profile has a {}", profile.format, lack);
  }
  if (condition.inlined && !profile.marks_inlining)
    Fail("this {} profile does not say which frames are inlined", profile.format);
  Bounds lines = condition.line;
  if (!condition.line_truth.empty())
    lines.min = lines.max = truth.RequireAgreed(condition.line_truth);
  TextTest name(profile, condition.name);
  TextTest file(profile, condition.file);
  TextTest module(profile, condition.module);
  TextTest build_id(profile, condition.build_id);
  std::vector<bool> meets(profile.frames.size());
  for (uint32_t i = 0; i < meets.size(); ++i) {
    const FrameId id{i};
    const Frame& frame = profile.At(id);
    meets[i] = (!lines.is_set() || (frame.line != 0 && lines.Has(frame.line))) &&
               condition.inlined != (frame.is_inlined == 0) &&
               condition.symbolized != (frame.naming != Naming::kSymbol) &&
               name(profile.FunctionOf(id).name) && file(profile.FunctionOf(id).file) &&
               module(profile.ModuleOf(id).file) && build_id(profile.ModuleOf(id).build_id);
  }
  return meets;
}

}  // namespace

std::vector<StackId> NarrowByFrames(const Profile& profile, const Selector& selector,
                                    const Truth& truth, std::vector<StackId> stacks) {
  std::erase_if(stacks,
                [&](StackId stack) { return !selector.depth.Has(profile.stacks[stack].size()); });
  for (const FrameCondition& condition : selector.frames) {
    const std::vector<bool> meets = FramesThatMeet(profile, condition, truth);
    std::erase_if(stacks, [&](StackId stack) {
      auto frames = profile.stacks[stack];
      if (condition.leaf && !frames.empty())
        frames = *condition.leaf ? frames.last(1) : frames.first(frames.size() - 1);
      return std::ranges::none_of(frames, [&](FrameId frame) { return meets[Index(frame)]; });
    });
  }
  return stacks;
}

std::string LackOfNamedFrames(const Profile& profile, const FrameCondition& condition) {
  TextTest name(profile, condition.name);
  return Lack(profile, condition,
              [&](FrameId frame) { return name(profile.FunctionOf(frame).name); });
}

}  // namespace stackproof
