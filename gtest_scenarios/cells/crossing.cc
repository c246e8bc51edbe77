#include "gtest_scenarios/cells/crossing.h"

#include <algorithm>

#include "analysis/support/append.h"
#include "analysis/support/error.h"
#include "analysis/support/text.h"
#include "gtest_scenarios/cells/instantiate.h"
#include "gtest_scenarios/plan/input_digest.h"

namespace stackproof {
namespace {

class Crossing {
 public:
  Crossing(Adapter adapter, const Library& library, const std::set<std::string>& folders)
      : adapter_(std::make_shared<const Adapter>(std::move(adapter))),
        id_(adapter_->base.id),
        library_(library),
        folders_(folders),
        offer_{{adapter_->base.profiler, id_.variant, id_.runtime, adapter_->features}} {}

  std::vector<Case> Cross() && {
    for (const auto& behaviour : library_.behaviours) {
      if (!adapter_->is_variant() || std::ranges::count(adapter_->behaviours, behaviour->name) > 0)
        AddRows(behaviour);
    }
    CheckKeys();
    const auto offer = std::make_shared<const Offer>(std::move(offer_));
    for (Case& test : cases_) test.offer = offer;
    return std::move(cases_);
  }

 private:
  CellResult& AddRow(const Behaviour& behaviour, CellResult row) {
    row.id.behaviour = behaviour.name;
    row.id.description = behaviour.base.id.description;
    row.is_old_release = std::ranges::count(adapter_->base.labels, kOldReleaseLabel) > 0;
    return offer_.cells.emplace_back(std::move(row));
  }

  fs::path WorkloadOf(const Behaviour& behaviour, const Mode* mode) const {
    return library_.workloads.at(fmt::format("{}/{}", id_.runtime, behaviour.WorkloadIn(mode)));
  }

  // Nothing if there is such a cell.
  std::optional<CellResult> WhyNot(const Cell& cell) const {
    const auto not_offered = [](const std::string& why) {
      return CellResult{.outcome = CellOutcome::kNotOffered, .reason = why};
    };
    for (const std::string& need : cell.behaviour->condition.needs) {
      if (adapter_->Has(need, *cell.mode)) continue;
      if (need == "stacks") return not_offered("the profiler's file has no whole stacks");
      if (need == "sampling")
        return not_offered("the profiler takes no samples that could be counted");
      return not_offered(need == "rate" ? "the adapter states no sampling rate"
                                        : "the adapter does not claim " + need);
    }
    if (!AssertsAnything(cell))
      return not_offered("the adapter claims nothing that the behaviour checks");
    if (cell.workload.empty())
      return CellResult{.outcome = CellOutcome::kNotTested,
                        .reason = "the runtime has no workload for this behaviour"};
    const std::vector<const Mode*>& modes = cell.runtime->modes;
    const bool has_work = cell.runtime->can_spend || !cell.behaviour->is_spent_in(cell.mode);
    if (has_work && (modes.empty() || std::ranges::count(modes, cell.mode) > 0))
      return std::nullopt;
    return CellResult{
        .id = {.mode = std::string(cell.mode->name)},
        .outcome = CellOutcome::kNotTested,
        .reason = fmt::format("the runtime cannot measure the mode {}", cell.mode->name)};
  }

  void AddCell(const Cell& cell, bool is_first) {
    const std::string& behaviour = cell.behaviour->name;
    std::string name = adapter_->prefix + "_" + behaviour;
    if (!is_first) name += fmt::format("_{}", cell.mode->name);
    if (adapter_->is_variant()) name += "_" + id_.variant;
    if (const ForCells* own = FindForCell(adapter_->names, behaviour, *cell.mode);
        own != nullptr && (is_first || own->key != behaviour))
      name = own->value;
    offered_.push_back(cell);
    CellResult& row =
        AddRow(*cell.behaviour, {.id = {.scenario = name, .mode = std::string(cell.mode->name)}});
    if (folders_.contains(name)) {
      row.reason = "the folder " + name + " replaces this cell";
      return;
    }
    if (const ForCells* why = FindForCell(adapter_->exclusive, behaviour, *cell.mode))
      offer_.profiler.exclusive[name] = why->value;
    cases_.push_back(Instantiate(cell, name));
    if (cell.behaviour->is_quick && is_first && !adapter_->is_variant())
      cases_.back().labels.emplace_back("quick");
  }

  void AddRows(const std::shared_ptr<const Behaviour>& behaviour) {
    std::vector<std::string> modes;
    std::optional<CellResult> missing;
    const size_t rows = offer_.cells.size();
    const size_t cells = offered_.size();
    const size_t cases = cases_.size();
    for (const Mode* mode : behaviour->condition.modes) {
      modes.emplace_back(mode->name);
      if (std::ranges::count(adapter_->modes, mode) == 0) continue;
      Cell cell = {adapter_, behaviour, mode, library_.runtimes.at(id_.runtime),
                   WorkloadOf(*behaviour, mode)};
      if (!behaviour->seeds.empty() && !cell.workload.empty())
        cell.templates = library_.templates.at(cell.workload);
      if (const auto own = behaviour->packages.find(id_.runtime); own != behaviour->packages.end())
        cell.packages = {library_.Look(id_.runtime + "/packages"), own->second,
                         behaviour->can_do_without_packages};
      missing = WhyNot(cell);
      if (missing && !missing->id.mode.empty()) AddRow(*behaviour, *missing);
      if (missing) continue;
      AddCell(cell, offered_.size() == cells);
      if (adapter_->is_variant()) return;
    }
    ShareRuns(std::span(cases_).subspan(cases), *adapter_, *behaviour);
    const CellResult why =
        missing.value_or(CellResult{.outcome = CellOutcome::kNotOffered,
                                    .reason = "the adapter has none of the modes " + Join(modes)});
    if (adapter_->is_variant())
      Fail("the variant {} cannot run {}: {}", id_.variant, behaviour->name, why.reason);
    if (offer_.cells.size() == rows) AddRow(*behaviour, why);
  }

  // Or a feature could be dropped, and its known bug be forgotten.
  void CheckKeys() const {
    for (const CellKey& cells : adapter_->CellKeys()) {
      const bool is_used = std::ranges::any_of(offered_, [&](const Cell& cell) {
        return FitOf(cells.key, cell.behaviour->name, *cell.mode) != Fit::kNone;
      });
      const bool is_inherited = adapter_->is_variant() && !cells.place.path.starts_with("variants");
      if (is_used || is_inherited) continue;
      const auto is_its_mode = [&](const Mode& mode) { return cells.key.ends_with(mode.name); };
      if (std::ranges::none_of(kModes, is_its_mode))
        RequireKnown({.place = cells.place}, cells.key, "behaviour", library_.known.behaviours);
      Fail("{}: the adapter offers no cell for {}", cells.place.Describe(), cells.key);
    }
    // A wildcard passes over cells that lack an assertion, and so would over a misspelt one.
    for (const KnownBug& bug : adapter_->known_bugs) {
      for (const KnownBug::Failure& one : bug.fails) {
        if (!one.breakage && !bug.is_named_after_its_cell)
          RequireKnown({.place = one.place}, one.id, "assertion", library_.ids);
      }
    }
    if (adapter_->is_variant()) return;
    if (!adapter_->budgets.empty() &&
        std::ranges::none_of(offered_, [](const Cell& cell) { return cell.behaviour->is_paired; }))
      Fail("{}: the adapter offers no cell that measures overhead",
           adapter_->budgets.front().place.Describe());
    if (offered_.empty())
      Fail(
          "no behaviour has a workload for {} in the adapter's modes, so the adapter gets no cells",
          id_.runtime);
  }

  std::shared_ptr<const Adapter> adapter_;
  const CaseId& id_;
  const Library& library_;
  const std::set<std::string>& folders_;
  Offer offer_;
  std::vector<Cell> offered_;
  std::vector<Case> cases_;
};

}  // namespace

std::vector<Adapter> LoadAdapters(const fs::path& file, const fs::path& root,
                                  const Library& library) {
  const fs::path folder = file.parent_path();
  const fs::path workloads = library.places.front() / "_workloads";
  std::vector<Adapter> adapters = WithJsonFile(file, [&](const JsonNode& keys) {
    return ReadAdapters(folder.filename(), keys, library.known);
  });
  for (Adapter& adapter : adapters) {
    Case& base = adapter.base;
    base.plan.root = root;
    InspectFolder(folder, base.plan);
    base.plan.command = {workloads / "cell", library.Look(base.id.runtime + "/harness")};
    base.plan.path_env = {{"STACKPROOF_ADAPTER", folder}, {"STACKPROOF_WORKLOADS", workloads}};
    adapter.kept_functions = library.functions;
    base.plan.builds_from_any_file = !adapter.build_flags.empty() || !Glob(folder, "hook*").empty();
    base.config_file = file;
    base.adapter_folder = folder;
    // It may start a helper in another adapter's folder.
    base.inputs = {folder.parent_path()};
    for (const fs::path& place : library.places)
      Append(base.inputs, {place / "_workloads", place / "_behaviours"});
  }
  return adapters;
}

std::vector<Case> Cross(Adapter adapter, const Library& library,
                        const std::set<std::string>& folders) {
  const std::string file = adapter.base.config_file.string();
  return WithContext(file, [&] { return Crossing(std::move(adapter), library, folders).Cross(); });
}

Case Adopt(const Folder& folder, const Adapter& adapter) {
  Case test = folder.test;
  const fs::path& path = folder.test.plan.working_folder;
  const std::vector<fs::path> workloads = Glob(path, "workload.*[!~]");
  const Mode& mode =
      folder.mode ? ReadMode(*folder.mode, folder.mode->AsString()) : *adapter.modes.front();
  if (folder.mode && std::ranges::count(adapter.modes, &mode) == 0)
    folder.mode->Refuse("is not one of its adapter's modes");
  if (test.plan.command.empty() && (!workloads.empty() || test.plan.dockerfile.empty())) {
    if (workloads.size() != 1)
      Fail("{} needs a `run`, or one workload.* for its adapter to start", path.string());
    test = UnderAdapter(test, adapter, mode, workloads.front());
    test.id.mode = mode.name;
  } else if (folder.mode) {
    test.id.mode = mode.name;  // Only to say which question it answers.
  }
  test.id.profiler = adapter.base.id.profiler;
  test.id.runtime = adapter.base.id.runtime;
  // As a variant does, it may test another release, and then stays out of the column's count.
  for (const auto& [name, value] : folder.test.plan.build_args)
    test.id.variant += (test.id.variant.empty() ? "" : " ") + value;
  test.adapter_folder = adapter.base.adapter_folder;
  test.labels.push_back("profiler:" + test.id.profiler);
  return test;
}

}  // namespace stackproof
