// profiler.json as plain data. docs/adapters.md says what each key means.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "analysis/expectation/adaptation.h"
#include "analysis/profile/labels.h"
#include "analysis/results/overhead.h"
#include "gtest_scenarios/cells/vocabulary.h"
#include "gtest_scenarios/suite/config.h"

namespace stackproof {

// What the rest of the suite offers, so that a misspelt name can be told from it.
struct KnownNames {
  std::vector<std::string> runtimes;
  std::vector<std::string> features;
  std::vector<std::string> behaviours;
};

// What an adapter says of some of its cells, which `key` names: BEHAVIOUR or BEHAVIOUR_MODE.
template <typename Value>
struct ForCells {
  std::string key;
  Place place;
  Value value;
};

// The most of one figure that passes.
struct Budget {
  const OverheadFigure* figure = nullptr;
  double most = 0;
  Place place;
};

struct Adapter {
  std::string name;
  std::string variant;                  // Empty for the adapter itself.
  std::vector<std::string> behaviours;  // All that a variant runs.
  std::string runtime;
  std::string prefix;
  std::vector<const Mode*> modes;
  std::vector<std::string> features;
  std::string version_command;
  std::map<const Mode*, Real> rate_hz;
  bool is_tracing = false;
  bool is_call_graph = false;
  std::optional<uint64_t> max_depth;
  std::optional<uint64_t> run_secs;
  uint64_t slowdown = 1;
  std::string thread_label{kThreadNameKey};
  std::vector<FrameRule> frames;
  std::map<const Mode*, TypeRule> types;
  std::vector<ForCells<KnownBug>> known_bugs;
  std::vector<ForCells<std::string>> exclusive;  // With the reason.
  std::vector<ForCells<std::string>> names;
  std::vector<std::string> build_flags;
  std::vector<Budget> budgets;
  ScenarioConfig config;

  // One of `features`, or of kImpliedFeatures.
  bool Has(std::string_view feature, const Mode& mode) const;
  std::optional<Real> RateOf(const Mode& mode) const;
};

// The adapter, and then its variants.
std::vector<Adapter> ParseAdapters(const std::string& name, std::string bytes,
                                   const KnownNames& known);

}  // namespace stackproof
