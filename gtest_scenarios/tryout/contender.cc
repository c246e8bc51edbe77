#include "gtest_scenarios/tryout/contender.h"

#include <algorithm>

#include "analysis/support/error.h"
#include "analysis/support/text.h"
#include "gtest_scenarios/cells/crossing.h"
#include "gtest_scenarios/plan/catalogue.h"
#include "gtest_scenarios/plan/input_digest.h"

namespace stackproof {
namespace {

// The suite's own comes before a shipped one of its name.
fs::path AdapterFileOf(const std::string& name, const Library& library) {
  std::map<std::string, fs::path> files;
  for (const fs::path& place : library.places) {
    for (const fs::path& file : Glob(place, "_profilers/*/profiler.json"))
      files[file.parent_path().filename()] = file;
  }
  if (files.contains(name)) return files.at(name);
  std::vector<std::string> names(files.size());
  std::ranges::transform(files, names.begin(), [](const auto& one) { return one.first; });
  const auto nearest = NearestWord(name, std::vector<std::string_view>(names.begin(), names.end()));
  Fail(R"(--profilers: no adapter is called "{}"; {})", name,
       nearest ? fmt::format(R"(did you mean "{}"?)", *nearest)
               : "the adapters are: " + Join(names));
}

const Mode* ModeOf(const Adapter& adapter, const std::string& name) {
  if (name.empty()) return adapter.modes.front();
  const auto found = std::ranges::find(adapter.modes, name, &Mode::name);
  if (found != adapter.modes.end()) return *found;
  std::vector<std::string> names(adapter.modes.size());
  std::ranges::transform(adapter.modes, names.begin(), &Mode::name);
  Fail(R"(--profilers: {} has no mode "{}"; its modes are: {})", adapter.base.id.profiler, name,
       Join(names));
}

Contender ContenderCalled(const std::string& title, const Library& library) {
  const size_t colon = std::min(title.find(':'), title.size());
  const fs::path file = AdapterFileOf(title.substr(0, colon), library);
  Contender contender = {title, LoadAdapters(file, {}, library).front()};
  contender.mode = ModeOf(contender.adapter, title.substr(std::min(colon + 1, title.size())));
  const std::string& runtime = contender.adapter.base.id.runtime;
  if (Glob(file.parent_path(), "run").empty() && library.Look(runtime + "/own-program").empty())
    Fail("--profilers: {} has only a hook, and a hook for {} must be compiled into the program",
         title, runtime);
  return contender;
}

bool CanHave(const Usage& program, const std::string& need) {
  if (need == "threads") return program.most_threads > 1;
  if (need == "fork") return program.busy_processes > 1;
  // A tryout starts the profiler once, and calls nothing else of it.
  constexpr auto kUnused =
      std::to_array<std::string_view>({"restart", "attach", "labels", "rotation", "snapshots"});
  return std::ranges::count(kUnused, need) == 0;
}

}  // namespace

Library SurveyForTryout() {
  const Catalogue catalogue = FindCatalogue(fs::current_path());
  if (catalogue.root.empty())
    Fail(
        "the adapters were not found beside this program; set STACKPROOF_CATALOGUE to the "
        "share/stackproof folder of an installation");
  std::vector<fs::path> places = {catalogue.scenarios_folder()};
  const fs::path own = fs::current_path() / "scenarios";
  if (fs::is_directory(own / "_profilers") && !IsSameFile(own, places.front()))
    places.push_back(own);
  return Survey(places);
}

std::vector<Contender> FindContenders(const std::string& list, const Library& library) {
  std::vector<Contender> all;
  for (const std::string_view listed : Split(list, ',')) {
    const std::string title(Trim(listed));
    if (title.empty() || std::ranges::count(all, title, &Contender::title) > 0) continue;
    all.push_back(ContenderCalled(title, library));
    const CaseId& first = all.front().adapter.base.id;
    const CaseId& last = all.back().adapter.base.id;
    if (first.runtime != last.runtime)
      Fail("--profilers: {} is for {} and {} for {}, so they cannot profile one program",
           first.profiler, first.runtime, last.profiler, last.runtime);
  }
  if (all.empty()) Fail("--profilers needs the name of at least one adapter");
  return all;
}

std::vector<KnownFault> FaultsThatCouldApply(const Contender& contender, const Usage& program,
                                             const Library& library) {
  const Mode& mode = *contender.mode;
  std::vector<KnownFault> faults;
  for (const KnownBug& bug : contender.adapter.known_bugs) {
    const auto shows_in = [&](const std::shared_ptr<const Behaviour>& behaviour) {
      const Condition& condition = behaviour->condition;
      const auto names_it = [&](const CellKey& cells) {
        return FitOf(cells.key, behaviour->name, mode) != Fit::kNone;
      };
      return std::ranges::count(condition.modes, &mode) > 0 &&
             std::ranges::any_of(bug.cells, names_it) &&
             std::ranges::all_of(condition.needs,
                                 [&](const std::string& need) { return CanHave(program, need); });
    };
    if (std::ranges::any_of(library.behaviours, shows_in)) faults.push_back(bug.fault);
  }
  return faults;
}

}  // namespace stackproof
