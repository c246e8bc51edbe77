#include "analysis/results/profiler_facts.h"

#include <fmt/format.h>

namespace stackproof {

std::vector<std::string> ProfilerFacts::Describe() const {
  std::vector<std::string> lines;
  if (!name.empty()) {
    lines.push_back(fmt::format("profiler: {}, {}{}", name,
                                version.empty() ? "of unknown version" : version,
                                settings.empty() ? ", with its defaults" : ""));
  }
  for (const auto& [change, reason] : settings)
    lines.push_back(fmt::format("setting: {} ({})", change, reason));
  return lines;
}

}  // namespace stackproof
