#include "gtest_scenarios/cells/crossing.h"

#include <algorithm>

#include "analysis/results/stored_files.h"
#include "analysis/support/error.h"
#include "analysis/support/regex.h"
#include "analysis/support/text.h"
#include "gtest_scenarios/cells/cell.h"
#include "gtest_scenarios/cells/cell_expectation.h"
#include "gtest_scenarios/suite/folders.h"
#include "gtest_scenarios/suite/input_digest.h"

namespace stackproof {
namespace {

constexpr std::string_view kAdapterFileName = "profiler.json";

// The folder's profiler.json, or beside a hook or a `run`, a file that is nearly called so.
fs::path AdapterFileIn(const fs::path& folder) {
  std::error_code error;
  if (fs::exists(fs::symlink_status(folder / kAdapterFileName, error)))
    return folder / kAdapterFileName;
  if (Glob(folder, "hook.*").empty() && Glob(folder, "run").empty()) return {};
  for (const fs::path& file : Glob(folder, "*")) {
    const std::string name = ToLower(file.filename().string());
    if (name.starts_with(kAdapterFileName) || EditDistance(name, kAdapterFileName) <= 2)
      return file;
  }
  return {};
}

// A file that cannot be parsed should still fail under the name that its cells had.
std::string PrefixIn(const std::string& text, const std::string& name) {
  const auto value_of = [&](std::string_view key) {
    return Regex(fmt::format(R"re("{}"\s*:\s*"([A-Za-z0-9][\w.+-]{{0,99}})")re", key))
        .Extract(text, "\\1");
  };
  const auto runtime = value_of("runtime");
  return value_of("prefix").value_or(runtime ? *runtime + "_" + name : name);
}

class Crossing {
 public:
  Crossing(fs::path suite, const Catalogue& catalogue, const std::set<std::string>& folders)
      : suite_(std::move(suite)), catalogue_(catalogue), folders_(folders) {
    if (!catalogue.root.empty() && !IsSameFile(catalogue.scenarios_folder(), suite_))
      places_.push_back(catalogue.scenarios_folder());
    places_.push_back(suite_);
  }

  std::map<std::string, Scenario> Find() && {
    std::vector<std::pair<fs::path, fs::path>> adapters;  // Each file, and its root.
    for (const std::string& name : FolderNames(suite_ / "_profilers")) {
      if (const fs::path file = AdapterFileIn(suite_ / "_profilers" / name); !file.empty())
        adapters.emplace_back(file, suite_.parent_path());
    }
    for (const std::string& peer : catalogue_.peers) {
      const fs::path file = PeerFile(peer);
      if (places_.size() > 1) adapters.emplace_back(file, catalogue_.root);
    }
    if (adapters.empty()) return {};
    for (const fs::path& place : places_) Survey(place);
    for (const auto& [file, root] : adapters) AddAdapter(file, root);
    return std::move(cells_);
  }

 private:
  void RequireCatalogue() const {
    if (catalogue_.root.empty())
      Fail(
          "the catalogue of behaviours was not found beside this program; set STACKPROOF_CATALOGUE "
          "to the share/stackproof folder of an installation");
  }

  fs::path PeerFile(const std::string& peer) const {
    RequireCatalogue();
    const fs::path shipped = catalogue_.scenarios_folder() / "_profilers";
    std::vector<std::string> names = FolderNames(shipped);
    std::erase_if(names,
                  [&](const std::string& name) { return AdapterFileIn(shipped / name).empty(); });
    if (std::ranges::count(names, peer) == 0)
      Fail("STACKPROOF_PEERS: no shipped adapter is called \"{}\"; there are: {}", peer,
           Join(names));
    return shipped / peer / kAdapterFileName;
  }

  void Survey(const fs::path& place) {
    const auto add = [](std::vector<std::string>& names, const std::string& name) {
      if (std::ranges::count(names, name) + std::ranges::count(kImpliedFeatures, name) == 0)
        names.push_back(name);
    };
    for (const fs::path& harness : Glob(place, "_workloads/*/harness"))
      add(known_.runtimes, harness.parent_path().filename());
    for (const std::string& name : FolderNames(place / "_behaviours")) {
      const fs::path folder = place / "_behaviours" / name;
      try {
        if (std::ranges::count(known_.behaviours, name) > 0)
          Fail("{}: a shipped behaviour has this name, and cannot be replaced", folder.string());
        known_.behaviours.push_back(name);
        Behaviour behaviour = ReadBehaviour(folder);
        for (const std::string& need : NeedsOf(behaviour)) add(known_.features, need);
        if (Look("*/behaviours/" + behaviour.workload + ".*").empty())
          Fail("{}: no runtime has its workload, _workloads/RUNTIME/behaviours/{}.*",
               folder.string(), behaviour.workload);
        behaviours_.push_back(std::make_shared<const Behaviour>(std::move(behaviour)));
      } catch (const InputError& error) {
        const bool is_of_blocks =
            std::string_view(error.what()).starts_with((folder / kExpectationFileName).string());
        AddDefect("behaviour_" + name,
                  folder / (is_of_blocks ? kExpectationFileName : "behaviour.json"), error.what());
      }
    }
  }

  // In _workloads: the catalogue's first, so that a suite can add to it and replace nothing.
  fs::path Look(const std::string& pattern) const {
    for (const fs::path& place : places_) {
      for (const fs::path& found : Glob(place / "_workloads", pattern)) {
        if (!found.string().ends_with('~')) return found;
      }
    }
    return {};
  }

  void AddDefect(std::string name, const fs::path& file, const std::string& defect,
                 std::vector<std::string> labels = {}) {
    while (folders_.contains(name) || cells_.contains(name)) name += "_";
    static const Regex kLine(R"(: line (\d+))");
    cells_[name] = {
        .name = name,
        .folder = file.parent_path(),
        .expectation_file = file,
        .config_file = file,
        .config = {.labels = std::move(labels), .cores = 0},
        .defect = defect,
        .defect_line = ParseInteger<size_t>(kLine.Extract(defect, "\\1").value_or("")).value_or(1)};
  }

  void AddAdapter(const fs::path& file, const fs::path& root) {
    const std::string name = file.parent_path().filename();
    std::string text;
    try {
      text = ReadFile(file);
      std::vector<Scenario> found;
      WithContext(file.string(), [&] {
        if (file.filename() != kAdapterFileName) Fail("must be called {}", kAdapterFileName);
        RequireCatalogue();
        for (Adapter& adapter : ParseAdapters(name, text, known_))
          AddCells(std::move(adapter), file, root, found);
      });
      for (Scenario& scenario : found) Add(std::move(scenario));
    } catch (const InputError& error) {
      const std::string prefix = PrefixIn(text, name);
      AddDefect(prefix + "_profiler_json", file, error.what(),
                {name, "profiler:" + name, prefix.substr(0, prefix.find('_'))});
    }
  }

  void Add(Scenario scenario) {
    const auto [other, is_new] = cells_.try_emplace(scenario.name, scenario);
    if (is_new) return;
    Scenario& both = other->second;
    both.defect = fmt::format(
        "two cells are called {}: of {} and of {}; change one's \"prefix\" or \"names\"",
        scenario.name, both.config_file.string(), scenario.config_file.string());
    both.expectation_file = both.config_file;
    both.config.labels.insert(both.config.labels.end(), scenario.config.labels.begin(),
                              scenario.config.labels.end());
    both.cell = nullptr;
  }

  std::string WhyNotOffered(const Adapter& adapter, const Behaviour& behaviour,
                            const Mode& mode) const {
    for (const std::string& need : behaviour.needs) {
      if (adapter.Has(need, mode)) continue;
      if (need == "stacks") return "its file has no whole stacks";
      return need == "rate" ? "it states no rate" : "it does not claim " + need;
    }
    if (WorkloadOf(adapter, behaviour).empty()) return "the runtime has no workload for it";
    return AssertsAnything(behaviour, adapter, mode)
               ? ""
               : "it claims nothing that the behaviour checks";
  }

  // Each test's process crosses all adapters, and they ask for the same few files.
  fs::path WorkloadOf(const Adapter& adapter, const Behaviour& behaviour) const {
    const auto [found, is_new] = workloads_.try_emplace(
        fmt::format("{}/behaviours/{}.*", adapter.runtime, behaviour.workload));
    if (is_new) found->second = Look(found->first);
    return found->second;
  }

  void AddRows(const std::shared_ptr<const Behaviour>& behaviour, Offer& offer) const {
    const Adapter& adapter = offer.adapter;
    std::vector<std::string> modes;
    std::string why_not;
    bool is_first = true;
    for (const Mode* mode : behaviour->modes) {
      modes.emplace_back(mode->name);
      if (std::ranges::count(adapter.modes, mode) == 0) continue;
      why_not = WhyNotOffered(adapter, *behaviour, *mode);
      if (!why_not.empty()) continue;
      std::string name = adapter.prefix + "_" + behaviour->name;
      if (!is_first) name += fmt::format("_{}", mode->name);
      if (!adapter.variant.empty()) name += "_" + adapter.variant;
      if (const std::string* own = FindForCell(adapter.names, behaviour->name, *mode, is_first))
        name = *own;
      is_first = false;
      offer.rows.push_back(folders_.contains(name) ? Offer::Row{.behaviour = behaviour,
                                                                .why_not = "the folder " + name +
                                                                           " stands in its place",
                                                                .is_replaced = true}
                                                   : Offer::Row{behaviour, mode, name});
      if (!adapter.variant.empty()) break;
    }
    if (!is_first) return;
    if (why_not.empty()) why_not = "it has none of the modes " + Join(modes);
    if (!adapter.variant.empty())
      Fail("the variant {} cannot run {}: {}", adapter.variant, behaviour->name, why_not);
    offer.rows.push_back({.behaviour = behaviour, .why_not = why_not});
  }

  // Or a feature could be dropped, and its known bug be forgotten.
  template <typename Value>
  static void RequireCells(const std::vector<ForCells<Value>>& list, const Offer& offer) {
    for (const ForCells<Value>& item : list) {
      const bool is_used = std::ranges::any_of(offer.rows, [&](const Offer::Row& row) {
        const auto names = [&](const Mode* mode) {
          return item.key == row.behaviour->name || item.key == fmt::format("*_{}", mode->name) ||
                 item.key == fmt::format("{}_{}", row.behaviour->name, mode->name);
        };
        if (row.mode != nullptr) return names(row.mode);
        return row.is_replaced && std::ranges::any_of(offer.adapter.modes, names);
      });
      const bool is_inherited =
          !offer.adapter.variant.empty() && !item.place.path.starts_with("variants");
      if (!is_used && !is_inherited)
        Fail("{}: the adapter offers no cell of {}", item.place.Describe(), item.key);
    }
  }

  void AddCells(Adapter adapter, const fs::path& file, const fs::path& root,
                std::vector<Scenario>& found) const {
    const auto offer = std::make_shared<Offer>(Offer{.adapter = std::move(adapter)});
    const Adapter& own = offer->adapter;
    for (const auto& behaviour : behaviours_) {
      if (own.variant.empty() || std::ranges::count(own.behaviours, behaviour->name) > 0)
        AddRows(behaviour, *offer);
    }
    RequireCells(own.known_bugs, *offer);
    RequireCells(own.names, *offer);
    RequireCells(own.exclusive, *offer);
    const bool is_measured = std::ranges::any_of(offer->rows, [](const Offer::Row& row) {
      return row.mode != nullptr && row.behaviour->is_paired;
    });
    if (own.variant.empty() && !own.budgets.empty() && !is_measured)
      Fail("{}: the adapter offers no cell that measures overhead",
           own.budgets.front().place.Describe());
    if (own.variant.empty() &&
        std::ranges::count(offer->rows, nullptr, &Offer::Row::mode) == std::ssize(offer->rows))
      Fail("no behaviour has a workload for {} in its modes, so it gets no cell", own.runtime);

    Scenario scenario = {.root = root, .folder = file.parent_path(), .config_file = file};
    InspectFolder(scenario);
    scenario.has_run = true;  // Its harness.
    const fs::path harness = Look(own.runtime + "/harness");
    for (const Offer::Row& row : offer->rows) {
      if (row.mode == nullptr) continue;
      scenario.name = row.scenario;
      scenario.expectation_file = row.behaviour->folder / kExpectationFileName;
      scenario.cell = std::make_shared<const Cell>(
          Cell{offer, row.behaviour, row.mode, catalogue_.scenarios_folder() / "_workloads",
               harness, WorkloadOf(own, *row.behaviour),
               row.behaviour->folder.parent_path().parent_path() == suite_});
      scenario.config = ConfigOf(*scenario.cell);
      found.push_back(scenario);
    }
  }

  fs::path suite_;
  const Catalogue& catalogue_;
  const std::set<std::string>& folders_;
  std::vector<fs::path> places_;  // The scenarios/ of the catalogue, and of the suite.
  KnownNames known_ = {.features = {kFeatures.begin(), kFeatures.end()}};
  std::vector<std::shared_ptr<const Behaviour>> behaviours_;
  std::map<std::string, Scenario> cells_;
  mutable std::map<std::string, fs::path> workloads_;
};

}  // namespace

std::map<std::string, Scenario> FindCells(const fs::path& scenarios_folder,
                                          const Catalogue& catalogue,
                                          const std::set<std::string>& folders) {
  return Crossing(scenarios_folder, catalogue, folders).Find();
}

}  // namespace stackproof
