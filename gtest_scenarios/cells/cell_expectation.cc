#include "gtest_scenarios/cells/cell_expectation.h"

#include <algorithm>

#include "analysis/expectation/parser.h"
#include "analysis/results/stored_files.h"
#include "analysis/support/error.h"
#include "analysis/support/stored_json.h"
#include "analysis/support/text.h"
#include "gtest_scenarios/cells/served_type.h"

namespace stackproof {
namespace {

using Kind = JsonNode::Kind;

JsonNode* Member(JsonNode& object, std::string_view key) {
  const auto found = std::ranges::find(object.children, key, &JsonNode::key);
  return found == object.children.end() ? nullptr : &*found;
}

void CollectNeeds(const JsonNode& node, std::vector<std::string>& needs) {
  if (node.key == "needs") std::ranges::move(node.AsStrings(), std::back_inserter(needs));
  if (node.key == "modes") ReadModes(node);
  for (const JsonNode& child : node.children) CollectNeeds(child, needs);
}

// Takes out the blocks and entries that are not for this adapter and mode.
class Narrower {
 public:
  Narrower(const Adapter& adapter, const Mode& mode) : adapter_(adapter), mode_(mode) {}

  JsonNode Narrow(JsonNode root) {
    JsonNode* blocks = Member(root, "stacks");
    if (blocks == nullptr) return root;
    Filter(*blocks);
    for (JsonNode& block : blocks->children) {
      if (JsonNode* entries = Member(block, "stack-content")) Filter(*entries);
    }
    return root;
  }

  const std::vector<std::string>& notes() const { return notes_; }

 private:
  void Filter(JsonNode& list) {
    std::vector<JsonNode> kept;
    for (JsonNode& part : list.children) {
      if (!Applies(part)) continue;
      std::erase_if(part.children, [](const JsonNode& member) {
        return member.key == "needs" || member.key == "modes";
      });
      kept.push_back(std::move(part));
    }
    list.children = std::move(kept);
  }

  bool Applies(JsonNode& part) {
    const JsonNode* modes = Member(part, "modes");
    if (modes != nullptr && std::ranges::count(ReadModes(*modes), &mode_) == 0) return false;
    const JsonNode* needs = Member(part, "needs");
    for (const std::string& need :
         needs == nullptr ? std::vector<std::string>() : needs->AsStrings()) {
      if (adapter_.Has(need, mode_)) continue;
      std::vector<std::string> names;
      AddNames(part, names);
      notes_.push_back(fmt::format("not checked, as the adapter does not claim {}: {}", need,
                                   Join(names, "; ")));
      return false;
    }
    return true;
  }

  static void AddNames(JsonNode& part, std::vector<std::string>& names) {
    if (const JsonNode* name = Member(part, "name")) names.push_back(name->AsString());
    if (JsonNode* entries = Member(part, "stack-content")) {
      for (JsonNode& entry : entries->children) AddNames(entry, names);
    }
  }

  const Adapter& adapter_;
  const Mode& mode_;
  std::vector<std::string> notes_;
};

void FillIn(JsonNode& node, std::string_view blank, std::string_view text) {
  if (auto* string = std::get_if<std::string>(&node.scalar)) {
    for (size_t at = 0; (at = string->find(blank, at)) != std::string::npos; at += text.size())
      string->replace(at, blank.size(), text);
  }
  for (JsonNode& child : node.children) FillIn(child, blank, text);
}

void RenameThreadLabel(JsonNode& node, const std::string& label) {
  auto* text = std::get_if<std::string>(&node.scalar);
  if (text != nullptr && *text == kThreadNameKey && (node.key == "key" || node.key == "label"))
    *text = label;
  for (JsonNode& child : node.children) RenameThreadLabel(child, label);
}

JsonNode Specialize(const Cell& cell, std::vector<std::string>& notes) {
  Narrower narrower(cell.adapter(), *cell.mode);
  JsonNode root = narrower.Narrow(cell.behaviour->expectation);
  notes = narrower.notes();
  FillIn(root, "{clock}", cell.mode->clock);
  FillIn(root, "{depth}", std::to_string(cell.StackDepth()));
  RenameThreadLabel(root, cell.adapter().thread_label);
  return root;
}

Json ToJson(const JsonNode& node) {
  if (node.kind == Kind::kScalar)
    return std::visit([](const auto& value) { return Json(value); }, node.scalar);
  Json json = node.kind == Kind::kArray ? Json::array() : Json::object();
  for (const JsonNode& child : node.children) {
    if (node.kind == Kind::kArray) {
      json.push_back(ToJson(child));
    } else {
      json[child.key] = ToJson(child);
    }
  }
  return json;
}

// That of the entry named "total", for each second of its truth.
void AddSampleRate(const Cell& cell, Real rate_hz, Json& block) {
  const Real margin = cell.behaviour->rate_margin;
  for (const Json& entry : block.value("stack-content", Json::array())) {
    if (entry.value("name", "") != "total" || !entry.contains("/value/truth"_json_pointer))
      continue;
    block["sample_rate"] = {{"min", JsonNumber(rate_hz * (100 - margin) / 100)},
                            {"max", JsonNumber(rate_hz * (100 + margin) / 100)},
                            {"truth", entry["value"]["truth"]},
                            {"regular_expression", entry["regular_expression"]}};
  }
}

// For `running` the allowance reaches up, where it would hide a known bug that counts too much.
bool AllowsStolenTime(const Scenario& scenario) {
  if (scenario.cell->mode->name != "running") return scenario.cell->mode->name == "task";
  const auto& bug = scenario.config.known_bug;
  return !bug || std::ranges::none_of(bug->fails, [](const KnownBug::Failure& failure) {
    return failure.name == "total" && failure.min > 1 && !failure.is_sometimes;
  });
}

Json Complete(const Scenario& scenario, const ServedType& served, std::vector<std::string>& notes) {
  const Cell& cell = *scenario.cell;
  const Adapter& adapter = cell.adapter();
  Json file = ToJson(Specialize(cell, notes));
  file["test_name"] = scenario.name;
  const bool has_rate = adapter.Has("rate", *cell.mode);
  const bool names_its_counts =
      !adapter.Has("bytes", *cell.mode) && adapter.types.contains(cell.mode);
  file.emplace("stacks", Json::array());
  for (Json& block : file["stacks"]) {
    block["merge_files"] = true;
    block["frame_names"] = "bare";
    if (AllowsStolenTime(scenario)) block["allow_stolen_time"] = true;
    if (block.contains("profile-type") && !names_its_counts) continue;
    block["profile-type"] = served.name;
    if (has_rate && served.counts_events)
      AddSampleRate(cell, adapter.RateOf(*cell.mode).value_or(0), block);
  }
  if (has_rate && !served.counts_events)
    notes.emplace_back(
        "not checked, as the file does not say how many samples it had: sample_rate");
  if (served.is_from_gaps && (adapter.is_tracing || !served.counts_events))
    file["audit_waivers"]["lose_samples"] = "The file has spans of time, and no samples to count.";
  for (const auto& [match, rename] : adapter.frames) {
    file["adapt"]["frames"].push_back(rename.empty() ? Json{{"match", match}, {"drop", true}}
                                                     : Json{{"match", match}, {"rename", rename}});
  }
  if (const auto& rule = served.rule) {
    file["adapt"]["types"].push_back(
        rule->rate_hz ? Json{{"type", rule->type}, {"rate_hz", JsonNumber(*rule->rate_hz)}}
                      : Json{{"type", rule->type}, {"unit", rule->unit}});
  }
  if (!served.note.empty()) notes.push_back(served.note);
  return file;
}

Json ToJson(const KnownBug& bug) {
  Json fails = Json::array();
  for (const KnownBug::Failure& failure : bug.fails) {
    fails.push_back({{"name", failure.name},
                     {"min", JsonNumber(failure.min)},
                     {"max", JsonNumber(failure.max)},
                     {"sometimes", failure.is_sometimes}});
  }
  Json json = {{"kind", bug.is_limit ? "limit" : "bug"}, {"why", bug.why}, {"fails", fails}};
  if (!bug.upstream.empty()) json["upstream"] = bug.upstream;
  if (!bug.fixed_in.empty()) json["fixed_in"] = bug.fixed_in;
  return json;
}

void AddKnownBug(const Scenario& scenario, Expectation& expectation) {
  if (const auto& bug = scenario.config.known_bug)
    WithContext(scenario.config_file.string(), [&] { SetKnownBug(*bug, expectation); });
}

}  // namespace

std::vector<std::string> NeedsOf(const Behaviour& behaviour) {
  std::vector<std::string> needs = behaviour.needs;
  WithContext((behaviour.folder / kExpectationFileName).string(),
              [&] { CollectNeeds(behaviour.expectation, needs); });
  return needs;
}

bool AssertsAnything(const Behaviour& behaviour, const Adapter& adapter, const Mode& mode) {
  JsonNode root = Narrower(adapter, mode).Narrow(behaviour.expectation);
  const JsonNode* blocks = Member(root, "stacks");
  return blocks == nullptr || !blocks->children.empty();
}

void CheckCell(const Scenario& scenario) {
  const Cell& cell = *scenario.cell;
  std::vector<std::string> notes;
  // On the tree that knows its lines, so that an error names the behaviour's own.
  WithContext(scenario.expectation_file.string(), [&] {
    JsonNode root = Specialize(cell, notes);
    if (JsonNode* blocks = Member(root, "stacks")) {
      for (JsonNode& block : blocks->children) {
        if (Member(block, "profile-type") == nullptr)
          block.children.push_back({.place = block.place,
                                    .key = "profile-type",
                                    .scalar = std::string(cell.mode->type)});
      }
    }
    RefuseWarnings(ParseExpectation(root).warnings);
  });
  Expectation expectation =
      ParseExpectation(Serialize(Complete(scenario, ChooseServedType(cell, {}), notes)));
  expectation.path = scenario.expectation_file;
  AddKnownBug(scenario, expectation);
}

CellExpectation WriteCellExpectation(const Scenario& scenario, const fs::path& folder) {
  const ServedType served = ChooseServedType(*scenario.cell, folder);
  CellExpectation made;
  if (!served.problem.empty()) made.problems.push_back(Printable(served.problem));
  ReplaceWithJson(folder / kExpectationFileName, Complete(scenario, served, made.notes));
  Json config = {{"description", scenario.config.description}};
  if (const auto& bug = scenario.config.known_bug) config["known_bug"] = ToJson(*bug);
  ReplaceWithJson(folder / kScenarioFileName, config);
  made.expectation = LoadExpectation(folder / kExpectationFileName);
  AddKnownBug(scenario, made.expectation);
  return made;
}

}  // namespace stackproof
