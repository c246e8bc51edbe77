#include "gtest_scenarios/pass/selection.h"

#include <algorithm>

#include "analysis/support/error.h"
#include "analysis/support/regex.h"
#include "gtest_scenarios/suite/schedule.h"

namespace stackproof {
namespace {

bool IsNamed(const TestJob& job, const Regex& regex) { return regex.FoundIn(job.name); }

bool IsLabelled(const TestJob& job, const Regex& regex) {
  return std::ranges::any_of(job.labels, [&](const auto& label) { return regex.FoundIn(label); });
}

// One whose files are broken has lost its labels, and may be the very test that was asked for.
bool MayBeLabelled(const TestJob& job, const Regex& regex) {
  return IsLabelled(job, regex) || (job.scenario && !job.scenario->defect.empty());
}

class Criterion {
 public:
  Criterion(const std::vector<std::string>& patterns, bool (*fits)(const TestJob&, const Regex&))
      : patterns_(patterns), regexes_(patterns.begin(), patterns.end()), fits_(fits) {}

  bool Any(const TestJob& job) const {
    return std::ranges::any_of(regexes_, [&](const Regex& regex) { return fits_(job, regex); });
  }
  bool All(const TestJob& job) const {
    return std::ranges::all_of(regexes_, [&](const Regex& regex) { return fits_(job, regex); });
  }

  void RequireEachToSelect(const std::vector<TestJob>& jobs, std::string_view flag) const {
    for (size_t i = 0; i < regexes_.size(); ++i) {
      if (std::ranges::none_of(jobs, [&](const TestJob& job) { return fits_(job, regexes_[i]); }))
        Fail("{} \"{}\" selects no test; --list shows them with their labels", flag, patterns_[i]);
    }
  }

 private:
  const std::vector<std::string>& patterns_;
  std::vector<Regex> regexes_;
  bool (*fits_)(const TestJob&, const Regex&);
};

// The tests of one scenario stay together, and the user's own go to the first shard.
void KeepShard(std::vector<TestJob>& jobs, size_t shard, size_t count) {
  std::vector<Case> cases;
  std::set<std::string> seen;
  for (const TestJob& job : jobs) {
    if (job.scenario && seen.insert(job.scenario->id.scenario).second)
      cases.push_back(*job.scenario);
  }
  auto shards = BalanceShards(cases, count);
  shards.resize(std::max(shards.size(), shard + 1));
  std::erase_if(jobs, [&](const TestJob& job) {
    return job.scenario ? !std::ranges::binary_search(shards[shard], job.scenario->id.scenario)
                        : shard != 0;
  });
}

}  // namespace

std::vector<TestJob> SelectJobs(std::vector<TestJob> jobs, const PassFlags& flags) {
  const Criterion names(flags.names, IsNamed);
  const Criterion labels(flags.labels, MayBeLabelled);
  const Criterion excluded_names(flags.excluded_names, IsNamed);
  const Criterion excluded_labels(flags.excluded_labels, IsLabelled);
  names.RequireEachToSelect(jobs, "--tests-regex");
  labels.RequireEachToSelect(jobs, "--label");
  std::erase_if(jobs, [&](const TestJob& job) {
    return !(flags.names.empty() || names.Any(job)) || !labels.All(job) ||
           excluded_names.Any(job) || excluded_labels.Any(job);
  });
  if (jobs.empty())
    Fail("no test matches all of these flags together; --list shows the tests with their labels");
  if (flags.shards > 1) KeepShard(jobs, flags.shard, flags.shards);
  return jobs;
}

}  // namespace stackproof
