#include "analysis/run/settle_doubts.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>

namespace stackproof {
namespace {

// The path itself or the nearest one above it that `places` has. Else that of the file.
template <typename Places>
std::string NearestIn(const Places& places, std::string path) {
  while (!path.empty() && !places.contains(path)) {
    const size_t cut = path.find_last_of(".[");
    path.resize(cut == std::string::npos ? 0 : cut);
  }
  return path;
}

std::set<std::string> PartsOf(const Expectation& expectation, const RunResult& run) {
  std::set<std::string> parts;
  for (const Block& block : expectation.blocks) {
    parts.insert(block.place.path);
    for (const Entry& entry : block.entries) {
      if (!entry.assertions.empty()) parts.insert(entry.place.path);
    }
  }
  for (const BlockResult& block : run.blocks) {
    for (const AssertionResult& check : block.assertions) parts.insert(check.place.path);
  }
  return parts;
}

}  // namespace

void SettleDoubts(const Expectation& expectation, RunResult& run) {
  std::vector<Warning> doubts = run.warnings;
  std::erase_if(doubts, [](const Warning& warning) { return !warning.is_doubt(); });
  if (doubts.empty()) return;
  std::erase_if(run.warnings, [](const Warning& warning) { return warning.is_doubt(); });

  const std::set<std::string> parts = PartsOf(expectation, run);
  std::map<std::string, const Warning*> by_part;
  for (const Warning& doubt : doubts)
    by_part.try_emplace(NearestIn(parts, doubt.place.path), &doubt);
  std::set<const Warning*> shown;
  for (BlockResult& block : run.blocks) {
    for (AssertionResult& check : block.assertions) {
      const auto found = by_part.find(NearestIn(by_part, check.place.path));
      if (found == by_part.end() || check.outcome == Outcome::kUnjudged) continue;
      const Warning& doubt = *found->second;
      check.Doubt(doubt.kind, doubt.place.line == check.place.line || doubt.place.line == 0
                                  ? doubt.message
                                  : fmt::format("on line {}, {}", doubt.place.line, doubt.message));
      if (!block.excused) shown.insert(&doubt);
    }
  }
  BlockResult rest;
  for (const Warning& doubt : doubts) {
    if (shown.contains(&doubt)) continue;
    rest.assertions.push_back({.place = doubt.place, .subject = "the run"});
    rest.assertions.back().Doubt(doubt.kind, doubt.message);
  }
  if (!rest.assertions.empty()) run.blocks.push_back(std::move(rest));
}

}  // namespace stackproof
