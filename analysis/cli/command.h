// A subcommand of `stackproof`, as data. Only the main file sees the option parser, which is slow
// to compile. A new command is one file in commands/ and one row in stackproof_main.cc.
#pragma once

#include <functional>
#include <string>
#include <variant>
#include <vector>

namespace stackproof {

struct CommandOption {
  std::string name;        // "--expected", "-o,--output", or "FILE" for a positional one.
  std::string value_name;  // Shown in the help.
  std::string help;
  std::variant<bool*, size_t*, double*, std::string*, std::vector<std::string>*> target;
  bool required = false;
};

struct Command {
  std::string name;
  std::string description;
  std::string example;
  std::vector<CommandOption> options;  // Their targets live as long as `run` does.
  std::function<int()> run;
  std::vector<std::string>* rest = nullptr;  // Gets the words after --, as they are.
};

// For every command that reads profiles.
inline CommandOption FormatOption(std::string& format) {
  return {"--format", "NAME",
          "Read profiles as this format, instead of detecting it from their content", &format};
}

inline CommandOption BinariesOption(std::string& folder) {
  return {"--binaries", "DIR",
          "Give bare addresses their names and lines from the ELF files in DIR", &folder};
}

inline CommandOption FileRegexOption(std::string& regex) {
  return {"--pprof-regex", "REGEX", "In a folder, read only the files whose names match this regex",
          &regex};
}

inline CommandOption JsonOption(std::string& path) {
  return {"--json", "PATH", "Also write a JSON report; with -, print it instead of the text",
          &path};
}

inline CommandOption HtmlOption(std::string& path) {
  return {"--html", "PATH", "Also write an HTML report", &path};
}

inline CommandOption IgnoreKnownBugOption(bool& ignore) {
  return {"--ignore-known-bug", "", "Do not read the scenario.json beside the expectation",
          &ignore};
}

}  // namespace stackproof
