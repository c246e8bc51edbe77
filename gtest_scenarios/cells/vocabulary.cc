#include "gtest_scenarios/cells/vocabulary.h"

#include <algorithm>

namespace stackproof {

const Mode& ReadMode(const JsonNode& node, std::string_view name) {
  std::vector<std::string> names(kModes.size());
  std::ranges::transform(kModes, names.begin(), &Mode::name);
  return kModes.at(RequireKnown(node, name, "mode", names));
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

Fit FitOf(std::string_view key, const std::string& behaviour, const Mode& mode) {
  if (key == fmt::format("{}_{}", behaviour, mode.name)) return Fit::kBehaviourAndMode;
  if (key == behaviour) return Fit::kBehaviour;
  return key == "*" || key == fmt::format("*_{}", mode.name) ? Fit::kWildcard : Fit::kNone;
}

}  // namespace stackproof
