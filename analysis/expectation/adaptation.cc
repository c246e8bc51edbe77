#include "analysis/expectation/adaptation.h"

#include "analysis/profile/meaning.h"
#include "analysis/support/error.h"
#include "analysis/support/regex.h"

namespace stackproof {
namespace {

const std::string& ReadRegex(const JsonNode& node) {
  const std::string& pattern = node.AsString();
  if (pattern.empty()) node.Refuse("is empty");
  WithContext(node.place.Describe(), [&] { CheckRegex(pattern); });
  return pattern;
}

// A rule that could write a name could also put the expected one on a wrong frame.
const std::string& ReadNewName(const JsonNode& node, const std::string& match) {
  static const Regex kGroups(R"((\\[1-9])+)");
  const std::string& name = node.AsString();
  if (!kGroups.MatchesAllOf(name))
    node.Refuse(R"(can only keep parts of the name, as in "\\1" for the first group of "match")");
  if (!Regex(match).HasGroupsOf(name)) node.Refuse("names a group that \"match\" does not have");
  return name;
}

TypeRule ReadTypeRule(const JsonNode& node, std::vector<Warning>& warnings) {
  ObjectReader keys(node, warnings);
  TypeRule rule = {.type = keys.String("type")};
  if (const JsonNode* unit = keys.Find("unit")) rule.unit = ReadUnit(*unit);
  if (const JsonNode* rate = keys.Find("rate_hz")) rule.rate_hz = ReadRate(*rate);
  keys.WarnOfUnknownKeys();
  if (rule.type.empty() || rule.unit.empty() != rule.rate_hz.has_value())
    node.Refuse(R"(needs a "type", and either "unit" or "rate_hz")");
  return rule;
}

}  // namespace

std::string ReadUnit(const JsonNode& node) {
  const auto unit = ParseUnit(node.AsString());
  if (!unit || unit->dimension == Dimension::kCount)
    node.Refuse(R"(must be a unit of time or of bytes, such as "microseconds" or "bytes")");
  return node.AsString();
}

Real ReadRate(const JsonNode& node) {
  if (node.AsNumber() < 1 || node.AsNumber() > 1e6) node.Refuse("must be from 1 to 1000000");
  return node.AsNumber();
}

std::vector<FrameRule> ReadFrameRules(const JsonNode& list, std::vector<Warning>& warnings) {
  std::vector<FrameRule> rules;
  for (const JsonNode& node : list.AsArray()) {
    ObjectReader keys(node, warnings);
    const JsonNode* match = keys.Find("match");
    const JsonNode* rename = keys.Find("rename");
    const bool drops = keys.Bool("drop").value_or(false);
    keys.WarnOfUnknownKeys();
    if (match == nullptr || drops == (rename != nullptr))
      node.Refuse(R"(needs "match", and either "drop": true or "rename")");
    FrameRule& rule = rules.emplace_back(FrameRule{.match = ReadRegex(*match)});
    if (rename != nullptr) rule.rename = ReadNewName(*rename, rule.match);
  }
  return rules;
}

Adaptation ReadAdaptation(const JsonNode& node, std::vector<Warning>& warnings) {
  ObjectReader keys(node, warnings);
  Adaptation adaptation = {.keep = keys.Strings("keep")};
  if (const JsonNode* root = keys.Find("root")) adaptation.root = ReadRegex(*root);
  if (const JsonNode* rounds = keys.Find("rounds")) {
    adaptation.rounds = ReadRegex(*rounds);
    if (!Regex(adaptation.rounds).HasGroupsOf("\\1"))
      rounds->Refuse("needs a group, for the number of the round");
  }
  if (const JsonNode* frames = keys.Find("frames"))
    adaptation.frames = ReadFrameRules(*frames, warnings);
  if (const JsonNode* types = keys.Find("types")) {
    for (const JsonNode& type : types->AsArray())
      adaptation.types.push_back(ReadTypeRule(type, warnings));
  }
  keys.WarnOfUnknownKeys();
  return adaptation;
}

}  // namespace stackproof
