#include "gtest_scenarios/cells/library.h"

#include <algorithm>

#include "analysis/results/stored_files.h"
#include "analysis/support/append.h"
#include "analysis/support/error.h"
#include "analysis/support/regex.h"
#include "analysis/support/text.h"
#include "gtest_scenarios/cells/cell_expectation.h"
#include "gtest_scenarios/plan/input_digest.h"
#include "gtest_scenarios/suite/folder_case.h"

namespace stackproof {
namespace {

void AddNew(std::vector<std::string>& names, const std::string& name) {
  if (std::ranges::count(names, name) + std::ranges::count(kImpliedFeatures, name) == 0)
    names.push_back(name);
}

void AddRuntime(const fs::path& folder, Library& library) {
  const std::string name = folder.filename();
  const fs::path file = folder / "runtime.json";
  AddNew(library.known.runtimes, name);
  auto& runtime = library.runtimes[name];
  const bool is_new = runtime == nullptr;
  if (is_new) runtime = std::make_shared<const Runtime>();
  try {
    Runtime read = ReadRuntime(file);
    if (is_new) runtime = std::make_shared<const Runtime>(std::move(read));
  } catch (const InputError& error) {
    library.defects.push_back(DefectOf("runtime_" + name, file, error.what()));
  }
}

void AddTemplates(const std::string& runtime, const fs::path& workload, Library& library) {
  if (workload.empty() || library.templates.contains(workload)) return;
  std::vector<fs::path> constructs;
  for (const fs::path& place : library.places)
    Append(constructs,
           Glob(place / "_workloads" / runtime, fmt::format("constructs/*{}", kTemplateEnding)));
  const auto& templates = library.templates[workload] =
      std::make_shared<const Templates>(workload, std::move(constructs));
  Append(library.ids, PossibleStacks::IdsOf(templates->ConstructNames()));
}

void AddWorkloads(const fs::path& behaviour, const std::string& name, bool are_templates,
                  Library& library) {
  bool has_any = false;
  for (const std::string& runtime : library.known.runtimes) {
    const auto [workload, is_new] =
        library.workloads.try_emplace(fmt::format("{}/{}", runtime, name));
    if (is_new) workload->second = library.Look(fmt::format("{}/behaviours/{}.*", runtime, name));
    has_any |= !workload->second.empty();
    if (are_templates) AddTemplates(runtime, workload->second, library);
  }
  if (!has_any)
    Fail("{}: no runtime has a workload for this behaviour; add _workloads/RUNTIME/behaviours/{}.*",
         behaviour.string(), name);
}

void RequireRuntime(const fs::path& behaviour, const std::string& name, const Library& library) {
  if (std::ranges::count(library.known.runtimes, name) == 0)
    Fail("{}: no runtime is called \"{}\"; the runtimes are: {}", behaviour.string(), name,
         Join(library.known.runtimes));
}

void AddBehaviour(const fs::path& folder, bool is_shipped, Library& library) {
  const std::string name = folder.filename();
  try {
    if (std::ranges::count(library.known.behaviours, name) > 0)
      Fail("{}: a shipped behaviour has this name, and cannot be replaced; rename your folder",
           folder.string());
    library.known.behaviours.push_back(name);
    Behaviour behaviour = ReadBehaviour(folder, library.places);
    behaviour.is_shipped = is_shipped;
    for (const std::string& need : behaviour.condition.needs) AddNew(library.known.features, need);
    for (const auto& [path, part] : behaviour.parts) {
      for (const std::string& need : part.needs) AddNew(library.known.features, need);
      for (const std::string& runtime : part.runtimes) RequireRuntime(folder, runtime, library);
    }
    for (const auto& [runtime, packages] : behaviour.packages) {
      RequireRuntime(folder, runtime, library);
      if (library.Look(runtime + "/packages").empty())
        Fail("{}: has packages for {}, but there is no _workloads/{}/packages to install them",
             folder.string(), runtime, runtime);
    }
    for (const Mode* mode : behaviour.condition.modes)
      AddWorkloads(folder, behaviour.WorkloadIn(mode), !behaviour.seeds.empty(), library);
    if (folder.parent_path().parent_path() == library.places.front())
      library.functions.merge(FunctionsOf(behaviour));
    Append(library.ids, IdsOf(behaviour.expectation));
    library.behaviours.push_back(std::make_shared<const Behaviour>(std::move(behaviour)));
  } catch (const InputError& error) {
    fs::path at_fault = folder / "behaviour.json";
    for (const fs::path& file : {folder / kExpectationFileName, folder / kCallsFileName}) {
      if (std::string_view(error.what()).starts_with(file.string())) at_fault = file;
    }
    library.defects.push_back(DefectOf("behaviour_" + name, at_fault, error.what()));
  }
}

}  // namespace

fs::path Library::Look(const std::string& pattern) const {
  for (const fs::path& place : places) {
    for (const fs::path& found : Glob(place / "_workloads", pattern)) {
      if (!found.string().ends_with('~')) return found;
    }
  }
  return {};
}

Library Survey(const std::vector<fs::path>& places) {
  Library library = {.places = places, .ids = IdsThatCellsAdd()};
  for (const fs::path& place : places) {
    for (const fs::path& harness : Glob(place, "_workloads/*/harness"))
      AddRuntime(harness.parent_path(), library);
  }
  for (const fs::path& place : places) {
    for (const std::string& name : FolderNames(place / "_behaviours"))
      AddBehaviour(place / "_behaviours" / name, place != places.back(), library);
  }
  return library;
}

Case DefectOf(const std::string& name, const fs::path& file, const std::string& defect) {
  static const Regex kLine(R"(: line (\d+))");
  return {
      .id = {name},
      .cores = 0,
      .expectation_file = file,
      .config_file = file,
      .defect = defect,
      .defect_line = ParseInteger<size_t>(kLine.Extract(defect, "\\1").value_or("")).value_or(1)};
}

}  // namespace stackproof
