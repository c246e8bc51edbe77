#include "gtest_scenarios/runner/two_builds.h"

#include <algorithm>
#include <array>

#include "analysis/report/statistics_json.h"
#include "analysis/run/kept_runs.h"
#include "analysis/support/error.h"
#include "analysis/support/text.h"
#include "gtest_scenarios/process/console.h"
#include "gtest_scenarios/process/interrupt.h"
#include "gtest_scenarios/process/secrets.h"
#include "gtest_scenarios/runner/run_reports.h"
#include "gtest_scenarios/runner/single_run.h"

namespace stackproof {
namespace {

// A suite has hundreds of these tests.
constexpr double kFalseAlarmRate = 0.01;
constexpr double kLeastChangeOfCost = 0.02;

bool IsPassed(const std::string& name, const RunPlan& plan) {
  return std::ranges::count(plan.pass_env, name) > 0;
}

bool Reaches(const std::string& name, const RunPlan& plan, const Image& image) {
  // Without a Dockerfile there is no build, and `run` may read any variable.
  return plan.dockerfile.empty() || image.arguments.contains(name) || plan.env.contains(name) ||
         IsPassed(name, plan);
}

Case BaseOf(Case test, const Settings& settings) {
  RunPlan& plan = test.plan;
  for (const auto& [name, value] : settings.base) {
    plan.build_args[name] = value;
    if (IsPassed(name, plan)) {
      plan.secret_env[name] = value;
    } else if (Reaches(name, plan, {})) {
      plan.env[name] = plan.build_env[name] = value;
    }
  }
  return test;
}

// One of the two builds, and its runs.
struct Build {
  std::string name;
  Case test;
  Image image;
  std::vector<RunRecord> runs;
  std::vector<RunFigures> figures;

  std::string DescribeVariables(const Settings& settings) const {
    RunPlan plan = Completed(test.plan, test, settings);
    plan.env.merge(plan.secret_env);
    std::vector<std::string> words;
    for (const auto& [key, value] : settings.base) {
      const auto& given = image.arguments.contains(key) ? image.arguments : plan.env;
      if (!Reaches(key, test.plan, image)) continue;
      words.push_back(key + "=" +
                      (IsPassed(key, plan)
                           ? "[not shown]"
                           : WithoutPassword(given.contains(key) ? given.at(key) : GetEnv(key))));
    }
    return fmt::format("{}: {}", name, Join(words, " "));
  }
};

// The work of a paired cell is fixed, so its cost can be compared.
void AddCost(const Usage& usage, RunFigures& figures) {
  const auto add = [&](const std::string& type, const std::string& unit, double value) {
    figures[type] = {type, Part::kTotal, "", unit, value, kLeastChangeOfCost * value};
  };
  add("CPU time of all processes", "milliseconds", 1000 * usage.cost_seconds());
  add("peak memory of all processes", "MB", usage.cost_rss_mb);
}

void AddFeatures(std::array<Build, 2>& builds) {
  Expectation expectation;
  std::vector<RunAmounts> amounts;
  for (const Build& build : builds) {
    for (const RunRecord& run : build.runs) {
      expectation = build.test.expectation({run.folder});
      amounts.push_back(AmountsOf(EverythingIn(RunFolder(run.folder), expectation)));
    }
  }
  std::vector<RunFigures> features = FeaturesOf(amounts, expectation);
  for (size_t next = 0; Build& build : builds) {
    for (RunFigures& figures : build.figures) figures.merge(features[next++]);
  }
}

// Returns why a run cannot stand for its build, or nothing.
std::string Judge(Build& build, std::vector<std::string>& notes) {
  size_t passed = 0;
  std::string broken;
  for (const RunRecord& run : build.runs) {
    const RunResult result = ReportRun(run, build.test, {});
    if (broken.empty() && !result.WhyBroken().empty())
      broken =
          fmt::format("{} has no figures: {}", run.folder.filename().string(), result.WhyBroken());
    passed += result.passed() ? 1 : 0;
    build.figures.push_back(ErrorsOf(result));
    if (build.test.baseline && run.seen.usage) AddCost(*run.seen.usage, build.figures.back());
    if (!result.profiler.name.empty() && &run == &build.runs.front())
      notes.push_back(build.name + " " + result.profiler.Describe().front());
  }
  notes.push_back(fmt::format("{} passed {} of {} runs", build.name, passed, build.runs.size()));
  return broken;
}

}  // namespace

std::string WhyBaseIsNoOtherBuild(const Case& test, const Settings& settings, const Image& image) {
  std::vector<std::string> names;
  for (const auto& [name, value] : settings.base) {
    if (Reaches(name, test.plan, image)) return "";
    names.push_back(name);
  }
  return fmt::format(
      "STACKPROOF_BASE would change nothing, because this scenario has no {}\"env\" or "
      "\"pass_env\" entry called {}",
      image.id.empty() ? "" : "ARG, ", Join(names, " or "));
}

BuildComparison CompareBuilds(const Case& head, const Settings& settings, Engine& engine) {
  std::array<Build, 2> builds = {Build{"base", BaseOf(head, settings)}, Build{"head", head}};
  std::vector<std::string> notes;
  for (Build& build : builds) {
    build.image = engine.Build(build.test.plan);
    notes.push_back(build.DescribeVariables(settings));
  }
  for (const auto& [name, value] : settings.base) {
    if (!Reaches(name, head.plan, builds.back().image))
      notes.push_back(name + " is not used by this scenario");
  }
  const fs::path folder = MakeRunFolder("compare-" + head.id.scenario, settings);
  Say(fmt::format("running two builds of {} in turns, {} times each, into {}", head.id.scenario,
                  kRunsOfEachBuild, folder.string()));
  // Base, head, head, base, ..., so that a drift of the machine favours neither.
  for (size_t turn = 1; turn <= 2 * kRunsOfEachBuild; ++turn) {
    Build& build = builds.at(turn / 2 % 2);
    const fs::path own = folder / fmt::format("{}-{}", build.name, build.runs.size() + 1);
    const Batch batch = {build.test, settings, engine, build.image, "Compare"};
    build.runs.push_back(RunInto(own, PlanOfRun(batch, 0, own), batch));
    if (IsInterrupted()) Fail("the run was interrupted");
  }

  std::vector<std::string> broken = {Judge(builds.front(), notes), Judge(builds.back(), notes)};
  std::erase(broken, "");
  if (broken.empty() && !head.baseline) AddFeatures(builds);
  const ComparisonOptions options = {.false_alarm_rate = kFalseAlarmRate};
  Comparison comparison = broken.empty()
                              ? Compare(builds.front().figures, builds.back().figures, options)
                              : Comparison{.why_not = Join(broken, "; "),
                                           .options = options,
                                           .base_runs = kRunsOfEachBuild,
                                           .head_runs = kRunsOfEachBuild};
  comparison.notes.insert(comparison.notes.begin(), notes.begin(), notes.end());
  WriteFile(folder / "comparison.json",
            [&](std::ostream& out) { out << ComparisonJson(comparison); });
  return {std::move(comparison), folder};
}

}  // namespace stackproof
