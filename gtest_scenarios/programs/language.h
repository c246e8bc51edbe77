// The templates from which a runtime's programs are generated. docs/generated.md has their format.
#pragma once

#include <array>
#include <map>
#include <span>
#include <string>
#include <vector>

#include "analysis/support/file.h"

namespace stackproof {

inline constexpr std::string_view kTemplateEnding = ".tmpl";

// What every function does beside its calls.
enum class WorkKind : uint8_t { kTime, kAlloc, kHeap, kBacktrace };
inline constexpr auto kWorks =
    std::to_array<std::string_view>({"time", "alloc", "heap", "backtrace"});

// What starts a program: a cell's harness, or its own main.
enum class Form : uint8_t { kCell, kAlone };

using Lines = std::vector<std::string>;

// A template's line, and the frames that it says call the next one there: "outer() @1 @2".
struct MarkedLine {
  std::string code;
  std::vector<size_t> marks;
};
MarkedLine SplitMarks(const std::string& line);

// One way for a function to call another.
struct Construct {
  // A function that stands between the two.
  struct Frame {
    std::string name;
    bool is_optional = false;  // Some releases of the runtime have no such frame.
    bool is_inlined = false;   // Only a profiler that claims `inlining` must show it.
    bool is_recursive = false;
    bool is_evaluated = false;  // It is in no file.
  };

  std::string name;
  std::string about;
  std::vector<Frame> frames;
  std::string through;
  uint64_t times = 1;  // At least so often in every program.
  Lines imports;
  Lines define;
  Lines call;
};

struct Language {
  fs::path file;
  std::string ending;
  std::string comment;
  std::string build;  // Empty if `run` takes the source.
  std::string run;
  std::vector<std::string> owners;
  std::map<std::string, Lines> sections;
  Construct plain_call;
  std::vector<Construct> constructs;  // By name.

  // Fills in {file} and {build}.
  std::string Command(const std::string& command, const std::string& file_name) const;
  std::string CommandToRun(const std::string& file_name) const;

  // The closest of "PART FORM WORK", "PART FORM", "PART WORK" and "PART".
  const Lines& Section(std::string_view part, Form form, WorkKind work) const;
};

// Errors name the file.
Language ReadLanguage(const fs::path& file, std::span<const fs::path> constructs);

}  // namespace stackproof
