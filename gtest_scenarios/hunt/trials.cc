#include "gtest_scenarios/hunt/trials.h"

#include <algorithm>

#include "analysis/support/error.h"
#include "gtest_scenarios/process/interrupt.h"
#include "gtest_scenarios/runner/run_reports.h"

namespace stackproof {
namespace {

// A small program has all of its samples where the fault is.
constexpr int kBriefSeconds = 2;

const Generator& GeneratorOf(const Case& test) {
  if (!test.generator) Fail("{} has no generated programs", test.id.scenario);
  return *test.generator;
}

bool IsOnStacks(const AssertionResult& check) {
  return check.kind == PossibleStacks::kKind || check.kind == PossibleStacks::kLinesId;
}

// One construct may lack samples by chance. That nothing can be judged is the run's fault.
std::string WhyOfNoUse(const RunResult& run) {
  if (!run.problems.empty() || !run.errors.empty()) return run.WhyBroken();
  for (const BlockResult& block : run.blocks) {
    for (const AssertionResult& check : block.assertions) {
      if (check.id == PossibleStacks::kKind && check.outcome != Outcome::kUnjudged) return "";
    }
  }
  return run.WhyBroken();
}

std::vector<Symptom> SymptomsOf(const RunResult& run, bool ended_badly) {
  if (const std::string why = WhyOfNoUse(run); !why.empty()) {
    const std::string id(Trials::kRunId);
    return {Symptom{
        {.id = id, .subject = id, .outcome = Outcome::kFails, .message = why}, true, ended_badly}};
  }
  std::vector<Symptom> symptoms;
  for (const BlockResult& block : run.blocks) {
    for (const AssertionResult& check : block.assertions) {
      if (!IsOnStacks(check) || check.outcome != Outcome::kFails || !check.weighed) continue;
      const bool is_proved = check.weighed->ruling == Ruling::kFails;
      // A construct alone gets far more samples, so it takes little to try that.
      const bool lingers = !check.construct.empty() && check.weighed->runs > 1;
      if (is_proved || lingers || check.weighed->is_likely_off)
        symptoms.push_back({check, is_proved});
    }
  }
  return symptoms;
}

}  // namespace

Trial::~Trial() {
  std::error_code ignored;
  fs::remove_all(result_.profiles_path, ignored);
}

const AssertionResult* Trial::Find(std::string_view id) const {
  for (const BlockResult& block : result_.blocks) {
    const auto found = std::ranges::find(block.assertions, id, &AssertionResult::id);
    if (found != block.assertions.end()) return &*found;
  }
  return nullptr;
}

EarlierRuns Trial::OpenFigures() const {
  EarlierRuns open;
  for (const BlockResult& block : result_.blocks) {
    for (const AssertionResult& check : block.assertions) {
      if (IsOnStacks(check) && check.wants_more_runs() && check.evidence)
        open[check.key()] = check.evidence->runs;
    }
  }
  return open;
}

Trials::Trials(const Batch& batch, fs::path folder, const std::set<std::string>& reported)
    : batch_(batch),
      generator_(GeneratorOf(batch.test)),
      folder_(std::move(folder)),
      reported_(reported) {
  for (const KnownBug& bug : batch.test.expectation({}).known_bugs) {
    for (const KnownBug::Failure& failure : bug.fails) known_.insert(failure.id);
  }
}

fs::path Trials::NextFolder() const {
  return folder_ / fmt::format("{}-{}", test().id.mode, ++count_);
}

RunRecord Trials::Start(const RunPlan& plan, const fs::path& folder) const {
  const FileLock machine = TakeMachine(batch_.settings, false);
  RunRecord run = RunInto(folder, plan, batch_);
  if (IsInterrupted()) Fail("the hunt was interrupted");
  if (!run.ending.engine_error.empty() || run.seen.ended == 0) Fail("{}", run.failure);
  return run;
}

std::unique_ptr<Trial> Trials::Judge(const RunRecord& run, const EarlierRuns& pool) const {
  RunResult result = ReportRun(run, test(), {.earlier = pool, .is_of_a_hunt = true});
  std::vector<Symptom> symptoms = SymptomsOf(result, !run.failure.empty());
  std::erase_if(symptoms, [&](const Symptom& one) { return PassesOver(one.check.id); });
  // A construct says more than a rate does, and the furthest off is the likeliest.
  std::ranges::stable_sort(symptoms, std::greater(), [](const Symptom& one) {
    const std::optional<Weighed>& weighed = one.check.weighed;
    return std::pair(!one.check.construct.empty(),
                     weighed ? weighed->error - weighed->tolerance : 0);
  });
  return std::make_unique<Trial>(std::move(result), std::move(symptoms));
}

std::unique_ptr<Trial> Trials::Run(uint64_t seed, const EarlierRuns& pool) const {
  const fs::path folder = NextFolder();
  return Judge(Start(generator_.Place(seed, test().plan, folder), folder), pool);
}

std::unique_ptr<Trial> Trials::Run(const Outline& outline, bool is_brief,
                                   const EarlierRuns& pool) const {
  const fs::path folder = NextFolder();
  RunPlan plan = generator_.Place(outline, test().plan, folder);
  if (is_brief)
    plan.env["EXECUTION_TIME_SEC"] =
        std::to_string(std::max(kBriefSeconds, test().least_run_secs.value_or(0)));
  return Judge(Start(plan, folder), pool);
}

void Trials::RunControl(const Outline& outline) const {
  const fs::path folder = NextFolder();
  const RunRecord run = Start(generator_.Place(outline, generator_.control, folder), folder);
  if (!run.failure.empty())
    Fail("the program fails without the profiler too, so a template or the image is at fault\n{}",
         run.failure);
  fs::remove_all(folder);
}

}  // namespace stackproof
