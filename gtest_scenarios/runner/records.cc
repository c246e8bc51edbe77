#include "gtest_scenarios/runner/records.h"

#include <algorithm>

#include "analysis/scoreboard/migrate.h"
#include "analysis/scoreboard/records.h"
#include "analysis/support/error.h"
#include "analysis/support/text.h"
#include "gtest_scenarios/plan/input_digest.h"
#include "gtest_scenarios/runner/commit.h"

namespace stackproof {
namespace {

// The adapter keeps them under the names that a hunt gave them. The closest to the cell wins.
void AddReducedPrograms(const fs::path& adapter, CellResult& result) {
  const fs::path kept = adapter / "reduced";
  for (const auto& [id, words] : result.short_misses) {
    const std::string stem = ReducedProgramStem(id);
    for (const fs::path& folder : {kept, kept / result.id.variant}) {
      for (const std::string& name : {stem, stem + "-" + result.id.mode}) {
        for (const fs::path& file : Glob(folder, "*")) {
          if (file.stem() == name) result.reduced_programs[id] = file.lexically_relative(adapter);
        }
      }
    }
  }
}

}  // namespace

std::string ReducedProgramStem(const std::string& id) {
  return "reduced-" + ReplaceAll(id, {{" ", "-"}});
}

Recorder::Recorder(const Case& test, const Settings& settings, int64_t began_ns)
    : data_(settings.data_folder()),
      blank_{.id = test.id, .began_ns = began_ns, .adapter = test.adapter_folder.filename()} {
  InputDigest files(test.adapter_folder);
  if (!test.adapter_folder.empty()) files.AddFiles(test.adapter_folder);
  blank_.adapter_digest = files.Hex();
  blank_.commit = CommitOf(settings);
  blank_.is_old_release = std::ranges::count(test.labels, kOldReleaseLabel) > 0;
  if (test.generator) adapter_folder_ = test.adapter_folder;
  if (test.offer) Store(*test.offer, data_);
  Record({.reason = "the test was stopped before it finished"});
}

void Recorder::Record(CellResult result, const std::string& inputs) const {
  std::vector<CellResult> all;
  for (const fs::path& folder : Glob(data_, "*")) {
    const std::string name = folder.filename();
    if (inputs.empty() || !name.starts_with(blank_.id.scenario + "-") || result.runs.contains(name))
      continue;
    try {
      const CellResult earlier = ResultOfRunFolder(folder);
      if (earlier.inputs == inputs && earlier.outcome != CellOutcome::kNotRun &&
          earlier.id.scenario == blank_.id.scenario && earlier.commit.id == blank_.commit.id &&
          earlier.profiler.version == result.profiler.version)
        all.push_back(earlier);
    } catch (const InputError&) {
      continue;  // It is no run, or its inputs cannot be told.
    }
  }
  all.push_back(result);
  result = Decide(all);
  result.id = blank_.id;
  result.began_ns = blank_.began_ns;
  result.adapter = blank_.adapter;
  result.adapter_digest = blank_.adapter_digest;
  result.commit = blank_.commit;
  result.is_old_release = blank_.is_old_release;
  result.inputs = inputs;
  AddWhereItRan(result);
  if (!adapter_folder_.empty()) AddReducedPrograms(adapter_folder_, result);
  Store(result, data_);
}

}  // namespace stackproof
