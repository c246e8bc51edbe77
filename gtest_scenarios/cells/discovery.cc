#include "gtest_scenarios/cells/discovery.h"

#include <algorithm>
#include <set>

#include "analysis/results/stored_files.h"
#include "analysis/support/append.h"
#include "analysis/support/error.h"
#include "analysis/support/regex.h"
#include "analysis/support/test_name.h"
#include "analysis/support/text.h"
#include "gtest_scenarios/cells/crossing.h"
#include "gtest_scenarios/plan/input_digest.h"

namespace stackproof {
namespace {

std::string TestNameFor(const std::string& name, std::set<std::string>& taken) {
  const std::string plain = PlainTestName(name);
  if (plain == name) return name;
  std::string unique = plain;
  for (int n = 2; !taken.insert(unique).second; ++n) unique = fmt::format("{}_{}", plain, n);
  return unique;
}

// Suites keep such a folder as an index of other scenarios.
bool HoldsOnlyAReadme(const fs::path& folder) {
  std::error_code error;
  const fs::directory_iterator entries(folder, error);
  return entries != fs::directory_iterator() &&
         std::all_of(entries, {}, [](const fs::directory_entry& entry) {
           return ToLower(entry.path().stem().string()) == "readme";
         });
}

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

std::vector<std::string> AdapterNames(const fs::path& place) {
  std::vector<std::string> names = FolderNames(place / "_profilers");
  std::erase_if(names, [&](const std::string& name) {
    return AdapterFileIn(place / "_profilers" / name).empty();
  });
  return names;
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

class Discovery {
 public:
  Discovery(fs::path suite, const Catalogue& catalogue)
      : suite_(std::move(suite)), catalogue_(catalogue) {
    if (!catalogue.root.empty() && !IsSameFile(catalogue.scenarios_folder(), suite_))
      places_.push_back(catalogue.scenarios_folder());
    places_.push_back(suite_);
  }

  std::map<std::string, Case> Find() && {
    for (const std::string& name : FolderNames(suite_)) {
      if (HoldsOnlyAReadme(suite_ / name)) continue;
      folders_.insert(name);
      AddFolder(Load(suite_ / name, suite_.parent_path()));
    }
    for (const std::string& name : AdapterNames(suite_)) AddAdapter(suite_, name);
    for (const std::string& peer : catalogue_.peers) {
      RequireCatalogue();
      if (const auto names = AdapterNames(places_.front()); std::ranges::count(names, peer) == 0)
        Fail("STACKPROOF_PEERS: no shipped adapter is called \"{}\"; the shipped adapters are: {}",
             peer, Join(names));
      if (places_.size() > 1) AddAdapter(places_.front(), peer);
    }
    if (library_)
      std::ranges::for_each(library_->defects, [&](const Case& test) { AddDefect(test); });
    return std::move(cases_);
  }

 private:
  void RequireCatalogue() const {
    if (catalogue_.root.empty())
      Fail(
          "the catalogue of behaviours was not found beside this program; set STACKPROOF_CATALOGUE "
          "to the share/stackproof folder of an installation");
  }

  // A suite of folders alone never needs it.
  const Library& library() { return library_ ? *library_ : library_.emplace(Survey(places_)); }

  std::vector<Adapter> AdaptersOf(const fs::path& place, const std::string& name) {
    const fs::path file = AdapterFileIn(place / "_profilers" / name);
    WithContext(file.string(), [&] {
      if (file.filename() != kAdapterFileName) Fail("must be called {}", kAdapterFileName);
      RequireCatalogue();
    });
    return LoadAdapters(file, place.parent_path(), library());
  }

  void AddFolder(const Folder& folder) {
    Case& test = cases_[folder.test.id.scenario] = folder.test;
    if (!folder.adapter || !test.defect.empty()) return;
    try {
      WithContext(test.config_file.string(), [&] {
        const std::string& name = folder.adapter->AsString();
        const fs::path& place =
            AdapterFileIn(suite_ / "_profilers" / name).empty() ? places_.front() : suite_;
        if (name.find('/') != std::string::npos ||
            AdapterFileIn(place / "_profilers" / name).empty()) {
          std::vector<std::string> names;
          for (const fs::path& each : places_) Append(names, AdapterNames(each));
          RequireKnown(*folder.adapter, name, "adapter", names);
        }
        test.adapter_folder = place / "_profilers" / name;  // For as long as it may be at fault.
        if (!adopters_.contains(name)) adopters_[name] = AdaptersOf(place, name).front();
        test.adapter_folder.clear();
        test = Adopt(folder, adopters_.at(name));
      });
    } catch (const InputError& error) {
      test.defect = error.what();
    }
  }

  void AddAdapter(const fs::path& place, const std::string& name) {
    try {
      std::vector<Case> cells;
      for (Adapter& adapter : AdaptersOf(place, name))
        std::ranges::move(Cross(std::move(adapter), library(), folders_),
                          std::back_inserter(cells));
      for (Case& cell : cells) AddCell(std::move(cell));
    } catch (const InputError& error) {
      const fs::path file = AdapterFileIn(place / "_profilers" / name);
      const std::string prefix = PrefixIn(StartOfFile(file, 1U << 20U), name);
      Case test = DefectOf(prefix + "_profiler_json", file, error.what());
      test.labels = {name, "profiler:" + name, prefix.substr(0, prefix.find('_'))};
      test.adapter_folder = file.parent_path();
      AddDefect(test);
    }
  }

  void AddDefect(Case test) {
    while (cases_.contains(test.id.scenario)) test.id.scenario += "_";
    cases_[test.id.scenario] = test;
  }

  void AddCell(Case cell) {
    const std::string name = cell.id.scenario;
    if (const auto other = cases_.find(name); other != cases_.end()) {
      std::vector<std::string> labels = other->second.labels;
      Append(labels, cell.labels);
      cell = DefectOf(
          name, other->second.config_file,
          fmt::format("two cells are called {}, one from {} and one from {}; change \"prefix\" or "
                      "\"names\" in one of these files",
                      name, other->second.config_file.string(), cell.config_file.string()));
      cell.labels = labels;
    }
    cases_[name] = std::move(cell);
  }

  fs::path suite_;
  const Catalogue& catalogue_;
  std::vector<fs::path> places_;  // The scenarios/ of the catalogue, and of the suite.
  std::optional<Library> library_;
  std::set<std::string> folders_;
  std::map<std::string, Adapter> adopters_;
  std::map<std::string, Case> cases_;
};

}  // namespace

std::vector<Case> DiscoverCases(const fs::path& scenarios_folder, const Catalogue& catalogue,
                                const std::string& regex) {
  std::error_code error;
  if (!fs::is_directory(scenarios_folder, error))
    Fail("{}: cannot list: {}", scenarios_folder.string(),
         error ? error.message() : "Not a directory");
  std::map<std::string, Case> all = Discovery(scenarios_folder, catalogue).Find();
  if (all.empty())
    Fail("{} has no scenario folders, and no adapter in _profilers", scenarios_folder.string());
  std::vector<std::string> names(all.size());
  std::ranges::transform(all, names.begin(), [](const auto& one) { return one.first; });

  std::set<std::string> taken(names.begin(), names.end());
  const Regex selection(regex);
  std::vector<Case> cases;
  for (auto& [name, test] : all) {
    // Named before it is selected, so that a test's name does not depend on the selection.
    test.id.test = TestNameFor(name, taken);
    if (selection.FoundIn("scenarios/" + name)) cases.push_back(std::move(test));
  }
  if (cases.empty()) {
    Fail("TEST_SCENARIOS=\"{}\" selects none of the scenarios in {}: {}", regex,
         scenarios_folder.string(), Join(names));
  }
  return cases;
}

}  // namespace stackproof
