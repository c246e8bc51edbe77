#include "gtest_scenarios/programs/render.h"

#include <algorithm>
#include <set>

#include "analysis/profile/bare_names.h"
#include "analysis/results/stored_files.h"
#include "analysis/support/stored_json.h"
#include "analysis/support/text.h"

namespace stackproof {
namespace {

using Function = ProgramCalls::Function;

constexpr std::string_view kWorkName = "work";
constexpr std::string_view kCallsBlank = "{{calls}}";

std::string NameOfStep(size_t step) { return fmt::format("f{}", step); }

class Renderer {
 public:
  Renderer(const Outline& outline, const Language& language, const Style& style)
      : outline_(outline),
        language_(language),
        style_(style),
        program_{.file_name = "generated." + language.ending,
                 .calls = {.roots = {NameOfStep(0)}, .work = std::string(kWorkName)}} {}

  Program Render() && {
    Write(Section("head"), 0);
    std::set<std::string> imports;
    for (const Construct* construct : ConstructsIn(outline_))
      imports.insert(construct->imports.begin(), construct->imports.end());
    Write({imports.begin(), imports.end()}, 0);
    Function& work = Add(std::string(kWorkName), std::string(kWorkName));
    work.lines = WriteApart(Section("work"), 0);
    // Only a loop has nothing below it. Elsewhere the runtime allocates, throws and looks up.
    work.is_open = style_.work != WorkKind::kTime;
    WriteFunction(0);
    WriteApart(Section("tail"), 0);
    return std::move(program_);
  }

 private:
  const Lines& Section(std::string_view part) const {
    return language_.Section(part, style_.form, style_.work);
  }

  const Construct& ConstructOf(size_t step) const {
    return outline_[step].construct != nullptr ? *outline_[step].construct : language_.plain_call;
  }

  std::string Filled(const std::string& text, size_t step) const {
    return ReplaceAll(text, {{"{{n}}", std::to_string(step)},
                             {"{{callee}}", NameOfStep(step)},
                             {"{{caller}}", NameOfStep(outline_[step].caller)},
                             {"{{functions}}", std::to_string(outline_.size())}});
  }

  Function& Add(const std::string& key, const std::string& name) {
    return program_.calls.functions[key] = {.name = name,
                                            .owners = language_.owners,
                                            .file = program_.file_name,
                                            .is_open = true};
  }

  // Notes the lines that have a mark, or the callee.
  Bounds Write(const Lines& lines, size_t step, std::string_view indent = "") {
    const uint64_t first = line_ + 1;
    for (const std::string& line : lines) {
      const MarkedLine marked = SplitMarks(line);
      const std::string code = Filled(marked.code, step);
      program_.text += fmt::format("{}{}\n", code.empty() ? "" : indent, code);
      ++line_;
      for (const size_t mark : marked.marks) call_lines_[{step, mark}].push_back(line_);
      if (line.find("{{callee}}") != std::string::npos) callee_lines_[step].push_back(line_);
    }
    return {first, line_};
  }

  Bounds WriteApart(const Lines& lines, size_t step) {
    if (lines.empty()) return {};
    if (line_ > 0) Write({""}, step);
    return Write(lines, step);
  }

  // Callees come first, since some languages need that.
  void WriteFunction(size_t step) {
    std::map<size_t, Bounds> callees;  // With the lines of their definitions.
    for (size_t callee = step + 1; callee < outline_.size(); ++callee) {
      if (outline_[callee].caller != step) continue;
      WriteFunction(callee);
      callees[callee] = WriteApart(ConstructOf(callee).define, callee);
    }
    Function& function = Add(NameOfStep(step), NameOfStep(step));
    function.construct = ConstructOf(step).name;
    Write({""}, step);
    function.lines.min = line_ + 1;
    for (const std::string& line : Section("function")) {
      const size_t blank = line.find(kCallsBlank);
      if (blank == std::string::npos) {
        Write({ReplaceAll(line, {{"{{name}}", function.name}})}, step);
        continue;
      }
      const std::string indent = line.substr(0, blank);
      for (const std::string& call : language_.plain_call.call)
        Write({ReplaceAll(call, {{"{{callee}}", std::string(kWorkName)}})}, step, indent);
      function.calls.push_back({std::string(kWorkName), line_});
      for (const auto& [callee, defined] : callees)
        Link(function, callee, defined, Write(ConstructOf(callee).call, callee, indent));
    }
    function.lines.max = line_;
  }

  // Adds the step's frames to the graph, and the calls from `caller` down to the step's function.
  void Link(Function& caller, size_t step, const Bounds& defined, const Bounds& called) {
    const Construct& construct = ConstructOf(step);
    call_lines_.try_emplace({step, construct.frames.size()}, callee_lines_[step]);
    if (construct.call.size() == 1) call_lines_.try_emplace({step, 0}, 1, line_);
    std::vector<Function*> chain = {&caller};
    const auto key_below = [&](size_t frame) {
      return NameOfStep(step) +
             (frame == construct.frames.size() ? "" : fmt::format(" frame {}", frame + 1));
    };
    for (size_t i = 0; i < construct.frames.size(); ++i)
      chain.push_back(&AddFrame(key_below(i), construct.frames[i], step));
    for (size_t i = 0; i < chain.size(); ++i) {
      std::vector<uint64_t> lines = call_lines_[{step, i}];
      if (lines.empty() || (i > 0 && construct.frames[i - 1].is_evaluated)) {
        lines = {0};
      } else if (i > 0) {
        chain[i]->lines = called.Has(lines.front()) ? called : defined;
      }
      // Past an optional frame, the same line calls the next.
      for (size_t to = i; to == i || (to < chain.size() && construct.frames[to - 1].is_optional);
           ++to) {
        for (const uint64_t line : lines) chain[i]->calls.push_back({key_below(to), line});
      }
      AllowThrough(Filled(construct.through, step), *chain[i]);
    }
  }

  Function& AddFrame(const std::string& key, const Construct::Frame& frame, size_t step) {
    Function& function = Add(key, Filled(frame.name, step));
    function.construct = ConstructOf(step).name;
    // A name without the step's number, such as __init__, is one that libraries have too.
    function.is_common = BareName(function.name) == BareName(Filled(frame.name, 0));
    function.may_be_inlined = frame.is_inlined && !style_.shows_inlined_frames;
    if (frame.is_evaluated) function.file.clear();
    if (frame.is_recursive) function.calls.push_back({key});
    return function;
  }

  const Outline& outline_;
  const Language& language_;
  const Style& style_;
  Program program_;
  uint64_t line_ = 0;
  std::map<std::pair<size_t, size_t>, std::vector<uint64_t>> call_lines_;  // By step and frame.
  std::map<size_t, std::vector<uint64_t>> callee_lines_;
};

}  // namespace

Program Render(const Outline& outline, const Language& language, const Style& style) {
  return Renderer(outline, language, style).Render();
}

fs::path Save(const Program& program, const fs::path& folder) {
  std::error_code error;
  fs::create_directories(folder, error);
  if (error) Fail("{}: cannot create: {}", folder.string(), error.message());
  ReplaceWithJson(folder / kCallsFileName, CallGraphJson(program.calls));
  WriteFile(folder / program.file_name, [&](std::ostream& out) { out << program.text; });
  return folder / program.file_name;
}

}  // namespace stackproof
