#include "gtest_scenarios/cells/cell_expectation.h"

#include <algorithm>

#include "analysis/expectation/parser.h"
#include "analysis/expectation/texts.h"
#include "analysis/expectation/writer.h"
#include "analysis/results/stored_files.h"
#include "analysis/support/append.h"
#include "analysis/support/match.h"
#include "analysis/support/stored_json.h"
#include "analysis/support/text.h"
#include "gtest_scenarios/cells/served_type.h"

namespace stackproof {
namespace {

constexpr uint64_t kDeepStack = 200;
// For the harness above the workload, and the clock below it.
constexpr uint64_t kSpareFrames = 16;

// Without the blocks and entries that are not for this adapter and mode.
Expectation Narrowed(const Cell& cell) {
  Expectation expectation = cell.behaviour->expectation;
  const auto leaves_out = [&](const Place& part, std::span<const Entry> entries) {
    const auto& [modes, needs] = cell.behaviour->parts.at(part.path);
    if (!modes.empty() && std::ranges::count(modes, cell.mode) == 0) return true;
    const auto unmet = std::ranges::find_if(
        needs, [&](const std::string& need) { return !cell.adapter->Has(need, *cell.mode); });
    if (unmet == needs.end()) return false;
    std::vector<std::string> titles(entries.size());
    std::ranges::transform(entries, titles.begin(), Title);
    expectation.remarks.push_back(fmt::format("not checked, as the adapter does not claim {}: {}",
                                              *unmet, Join(titles, "; ")));
    return true;
  };
  for (Block& block : expectation.blocks) {
    if (leaves_out(block.place, block.entries)) block.entries.clear();
    std::erase_if(block.entries,
                  [&](const Entry& entry) { return leaves_out(entry.place, {&entry, 1}); });
  }
  std::erase_if(expectation.blocks, [](const Block& block) { return block.entries.empty(); });
  return expectation;
}

void FillIn(const Cell& cell, Expectation& expectation) {
  const std::string depth = std::to_string(StackDepthFor(*cell.adapter));
  EditTexts(expectation, [&](std::string& text, TextRole role) {
    for (const auto& [blank, word] :
         {std::pair(kClockBlank, cell.mode->clock), {std::string_view("{depth}"), depth}}) {
      for (size_t at = 0; (at = text.find(blank, at)) != std::string::npos; at += word.size())
        text.replace(at, blank.size(), word);
    }
    if (role == TextRole::kLabelKey && text == kThreadNameKey) text = cell.adapter->thread_label;
  });
}

// A file with only shares can still show that each of these stacks is there.
void LeaveOutTotals(Entry& entry, std::vector<std::string>& remarks) {
  const size_t totals = std::erase_if(entry.assertions, [](const EntryAssertion& assertion) {
    return std::holds_alternative<ValueNear>(assertion) ||
           std::holds_alternative<ValueBounds>(assertion);
  });
  if (totals > 0)
    remarks.push_back("not checked, as the adapter's files have no totals: " + Title(entry));
  if (totals > 0 && entry.assertions.empty()) entry.assertions.emplace_back(Presence{});
}

// For each second of the truth of the entry that the behaviour names.
void AddSampleRate(const Cell& cell, Block& block) {
  const auto entry = std::ranges::find(block.entries, cell.behaviour->rate_of, &Entry::id);
  if (entry == block.entries.end() || entry->ValueTruthKey().empty()) return;
  const Real rate = cell.adapter->RateOf(*cell.mode).value_or(0);
  const Real margin = cell.behaviour->rate_margin;
  std::erase_if(block.assertions,
                [](const auto& one) { return std::holds_alternative<SampleRate>(one); });
  block.assertions.emplace_back(
      SampleRate{.per_second = {rate * (100 - margin) / 100, rate * (100 + margin) / 100},
                 .truth_key = entry->ValueTruthKey(),
                 .regex = entry->selector.regex});
}

// For `running` the allowance reaches up, where it would hide a known bug that counts too much.
bool AllowsStolenTime(const Cell& cell, const std::vector<KnownBug>& bugs) {
  if (cell.mode->timer != Mode::Timer::kRunning) return cell.mode->timer == Mode::Timer::kTask;
  return std::ranges::none_of(bugs, [&](const KnownBug& bug) {
    return std::ranges::any_of(bug.fails, [&](const KnownBug::Failure& failure) {
      return failure.id == cell.behaviour->rate_of && failure.min > 1;
    });
  });
}

void CompleteBlock(const Cell& cell, const ServedType& served, Block& block, Expectation& owner) {
  const Adapter& adapter = *cell.adapter;
  block.merge_files = block.has_bare_names = true;
  if (block.file_regex.empty()) block.file_regex = adapter.profiles;
  if (!adapter.claims.has_totals) {
    for (Entry& entry : block.entries) LeaveOutTotals(entry, owner.remarks);
  }
  if (block.profile_type.empty() || served.counts_objects) {
    block.profile_type = served.name;
    if (adapter.Has("rate", *cell.mode) && served.counts_events) AddSampleRate(cell, block);
  }
  if (&block != &owner.blocks.front()) return;
  Claims claims = adapter.claims;
  claims.rate_hz = adapter.RateOf(*cell.mode);
  block.assertions.emplace_back(claims);
}

Expectation Complete(const Cell& cell, const ServedType& served) {
  const Adapter& adapter = *cell.adapter;
  Expectation expectation = Narrowed(cell);
  FillIn(cell, expectation);
  for (Block& block : expectation.blocks) CompleteBlock(cell, served, block, expectation);
  if (adapter.Has("rate", *cell.mode) && !served.counts_events)
    expectation.remarks.emplace_back(
        "not checked, as the file does not say how many samples it had: sample_rate");
  if (served.is_from_gaps && !served.counts_events)
    expectation.audit_waivers["lose_samples"] =
        "The file has spans of time, and no samples to count.";
  if (!served.remark.empty()) expectation.remarks.push_back(served.remark);
  if (served.rule) expectation.adapt.types.push_back(*served.rule);
  Append(expectation.adapt.frames, adapter.frames);
  if (!adapter.frames.empty())
    std::ranges::set_union(FunctionsOf(*cell.behaviour), adapter.kept_functions,
                           std::back_inserter(expectation.adapt.keep));
  // A sampler that is kept from its core misses ticks. Where a file gives each sample its own time,
  // that is no excuse for its total.
  if (cell.mode->goes_by_wall_clock()) {
    expectation.load_sensitive.emplace_back(SampleRate::kKind);
    if (served.is_count_times_period) expectation.load_sensitive.push_back(cell.behaviour->rate_of);
  }

  WithContext(adapter.base.config_file.string(),
              [&] { AddKnownBugs(KnownBugsOf(cell, expectation), expectation); });
  for (Block& block : expectation.blocks)
    block.allow_stolen_time |= AllowsStolenTime(cell, expectation.known_bugs);
  return expectation;
}

}  // namespace

uint64_t StackDepthFor(const Adapter& adapter) {
  const auto& most = adapter.claims.max_depth;
  return most ? std::min(kDeepStack, *most - kSpareFrames) : kDeepStack;
}

bool AssertsAnything(const Cell& cell) {
  return cell.behaviour->expectation.blocks.empty() || !Narrowed(cell).blocks.empty();
}

std::vector<KnownBug> KnownBugsOf(const Cell& cell, const Expectation& expectation) {
  const auto fit = [&](const std::vector<CellKey>& keys) {
    Fit best = Fit::kNone;
    for (const CellKey& cells : keys)
      best = std::max(best, FitOf(cells.key, cell.behaviour->name, *cell.mode));
    return best;
  };
  std::vector<KnownBug> bugs = cell.adapter->known_bugs;
  // A bug that is named after a cell in one mode replaces that of the behaviour.
  Fit closest = Fit::kWildcard;
  for (const KnownBug& bug : bugs)
    closest = std::max(closest, bug.is_named_after_its_cell ? fit(bug.cells) : Fit::kNone);
  std::erase_if(bugs, [&](const KnownBug& bug) {
    return fit(bug.cells) < (bug.is_named_after_its_cell ? closest : Fit::kWildcard);
  });
  // A wildcard is for the assertions that a cell has, that can show a size, and that nothing names
  // more closely.
  std::vector<std::string> open = bugs.empty() ? std::vector<std::string>() : IdsOf(expectation);
  if (cell.adapter->Has("rate", *cell.mode) &&
      std::ranges::count(open, cell.behaviour->rate_of) > 0)
    open.emplace_back(SampleRate::kKind);
  for (const Block& block : expectation.blocks) {
    if (std::ranges::all_of(block.entries, &Entry::is_coarse)) open.clear();
  }
  const auto fit_of = [&](const KnownBug& bug, const KnownBug::Failure& failure) {
    return fit(failure.cells.empty() ? bug.cells : failure.cells);
  };
  for (const KnownBug& bug : bugs) {
    for (const KnownBug::Failure& failure : bug.fails) {
      if (fit_of(bug, failure) > Fit::kWildcard) std::erase(open, failure.id);
    }
  }
  for (KnownBug& bug : bugs) {
    std::erase_if(bug.fails, [&](const KnownBug::Failure& failure) {
      const bool is_open = failure.breakage || std::ranges::count(open, failure.id) > 0;
      return fit_of(bug, failure) < (is_open ? Fit::kWildcard : Fit::kBehaviour);
    });
  }
  std::erase_if(bugs, [](const KnownBug& bug) { return bug.fails.empty(); });
  return bugs;
}

Expectation ExpectationOf(const Cell& cell, const std::string& name, const Occasion& occasion) {
  Expectation expectation = Complete(cell, ChooseServedType(*cell.adapter, *cell.mode, occasion));
  expectation.test_name = name;
  expectation.is_strict = occasion.strict;
  expectation.audit_decides = occasion.strict && !cell.behaviour->is_shipped;
  expectation.is_paired = occasion.has_pairs;
  if (occasion.has_pairs) expectation.budgets = cell.adapter->budgets;
  if (occasion.folder.empty()) return expectation;
  ReplaceWithJson(occasion.folder / kExpectationFileName, ExpectationJson(expectation));
  return LoadExpectation(occasion.folder / kExpectationFileName);
}

std::set<std::string> FunctionsOf(const Behaviour& behaviour) {
  static const RE2 kWord(R"(\\.|\[[^\]]*\]|\{[^}]*\}|([\pL_][\pL\d_]*))");
  Expectation copy = behaviour.expectation;
  std::set<std::string> words;
  EditTexts(copy, [&](const std::string& text, TextRole role) {
    re2::StringPiece rest = AsPiece(text);
    for (std::string word;
         role == TextRole::kFunctions && RE2::FindAndConsume(&rest, kWord, &word);) {
      if (!word.empty()) words.insert(word);
    }
  });
  return words;
}

}  // namespace stackproof
