#include "gtest_scenarios/cells/vocabulary.h"

#include <algorithm>

#include "analysis/support/error.h"
#include "analysis/support/text.h"

namespace stackproof {

void RequireKnown(const JsonNode& node, std::string_view word, std::string_view what,
                  const std::vector<std::string>& known) {
  if (std::ranges::count(known, word) > 0) return;
  const auto nearest = NearestWord(word, std::vector<std::string_view>(known.begin(), known.end()));
  node.Refuse(fmt::format(
      "unknown {} \"{}\"; {}", what, word,
      nearest ? fmt::format("did you mean \"{}\"?", *nearest) : "there are: " + Join(known)));
}

const Mode& ReadMode(const JsonNode& node, std::string_view name) {
  std::vector<std::string> names(kModes.size());
  std::ranges::transform(kModes, names.begin(), &Mode::name);
  RequireKnown(node, name, "mode", names);
  return *std::ranges::find(kModes, name, &Mode::name);
}

std::vector<const Mode*> ReadModes(const JsonNode& list) {
  std::vector<const Mode*> modes;
  for (const JsonNode& node : list.AsArray()) {
    modes.push_back(&ReadMode(node, node.AsString()));
    if (std::ranges::count(modes, modes.back()) > 1) node.Refuse("is given twice");
  }
  if (modes.empty()) list.Refuse("is empty");
  return modes;
}

void RefuseWarnings(const std::vector<Warning>& warnings) {
  if (warnings.empty()) return;
  const Warning& first =
      *std::ranges::min_element(warnings, {}, [](const Warning& each) { return each.place.line; });
  Fail("{}: {}", first.place.Describe(), first.message);
}

}  // namespace stackproof
