#include "analysis/formats/readers/v8/trace_samples.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <optional>
#include <string>
#include <unordered_map>

#include "analysis/formats/readers/common/call_tree.h"
#include "analysis/formats/readers/common/values.h"
#include "analysis/formats/readers/v8/cpu_profile.h"
#include "analysis/support/error.h"
#include "analysis/support/match.h"

namespace stackproof {
namespace {

class StackFrames {
 public:
  StackFrames(const JsonValue& json, ProfileBuilder& builder) : tree_(builder) {
    const auto nodes = json.Members();
    for (const auto& [id, node] : nodes) positions_.emplace(id, positions_.size());
    for (const auto& [id, node] : nodes) {
      const JsonValue parent = node["parent"];
      tree_.Add(parent ? PositionOf(parent) : CallTree::kNoParent, FrameOf(node, builder));
    }
    if (const auto node = tree_.FindCycle()) nodes[*node].second.Reject("the frame is in a cycle");
  }

  StackId StackOf(const JsonValue& id) { return tree_.StackOf(PositionOf(id)); }

 private:
  // Hermes starts each stack with [root], and writes a frame as "work(app.js:3:14)".
  static std::optional<FrameId> FrameOf(const JsonValue& node, ProfileBuilder& builder) {
    static const RE2 kWithPlace(R"((.*?)\((.+):(\d+):\d+\))");
    const std::string_view text = node["name"].Text();
    if (text == "[root]" && !node["parent"]) return std::nullopt;
    std::string name;
    std::string file;
    int64_t line = 0;
    if (!FullMatch(text, kWithPlace, &name, &file, &line)) return builder.Frame(text);
    if (name.empty()) name = "(anonymous)";
    return builder.Locate({name, file, line});
  }

  size_t PositionOf(const JsonValue& id) const {
    const auto found = positions_.find(id.Id());
    if (found == positions_.end()) id.Reject(fmt::format("no frame has the id \"{}\"", id.Id()));
    return found->second;
  }

  CallTree tree_;
  std::unordered_map<std::string, size_t> positions_;
};

struct Rows {
  std::vector<StackId> stacks;
  std::vector<int64_t> times;
  std::vector<int64_t> weights;
};

}  // namespace

void AddTraceSamples(const JsonValue& stack_frames, const std::vector<JsonValue>& samples,
                     const std::function<LabelSetId(const JsonValue&)>& labels_of,
                     ProfileBuilder& builder) {
  StackFrames frames(stack_frames, builder);
  std::map<std::string, std::map<LabelSetId, Rows>> by_name;
  int64_t start = INT64_MAX;
  int64_t end = INT64_MIN;
  for (const JsonValue& sample : samples) {
    sample.Within([&] {
      Rows& rows = by_name[std::string(sample["name"].TextOr(""))][labels_of(sample)];
      const JsonValue time = sample["ts"];
      rows.stacks.push_back(frames.StackOf(sample["sf"]));
      rows.times.push_back(time.is_text() ? CheckedMultiply(time.Integer(), kNanosPerMicro)
                                          : time.Scaled(kNanosPerMicro));
      rows.weights.push_back(sample["weight"] ? sample["weight"].Count() : 1);
      start = std::min(start, rows.times.back());
      end = std::max(end, rows.times.back());
    });
  }
  builder.SetClock(Clock::kRelative);
  for (const auto& [name, threads] : by_name) {
    for (const auto& [labels, rows] : threads) {
      if (name.empty()) {
        Segment& segment = v8::AddCpuSegment(start, end, builder);
        const std::vector<int64_t> gaps = GapsAfter(rows.times, start);
        for (size_t i = 0; i < gaps.size(); ++i)
          segment.Add(rows.stacks[i], labels, {{rows.weights[i], gaps[i]}}, rows.times[i]);
        continue;
      }
      // A name is that of a counter, such as cycles. Its samples say nothing of the time between.
      Segment& segment = builder.AddSegment(
          {builder.Type(by_name.size() == 1 && name != "samples" ? "samples" : name + "-samples",
                        "count"),
           builder.Type(name, "count")},
          {.start_ns = start, .duration_ns = CheckedSubtract(end, start)});
      for (size_t i = 0; i < rows.times.size(); ++i)
        segment.Add(rows.stacks[i], labels, {{1, rows.weights[i]}}, rows.times[i]);
    }
  }
}

}  // namespace stackproof
