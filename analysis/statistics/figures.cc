#include "analysis/statistics/figures.h"

#include <fmt/format.h>

#include <cmath>

namespace stackproof {
namespace {

constexpr double kLeastPartOfMargin = 0.2;

RunFigure FigureOf(const AssertionResult& check, const BlockResult& block) {
  RunFigure figure = {.type = block.requested_type.empty() ? "run" : block.requested_type,
                      .name = "of " + check.title(),
                      .unit = "%"};
  const bool is_share = check.quantity == Quantity::kShare;
  if (!check.actual || !check.expected || (!is_share && *check.expected == 0)) {
    figure.name += ", as how often it fails";
    figure.value = check.holds() ? 0 : 100;
    return figure;
  }
  figure.value = static_cast<double>((*check.actual - *check.expected) *
                                     (is_share ? 1 : 100 / std::abs(*check.expected)));
  figure.least_change = kLeastPartOfMargin * static_cast<double>(check.margin.value_or(0));
  return figure;
}

}  // namespace

RunFigures ErrorsOf(const RunResult& run) {
  RunFigures figures;
  std::map<std::string, double> profiles;
  for (const BlockResult& block : run.blocks) {
    if (block.excused) continue;
    for (const AssertionResult& check : block.assertions) {
      const std::string key = fmt::format("{} {} {}", check.place.path, check.kind, check.title());
      const RunFigure figure = FigureOf(check, block);
      // The mean, where profiles are judged one by one.
      RunFigure& mean = figures.try_emplace(key, figure).first->second;
      mean.value += (figure.value - mean.value) / ++profiles[key];
    }
  }
  return figures;
}

}  // namespace stackproof
