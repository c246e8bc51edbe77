// An expectation file as plain data. docs/expectations.md says what each key means.
#pragma once

#include <array>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "analysis/expectation/adaptation.h"
#include "analysis/expectation/assertion.h"
#include "analysis/expectation/known_bug.h"
#include "analysis/expectation/selector.h"
#include "analysis/results/evidence.h"
#include "analysis/support/json_tree.h"
#include "analysis/support/number.h"

namespace stackproof {

inline constexpr auto kRuntimes =
    std::to_array<std::string_view>({"ruby", "python", "go", "jvm", "native"});

// The faults that `stackproof audit` injects, by the names that `audit_waivers` uses.
inline constexpr auto kFaultNames = std::to_array<std::string_view>(
    {"lose_samples",        "inflate_values",     "wrong_unit",     "lose_stack",
     "move_to_sibling",     "lose_thread",        "lose_process",   "skip_caller",
     "cut_roots",           "reverse_stacks",     "lose_symbols",   "strip_label",
     "swap_label",          "shuffle_timestamps", "shift_lines",    "swap_files",
     "leave_gap",           "nudge_values",       "thin_samples",   "empty_stacks",
     "strip_symbols",       "nudge_to_sibling",   "move_to_parent", "tear_stacks",
     "reverse_some_stacks", "cut_some_stacks",    "double_frame",   "skip_frame",
     "invent_frame",        "wrong_line",         "wrong_file",     "wrong_thread_name",
     "phantom_samples",     "phantom_leaf",       "lose_start",     "lose_end",
     "stale_stacks",        "wrong_thread_ids",   "wrong_period",   "wrong_counts",
     "wrong_duration",      "wrong_date",         "wrong_class",    "wrong_folder",
     "negative_values"});

// [from, to), in seconds from the profile's start.
struct Window {
  Real from_sec = 0;
  std::optional<Real> to_sec;
  bool operator==(const Window&) const = default;
};

struct Entry {
  Place place;
  std::string name;
  Selector selector;
  std::optional<Selector> of;
  std::optional<Window> window;

  std::vector<EntryAssertion> assertions;  // None if it only feeds its block's sum.
  bool has_own_margin = false;
  bool is_coarse = false;

  const std::string& id() const { return name.empty() ? place.path : name; }
  std::vector<const Selector*> Selectors() const {
    return of ? std::vector{&selector, &*of} : std::vector{&selector};
  }
  // Its own conditions and those of `of`: a match meets them all.
  std::vector<LabelCondition> AllLabels() const {
    std::vector<LabelCondition> labels = selector.labels;
    if (of) labels.insert(labels.end(), of->labels.begin(), of->labels.end());
    return labels;
  }
  // The key of the truth that its value is held against, if any.
  std::string ValueTruthKey() const;
};

struct Block {
  Place place;
  std::string profile_type;  // Only the C++ matchers may leave it empty, for the default type.
  std::string file_regex;    // The block's own, else the file's. Empty for the default names.
  std::vector<Entry> entries;
  std::vector<BlockAssertion> assertions;
  bool scale_by_duration = false;  // The file's setting.
  bool merge_files = false;
  bool allow_stolen_time = false;
  bool has_bare_names = false;
  bool has_intervals = false;  // They decide its totals and shares, in place of fixed margins.
  std::string infer_state;

  // It only shows that the profiler was at work.
  bool is_coarse() const;
};

// The most of one figure of overhead that passes.
struct Budget {
  const OverheadFigure* figure = nullptr;
  double most = 0;
  Place place;
};

struct Expectation {
  std::string path;
  std::string test_name;
  std::string note;
  Adaptation adapt;
  std::vector<Block> blocks;
  bool allow_first_profile_failure = false;
  std::vector<RunAssertion> assertions;
  std::vector<std::string> allowed_rules;  // Findings of `validate` that leave no doubt.
  std::map<std::string, std::string, std::less<>> audit_waivers;  // A reason for each fault.
  std::vector<KnownBug> known_bugs;                               // Its own, and its scenario's.
  std::vector<std::string> remarks;                               // They become notes of the run.
  std::vector<std::string> load_sensitive;  // The ids of what a busy machine can make fall short.
  bool is_paired = false;                   // The folder has pairs of runs, and their overhead.
  std::vector<Budget> budgets;
  EarlierRuns earlier_runs;
  bool is_strict = false;
  bool audit_decides = false;
  std::vector<Warning> warnings;  // The parser's.
};

// "/;a$/ where thread name = main, of /work/, from 2 s"
std::string Describe(const Entry& entry);

// The entry's name, else its description.
std::string Title(const Entry& entry);

// Fail for what no profile could satisfy or that asserts nothing. The parser calls them, and so do
// the matchers, which build their entries in code.
void CheckEntry(const Entry& entry);
void CheckBlock(const Block& block);

// The ids of the assertions that a known bug can name, once for each.
std::vector<std::string> IdsOf(const Expectation& expectation);

// Fails if a bug names no assertion, several, or one that is named already.
void AddKnownBugs(const std::vector<KnownBug>& bugs, Expectation& expectation);

// The keys of the truth files that a block asks for.
std::set<std::string> TruthKeysOf(const Block& block);

}  // namespace stackproof
