#include "analysis/expectation/selector.h"

#include <algorithm>
#include <array>

#include "analysis/expectation/assertion.h"
#include "analysis/support/error.h"
#include "analysis/support/regex.h"
#include "analysis/support/text.h"

namespace stackproof {
namespace {

std::string DescribeLabel(const LabelCondition& condition) {
  if (condition.present) return condition.key + (*condition.present ? " is set" : " is not set");
  if (condition.values.empty()) return condition.key + " ~ /" + condition.values_regex + "/";
  return condition.key + " = " + Join(condition.values, ",");
}

std::string DescribeFrame(const FrameCondition& frame) {
  std::vector<std::string> parts;
  for (const auto& [key, regex] : {std::pair("name", frame.name),
                                   {"file", frame.file},
                                   {"module", frame.module},
                                   {"build id", frame.build_id}}) {
    if (!regex.empty()) parts.push_back(fmt::format("{} /{}/", key, regex));
  }
  if (frame.line.is_set()) parts.push_back("line " + Describe(frame.line));
  if (!frame.line_truth.empty()) parts.push_back("line of truth " + frame.line_truth);
  for (const auto& [word, flag] : {std::pair("inlined", frame.inlined),
                                   {"symbolized", frame.symbolized},
                                   {"leaf", frame.leaf}}) {
    if (flag) parts.push_back(fmt::format("{}{}", *flag ? "" : "not ", word));
  }
  return "frame (" + Join(parts) + ")";
}

}  // namespace

std::string Describe(const Selector& selector) {
  const std::string text = selector.regex.empty() ? "all stacks" : "/" + selector.regex + "/";
  std::vector<std::string> conditions;
  std::ranges::transform(selector.labels, std::back_inserter(conditions), DescribeLabel);
  std::ranges::transform(selector.frames, std::back_inserter(conditions), DescribeFrame);
  if (selector.depth.is_set()) conditions.push_back("depth " + Describe(selector.depth));
  return conditions.empty() ? text : text + " where " + Join(conditions, " and ");
}

std::vector<std::string> RegexesOf(const Selector& selector) {
  std::vector<std::string> regexes = {selector.regex};
  for (const LabelCondition& label : selector.labels) regexes.push_back(label.values_regex);
  for (const FrameCondition& frame : selector.frames)
    regexes.insert(regexes.end(), {frame.name, frame.file, frame.module, frame.build_id});
  std::erase(regexes, "");
  return regexes;
}

void CheckSelector(const Selector& selector) {
  for (const std::string& regex : RegexesOf(selector)) CheckRegex(regex);
  for (const LabelCondition& label : selector.labels) {
    if (label.key.empty()) Fail("a label needs a \"key\"");
    const std::array forms = {!label.values.empty(), !label.values_regex.empty(),
                              label.present.has_value()};
    if (std::ranges::count(forms, true) != 1) {
      Fail(R"(label "{}" needs exactly one of "values", "values_regex" and "present")", label.key);
    }
  }
  for (const FrameCondition& frame : selector.frames) {
    if (frame == FrameCondition{}) Fail("a condition in \"frames\" asks for nothing");
    CheckBounds(frame.line, "line: min", "max");
    if (frame.line.is_set() && !frame.line_truth.empty())
      Fail("a line is either given or taken from the truth");
    if (frame.line.max == 0) Fail("lines are counted from 1");
  }
  CheckBounds(selector.depth, "depth: min", "max");
}

}  // namespace stackproof
