#include "analysis/expectation/expectation.h"

#include <algorithm>
#include <cmath>

#include "analysis/support/error.h"
#include "analysis/support/regex.h"
#include "analysis/support/text.h"

namespace stackproof {
namespace {

std::string Describe(const Selector& selector) {
  std::string text = selector.regex.empty() ? "all stacks" : "/" + selector.regex + "/";
  std::vector<std::string> conditions;
  conditions.reserve(selector.labels.size());
  for (const LabelCondition& condition : selector.labels) conditions.push_back(Describe(condition));
  return conditions.empty() ? text : text + " where " + Join(conditions, " and ");
}

void CheckSelector(const Selector& selector) {
  CheckRegex(selector.regex);
  for (const LabelCondition& label : selector.labels) {
    if (label.key.empty()) Fail("a label needs a \"key\"");
    const std::array forms = {!label.values.empty(), !label.values_regex.empty(),
                              label.present.has_value()};
    if (std::ranges::count(forms, true) != 1) {
      Fail(R"(label "{}" needs exactly one of "values", "values_regex" and "present")", label.key);
    }
    if (!label.values_regex.empty()) CheckRegex(label.values_regex);
  }
}

void CheckBounds(const Bounds& bounds, std::string_view min_key, std::string_view max_key) {
  if (std::isnan(bounds.min.value_or(0)) || std::isnan(bounds.max.value_or(0))) {
    Fail("{} and {} must be numbers", min_key, max_key);
  }
  if (bounds.min && bounds.max && *bounds.min > *bounds.max) {
    Fail("{} {} is above {} {}, so no profile could pass", min_key, FormatNumber(*bounds.min),
         max_key, FormatNumber(*bounds.max));
  }
}

void CheckMargin(Real margin) {
  if (!std::isfinite(margin) || margin < 0) Fail("a margin must be a number from 0 up");
}

void CheckWindow(const Window& window) {
  if (!(window.from_sec >= 0)) Fail("window: from_sec cannot be negative");
  if (window.to_sec && !(*window.to_sec > window.from_sec)) {
    Fail("window: to_sec must be later than from_sec");
  }
}

}  // namespace

std::string Describe(const LabelCondition& condition) {
  if (condition.present) return condition.key + (*condition.present ? " is set" : " is not set");
  if (condition.values.empty()) return condition.key + " ~ /" + condition.values_regex + "/";
  return condition.key + " = " + Join(condition.values, ",");
}

std::string Describe(const Entry& entry) {
  std::string text = Describe(entry.selector);
  if (entry.of) text += ", of " + Describe(*entry.of);
  if (entry.window) {
    text += fmt::format(", from {} s", FormatNumber(entry.window->from_sec));
    if (entry.window->to_sec) text += fmt::format(" to {} s", FormatNumber(*entry.window->to_sec));
  }
  return text;
}

std::string Title(const Entry& entry) { return entry.name.empty() ? Describe(entry) : entry.name; }

void CheckEntry(const Entry& entry) {
  CheckSelector(entry.selector);
  if (entry.of) CheckSelector(*entry.of);
  if (entry.window) CheckWindow(*entry.window);
  CheckMargin(entry.margin.value_or(0));
  CheckBounds(entry.percent_bounds, "min_percent", "max_percent");
  CheckBounds(entry.value_bounds, "min_value", "max_value");
  if (entry.distinct) {
    if (entry.distinct->label.empty()) Fail("distinct needs a \"label\"");
    if (!entry.distinct->count.is_set()) Fail(R"(distinct needs "min" or "max")");
    CheckBounds(entry.distinct->count, "distinct: min", "max");
  }
}

void CheckBlock(const Block& block) {
  CheckMargin(block.margin);
  CheckRegex(block.file_regex);
  if (block.entries.empty()) Fail("stack-content is empty, so the block asserts on no stack");
  if (!block.infer_state.empty() &&
      std::ranges::find(kRuntimes, block.infer_state) == kRuntimes.end()) {
    Fail("infer_state: no runtime is called \"{}\"; there are: {}", block.infer_state,
         Join(std::vector<std::string>(kRuntimes.begin(), kRuntimes.end())));
  }
}

void SetKnownBug(const KnownBug& bug, Expectation& expectation) {
  for (const KnownBug::Failure& failure : bug.fails) {
    size_t count = 0;
    for (const Block& block : expectation.blocks) {
      count += static_cast<size_t>(std::ranges::count_if(block.entries, [&](const Entry& entry) {
        return entry.name == failure.name && entry.HasAssertion();
      }));
    }
    if (count != 1) {
      Fail("{}: exactly one entry of {} must be named \"{}\" and assert something; {} are",
           failure.place.Describe(), expectation.path, failure.name, count);
    }
  }
  expectation.known_bug = bug;
}

std::set<std::string> TruthKeysOf(const Block& block) {
  std::set<std::string> keys;
  for (const Entry& entry : block.entries) {
    for (const auto& figure : {entry.percent, entry.value}) {
      if (figure) keys.insert({figure->truth_key, figure->truth_of_key});
    }
  }
  keys.erase("");
  return keys;
}

}  // namespace stackproof
