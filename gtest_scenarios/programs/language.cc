#include "gtest_scenarios/programs/language.h"

#include <re2/re2.h>

#include <algorithm>

#include "analysis/expectation/call_graph.h"
#include "analysis/support/append.h"
#include "analysis/support/encoding.h"
#include "analysis/support/regex.h"
#include "analysis/support/text.h"

namespace stackproof {
namespace {

constexpr uint64_t kMostTimes = 10;

// A JSON object, and then sections, each below a line such as "--- tail alone, tail cell".
struct TemplateFile {
  JsonNode head;
  std::map<std::string, Lines> sections;
};

TemplateFile SplitTemplate(std::string bytes, const Regex& known, std::string_view in_words) {
  TemplateFile parts;
  std::string head;
  std::vector<Lines*> open;
  ForEachLine(DecodeText(std::move(bytes)), [&](std::string_view line) {
    if (line.starts_with("--- ")) {
      open.clear();
      for (const std::string_view name : Split(line.substr(4), ',')) {
        if (!known.MatchesAllOf(Trim(name)))
          Fail("no section is called \"{}\"; the sections are: {}", Trim(name), in_words);
        const auto [section, is_new] = parts.sections.try_emplace(std::string(Trim(name)));
        if (!is_new) Fail("the section \"{}\" is given twice", Trim(name));
        open.push_back(&section->second);
      }
      return;
    }
    if (open.empty()) head.append(line).push_back('\n');
    // A blank at its end would hide a line's mark.
    for (Lines* section : open)
      section->emplace_back(line.substr(0, line.find_last_not_of(" \t") + 1));
  });
  for (auto& [name, lines] : parts.sections) {
    while (!lines.empty() && lines.back().empty()) lines.pop_back();
  }
  parts.head = ParseJsonTree(std::move(head));
  return parts;
}

Construct::Frame ReadFrame(const JsonNode& node, std::vector<Warning>& warnings) {
  if (node.kind != JsonNode::Kind::kObject) return {node.AsString()};
  ObjectReader keys(node, warnings);
  Construct::Frame frame = {.name = keys.String("name"),
                            .is_optional = keys.Bool("optional").value_or(false),
                            .is_inlined = keys.Bool("inlined").value_or(false),
                            .is_recursive = keys.Bool("recursive").value_or(false),
                            .is_evaluated = keys.Bool("evaluated").value_or(false)};
  keys.WarnOfUnknownKeys();
  RefuseWarnings(warnings);
  if (frame.name.empty()) node.Refuse(R"("name" is missing)");
  return frame;
}

size_t CountOf(std::string_view blank, const Lines& lines) {
  return static_cast<size_t>(std::ranges::count_if(
      lines, [&](const std::string& line) { return line.find(blank) != std::string::npos; }));
}

// Or the program would differ from its call graph, and a right profiler be accused.
void CheckText(const Construct& construct) {
  static const Regex kBlank(R"((\{\{\s*[A-Za-z]+\s*\}\}))");
  if (construct.call.empty()) Fail("the section \"call\" is missing");
  Lines code = construct.define;
  Append(code, construct.call);
  Lines texts = code;
  texts.push_back(construct.through);
  for (const Construct::Frame& frame : construct.frames) texts.push_back(frame.name);
  for (const std::string& text : texts) {
    const std::string rest =
        ReplaceAll(text, {{"{{n}}", "0"}, {"{{caller}}", "f"}, {"{{callee}}", "f"}});
    if (const auto blank = kBlank.Extract(rest, "\\1"))
      Fail("{} is not a known placeholder; use {{{{n}}}}, {{{{caller}}}} or {{{{callee}}}}",
           *blank);
  }
  for (const std::string& line : code) {
    for (const size_t mark : SplitMarks(line).marks) {
      if (mark > construct.frames.size())
        Fail("a line is marked @{}, but there is no such frame", mark);
    }
  }
  const size_t calls = CountOf("{{callee}}", code);
  if (calls == 0) Fail("no line has {{{{callee}}}}");
  if (calls > 1) Fail("{} lines have {{{{callee}}}}, which must be called once", calls);
  // Imports are sorted, and each is written once for all constructs.
  for (const std::string& line : construct.imports) {
    if (line != Trim(line) || line.find("{{") != std::string::npos)
      Fail("each import must be one line, with no indent and no placeholder: {}", line);
  }
}

Construct ReadConstruct(const fs::path& path, std::string bytes) {
  static const Regex kName(R"([a-z][a-z0-9_]{0,39})");
  static const Regex kSections("imports|define|call");
  if (!kName.MatchesAllOf(path.stem().string()))
    Fail("a construct's name can have up to 40 lower-case letters, digits and _");
  TemplateFile parts = SplitTemplate(std::move(bytes), kSections, "imports, define, call");
  std::vector<Warning> warnings;
  ObjectReader keys(parts.head, warnings);
  Construct construct = {.name = path.stem(),
                         .about = keys.String("about"),
                         .through = ReadFramesBetween(keys.Find("through")),
                         .times = keys.Count("times").value_or(1),
                         .imports = parts.sections["imports"],
                         .define = parts.sections["define"],
                         .call = parts.sections["call"]};
  if (const JsonNode* frames = keys.Find("frames")) {
    for (const JsonNode& frame : frames->AsArray())
      construct.frames.push_back(ReadFrame(frame, warnings));
  }
  keys.WarnOfUnknownKeys();
  RefuseWarnings(warnings);
  if (construct.about.empty()) parts.head.Refuse(R"("about" is missing)");
  if (construct.times < 1 || construct.times > kMostTimes)
    parts.head.Refuse(R"("times" must be from 1 to 10)");
  CheckText(construct);
  return construct;
}

Language ReadProgramTemplate(const fs::path& path, std::string bytes) {
  static const Regex kSections(
      "function|call|(head|work|tail)( cell| alone)?( time| alloc| heap| backtrace)?");
  TemplateFile parts =
      SplitTemplate(std::move(bytes), kSections, "function, call, head, work, tail");
  std::vector<Warning> warnings;
  ObjectReader keys(parts.head, warnings);
  Language language = {.file = path,
                       .ending = keys.String("ending"),
                       .comment = keys.String("comment"),
                       .build = keys.String("build"),
                       .run = keys.String("run"),
                       .owners = keys.Strings("owners"),
                       .sections = parts.sections,
                       .plain_call = {.call = parts.sections["call"]}};
  keys.WarnOfUnknownKeys();
  RefuseWarnings(warnings);
  if (language.ending.empty() || language.comment.empty() || language.run.empty())
    parts.head.Refuse(R"(needs "ending", "comment" and "run")");
  CheckText(language.plain_call);
  if (CountOf("{{name}}", parts.sections["function"]) == 0 ||
      CountOf("{{calls}}", parts.sections["function"]) != 1)
    Fail("the section \"function\" needs {{{{name}}}}, and one line with {{{{calls}}}}");
  return language;
}

}  // namespace

MarkedLine SplitMarks(const std::string& line) {
  static const RE2 kLastMark(R"((.*?) +@(\d{1,9}))");
  MarkedLine marked = {line};
  for (size_t mark = 0; RE2::FullMatch(std::string(marked.code), kLastMark, &marked.code, &mark);)
    marked.marks.push_back(mark);
  return marked;
}

std::string Language::Command(const std::string& command, const std::string& file_name) const {
  return ReplaceAll(ReplaceAll(command, {{"{build}", build}}), {{"{file}", file_name}});
}

std::string Language::CommandToRun(const std::string& file_name) const {
  return Command(build.empty() ? run : "{build} && " + run, file_name);
}

const Lines& Language::Section(std::string_view part, Form form, WorkKind work) const {
  const std::string_view of_form = form == Form::kCell ? "cell" : "alone";
  const std::string_view of_work = kWorks.at(static_cast<size_t>(work));
  const std::string closest = fmt::format("{} {} {}", part, of_form, of_work);
  for (const std::string& name : {closest, fmt::format("{} {}", part, of_form),
                                  fmt::format("{} {}", part, of_work), std::string(part)}) {
    if (const auto found = sections.find(name); found != sections.end()) return found->second;
  }
  Fail("{}: the section \"{}\" is missing", file.string(), closest);
}

Language ReadLanguage(const fs::path& file, std::span<const fs::path> constructs) {
  const auto read = [](const fs::path& path, const auto& reader) {
    std::string bytes = ReadFile(path);
    return WithContext(path.string(), [&] { return reader(path, std::move(bytes)); });
  };
  Language language = read(file, ReadProgramTemplate);
  for (const fs::path& path : constructs) {
    if (std::ranges::count(language.constructs, path.stem().string(), &Construct::name) > 0)
      Fail("{}: a shipped construct has this name, and cannot be replaced; rename your file",
           path.string());
    language.constructs.push_back(read(path, ReadConstruct));
  }
  if (constructs.empty())
    Fail("{}: its runtime has no constructs/*{}", file.string(), kTemplateEnding);
  std::ranges::sort(language.constructs, {}, &Construct::name);
  return language;
}

}  // namespace stackproof
