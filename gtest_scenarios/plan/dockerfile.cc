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

void NoteCopy(Words words, DockerfileFacts& facts) {
  static const Regex kPlainGlob(R"([\w./*?+@,=-]+)");
  for (const std::string& word : words) {
    if (word.starts_with("--from=")) return facts.images.push_back(SplitAssignment(word).second);
  }
  std::erase_if(words, [](const std::string& word) { return word.starts_with("--"); });
  if (!words.empty()) words.pop_back();
  for (const std::string& word : words) {
    const fs::path source = ("./" / fs::path(word).relative_path()).lexically_normal();
    // The whole context holds the runs too, which change all the time.
    facts.is_opaque |= !kPlainGlob.MatchesAllOf(word) || word.find("**") != std::string::npos ||
                       source.string().starts_with('.') || source.string().starts_with('*');
    facts.sources.push_back(source);
  }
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
    facts.images.insert(facts.images.end(), words.begin(), words.end());
  } else if (instruction == "copy" || instruction == "add") {
    NoteCopy(words, facts);
  }
  for (size_t i = 0; i < words.size(); ++i) {
    const auto [name, value] = SplitAssignment(words[i]);
    if (instruction == "arg") facts.args.try_emplace(name, value);
    if (instruction == "env" && name == "EXECUTION_TIME_SEC") {
      facts.run_seconds = ParseInteger<int>(value.empty() ? words.back() : value);
    }
  }
}

}  // namespace

DockerfileFacts ParseDockerfile(std::string bytes) {
  static const Regex kBeyondUs(R"((?im)--mount|<<|^\s*onbuild\s|^#\s*escape\s*=)");
  const std::string text = DecodeText(std::move(bytes));
  DockerfileFacts facts = {.is_opaque = kBeyondUs.FoundIn(text)};
  std::string instruction;
  ForEachLine(text, [&](std::string_view line) {
    if (Trim(line).empty() || Trim(line).starts_with('#')) return;
    instruction += line.substr(0, line.find_last_not_of(" \t") + 1);
    if (instruction.ends_with('\\')) return instruction.pop_back();
    NoteInstruction(std::exchange(instruction, ""), facts);
  });
  NoteInstruction(instruction, facts);
  return facts;
}

DockerfileFacts ReadDockerfile(const fs::path& path) {
  std::string bytes = ReadFile(path);
  return WithContext(path.string(), [&] { return ParseDockerfile(std::move(bytes)); });
}

}  // namespace stackproof
