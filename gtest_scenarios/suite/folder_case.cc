#include "gtest_scenarios/suite/folder_case.h"

#include <unistd.h>

#include <algorithm>

#include "analysis/expectation/parser.h"
#include "analysis/results/stored_files.h"
#include "analysis/support/append.h"
#include "analysis/support/error.h"
#include "gtest_scenarios/suite/config.h"

namespace stackproof {
namespace {

bool Exists(const fs::path& path) {
  std::error_code error;
  return fs::exists(fs::symlink_status(path, error));
}

void Inspect(const fs::path& path, Folder& folder) {
  Case& test = folder.test;
  RunPlan& plan = test.plan;
  if (Exists(test.config_file))
    WithJsonFile(test.config_file, [&](const JsonNode& root) { ReadScenarioKeys(root, folder); });
  plan.requirements.privileged |= plan.name.find("full_host") != std::string::npos;
  constexpr std::string_view kWayOut = "if it is not a scenario, start its name with _";
  if (!Exists(test.expectation_file))
    Fail("{} has no expected_profile.json; {}", path.string(), kWayOut);
  InspectFolder(path, plan);
  plan.image_starts_it = plan.dockerfile_facts.starts_run;
  if (plan.command.empty() && !folder.adapter) {
    if (plan.dockerfile.empty())
      Fail("{} has neither a Dockerfile nor an executable `run`; {}", path.string(), kWayOut);
    if (plan.venue == Venue::kHost)
      Fail("{} asks for the host engine, which needs an executable `run`", path.string());
  }
  // They choose what is tested, and the host would test something else under the same name.
  if ((!plan.dockerfile.empty() || (folder.adapter && plan.command.empty())) &&
      plan.venue == Venue::kAny && !plan.build_args.empty())
    plan.venue = Venue::kContainer;
}

}  // namespace

void ReadScenarioKeys(const JsonNode& root, Folder& folder) {
  Case& test = folder.test;
  ObjectReader keys(root, test.warnings);
  ReadCommonKeys(keys, test);
  ReadWorkloadKeys(keys, test);
  ReadProfilerKeys(keys, test);
  Append(test.labels, LabelsFor(ReadKnownBugs(keys, test.warnings)));
  if (const JsonNode* adapter = keys.Find("adapter")) folder.adapter = *adapter;
  if (const JsonNode* mode = keys.Find("mode")) folder.mode = *mode;
  if (folder.mode && !folder.adapter) folder.mode->Refuse("needs \"adapter\"");
  keys.WarnOfUnknownKeys();
  RefuseDoubts(test.warnings);
}

void InspectFolder(const fs::path& folder, RunPlan& plan) {
  if (Exists(folder / "Dockerfile")) {
    plan.dockerfile = folder / "Dockerfile";
    plan.dockerfile_facts = ReadDockerfile(plan.dockerfile);
  }
  std::error_code error;
  if (!plan.context.empty() && plan.dockerfile.empty())
    Fail("{} has no Dockerfile to build in its \"context\"", folder.string());
  if (!plan.context.empty() && !fs::is_directory(plan.root / plan.context, error)) {
    Fail(
        "the \"context\" of {} is {}, which is not a folder; write it as a path from the suite's "
        "root",
        folder.string(), (plan.root / plan.context).lexically_normal().string());
  }
  const fs::path run = folder / "run";
  if (!fs::is_regular_file(run, error)) return;
  if (access(run.c_str(), X_OK) != 0) Fail("{} is not executable; chmod +x it", run.string());
  plan.command = {run};
}

Folder Load(const fs::path& folder, const fs::path& root) {
  const fs::path file = folder / kExpectationFileName;
  const auto expectation = [file](const Occasion& occasion) {
    Expectation own = LoadExpectation(file);
    LoadKnownBugs(own);
    own.audit_decides |= occasion.strict;
    return own;
  };
  Folder loaded = {{.id = {folder.filename()},
                    .plan = {.name = folder.filename(), .root = root, .working_folder = folder},
                    .expectation = expectation,
                    .gets_captures = true,
                    .inputs = {folder},
                    .expectation_file = file,
                    .config_file = folder / kScenarioFileName}};
  try {
    Inspect(folder, loaded);
  } catch (const InputError& error) {
    loaded.test.defect = error.what();
  }
  return loaded;
}

std::vector<std::string> FolderNames(const fs::path& parent) {
  std::vector<std::string> names;
  std::error_code error;
  for (fs::directory_iterator it(parent, error), end; !error && it != end; it.increment(error)) {
    const std::string name = it->path().filename().string();
    std::error_code ignored;
    const bool is_broken_link = it->is_symlink(ignored) && !it->exists(ignored);
    if (name.starts_with('_') || name.starts_with('.')) continue;
    if (it->is_directory(ignored) || is_broken_link) names.push_back(name);
  }
  if (error && error != std::errc::no_such_file_or_directory && error != std::errc::not_a_directory)
    Fail("{}: cannot list: {}", parent.string(), error.message());
  std::ranges::sort(names);
  return names;
}

}  // namespace stackproof
