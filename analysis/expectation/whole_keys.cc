#include "analysis/expectation/whole_keys.h"

namespace stackproof {
namespace {

Bounds ReadOptionalBounds(const JsonNode* node, std::vector<Warning>& warnings) {
  if (node == nullptr) return {};
  ObjectReader keys(*node, warnings);
  const Bounds bounds = {keys.Number("min"), keys.Number("max")};
  keys.WarnOfUnknownKeys();
  return bounds;
}

RoundTally ReadTally(const JsonNode& node) {
  const std::vector<JsonNode>& row = node.AsArray();
  if (row.size() != 6) node.Refuse("must be a list of six numbers");
  return {static_cast<uint32_t>(row[0].AsCount()),
          row[1].AsNumber(),
          row[2].AsNumber(),
          row[3].AsNumber(),
          row[4].AsNumber(),
          row[5].AsNumber()};
}

}  // namespace

PossibleStacks ReadPossibleStacks(const JsonNode& node, std::vector<Warning>& warnings) {
  ObjectReader keys(node, warnings);
  PossibleStacks calls = {.place = node.place,
                          .file = keys.String("file"),
                          .is_by_interval = keys.Bool("by_interval").value_or(false)};
  if (const JsonNode* constructs = keys.Find("constructs")) {
    if (!calls.is_by_interval) constructs->Refuse(R"(needs "by_interval": true)");
    calls.constructs = constructs->AsStrings();
  }
  if (const JsonNode* most = keys.Find("max_impossible_percent")) {
    if (calls.is_by_interval) most->Refuse(R"(has no effect beside "by_interval")");
    calls.max_percent = most->AsNumber();
  }
  keys.WarnOfUnknownKeys();
  return calls;
}

WholeProfile ReadWholeProfile(const JsonNode& node, std::vector<Warning>& warnings) {
  ObjectReader keys(node, warnings);
  WholeProfile whole = {.place = node.place,
                        .os_ns = keys.Number("os_ns"),
                        .total_by = keys.Strings("total_by"),
                        .has_thread_ids = keys.Bool("thread_ids").value_or(false),
                        .thread_name_label = keys.String("thread_name_label"),
                        .has_timestamps = keys.Bool("timestamps").value_or(false),
                        .start_unix_sec = ReadOptionalBounds(keys.Find("start_unix_sec"), warnings),
                        .duration_sec = ReadOptionalBounds(keys.Find("duration_sec"), warnings)};
  whole.margin = keys.Number("error_margin").value_or(whole.margin);
  keys.WarnOfUnknownKeys();
  return whole;
}

WholeRound ReadWholeRound(const JsonNode& node, std::vector<Warning>& warnings) {
  ObjectReader keys(node, warnings);
  const std::string which = keys.String("round");
  std::string truth_key = keys.String("truth");
  keys.WarnOfUnknownKeys();
  return {RequireKnown(node, which, "round", {"first", "last"}) == 0, std::move(truth_key)};
}

EarlierRuns ReadEarlierRuns(const JsonNode& node) {
  EarlierRuns earlier;
  for (const JsonNode& figure : node.AsObject()) {
    for (const JsonNode& run : figure.AsArray()) {
      RunTallies& tallies = earlier[figure.key].emplace_back();
      for (const JsonNode& round : run.AsArray()) tallies.push_back(ReadTally(round));
    }
  }
  return earlier;
}

Json EarlierRunsJson(const EarlierRuns& earlier) {
  Json json = Json::object();
  for (const auto& [key, runs] : earlier) {
    for (const RunTallies& run : runs) {
      Json rounds = Json::array();
      for (const auto& [round, measured, of, truth, truth_of, events] : run)
        rounds.push_back({round, measured, of, truth, truth_of, events});
      json[key].push_back(std::move(rounds));
    }
  }
  return json;
}

}  // namespace stackproof
