// profiler.json as plain data. docs/adapters.md says what each key means.
#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "analysis/profile/labels.h"
#include "gtest_scenarios/cells/vocabulary.h"
#include "gtest_scenarios/suite/config.h"

namespace stackproof {

// What the rest of the suite offers, so that a misspelt name can be told from it.
struct KnownNames {
  std::vector<std::string> runtimes;
  std::vector<std::string> features;
  std::vector<std::string> behaviours;
};

// What an adapter says of some of its cells.
struct ForCells : CellKey {
  std::string value;
};

struct Adapter {
  Case base;                            // What all of its cells have in common.
  std::vector<std::string> behaviours;  // All that a variant runs.
  std::string prefix;
  std::vector<const Mode*> modes;
  std::vector<const Mode*> same_run;  // The modes that one configuration serves.
  std::vector<std::string> features;
  std::string version_command;
  std::string command;  // How its users start it, for a bug report.
  std::string install;  // How they install it.
  std::map<const Mode*, Real> rate_hz;
  std::map<const Mode*, uint64_t> max_depth;
  Claims claims;  // But for those two, which go by the mode.
  std::optional<int> run_secs;
  uint64_t slowdown = 1;
  std::string thread_label{kThreadNameKey};
  std::vector<FrameRule> frames;
  std::set<std::string> kept_functions;  // The workloads', which no rule may touch.
  std::map<const Mode*, TypeRule> types;
  std::string profiles;  // A regex for their names.
  std::vector<KnownBug> known_bugs;
  std::vector<ForCells> exclusive;  // With the reason.
  std::vector<ForCells> names;
  std::vector<std::string> build_flags;
  std::vector<Budget> budgets;
  ProfilerSettings inherited;  // Regexes for what a program's children get from it, with reasons.

  bool is_variant() const { return !base.id.variant.empty(); }
  // Every key by which it names cells.
  std::vector<CellKey> CellKeys() const;
  // One of `features`, or of kImpliedFeatures.
  bool Has(std::string_view feature, const Mode& mode) const;
  std::optional<Real> RateOf(const Mode& mode) const;
  std::optional<uint64_t> DepthOf(const Mode& mode) const;
};

// The adapter, and then its variants.
std::vector<Adapter> ReadAdapters(const std::string& name, const JsonNode& root,
                                  const KnownNames& known);

}  // namespace stackproof
