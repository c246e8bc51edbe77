// Callgrind: each function's self cost and the cost of each call, in a column for each type.

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <map>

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

// A function's name, file and binary. Nothing stands for the one that takes the cost of samples
// without a stack.
using Callee = std::optional<std::array<StringId, 3>>;

struct Node {
  std::map<uint32_t, Costs> self;                      // By line.
  std::map<std::pair<Callee, uint32_t>, Costs> calls;  // And by the caller's line.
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

std::map<Callee, Node> CallGraph(const Source& source) {
  const Profile& profile = source.profile;
  const auto function_of = [&](FrameId frame) -> Callee {
    return std::array{profile.FunctionOf(frame).name, profile.FunctionOf(frame).file,
                      profile.ModuleOf(frame).file};
  };
  std::map<Callee, Node> graph;
  for (const auto& [stack, costs] : CostsByStack(source)) {
    const auto frames = profile.stacks[stack];
    AddTo(frames.empty() ? graph[std::nullopt].self[0]
                         : graph[function_of(frames.back())].self[profile.At(frames.back()).line],
          costs);
    // As in pprof, a recursive stack pays for a call once, or a call could cost more than all.
    std::map<std::pair<Callee, Callee>, uint32_t> calls;
    for (size_t i = 1; i < frames.size(); ++i)
      calls.try_emplace({function_of(frames[i - 1]), function_of(frames[i])},
                        profile.At(frames[i - 1]).line);
    for (const auto& [ends, line] : calls)
      AddTo(graph[ends.first].calls[{ends.second, line}], costs);
  }
  return graph;
}

// Every name follows an id, so that one that starts with "(7)" is never taken for an id itself.
class CompressedNames {
 public:
  std::string operator()(std::string_view name) {
    const std::string text = Trim(name).empty() ? "???" : WithoutControls(name);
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
  CompressedNames objects;
  const bool has_modules = profile.modules.size() > 1;
  // `lead` is "c" for the target of a call.
  const auto name = [&](std::string_view lead, const Callee& function) {
    const auto [own, file, binary] = function.value_or(std::array<StringId, 3>{});
    const std::string object =
        has_modules ? fmt::format("{}ob={}\n", lead, objects(profile.Text(binary))) : "";
    return fmt::format("{1}{0}fl={2}\n{0}fn={3}\n", lead, object, files(profile.Text(file)),
                       functions(function ? profile.Text(own) : "(no stack)"));
  };
  Costs totals(source.columns.size());
  std::string body;
  for (const auto& [function, node] : CallGraph(source)) {
    body += name("", function);
    if (!function) notes.emplace_back("samples without a stack go to the function \"(no stack)\"");
    for (const auto& [line, costs] : node.self) {
      body += fmt::format("{} {}\n", line, fmt::join(costs, " "));
      AddTo(totals, costs);
    }
    for (const auto& [call, costs] : node.calls) {
      body += name("c", call.first);
      // The count is unknown, but after a count of 0 callgrind_annotate takes the cost as self
      // cost.
      body += fmt::format("calls=1 0\n{} {}\n", call.second, fmt::join(costs, " "));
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
