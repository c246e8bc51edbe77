// Callgrind: each function's self cost and the cost of each call, in a column for each type.

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <map>
#include <set>

#include "analysis/formats/writers/numbering.h"
#include "analysis/formats/writers/writer.h"
#include "analysis/support/text.h"

namespace stackproof {
namespace {

using Costs = std::vector<int64_t>;

void AddTo(Costs& sum, const Costs& costs) {
  sum.resize(costs.size());
  for (size_t i = 0; i < costs.size(); ++i) sum[i] = CheckedAdd(sum[i], costs[i]);
}

// Nothing stands for the function that takes the cost of samples without a stack.
using Function = std::optional<FrameId>;

struct Node {
  Costs self;
  std::map<FrameId, Costs> calls;
};

std::map<StackId, Costs> CostsByStack(const Source& source) {
  std::map<StackId, Costs> by_stack;
  for (size_t i = 0; i < source.columns.size(); ++i) {
    for (const Row& row : source.Rows(source.columns[i])) {
      Costs& costs = by_stack[row.stack()];
      costs.resize(source.columns.size());
      costs[i] = CheckedAdd(costs[i], row.value);
    }
  }
  return by_stack;
}

std::map<Function, Node> CallGraph(const Source& source) {
  std::map<Function, Node> graph;
  for (const auto& [stack, costs] : CostsByStack(source)) {
    const auto frames = source.profile.stacks[stack];
    AddTo(graph[frames.empty() ? Function() : frames.back()].self, costs);
    // As in pprof, a recursive stack pays for a call once, or a call could cost more than all.
    std::set<std::pair<FrameId, FrameId>> calls;
    for (size_t i = 1; i < frames.size(); ++i) calls.emplace(frames[i - 1], frames[i]);
    for (const auto& [caller, callee] : calls) AddTo(graph[caller].calls[callee], costs);
  }
  return graph;
}

// Every name follows an id, so that one that starts with "(7)" is never taken for an id itself.
class CompressedNames {
 public:
  std::string operator()(std::string_view name) {
    const std::string text = Trim(name).empty() ? "???" : Printable(name);
    const size_t known = ids_.keys().size();
    const size_t id = ids_(text);
    return id < known ? fmt::format("({})", id + 1) : fmt::format("({}) {}", id + 1, text);
  }

 private:
  Numbering<std::string> ids_;
};

// "cpu(nanoseconds)", the way pprof names events. Spaces and brackets would end it early.
std::string EventName(const SampleType& type) {
  const auto word = [](std::string_view text) {
    std::string safe = Printable(text);
    std::ranges::replace_if(
        safe, [](char c) { return std::string_view(" \t()").find(c) != std::string_view::npos; },
        '_');
    return safe;
  };
  const std::string name = type.name.empty() ? "samples" : word(type.name);
  return type.unit.empty() ? name : fmt::format("{}({})", name, word(type.unit));
}

std::string WriteCallgrind(const Source& source, Notes& notes) {
  RefuseNegativeValues(source);
  notes.emplace_back("stacks are reduced to callers and callees; only self costs stay exact");
  const Profile& profile = source.profile;
  CompressedNames files;
  CompressedNames functions;
  Costs totals(source.columns.size());
  std::string body;
  for (const auto& [function, node] : CallGraph(source)) {
    body += fmt::format("fl={}\n", files(function ? profile.FileOf(*function) : ""));
    body += fmt::format("fn={}\n", functions(function ? profile.NameOf(*function) : "(no stack)"));
    if (!function) notes.emplace_back("samples without a stack go to the function \"(no stack)\"");
    if (!node.self.empty()) {
      body += fmt::format("0 {}\n", fmt::join(node.self, " "));
      AddTo(totals, node.self);
    }
    for (const auto& [callee, costs] : node.calls) {
      body += fmt::format("cfl={}\n", files(profile.FileOf(callee)));
      body += fmt::format("cfn={}\n", functions(profile.NameOf(callee)));
      // The count is unknown, but after a count of 0 callgrind_annotate takes the cost as self
      // cost.
      body += fmt::format("calls=1 0\n0 {}\n", fmt::join(costs, " "));
    }
    body += '\n';
  }
  std::vector<std::string> events;
  events.reserve(source.columns.size());
  for (const Column& column : source.columns) events.push_back(EventName(column.type));
  return fmt::format("# callgrind format\nversion: 1\ncreator: stackproof " STACKPROOF_VERSION
                     "\npositions: line\nevents: {0}\nsummary: {1}\n\n{2}totals: {1}\n",
                     Join(events, " "), fmt::format("{}", fmt::join(totals, " ")), body);
}

}  // namespace

extern const Writer kCallgrindWriter = {
    .name = "callgrind",
    .types = TypesHeld::kAll,
    .holds_timestamps = false,
    .write = WriteCallgrind,
};

}  // namespace stackproof
