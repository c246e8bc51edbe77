#include "gtest_scenarios/plan/dockerfile.h"

#include <algorithm>
#include <iterator>
#include <sstream>
#include <utility>

#include "analysis/support/encoding.h"
#include "analysis/support/error.h"
#include "analysis/support/regex.h"
#include "analysis/support/text.h"

namespace stackproof {
namespace {

using Words = std::vector<std::string>;

std::pair<std::string, std::string> SplitAssignment(const std::string& word) {
  const size_t equals = std::min(word.find('='), word.size());
  std::string value = word.substr(std::min(equals + 1, word.size()));
  std::erase_if(value, [](char c) { return c == '"' || c == '\''; });
  return {word.substr(0, equals), value};
}

void NoteSource(const std::string& word, DockerfileFacts& facts) {
  static const Regex kPlainGlob(R"([\w./*?+@,=-]+)");
  const std::string source = fs::path(word).relative_path().lexically_normal();
  const bool is_plain = kPlainGlob.MatchesAllOf(source) && !source.starts_with("..") &&
                        source.find("**") == std::string::npos;
  facts.sources.push_back(is_plain ? source : ".");
}

void NoteCopy(Words words, bool takes_urls, DockerfileFacts& facts) {
  for (const std::string& word : words) {
    if (word.starts_with("--from=")) return facts.images.push_back(SplitAssignment(word).second);
  }
  std::erase_if(words, [](const std::string& word) { return word.starts_with("--"); });
  std::erase_if(words, [](const std::string& word) { return word.starts_with("<<"); });
  // As JSON, a list may be one word.
  if (!words.empty() && !words.back().starts_with('[')) words.pop_back();
  for (const std::string& word : words) {
    facts.is_opaque |= takes_urls && word.find_first_of(":$") != std::string::npos;
    NoteSource(word, facts);
  }
}

// "type=bind,source=src,target=/src"
void NoteMount(std::string_view options, DockerfileFacts& facts) {
  std::map<std::string, std::string> mount = {{"type", "bind"}};
  for (const std::string_view option : Split(options, ',')) {
    const auto [key, value] = SplitAssignment(std::string(option));
    mount[key == "src" ? "source" : key] = value;
  }
  if (mount.contains("from")) {
    facts.images.push_back(mount["from"]);
  } else if (mount["type"] == "bind") {
    NoteSource(mount["source"], facts);
  }
}

void NoteFrom(Words words, DockerfileFacts& facts) {
  std::erase_if(words, [](const std::string& word) { return word.starts_with("--"); });
  if (!words.empty()) facts.images.push_back(words.front());
  if (words.size() == 3) facts.stages.push_back(ToLower(words.back()));
}

void NoteInstruction(const std::string& line, DockerfileFacts& facts) {
  static const Regex kRun(R"(/run("|\s|$)|^\s*\[?\s*"?run("|\s|$))");
  std::istringstream stream(line);
  std::string instruction;
  stream >> instruction;
  instruction = ToLower(instruction);
  const Words words(std::istream_iterator<std::string>(stream), {});
  if (instruction == "cmd" || instruction == "entrypoint") {
    facts.starts_run |= kRun.FoundIn(Join(words, " "));
  } else if (instruction == "from") {
    NoteFrom(words, facts);
  } else if (instruction == "copy" || instruction == "add") {
    NoteCopy(words, instruction == "add", facts);
  } else if (instruction == "onbuild") {
    facts.has_triggers = true;
    facts.sources.emplace_back(".");  // For a later stage.
  }
  for (size_t i = 0; i < words.size(); ++i) {
    const auto [name, value] = SplitAssignment(words[i]);
    if (instruction == "run" && name == "--mount") NoteMount(value, facts);
    if (instruction == "arg") facts.args.try_emplace(name, value);
    if (instruction == "env" && name == "EXECUTION_TIME_SEC") {
      facts.run_seconds = ParseInteger<int>(value.empty() ? words.back() : value);
    }
  }
}

}  // namespace

DockerfileFacts ParseDockerfile(std::string bytes) {
  static const Regex kOtherEscape(R"((?im)^#\s*escape\s*=)");
  static const Regex kLastHeredoc(R"(^.*\s\d*<<-?["']?([A-Za-z_][\w.-]*))");
  const std::string text = DecodeText(std::move(bytes));
  DockerfileFacts facts = {.is_opaque = kOtherEscape.FoundIn(text)};
  std::string instruction;
  std::string
      end_of_heredoc;  // Its lines are no instructions, though Python's may start with from.
  ForEachLine(text, [&](std::string_view line) {
    if (!end_of_heredoc.empty()) {
      if (Trim(line) == end_of_heredoc) end_of_heredoc.clear();
      return;
    }
    if (Trim(line).empty() || Trim(line).starts_with('#')) return;
    instruction += line.substr(0, line.find_last_not_of(" \t") + 1);
    if (instruction.ends_with('\\')) return instruction.pop_back();
    end_of_heredoc = kLastHeredoc.Extract(instruction, R"(\1)").value_or("");
    NoteInstruction(std::exchange(instruction, ""), facts);
  });
  NoteInstruction(instruction, facts);
  // It was only text that looks like one, and the rest of the file is unread.
  facts.is_opaque |= !end_of_heredoc.empty();
  if (facts.is_opaque) facts.sources.emplace_back(".");
  return facts;
}

DockerfileFacts ReadDockerfile(const fs::path& path) {
  std::string bytes = ReadFile(path);
  return WithContext(path.string(), [&] { return ParseDockerfile(std::move(bytes)); });
}

}  // namespace stackproof
