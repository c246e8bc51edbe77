#include "gtest_scenarios/cells/cell_graph.h"

#include <algorithm>

#include "analysis/results/stored_files.h"
#include "analysis/support/append.h"
#include "analysis/support/regex.h"
#include "analysis/support/text.h"
#include "gtest_scenarios/cells/run_start.h"
#include "gtest_scenarios/plan/input_digest.h"

namespace stackproof {
namespace {

struct Definition {
  std::string name;
  fs::path file;
  std::string owner;
  uint64_t first_line = 0;
  std::vector<std::string> lines;
};

size_t IndentOf(std::string_view line) { return line.find_first_not_of(" \t"); }

// The workloads are formatted, so a function ends where its indentation does.
size_t LastLineOf(std::span<const std::string_view> lines, size_t first) {
  size_t last = first;
  for (size_t i = first + 1; i < lines.size(); ++i) {
    const std::string_view text = Trim(lines[i]);
    if (text.empty()) continue;
    const bool goes_on = IndentOf(lines[i]) > IndentOf(lines[first]) || text.starts_with('{') ||
                         text.starts_with(')');
    if (!goes_on) return text.starts_with('}') || text == "end" ? i : last;
    last = i;
  }
  return last;
}

// A decorator or an attribute may count as the function's first line.
size_t FirstLineOf(std::span<const std::string_view> lines, size_t definition) {
  static const Regex kAttribute(R"(^\s*(@|#?\[))");
  while (definition > 0 && kAttribute.FoundIn(lines[definition - 1])) --definition;
  return definition;
}

std::vector<Definition> DefinitionsIn(const fs::path& file, const Runtime::Source& source) {
  const std::string text = ReadFile(file);
  const std::vector<std::string_view> lines = Split(text, '\n');
  const Regex definition(source.definition);
  const Regex owner(source.owner);
  std::vector<Definition> all;
  std::string latest_owner;
  for (size_t i = 0; i < lines.size(); ++i) {
    const auto named = source.owner.empty() ? std::nullopt : owner.Extract(lines[i], "\\1");
    const auto name = definition.Extract(lines[i], "\\1");
    if (named && !name) latest_owner = *named;
    if (!name) continue;
    const size_t first = FirstLineOf(lines, i);
    const auto own = std::span(lines).subspan(first, LastLineOf(lines, i) + 1 - first);
    all.push_back({*name, file, named.value_or(latest_owner), first + 1, {own.begin(), own.end()}});
  }
  return all;
}

// The workload's own come first.
std::vector<Definition> DefinitionsOf(const Cell& cell) {
  const auto& source = cell.runtime->source;
  if (!source) return {};
  std::vector<Definition> all = DefinitionsIn(cell.workload, *source);
  for (const std::string& pattern : source->helpers) {
    for (const fs::path& file : Glob(cell.runtime->folder, pattern))
      Append(all, DefinitionsIn(file, *source));
  }
  return all;
}

std::string PathAsSeen(const fs::path& file, const Cell& cell,
                       const std::optional<RunStart>& start) {
  const Runtime::Source source = cell.runtime->source.value_or(Runtime::Source());
  const bool is_workload = file == cell.workload;
  std::string name = is_workload && !source.workload_name.empty() ? source.workload_name
                                                                  : file.filename().string();
  if (!source.path.empty()) return WithName(source.path, name);
  if (!start) return name;
  if (is_workload) return start->workload;
  const fs::path shipped =
      file.lexically_relative(cell.adapter->base.plan.path_env.at("STACKPROOF_WORKLOADS"));
  return *shipped.begin() == ".." ? name : (start->workloads / shipped).string();
}

// A call that the source does not show, as one through a pointer, may be on any line.
std::vector<ProgramCalls::Call> CallsIn(const Definition& caller,
                                        const ProgramCalls::Function& function,
                                        const ProgramCalls& graph, const Runtime::Source& source) {
  const Regex definition(source.definition);
  std::vector<ProgramCalls::Call> calls;
  for (const ProgramCalls::Call& call : function.calls) {
    const std::string& callee = graph.functions.at(call.to).name;
    const Regex site(WithName(source.call, EscapeRegex(callee)));
    const size_t known = calls.size();
    for (size_t i = 0; i < caller.lines.size(); ++i) {
      const bool is_its_own_head = callee == caller.name && definition.FoundIn(caller.lines[i]);
      if (!is_its_own_head && site.FoundIn(caller.lines[i]))
        calls.push_back({call.to, caller.first_line + i});
    }
    if (calls.size() == known) calls.push_back({call.to});
  }
  return calls;
}

// A behaviour's graph, with what the workload's source says of each function.
ProgramCalls GraphFromSource(const Cell& cell, const std::optional<RunStart>& start) {
  const Runtime& runtime = *cell.runtime;
  ProgramCalls graph = cell.behaviour->calls.value_or(ProgramCalls());
  const Runtime::Source source = runtime.source.value_or(Runtime::Source());
  const std::vector<Definition> definitions = DefinitionsOf(cell);
  for (auto& [key, function] : graph.functions) {
    // In a behaviour's graph, which is for all runtimes, it is the file's name less its ending.
    const std::string stem = std::exchange(function.file, "");
    const std::string& name = function.name;
    const auto found = std::ranges::find_if(definitions, [&](const Definition& one) {
      return one.name == name && (stem.empty() || one.file.stem() == stem);
    });
    if (found == definitions.end()) continue;
    function.file = PathAsSeen(found->file, cell, start);
    for (const std::string& owner : runtime.owners)
      function.owners.push_back(WithName(owner, found->file.stem().string()));
    if (!found->owner.empty()) function.owners.push_back(found->owner);
    function.lines = {found->first_line, found->first_line + found->lines.size() - 1};
    function.calls = CallsIn(*found, function, graph, source);
  }
  return graph;
}

ProgramCalls GraphOfRun(const Cell& cell, const fs::path& run) {
  ProgramCalls graph = WithJsonFile(run / kProgramFolderName / kCallsFileName, ReadCallGraph);
  for (auto& [key, function] : graph.functions) {
    AllowThrough(cell.runtime->through, function);
    for (const std::string& owner : cell.runtime->owners)
      function.owners.push_back(WithName(owner, cell.workload.stem().string()));
  }
  return graph;
}

// A profiler that starts with the process also sees the harness get spin() compiled.
void AddWarmUp(const Runtime& runtime, ProgramCalls& graph) {
  if (runtime.warm_up.empty() || !graph.functions.contains("spin")) return;
  graph.roots.push_back(runtime.warm_up);
  graph.functions[runtime.warm_up] = {
      .name = runtime.warm_up, .calls = {{.to = "spin"}}, .is_open = true};
}

}  // namespace

std::optional<ProgramCalls> CallGraphOf(const Cell& cell, const fs::path& run) {
  const bool comes_with_run = cell.behaviour->gets_calls_with_run();
  if (comes_with_run && !fs::exists(run / kProgramFolderName / kCallsFileName)) return std::nullopt;
  const Runtime& runtime = *cell.runtime;
  const auto claims = [&](std::string_view feature) {
    return cell.adapter->Has(feature, *cell.mode);
  };
  ProgramCalls graph =
      comes_with_run ? GraphOfRun(cell, run) : GraphFromSource(cell, StartOfRun(run));
  graph.anywhere.insert(runtime.anywhere.begin(), runtime.anywhere.end());
  graph.max_depth = cell.adapter->DepthOf(*cell.mode);
  for (auto& [key, function] : graph.functions) {
    function.may_be_inlined |= runtime.inlines && !claims("inlining");
    // Nothing else would allow the call by which a leaf reads its clock.
    function.is_open |= runtime.anywhere.empty();
    // Nor those by which it allocates or waits, where it would otherwise compute.
    function.is_open |=
        !comes_with_run && function.calls.empty() && cell.behaviour->is_spent_in(cell.mode);
    if (!claims("lines")) function.lines = {};
    if (claims("call-sites")) continue;
    for (ProgramCalls::Call& call : function.calls) call.line = 0;
  }
  AddWarmUp(runtime, graph);
  return graph;
}

}  // namespace stackproof
