#include "analysis/statistics/figures.h"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <cmath>
#include <set>

#include "analysis/intervals/textbook.h"
#include "analysis/profile/bare_names.h"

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
  figure.large_change = std::max(is_share ? kLargePoints : kLargePercent,
                                 static_cast<double>(check.margin.value_or(0)));
  return figure;
}

std::set<std::string> WordsIn(const Expectation& expectation) {
  std::set<std::string> words;
  const auto add = [&](const std::string& text) {
    std::string word;
    for (const char c : text + " ") {
      if (std::isalnum(static_cast<unsigned char>(c)) != 0 || c == '_') {
        word += c;
      } else if (!word.empty()) {
        words.insert(word);
        word.clear();
      }
    }
  };
  for (const Block& block : expectation.blocks) {
    for (const Entry& entry : block.entries) {
      for (const Selector* selector : entry.Selectors()) {
        add(selector->regex);
        for (const FrameCondition& frame : selector->frames) add(frame.name);
      }
    }
  }
  return words;
}

template <typename Key>
double AmountIn(const std::map<Key, double>& amounts, const Key& key) {
  const auto found = amounts.find(key);
  return found == amounts.end() ? 0 : found->second;
}

// The features of one type, in runs that may lack it.
class FeatureTaker {
 public:
  FeatureTaker(std::string type, std::span<const RunAmounts> runs, std::span<RunFigures> figures)
      : type_(std::move(type)), figures_(figures) {
    static const TypeAmounts kNone;
    for (const RunAmounts& run : runs)
      runs_.push_back(run.contains(type_) ? &run.at(type_) : &kNone);
  }

  void Take(const std::set<std::string>& named) {
    Add(Part::kPresence, "of the type",
        [](const TypeAmounts& run) { return run.total != 0 ? 1 : 0; });
    // Shares of a handful of samples say little.
    if (!std::ranges::all_of(runs_, &TypeAmounts::HasManySamples)) return;
    std::set<PartKey> keys;
    for (const TypeAmounts* run : runs_) {
      for (const auto& [key, value] : run->parts) keys.insert(key);
    }
    for (const PartKey& key : keys) {
      const auto amount = [&](const TypeAmounts& run) { return AmountIn(run.parts, key); };
      if (key.part == Part::kLabel && !key.detail) {
        Add(Part::kPresence, "of the label " + key.subject,
            [&](const TypeAmounts& run) { return amount(run) != 0 ? 1 : 0; });
        Add(key.part, key.Title(), [&](const TypeAmounts& run) { return amount(run) / run.total; });
      } else if ((key.part == Part::kFile || key.part == Part::kLine) &&
                 IsMain(key.subject, named)) {
        Add(key.part, key.Title(), [&](const TypeAmounts& run) {
          return amount(run) / AmountIn(run.parts, {Part::kFunction, key.subject});
        });
      }
    }
  }

 private:
  bool IsMain(const std::string& function, const std::set<std::string>& named) const {
    constexpr double kLeastShare = 0.01;
    constexpr double kHeavyLeaf = 0.1;
    const auto is_there = [&](const TypeAmounts* run) {
      return AmountIn(run->parts, {Part::kFunction, function}) / run->total >= kLeastShare;
    };
    const auto is_heavy_leaf = [&](const TypeAmounts* run) {
      return AmountIn(run->self, function) / run->total >= kHeavyLeaf;
    };
    return std::ranges::all_of(runs_, is_there) &&
           (std::ranges::all_of(runs_, is_heavy_leaf) || named.contains(BareName(function)));
  }

  template <typename Fraction>
  void Add(Part part, const std::string& name, const Fraction& fraction) {
    for (size_t run = 0; run < runs_.size(); ++run) {
      figures_[run][fmt::format("{} {} {}", type_, NameOf(part), name)] = {
          .type = type_,
          .part = part,
          .name = name,
          .unit = "%",
          .value = 100.0 * fraction(*runs_[run]),
          .least_change = kLargePoints,
          // The share of a line in a light function jumps about by itself.
          .large_change = part == Part::kPresence ? 0 : 5 * kLargePoints,
          .may_only_fall = true};
    }
  }

  std::string type_;
  std::vector<const TypeAmounts*> runs_;
  std::span<RunFigures> figures_;
};

}  // namespace

RunFigures ErrorsOf(const RunResult& run) {
  RunFigures figures = {{"failures",
                         {.type = "run",
                          .part = Part::kFailures,
                          .name = "of the scenario",
                          .unit = "%",
                          .value = run.failed() ? 100.0 : 0.0}}};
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

std::vector<RunFigures> FeaturesOf(std::span<const RunAmounts> runs,
                                   const Expectation& expectation) {
  std::set<std::string> types;
  for (const RunAmounts& run : runs) {
    for (const auto& [type, amounts] : run) {
      if (amounts.total != 0) types.insert(type);
    }
  }
  const std::set<std::string> named = WordsIn(expectation);
  std::vector<RunFigures> figures(runs.size());
  for (const std::string& type : types) FeatureTaker(type, runs, figures).Take(named);
  return figures;
}

}  // namespace stackproof
