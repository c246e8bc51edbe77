#include "analysis/scoreboard/cell_text.h"

#include <fmt/chrono.h>

#include <algorithm>
#include <cmath>

#include "analysis/support/number.h"
#include "analysis/support/text.h"

namespace stackproof {
namespace {

// The results of earlier releases have no short figures, so there an assertion is only named.
std::vector<std::string> WhatFailed(const CellResult& cell) {
  const bool has_failed = cell.outcome == CellOutcome::kFails;
  const auto& missed = has_failed && !cell.failures.empty()      ? cell.failures
                       : has_failed || cell.short_misses.empty() ? cell.misses
                                                                 : cell.short_misses;
  std::vector<std::string> words;
  for (const auto& [id, text] : missed) {
    const auto known = cell.short_misses.find(id);
    words.push_back(id == kBrokenRun                   ? "the run broke"
                    : id == kStrictness                ? "a warning, or the audit"
                    : known == cell.short_misses.end() ? id
                                                       : known->second);
  }
  if (!words.empty() || has_failed) return words;
  // A crash or a hang is a fault without an assertion.
  for (const KnownFault& fault : cell.faults) {
    if (fault.has_shown && fault.has_name()) words.push_back(WithSpaces(fault.name));
  }
  return words;
}

}  // namespace

std::vector<std::string> FiguresOf(const CellResult& cell) {
  std::vector<std::string> figures;
  if (cell.outcome == CellOutcome::kHolds) {
    if (cell.total_error_percent)
      figures.push_back(fmt::format("{:+.1f}%", *cell.total_error_percent));
    if (cell.share_error_points)
      figures.push_back(fmt::format("{:.1f} pt", std::abs(*cell.share_error_points)));
  } else if (HasVerdict(cell.outcome)) {
    figures = WhatFailed(cell);
  }
  if (cell.overhead) {
    figures.push_back(fmt::format("{:+.0f}% CPU{}", cell.overhead->cpu_percent.estimate,
                                  cell.overhead->is_of_first_method() ? " (earlier method)" : ""));
  }
  if (cell.runs.size() > 1 && PassedRuns(cell) < cell.runs.size())
    figures.push_back(fmt::format("{}/{} runs passed", PassedRuns(cell), cell.runs.size()));
  return figures;
}

std::string DateOf(const CellResult& cell) {
  if (cell.began_ns <= 0 || !Ran(cell.outcome)) return "";
  return fmt::format("{:%F %R} UTC",
                     fmt::gmtime(static_cast<std::time_t>(cell.began_ns / kNanosPerSecond)));
}

std::string DescribeTouched(double percent) {
  return fmt::format("up to {:.1f}% of a profile", percent);
}

size_t PassedRuns(const CellResult& cell) {
  return std::ranges::count_if(cell.runs, [](const auto& run) { return run.second; });
}

std::string WithSpaces(std::string_view name) {
  std::string word(name);
  std::ranges::replace(word, '_', ' ');
  return word;
}

std::string CountOutcomes(const std::vector<CellResult>& cells) {
  std::map<CellOutcome, size_t> counts;
  for (const CellResult& cell : cells) ++counts[cell.outcome];
  std::vector<std::string> parts;
  parts.reserve(counts.size());
  for (const auto& [outcome, count] : counts)
    parts.push_back(fmt::format("{} {}", WordFor(outcome), count));
  return Join(parts);
}

}  // namespace stackproof
