// Callgrind: each function's self cost and the cost of each call, in a column for each type.

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <map>
#include <set>
#include <tuple>

#include "analysis/formats/writers/writer.h"
#include "analysis/support/numbering.h"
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

// A function's own cost at a line, or that of its calls from there to another.
struct Cost {
  uint32_t function;
  uint32_t callee;  // kSelf, or a function's number plus 1.
  uint32_t line;
  const Costs* costs;  // Of one stack.

  static constexpr uint32_t kSelf = 0;
  auto place() const { return std::tuple(function, callee, line); }
};

struct CallGraph {
  std::vector<Callee> functions;  // Sorted.
  std::vector<Cost> costs;        // By their places, which repeat.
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

CallGraph GraphOf(const Profile& profile, const std::map<StackId, Costs>& by_stack) {
  const auto function_of = [&](uint32_t frame) -> Callee {
    const FrameId id{frame};
    return std::array{profile.FunctionOf(id).name, profile.FunctionOf(id).file,
                      profile.ModuleOf(id).file};
  };
  std::set<Callee> all = {std::nullopt};
  for (uint32_t i = 0; i < profile.frames.size(); ++i) all.insert(function_of(i));
  CallGraph graph = {.functions = {all.begin(), all.end()}};
  std::vector<uint32_t> numbers(profile.frames.size());
  for (uint32_t i = 0; i < numbers.size(); ++i)
    numbers[i] =
        std::ranges::lower_bound(graph.functions, function_of(i)) - graph.functions.begin();

  std::set<std::pair<uint32_t, uint32_t>> paid;
  for (const auto& [stack, costs] : by_stack) {
    const auto frames = profile.stacks[stack];
    if (frames.empty()) graph.costs.push_back({0, Cost::kSelf, 0, &costs});
    // As in pprof, a recursive stack pays for a call once, or a call could cost more than all.
    paid.clear();
    for (size_t i = 0; i < frames.size(); ++i) {
      const uint32_t function = numbers[Index(frames[i])];
      const uint32_t callee =
          i + 1 < frames.size() ? numbers[Index(frames[i + 1])] + 1 : Cost::kSelf;
      if (paid.emplace(function, callee).second)
        graph.costs.push_back({function, callee, profile.At(frames[i]).line, &costs});
    }
  }
  std::ranges::sort(graph.costs, {}, &Cost::place);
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
  const std::map<StackId, Costs> by_stack = CostsByStack(source);
  const CallGraph graph = GraphOf(profile, by_stack);
  for (auto cost = graph.costs.begin(); cost != graph.costs.end();) {
    const auto [function, callee, line] = cost->place();
    if (cost == graph.costs.begin() || (cost - 1)->function != function) {
      body += name("", graph.functions[function]);
      if (!graph.functions[function])
        notes.emplace_back("samples without a stack go to the function \"(no stack)\"");
    }
    Costs sum;
    for (; cost != graph.costs.end() && cost->place() == std::tuple(function, callee, line); ++cost)
      AddTo(sum, *cost->costs);
    if (callee == Cost::kSelf) {
      AddTo(totals, sum);
    } else {
      // The count is unknown, but after a 0 callgrind_annotate takes the cost as self cost.
      body += name("c", graph.functions[callee - 1]) + "calls=1 0\n";
    }
    body += fmt::format("{} {}\n", line, fmt::join(sum, " "));
    if (cost == graph.costs.end() || cost->function != function) body += '\n';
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
    .holds_stacks = false,
    .write = WriteCallgrind,
};

}  // namespace stackproof
