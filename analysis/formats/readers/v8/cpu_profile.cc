#include "analysis/formats/readers/v8/cpu_profile.h"

#include <algorithm>
#include <unordered_map>
#include <utility>

#include "analysis/formats/readers/common/line_dealer.h"
#include "analysis/formats/readers/common/values.h"
#include "analysis/formats/readers/v8/nodes.h"
#include "analysis/profile/labels.h"
#include "analysis/support/error.h"
#include "analysis/support/text.h"

namespace stackproof::v8 {
namespace {

// One for each sample, and in the old layout perhaps one more for the end. Empty if there are none.
std::vector<int64_t> SampleTimes(const JsonValue& file, int64_t start_ns) {
  std::vector<int64_t> times;
  const JsonValue list = file["timeDeltas"].Or(file["timestamps"]);
  const bool has_deltas = static_cast<bool>(file["timeDeltas"]);
  const auto add = [&](const JsonValue& item) {
    const int64_t base = !has_deltas ? 0 : times.empty() ? start_ns : times.back();
    item.Within([&] { times.push_back(CheckedAdd(base, item.Scaled(kNanosPerMicro))); });
  };
  if (list) list.ForEach(add);
  const size_t samples = file["samples"].size();
  if (list && times.size() != samples && times.size() != samples + 1) {
    list.Reject(
        fmt::format("it has {} for {}", Plural(times.size(), "time"), Plural(samples, "sample")));
  }
  return times;
}

using NodeCount = std::pair<size_t, int64_t>;
using LinesOfNodes = std::unordered_map<size_t, LineDealer>;

// V8 lists the samples that it takes at a deoptimization, but leaves them out of a node's hit
// count and of its lines. They must not all go to the line where the function starts. Returns how
// many of them each node has.
std::vector<NodeCount> StretchLines(const std::vector<NodeCount>& samples,
                                    const std::vector<NodeCount>& counted, LinesOfNodes& lines) {
  std::unordered_map<size_t, int64_t> listed;
  for (const auto& [node, count] : samples) {
    if (lines.contains(node)) listed[node] += count;
  }
  std::vector<NodeCount> surplus;
  for (const auto& [node, count] : counted) {
    if (listed[node] <= count) continue;
    lines[node].Stretch(count, listed[node]);
    surplus.emplace_back(node, listed[node] - count);
  }
  return surplus;
}

// The file does not say which samples those are. They come in bursts, so take the shortest.
std::vector<bool> PickSurplus(const std::vector<NodeCount>& samples,
                              const std::vector<NodeCount>& surplus,
                              const std::vector<int64_t>& gaps) {
  std::unordered_map<size_t, std::vector<size_t>> rows;
  for (const auto& [node, count] : surplus) rows[node];
  for (size_t i = 0; i < samples.size(); ++i) {
    if (const auto found = rows.find(samples[i].first); found != rows.end())
      found->second.push_back(i);
  }
  std::vector<bool> is_picked(samples.size());
  for (const auto& [node, count] : surplus) {
    std::vector<size_t>& own = rows[node];
    const auto end = own.begin() + count;
    std::ranges::nth_element(own, end, {}, [&](size_t i) { return std::pair(gaps[i], i); });
    for (auto row = own.begin(); row != end; ++row) is_picked[*row] = true;
  }
  return is_picked;
}

LabelSetId AtDeoptimization(LabelSetId labels, ProfileBuilder& builder) {
  const auto own = builder.tables().label_sets[labels];
  std::vector<Label> all(own.begin(), own.end());
  all.push_back(builder.TextLabel(kUnscheduledKey, "deoptimization"));
  return builder.LabelSet(std::move(all));
}

// The file does not say which of a node's samples was at which of its lines. So they share the
// node's time evenly, or one long pause would go to whichever line happened to be dealt to it.
void ShareTimeOverLines(const std::vector<NodeCount>& samples, const LinesOfNodes& lines,
                        std::vector<int64_t>& gaps) {
  struct Left {
    int64_t time = 0;
    int64_t samples = 0;
  };
  std::unordered_map<size_t, Left> by_node;
  for (const auto& [node, dealer] : lines) {
    if (dealer.line_count() > 1) by_node[node];
  }
  const auto for_each_shared = [&](const auto& visit) {
    for (size_t i = 0; i < samples.size(); ++i) {
      const auto left = by_node.find(samples[i].first);
      if (left != by_node.end()) visit(left->second, gaps[i]);
    }
  };
  for_each_shared([](Left& left, int64_t gap) { left = {left.time + gap, left.samples + 1}; });
  for_each_shared([](Left& left, int64_t& gap) {
    gap = left.time / left.samples--;
    left.time -= gap;
  });
}

}  // namespace

Segment& AddCpuSegment(int64_t start_ns, int64_t end_ns, ProfileBuilder& builder) {
  builder.SetClock(Clock::kRelative);
  return builder.AddSegment(
      {builder.Type("samples", "count"),
       builder.Derived(builder.Type("wall", "nanoseconds"), Derivation::kGapAfter)},
      {.start_ns = start_ns, .duration_ns = CheckedSubtract(end_ns, start_ns)});
}

Segment& AddCpuProfile(const JsonValue& file, LabelSetId labels, ProfileBuilder& builder,
                       uint64_t* missing) {
  const bool is_nested = static_cast<bool>(file["head"]);
  const bool has_samples = file["samples"] && file["samples"].size() > 0;
  std::vector<NodeCount> hits;
  LinesOfNodes lines;  // A node's own samples by line, counted from 1.
  const auto read_counts = [&](size_t position, const JsonValue& node) {
    for (const JsonValue& ticks : node["positionTicks"].ItemsOrNone())
      lines[position].Add(ticks["line"].Integer(), ticks["ticks"].Count());
    if (has_samples && !lines.contains(position)) return;
    const JsonValue count = node["hitCount"];
    if (count && count.Count() > 0) hits.emplace_back(position, count.Count());
  };
  Nodes nodes = is_nested ? ReadNestedNodes(file["head"], has_samples, builder, read_counts)
                          : ReadListedNodes({file["nodes"]}, missing, builder, read_counts);

  const int64_t unit = is_nested ? kNanosPerSecond : kNanosPerMicro;
  int64_t start = file["startTime"].Scaled(unit);
  int64_t end = file["endTime"].Scaled(unit);
  if (end < start) file["endTime"].Reject("the profile ends before it starts");

  std::vector<int64_t> times;
  std::vector<NodeCount> surplus;
  if (has_samples) {
    const std::vector<NodeCount> counted = std::exchange(hits, {});
    file["samples"].ForEach(
        [&](const JsonValue& id) { hits.emplace_back(nodes.PositionOf(id), 1); });
    surplus = StretchLines(hits, counted, lines);
    times = SampleTimes(file, start);
  }
  if (!times.empty()) {
    // The old layout may give its span in whole seconds.
    const auto [first, last] = std::ranges::minmax(times);
    start = is_nested ? first : std::min(start, first);
    end = std::max(end, last);
  }

  Segment& segment = AddCpuSegment(start, end, builder);
  const auto duration = static_cast<Real>(segment.span.duration_ns);
  const auto deal = [&](size_t node, int64_t count, const auto& take) {
    lines[node].Deal(nodes.tree.StackOf(node), count, builder, take);
  };
  if (times.empty()) {
    Real total = 0;
    for (const auto& [node, count] : hits) total += static_cast<Real>(count);
    for (const auto& [node, count] : hits) {
      deal(node, count, [&](StackId stack, int64_t part) {
        segment.Add(stack, labels,
                    {{part, CheckedRound(static_cast<Real>(part) / total * duration)}});
      });
    }
    builder.CountLoss(loss::kNoTime, "samples have no time, and share the duration evenly",
                      CheckedRound(total));
  } else {
    std::vector<int64_t> gaps = GapsAfter(times, end);
    const std::vector<bool> is_surplus = PickSurplus(hits, surplus, gaps);
    const LabelSetId unscheduled = surplus.empty() ? labels : AtDeoptimization(labels, builder);
    ShareTimeOverLines(hits, lines, gaps);
    for (size_t i = 0; i < hits.size(); ++i) {
      const LabelSetId own = is_surplus[i] ? unscheduled : labels;
      deal(hits[i].first, 1,
           [&](StackId stack, int64_t) { segment.Add(stack, own, {{1, gaps[i]}}, times[i]); });
    }
  }
  return segment;
}

}  // namespace stackproof::v8
