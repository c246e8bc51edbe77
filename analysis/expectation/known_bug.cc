#include "analysis/expectation/known_bug.h"

#include <algorithm>

#include "analysis/support/error.h"
#include "analysis/support/regex.h"
#include "analysis/support/text.h"

namespace stackproof {
namespace {

std::vector<CellKey> ReadCellKeys(const JsonNode* node) {
  if (node == nullptr) return {};
  if (node->kind != JsonNode::Kind::kArray) return {{node->AsString(), node->place}};
  std::vector<CellKey> keys;
  for (const JsonNode& key : node->AsArray()) keys.push_back({key.AsString(), key.place});
  return keys;
}

KnownBug::Failure ReadFailure(const JsonNode& node, bool has_cells,
                              std::vector<Warning>& warnings) {
  ObjectReader keys(node, warnings);
  KnownBug::Failure failure = {.place = node.place,
                               .is_sometimes = keys.Bool("sometimes").value_or(false),
                               .cells = ReadCellKeys(has_cells ? keys.Find("cells") : nullptr)};
  if (const JsonNode* run = keys.Find("run")) {
    failure.breakage = static_cast<Breakage>(
        RequireKnown(*run, run->AsString(), "ending", {kBreakages.begin(), kBreakages.end()}));
    failure.id = "the run";
    if (failure.breakage != Breakage::kEmptyProfile) failure.output = keys.String("output");
    WithContext(node.place.Describe(), [&] { CheckRegex(failure.output); });
    keys.WarnOfUnknownKeys();
    return failure;
  }
  failure.id = keys.String("name");
  const auto min = keys.Number("min");
  const auto max = keys.Number("max");
  keys.WarnOfUnknownKeys();
  if (failure.id.empty() || !min || !max)
    node.Refuse(R"(needs "name", "min" and "max", or else "run")");
  if (*min > *max) node.Refuse("min is above max");
  failure.min = *min;
  failure.max = *max;
  return failure;
}

KnownBug ReadBug(const JsonNode& node, bool has_cells, std::vector<Warning>& warnings) {
  ObjectReader keys(node, warnings);
  KnownBug bug = {.fault = {.name = node.key,
                            .why = keys.String("why"),
                            .upstream = keys.String("upstream"),
                            .workaround = keys.String("workaround"),
                            .fixed_in = keys.String("fixed_in")},
                  .audit_waiver = keys.String("audit_waiver")};
  if (const JsonNode* effect = keys.Find("effect"))
    bug.fault.effect = kEffects.at(
        RequireKnown(*effect, effect->AsString(), "effect", {kEffects.begin(), kEffects.end()}));
  if (const JsonNode* kind = keys.Find("kind")) {
    bug.fault.is_limit = kind->AsString() == "limit";
    if (!bug.fault.is_limit && kind->AsString() != "bug")
      kind->Refuse(R"(must be "bug" or "limit")");
  }
  if (const JsonNode* cells = has_cells ? keys.Find("cells") : nullptr) {
    bug.cells = ReadCellKeys(cells);
    if (bug.cells.empty()) cells->Refuse("is empty");
  } else if (has_cells) {
    bug.is_named_after_its_cell = true;
    bug.cells = ReadCellKeys(keys.Find("also"));
    bug.cells.push_back({node.key, node.place});
  }
  if (const JsonNode* fails = keys.Find("fails")) {
    for (const JsonNode& failure : fails->AsArray())
      bug.fails.push_back(ReadFailure(failure, has_cells, warnings));
  }
  keys.WarnOfUnknownKeys();
  if (bug.fault.why.empty() || bug.fails.empty())
    node.Refuse(R"(needs a "why", and at least one assertion in "fails")");
  return bug;
}

}  // namespace

KnownFault KnownBug::ToFault() const {
  KnownFault kept = fault;
  for (const Failure& named : fails)
    kept.bands.push_back(
        {named.id, static_cast<double>(named.min), static_cast<double>(named.max)});
  return kept;
}

bool KnownBug::is_intermittent() const {
  return std::ranges::all_of(fails, &Failure::is_sometimes);
}

std::vector<KnownBug> ReadKnownBugs(ObjectReader& keys, std::vector<Warning>& warnings) {
  std::vector<KnownBug> bugs;
  if (const JsonNode* one = keys.Find(KnownFault::kSoleKey))
    bugs.push_back(ReadBug(*one, false, warnings));
  if (const JsonNode* named = keys.Find("known_bugs")) {
    for (const JsonNode* bug : named->Members()) bugs.push_back(ReadBug(*bug, false, warnings));
  }
  return bugs;
}

KnownBug ReadBugOfCells(const JsonNode& node, std::vector<Warning>& warnings) {
  return ReadBug(node, true, warnings);
}

std::vector<KnownBug::Failure> KnownBug::BandsOf(const std::string& id) const {
  std::vector<Failure> bands = fails;
  std::erase_if(bands, [&](const Failure& one) { return one.breakage || one.id != id; });
  return bands;
}

std::string WhyEveryValuePasses(const std::vector<KnownBug::Failure>& bands, const Bounds& allowed,
                                Real base, Real top) {
  // A band is written with two decimals, and a gap of one in the last is none.
  const Real slack = 0.0101 * base;
  std::vector<std::pair<Real, Real>> passing;
  std::vector<std::string> words;
  for (const KnownBug::Failure& band : bands) {
    passing.emplace_back(band.min * base, band.max * base);
    if (band.is_sometimes) passing.emplace_back(allowed.min.value_or(0), allowed.max.value_or(top));
    words.push_back(fmt::format("{} to {}", FormatNumber(band.min), FormatNumber(band.max)));
  }
  std::ranges::sort(passing);
  // A band that starts just above zero is no narrower in effect.
  Real reach = 0.03 * base;
  if (passing.empty() || passing.front().first > reach) return "";
  for (const auto& [low, high] : passing) {
    if (low <= reach + slack) reach = std::max(reach, high);
  }
  if (reach + slack < top) return "";
  return fmt::format(
      "the known bug's band of {} for \"{}\" lets every value pass; `stackproof calibrate "
      "--ignore-known-bug` proposes one from runs",
      Join(words, " or "), bands.front().id);
}

}  // namespace stackproof
