#include "analysis/scoreboard/faults.h"

#include <algorithm>
#include <map>
#include <set>
#include <tuple>

#include "analysis/scoreboard/cell_text.h"

namespace stackproof {
namespace {

static_assert(std::ranges::all_of(kEffects, [](std::string_view effect) {
  return std::ranges::count(kEffectTexts, effect, &EffectText::key) == 1;
}));

// One fault in one cell.
struct FaultInCell {
  const CellResult* cell = nullptr;
  KnownFault fault;  // It has not shown if the cell fails without a known cause.

  // The assertions that missed for this fault. Files of earlier releases have no bands to tell
  // them from those of the cell's other faults.
  bool Owns(const std::string& id) const {
    if (!fault.has_shown) return cell->failures.empty() || cell->failures.contains(id);
    if (fault.bands.empty())
      return std::ranges::count(cell->faults, true, &KnownFault::has_shown) == 1;
    return std::ranges::count(fault.bands, id, &FaultBand::id) > 0;
  }

  std::vector<std::string> Figures() const {
    std::vector<std::string> figures;
    for (const auto& [id, text] : cell->misses) {
      if (Owns(id)) figures.push_back(text);
    }
    // It may have shown only in an earlier one of the cell's runs.
    for (const auto& [id, text] : cell->short_misses) {
      if (Owns(id) && !cell->misses.contains(id)) figures.push_back(text);
    }
    return figures;
  }

  // The best example has the least: the current release, no variant, a figure, and no other fault.
  std::tuple<bool, bool, bool, size_t> Distractions() const {
    return {cell->is_old_release, !cell->id.variant.empty(), Figures().empty(),
            cell->faults.size()};
  }
};

const EffectText* EffectOf(const KnownFault& fault) {
  if (!fault.has_shown) return &kEffectTexts.front();
  const auto found = std::ranges::find(kEffectTexts, fault.effect, &EffectText::key);
  return fault.effect.empty() || found == kEffectTexts.end() ? &kEffectTexts.back() : &*found;
}

std::vector<std::string> SettingsOf(const SeenFault& fault, const Scoreboard& board) {
  const CellResult& example = *fault.cells.front();
  const auto adapter = std::ranges::find_if(board.profilers, [&](const ScoredProfiler& profiler) {
    return profiler.facts.name == example.id.profiler && profiler.variant.empty();
  });
  std::vector<std::string> changes;
  for (const auto& setting : example.profiler.settings) {
    const auto has_it = [&](const ProfilerFacts& profiler) {
      return std::ranges::count(profiler.settings, setting) > 0;
    };
    if (std::ranges::all_of(fault.cells, has_it, &CellResult::profiler) &&
        (adapter == board.profilers.end() || !has_it(adapter->facts)))
      changes.push_back(setting.first);
  }
  return changes;
}

SeenFault FaultOf(std::vector<FaultInCell> sightings, const Scoreboard& board) {
  std::ranges::stable_sort(sightings, {}, &FaultInCell::Distractions);
  const FaultInCell& example = sightings.front();
  SeenFault fault = {
      .known = example.fault, .effect = EffectOf(example.fault), .figures = example.Figures()};
  std::set<std::string> versions;
  for (const FaultInCell& sighting : sightings) {
    const CellResult& cell = *sighting.cell;
    fault.cells.push_back(&cell);
    if (!cell.profiler.version.empty() && versions.insert(cell.profiler.version).second)
      fault.versions.push_back(cell.profiler.version);
    for (const auto& [id, program] : cell.reduced_programs) {
      if (fault.reduced_program.empty() && sighting.fault.has_shown && sighting.Owns(id))
        fault.reduced_program = program;
    }
  }
  fault.settings = SettingsOf(fault, board);
  return fault;
}

}  // namespace

std::string SeenFault::title() const {
  return known.has_name() ? WithSpaces(known.name) : cells.front()->id.scenario;
}

std::vector<SeenFault> SeenFaultsOf(const Scoreboard& board) {
  // A name does not tell faults apart, since one may be named after its cell. Its cause does.
  std::map<std::array<std::string, 4>, std::vector<FaultInCell>> by_cause;
  board.ForEach([&](const CellResult& cell) {
    const auto add = [&](const KnownFault& fault) {
      by_cause[{cell.id.runtime, cell.id.profiler, fault.why, fault.fixed_in}].push_back(
          {&cell, fault});
    };
    if (cell.outcome == CellOutcome::kFails) add({.why = cell.reason});
    for (const KnownFault& fault : cell.faults) {
      if (fault.has_shown && !cell.is_disturbed) add(fault);
    }
  });
  std::vector<SeenFault> faults;
  faults.reserve(by_cause.size());
  for (auto& [cause, sightings] : by_cause) faults.push_back(FaultOf(std::move(sightings), board));
  std::ranges::stable_sort(
      faults, {}, [](const SeenFault& fault) { return std::pair(fault.effect, fault.title()); });
  return faults;
}

}  // namespace stackproof
