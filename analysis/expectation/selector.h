// Which samples an entry is about.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "analysis/support/number.h"

namespace stackproof {

// Exactly one of the three forms is set.
struct LabelCondition {
  std::string key;
  std::vector<std::string> values;
  std::string values_regex;
  std::optional<bool> present;
  bool operator==(const LabelCondition&) const = default;
};

// A single frame must meet all that is set. The four texts are regexes.
struct FrameCondition {
  std::string name;
  std::string file;
  std::string module;
  std::string build_id;
  Bounds line;
  std::string line_truth;  // The key of the truth file that gives the line.
  std::optional<bool> inlined;
  std::optional<bool> symbolized;
  std::optional<bool> leaf;

  bool asks_for_line() const { return line.is_set() || !line_truth.empty(); }
  auto operator<=>(const FrameCondition&) const = default;
};

struct Selector {
  std::string regex;  // Empty matches every stack.
  std::vector<LabelCondition> labels;
  std::vector<FrameCondition> frames;
  Bounds depth;

  // Whether it needs more of a stack than its text.
  bool looks_at_frames() const { return !frames.empty() || depth.is_set(); }
  bool operator==(const Selector&) const = default;
};

// "/;a$/ where thread name = main and a frame has line 6"
std::string Describe(const Selector& selector);

// Fails for a bad regex, or a condition that says nothing or cannot be met.
void CheckSelector(const Selector& selector);

std::vector<std::string> RegexesOf(const Selector& selector);

}  // namespace stackproof
