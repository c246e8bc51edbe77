#include "analysis/scoreboard/summary.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <functional>
#include <set>

#include "analysis/support/text.h"

namespace stackproof {
namespace {

using Cells = std::vector<const CellResult*>;

struct Question {
  std::string_view title;
  std::array<std::string_view, 4> modes;
};

// The last takes a folder that names no mode, and any mode of a later release.
constexpr auto kQuestions = std::to_array<Question>({
    {"CPU time", {"cpu", "task", "running", "instructions"}},
    {"Wall time", {"wall"}},
    {"Memory", {"alloc", "heap", "peak"}},
    {"Waiting for locks", {"lock"}},
    {"Exceptions", {"exceptions"}},
    {"Other tests", {}},
});

std::vector<std::string> Distinct(const Cells& cells, const auto& text_of) {
  std::set<std::string> texts;
  for (const CellResult* cell : cells) {
    if (Ran(cell->outcome)) texts.insert(std::invoke(text_of, *cell));
  }
  texts.erase("");
  return {texts.begin(), texts.end()};
}

// Less the details of its build that may follow the number, as in "ruby 3.4.8 (2025-12-17 ...".
std::string RuntimeReleaseOf(const CellResult& cell) {
  const std::string& version = cell.runtime_version;
  const size_t details = version.find(" (");
  return version.find_first_of("0123456789") < details ? version.substr(0, details) : version;
}

// Without their signs, and in order. Only a cell that came to a verdict counts.
std::vector<double> SizesOf(const Cells& cells, std::optional<double> CellResult::* figure) {
  std::vector<double> sizes;
  for (const CellResult* cell : cells) {
    if (const auto value = cell->*figure; value && HasVerdict(cell->outcome))
      sizes.push_back(std::abs(*value));
  }
  std::ranges::sort(sizes);
  return sizes;
}

double Middle(const std::vector<double>& sorted) {
  return (sorted[sorted.size() / 2] + sorted[(sorted.size() - 1) / 2]) / 2;
}

std::vector<std::string> DescribeSizes(const std::vector<double>& sizes, std::string_view unit,
                                       int decimals) {
  if (sizes.empty()) return {};
  if (sizes.size() == 1) return {fmt::format("{:.{}f}{}", sizes[0], decimals, unit), "in 1 cell"};
  return {fmt::format("median {:.{}f}{}", Middle(sizes), decimals, unit),
          fmt::format("worst {:.{}f}{}, of {} cells", sizes.back(), decimals, unit, sizes.size())};
}

std::vector<std::string> DescribeCost(const Cells& cells, SummaryRow& row) {
  std::vector<std::string> lines;
  for (const CellResult* cell : cells) {
    if (!cell->overhead || cell->overhead->is_of_first_method()) continue;
    const Estimate& cost = cell->overhead->cpu_percent;
    if (row.cost && cost.estimate <= row.cost->estimate) continue;
    row.cost = cost;
    lines = {fmt::format("{:+.1f}%", cost.estimate),
             fmt::format("{:+.1f} to {:+.1f}, mode {}", cost.low, cost.high, cell->id.mode)};
  }
  return lines;
}

std::vector<std::string> DescribeShareOfSuite(const Cells& cells, const GridColumn& column,
                                              const SummaryRow& row) {
  std::set<std::string> taken;
  for (const CellResult* cell : cells) taken.insert(cell->id.behaviour);
  taken.erase("");
  // Only the adapter itself lists every behaviour. A variant lists those that it takes.
  const auto listed = std::ranges::count_if(column.cells, [](const auto& behaviour) {
    return std::ranges::any_of(behaviour.second, [](const CellResult* cell) {
      return !cell->id.behaviour.empty() && cell->id.variant.empty();
    });
  });
  std::vector<std::string> states = {row.CountOfJudged()};
  if (row.ran > row.verdicts) states.push_back(fmt::format("{} undecided", row.ran - row.verdicts));
  if (listed == 0) return {Plural(taken.size(), "behaviour"), Join(states)};
  return {fmt::format("{} of {}", taken.size(), Plural(listed, "behaviour")), Join(states)};
}

SummaryRow SummaryRowOf(const Cells& cells, const GridColumn& column,
                        const std::vector<SeenFault>& faults) {
  // A scenario folder words the version in its own way, so it speaks only where no cell ran.
  const bool has_cell = std::ranges::any_of(cells, [](const CellResult* cell) {
    return Ran(cell->outcome) && !cell->id.behaviour.empty();
  });
  const auto version_of = [has_cell](const CellResult& cell) {
    return has_cell && cell.id.behaviour.empty() ? "" : cell.profiler.version;
  };
  SummaryRow row = {.profiler = column.profiler,
                    .variant = cells.front()->id.variant,
                    .version = Join(Distinct(cells, version_of), " and "),
                    .runtime_versions = Distinct(cells, RuntimeReleaseOf),
                    .cells = cells.size()};
  for (const CellResult* cell : cells) {
    row.ran += Ran(cell->outcome) ? 1 : 0;
    row.verdicts += HasVerdict(cell->outcome) ? 1 : 0;
  }
  for (const SeenFault& fault : faults) {
    if (std::ranges::find_first_of(fault.cells, cells) != fault.cells.end())
      row.faults[fault.effect].push_back(&fault);
  }
  const std::vector<double> totals = SizesOf(cells, &CellResult::total_error_percent);
  if (!totals.empty()) row.median_error = Middle(totals);
  row.figures = {DescribeSizes(totals, "%", 1),
                 DescribeSizes(SizesOf(cells, &CellResult::share_error_points), " pt", 1),
                 DescribeSizes(SizesOf(cells, &CellResult::impossible_percent), "%", 2),
                 DescribeCost(cells, row), DescribeShareOfSuite(cells, column, row)};
  return row;
}

// By variant. A variant may be there to show a fault, so it counts only where the adapter is
// silent, or where it fails with no known cause.
std::map<std::string, Cells> CellsFor(std::string_view question, const GridColumn& column) {
  std::map<std::string, Cells> by_variant;
  for (const auto& [behaviour, cells] : column.cells) {
    for (const CellResult* cell : cells) {
      if (cell->outcome < CellOutcome::kNotOffered && QuestionOf(*cell) == question)
        by_variant[cell->id.variant].push_back(cell);
    }
  }
  if (!by_variant.contains("")) return by_variant;
  std::erase_if(by_variant, [](const auto& variant) {
    return !variant.first.empty() &&
           std::ranges::count(variant.second, CellOutcome::kFails, &CellResult::outcome) == 0;
  });
  return by_variant;
}

std::string NoteOnVersions(const std::vector<SummaryRow>& rows) {
  std::map<std::string, std::vector<std::string>> by_version;
  for (const SummaryRow& row : rows) {
    for (const std::string& version : row.runtime_versions)
      by_version[version].push_back(row.title());
  }
  if (by_version.size() < 2) return "";
  std::vector<std::string> parts;
  parts.reserve(by_version.size());
  for (const auto& [version, names] : by_version)
    parts.push_back(fmt::format("{} on {}", Join(names), version));
  return fmt::format("These did not all run on one version of the runtime: {}.", Join(parts, "; "));
}

}  // namespace

std::string_view QuestionOf(const CellResult& cell) {
  for (const Question& question : kQuestions) {
    if (!cell.id.mode.empty() && std::ranges::count(question.modes, cell.id.mode) > 0)
      return question.title;
  }
  return kQuestions.back().title;
}

std::string SummaryRow::title() const {
  return variant.empty() ? profiler : fmt::format("{} ({})", profiler, variant);
}

std::string SummaryRow::CountOfJudged() const {
  return fmt::format("{} of {} judged", verdicts, Plural(cells, "cell"));
}

std::string SummaryRow::WhyNoFaults() const {
  if (verdicts > 0) return "none seen in " + Plural(verdicts, "cell");
  return ran > 0 ? "undecided" : "not run";
}

std::vector<Summary> SummariesOf(const Grid& grid, const std::vector<SeenFault>& faults) {
  std::vector<Summary> summaries;
  for (const Question& question : kQuestions) {
    Summary summary = {question.title};
    for (const GridColumn& column : grid.columns) {
      for (const auto& [variant, cells] : CellsFor(question.title, column))
        summary.rows.push_back(SummaryRowOf(cells, column, faults));
    }
    summary.versions_note = NoteOnVersions(summary.rows);
    if (!summary.rows.empty()) summaries.push_back(std::move(summary));
  }
  return summaries;
}

}  // namespace stackproof
