// The runs of a hunt under one cell, and what each shows that is new.
#pragma once

#include <set>

#include "analysis/results/run_result.h"
#include "gtest_scenarios/runner/single_run.h"

namespace stackproof {

// An assertion on stacks that does not hold, or a run that broke.
struct Symptom {
  AssertionResult check;
  bool is_proved = false;    // As surely as it takes to fail a cell. Otherwise it is only likely.
  bool ended_badly = false;  // A crash or a hang, rather than a profile of no use.
};

// Its folder goes with it.
class Trial {
 public:
  Trial(RunResult result, std::vector<Symptom> symptoms)
      : result_(std::move(result)), symptoms_(std::move(symptoms)) {}
  Trial(const Trial&) = delete;
  Trial& operator=(const Trial&) = delete;
  ~Trial();

  const RunResult& result() const { return result_; }
  const std::vector<Symptom>& symptoms() const { return symptoms_; }
  // Null if it has no such assertion.
  const AssertionResult* Find(std::string_view id) const;
  // What a further run is pooled with: only the figures whose intervals are still open.
  EarlierRuns OpenFigures() const;

 private:
  RunResult result_;
  std::vector<Symptom> symptoms_;
};

class Trials {
 public:
  // The id of a broken run's symptom, as known bugs have it.
  static constexpr std::string_view kRunId = "the run";

  // `reported` must outlive it, and may grow.
  Trials(const Batch& batch, fs::path folder, const std::set<std::string>& reported);

  const Case& test() const { return batch_.test; }
  const Generator& generator() const { return generator_; }
  bool PassesOver(const std::string& id) const {
    return known_.contains(id) || reported_.contains(id);
  }

  // An interrupt, or an engine that fails, is an InputError.
  std::unique_ptr<Trial> Run(uint64_t seed, const EarlierRuns& pool) const;
  std::unique_ptr<Trial> Run(const Outline& outline, bool is_brief, const EarlierRuns& pool) const;

  // Fails if the program breaks without the profiler too, since that fault is ours.
  void RunControl(const Outline& outline) const;

 private:
  fs::path NextFolder() const;
  RunRecord Start(const RunPlan& plan, const fs::path& folder) const;
  std::unique_ptr<Trial> Judge(const RunRecord& run, const EarlierRuns& pool) const;

  Batch batch_;
  const Generator& generator_;
  fs::path folder_;
  std::set<std::string> known_;
  const std::set<std::string>& reported_;
  mutable size_t count_ = 0;
};

}  // namespace stackproof
