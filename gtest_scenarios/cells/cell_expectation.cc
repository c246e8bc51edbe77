#include "gtest_scenarios/cells/cell_expectation.h"

#include <algorithm>

#include "analysis/assess/pairs.h"
#include "analysis/expectation/parser.h"
#include "analysis/expectation/texts.h"
#include "analysis/expectation/writer.h"
#include "analysis/results/stored_files.h"
#include "analysis/run/truth_files.h"
#include "analysis/support/append.h"
#include "analysis/support/match.h"
#include "analysis/support/regex.h"
#include "analysis/support/stored_json.h"
#include "analysis/support/text.h"
#include "gtest_scenarios/cells/cell_bugs.h"
#include "gtest_scenarios/cells/cell_graph.h"
#include "gtest_scenarios/cells/whole_checks.h"

namespace stackproof {
namespace {

constexpr uint64_t kDeepStack = 1000;
// For the harness above the workload, and the clock below it.
constexpr uint64_t kSpareFrames = 16;
constexpr std::string_view kDepthBlank = "{depth}";
constexpr std::string_view kInheritedBlank = "{inherited}";

// Without the blocks, entries and facts that are not for this adapter and mode.
Expectation Narrowed(const Cell& cell) {
  Expectation expectation = cell.behaviour->expectation;
  const auto leaves_out = [&](const Place& part, const std::vector<std::string>& titles) {
    const auto& [modes, needs, runtimes] = cell.behaviour->parts.at(part.path);
    if (!modes.empty() && std::ranges::count(modes, cell.mode) == 0) return true;
    if (!runtimes.empty() && std::ranges::count(runtimes, cell.adapter->base.id.runtime) == 0)
      return true;
    const auto unmet = std::ranges::find_if(
        needs, [&](const std::string& need) { return !cell.adapter->Has(need, *cell.mode); });
    if (unmet == needs.end()) return false;
    expectation.remarks.push_back(
        fmt::format("the adapter does not claim {}, so stackproof does not check: {}", *unmet,
                    Join(titles, "; ")));
    return true;
  };
  std::erase_if(expectation.assertions, [&](const RunAssertion& assertion) {
    return Visit(
        assertion, [](const NoProfiles&) { return false; },
        [](const ValidProfiles&) { return false; },
        [&](const Fact& fact) { return leaves_out(fact.place, {fact.id()}); },
        [&](const Unchanged& same) { return leaves_out(same.place, {same.id()}); });
  });
  for (Block& block : expectation.blocks) {
    std::vector<std::string> titles(block.entries.size());
    std::ranges::transform(block.entries, titles.begin(), Title);
    if (leaves_out(block.place, titles)) block.entries.clear();
    std::erase_if(block.entries,
                  [&](const Entry& entry) { return leaves_out(entry.place, {Title(entry)}); });
    std::erase_if(block.entries, [&](const Entry& entry) {
      return !cell.names_rounds() && (FirstOf<WholeRound>(entry.assertions) != nullptr ||
                                      FirstOf<EveryRound>(entry.assertions) != nullptr);
    });
  }
  std::erase_if(expectation.blocks, [](const Block& block) { return block.entries.empty(); });
  return expectation;
}

// An adapter's own variables are declared by being in its file.
void AllowWhatIsInherited(const Adapter& adapter, Expectation& expectation) {
  for (RunAssertion& assertion : expectation.assertions) {
    auto* same = std::get_if<Unchanged>(&assertion);
    if (same == nullptr || std::erase(same->except, kInheritedBlank) == 0) continue;
    for (const auto& [subjects, reason] : adapter.inherited) same->except.push_back(subjects);
    for (const auto& [name, value] : adapter.base.plan.env)
      same->except.push_back("variable " + EscapeRegex(name));
    for (const std::string& name : adapter.base.plan.pass_env)
      same->except.push_back("variable " + EscapeRegex(name));
  }
}

void FillIn(const Cell& cell, Expectation& expectation) {
  AllowWhatIsInherited(*cell.adapter, expectation);
  const std::string depth = std::to_string(StackDepthFor(*cell.adapter, *cell.mode));
  bool has_depth = false;
  EditTexts(expectation, [&](std::string& text, TextRole role) {
    has_depth |= text.find(kDepthBlank) != std::string::npos;
    text = ReplaceAll(text, {{kClockBlank, cell.mode->clock}, {kDepthBlank, depth}});
    if (role == TextRole::kLabelKey && text == kThreadNameKey) text = cell.adapter->thread_label;
  });
  if (!has_depth) return;
  const auto most = cell.adapter->DepthOf(*cell.mode);
  expectation.remarks.push_back(
      StackDepthFor(*cell.adapter, *cell.mode) == kDeepStack || !most
          ? fmt::format("the workload's deep stacks have {} frames", depth)
          : fmt::format("the workload's deep stacks have {} frames, to stay within the profiler's "
                        "documented limit of {}",
                        depth, *most));
}

// A file with only shares can still show that each of these stacks is there.
void LeaveOutTotals(Entry& entry, Expectation& owner) {
  const size_t totals = std::erase_if(entry.assertions, [](const EntryAssertion& assertion) {
    return std::holds_alternative<ValueNear>(assertion) ||
           std::holds_alternative<ValueBounds>(assertion) ||
           std::holds_alternative<WholeRound>(assertion) ||
           std::holds_alternative<EveryRound>(assertion);
  });
  if (totals == 0) return;
  owner.remarks.push_back("the adapter's files have no totals, so stackproof does not check: " +
                          Title(entry));
  if (!entry.assertions.empty()) return;
  entry.assertions.emplace_back(Presence{});
  owner.audit_waivers["move_to_sibling"] =
      "Only a total would show this fault, and the adapter's files have no totals.";
}

bool ChecksRate(const Cell& cell) {
  return cell.behaviour->rate_margin && cell.adapter->Has("sampling", *cell.mode);
}

// For each second of the truth of the entry that the behaviour names. `claims` holds the adapter's
// rate against the file's period, so the count meets both.
void AddSampleRate(const Cell& cell, const ServedType& served, Block& block, Expectation& owner) {
  const auto entry = std::ranges::find(block.entries, cell.behaviour->rate_of, &Entry::id);
  if (entry == block.entries.end() || entry->ValueTruthKey().empty()) return;
  const Real rate = cell.adapter->RateOf(*cell.mode)
                        .value_or(served.stated_hz.value_or(served.is_of_a_run ? 0 : 1));
  if (rate == 0 || !served.counts_events) {
    owner.remarks.emplace_back(rate == 0 ? "neither the adapter nor the file states a rate, so "
                                           "stackproof does not check: sample_rate"
                                         : "the file does not say how many samples it had, so "
                                           "stackproof does not check: sample_rate");
    return;
  }
  const Real margin = cell.behaviour->rate_margin.value_or(0);
  std::erase_if(block.assertions,
                [](const auto& one) { return std::holds_alternative<SampleRate>(one); });
  block.assertions.emplace_back(
      SampleRate{.per_second = {rate * (100 - margin) / 100, rate * (100 + margin) / 100},
                 .truth_key = entry->ValueTruthKey(),
                 .regex = entry->selector.regex});
}

// The bands of the behaviour's total, in all of its known bugs.
std::vector<KnownBug::Failure> BandsOfTotal(const Cell& cell, const std::vector<KnownBug>& bugs) {
  std::vector<KnownBug::Failure> bands;
  for (const KnownBug& bug : bugs) Append(bands, bug.BandsOf(cell.behaviour->rate_of));
  return bands;
}

// For `running` the allowance reaches up, where it would hide a known bug that counts too much.
bool AllowsStolenTime(const Cell& cell, const std::vector<KnownBug>& bugs) {
  if (cell.mode->timer != Mode::Timer::kRunning) return cell.mode->timer == Mode::Timer::kTask;
  return std::ranges::none_of(BandsOfTotal(cell, bugs),
                              [](const auto& band) { return band.min > 1; });
}

// A known bug that makes the workload's total too large would only fail a second time there.
void LeaveWholeTotalToKnownBug(const Cell& cell, Expectation& expectation) {
  const std::vector<KnownBug>& bugs = expectation.known_bugs;
  const auto names_it = [](const KnownBug& bug) {
    return !bug.BandsOf(std::string(WholeProfile::kTotalId)).empty();
  };
  if (expectation.blocks.empty() || std::ranges::any_of(bugs, names_it) ||
      std::ranges::none_of(BandsOfTotal(cell, bugs), [](const auto& band) { return band.max > 1; }))
    return;
  for (BlockAssertion& assertion : expectation.blocks.front().assertions) {
    auto* whole = std::get_if<WholeProfile>(&assertion);
    if (whole == nullptr || !whole->os_ns) continue;
    whole->os_ns.reset();
    expectation.remarks.emplace_back(
        "a known bug makes the total too large, so stackproof does not check: whole total");
  }
}

void CompleteBlock(const Cell& cell, const ServedType& served, Block& block, Expectation& owner) {
  const Adapter& adapter = *cell.adapter;
  block.merge_files = block.has_bare_names = true;
  block.has_intervals |= cell.rounds() != Rounds::kNone;
  if (block.file_regex.empty()) block.file_regex = adapter.profiles;
  if (!adapter.claims.has_totals) {
    for (Entry& entry : block.entries) LeaveOutTotals(entry, owner);
    for (const char* fault : {"lose_samples", "inflate_values"})
      owner.audit_waivers[fault] = "The adapter's files have no totals.";
  }
  if (block.profile_type.empty() || served.counts_objects) {
    block.profile_type = served.name;
    if (ChecksRate(cell)) AddSampleRate(cell, served, block, owner);
  }
  if (&block != &owner.blocks.front()) {
    // What is counted, and not sampled, needs no second run for its interval.
    if (adapter.claims.is_tracing && block.has_intervals)
      block.assertions.emplace_back(Claims{.is_tracing = true});
    return;
  }
  Claims claims = adapter.claims;
  claims.rate_hz = adapter.RateOf(*cell.mode);
  claims.max_depth = adapter.DepthOf(*cell.mode);
  block.assertions.emplace_back(claims);
}

std::vector<std::string> ConstructsOf(const Cell& cell) {
  return cell.templates ? cell.templates->ConstructNames() : std::vector<std::string>();
}

// A stack that lacks its root must keep the functions that it has, for `calls` to find them.
void AddCalls(const Cell& cell, Expectation& expectation) {
  std::vector<BlockAssertion>& assertions = expectation.blocks.front().assertions;
  if (FirstOf<PossibleStacks>(assertions) == nullptr)
    assertions.emplace_back(PossibleStacks{.file = std::string(kCallsFileName),
                                           .is_by_interval = true,
                                           .constructs = ConstructsOf(cell)});
  if (expectation.adapt.root.empty() || !cell.behaviour->calls) return;
  for (const auto& [key, function] : cell.behaviour->calls->functions)
    expectation.adapt.root += "|^" + EscapeRegex(function.name) + "$";
  if (!cell.runtime->warm_up.empty())
    expectation.adapt.root += "|^" + EscapeRegex(cell.runtime->warm_up) + "$";
}

void AddWholeChecks(const Cell& cell, const ServedType& served, std::span<const fs::path> runs,
                    Expectation& expectation) {
  if (cell.names_rounds()) expectation.adapt.rounds = R"(^round_([1-9]\d*)$)";
  if (cell.checks_calls()) AddCalls(cell, expectation);
  std::vector<BlockAssertion>& assertions = expectation.blocks.front().assertions;
  if (FirstOf<WholeProfile>(assertions) != nullptr) return;
  assertions.emplace_back(served.is_of_a_run
                              ? WholeProfileOf(cell, served, runs, expectation.remarks)
                              : WholeProfileBeforeARun(cell));
}

std::vector<KnownBug> BugsAbout(const Cell& cell, const Expectation& expectation) {
  std::vector<std::string> own = IdsOf(expectation);
  std::vector<std::string> known = IdsThatCellsAdd();
  Append(known, PossibleStacks::IdsOf(ConstructsOf(cell)));
  const auto rest = std::ranges::partition(
      own, [&](const std::string& id) { return std::ranges::count(known, id) == 0; });
  return BugsAbout(cell, {own.begin(), rest.begin()}, {rest.begin(), rest.end()});
}

// A reduced program has only some.
void KeepConstructsOf(const ProgramCalls& graph, Expectation& expectation) {
  for (BlockAssertion& assertion : expectation.blocks.front().assertions) {
    if (auto* calls = std::get_if<PossibleStacks>(&assertion)) {
      std::erase_if(calls->constructs, [&](const std::string& name) {
        return std::ranges::none_of(graph.functions,
                                    [&](const auto& one) { return one.second.construct == name; });
      });
    }
  }
}

// A run that broke has no truth at all.
bool MayHaveParts(const RunFolder& run) {
  const TruthSum sum = TruthFiles(run).Add(run.truth_names());
  return !sum.truth.parts().empty() || !sum.error.empty() || sum.names.empty();
}

// `runs` are the folders that it is for.
Expectation Complete(const Cell& cell, std::span<const fs::path> runs) {
  const Adapter& adapter = *cell.adapter;
  const ServedType served =
      ChooseServedType(adapter, *cell.mode, runs.empty() ? fs::path() : runs.front());
  Expectation expectation = Narrowed(cell);
  FillIn(cell, expectation);
  for (Block& block : expectation.blocks) CompleteBlock(cell, served, block, expectation);
  if (!expectation.blocks.empty()) AddWholeChecks(cell, served, runs, expectation);
  if (served.is_from_gaps && !(served.counts_events && ChecksRate(cell))) {
    for (const char* fault : {"lose_samples", "thin_samples"}) {
      expectation.audit_waivers[fault] =
          served.counts_events ? "The file's time comes from the gaps between samples, so "
                                 "`sample_rate` catches this fault."
                               : "The file has spans of time, and no samples to count.";
    }
  }
  if (cell.behaviour->is_spent_in(cell.mode))
    expectation.audit_waivers["phantom_leaf"] = "The runtime's own frames come below the leaf.";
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
              [&] { AddKnownBugs(BugsAbout(cell, expectation), expectation); });
  for (Block& block : expectation.blocks)
    block.allow_stolen_time |= AllowsStolenTime(cell, expectation.known_bugs);
  LeaveWholeTotalToKnownBug(cell, expectation);
  return expectation;
}

}  // namespace

uint64_t StackDepthFor(const Adapter& adapter, const Mode& mode) {
  const auto most = adapter.DepthOf(mode);
  return most ? std::min(kDeepStack, *most - kSpareFrames) : kDeepStack;
}

bool AllowsWhatIsInherited(const Behaviour& behaviour) {
  return std::ranges::any_of(behaviour.expectation.assertions, [](const RunAssertion& assertion) {
    const auto* same = std::get_if<Unchanged>(&assertion);
    return same != nullptr && std::ranges::count(same->except, kInheritedBlank) > 0;
  });
}

bool AssertsAnything(const Cell& cell) {
  return cell.behaviour->expectation.blocks.empty() || !Narrowed(cell).blocks.empty();
}

std::vector<std::string> IdsThatCellsAdd() {
  return {std::string(SampleRate::kKind),           std::string(PossibleStacks::kKind),
          std::string(PossibleStacks::kLinesId),    std::string(WholeProfile::kTotalId),
          std::string(WholeProfile::kThreadIdsId),  std::string(WholeProfile::kThreadNamesId),
          std::string(WholeProfile::kTimestampsId), std::string(WholeProfile::kDateId),
          std::string(WholeProfile::kDurationId),   std::string(WholeProfile::kNegativeId)};
}

std::vector<KnownBug> KnownBugsOf(const Cell& cell) {
  if (cell.adapter->known_bugs.empty()) return {};
  std::vector<std::string> added = WholeProfileBeforeARun(cell).Ids();
  if (ChecksRate(cell)) added.emplace_back(SampleRate::kKind);
  if (cell.checks_calls())
    added.insert(added.end(),
                 {std::string(PossibleStacks::kKind), std::string(PossibleStacks::kLinesId)});
  Append(added, PossibleStacks::IdsOf(ConstructsOf(cell)));
  return BugsAbout(cell, IdsOf(cell.behaviour->expectation), added);
}

Expectation ExpectationOf(const Cell& cell, const std::string& name, const Occasion& occasion) {
  std::vector<fs::path> runs;
  if (!occasion.folder.empty()) runs = ProfiledRunsIn(RunFolder(occasion.folder));
  if (!occasion.folder.empty() && runs.empty()) runs = {occasion.folder};
  if (cell.templates) cell.templates->language();  // Its mistakes show before any run.
  Cell as_run = cell;
  as_run.has_parts = runs.empty() || MayHaveParts(RunFolder(runs.front()));
  Expectation expectation = Complete(as_run, runs);
  if (as_run.rounds() != cell.rounds())
    expectation.remarks.emplace_back(
        "the cell uses fixed margins, because this runtime's truth file lists no parts");
  if (cell.checks_calls() && cell.runtime->anywhere.empty())
    expectation.remarks.emplace_back(
        R"(any leaf is accepted, because runtime.json has no "anywhere")");
  expectation.earlier_runs = occasion.earlier;
  expectation.test_name = name;
  expectation.is_strict = occasion.strict;
  expectation.audit_decides = occasion.strict && !cell.behaviour->is_shipped;
  expectation.is_paired = occasion.has_pairs;
  if (occasion.has_pairs) expectation.budgets = cell.adapter->budgets;
  if (occasion.is_of_a_hunt) expectation.known_bugs.clear();
  if (occasion.folder.empty()) return expectation;
  if (const auto seed = SeedOfRun(occasion.folder))
    expectation.remarks.push_back("to repeat this run, use: " + CommandForSeed(*seed, name));
  for (const fs::path& run : cell.checks_calls() ? runs : std::vector<fs::path>()) {
    const auto graph = CallGraphOf(cell, run);
    if (!graph) continue;
    ReplaceWithJson(run / kCallsFileName, CallGraphJson(*graph));
    if (cell.templates) KeepConstructsOf(*graph, expectation);
  }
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
  if (!behaviour.calls) return words;
  for (const auto& [key, function] : behaviour.calls->functions) words.insert(function.name);
  return words;
}

}  // namespace stackproof
