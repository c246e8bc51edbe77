#include "analysis/expectation/known_bug.h"

#include <algorithm>

#include "analysis/support/error.h"

namespace stackproof {
namespace {

KnownBug::Failure ReadFailure(const JsonNode& node, std::vector<Warning>& warnings) {
  ObjectReader keys(node, warnings);
  std::string name = keys.String("name");
  const auto min = keys.Number("min");
  const auto max = keys.Number("max");
  const bool is_sometimes = keys.Bool("sometimes").value_or(false);
  keys.WarnOfUnknownKeys();
  if (name.empty() || !min || !max) node.Refuse(R"(needs "name", "min" and "max")");
  if (*min > *max) node.Refuse("min is above max");
  return {.name = std::move(name),
          .min = *min,
          .max = *max,
          .place = node.place,
          .is_sometimes = is_sometimes};
}

}  // namespace

KnownBug ReadKnownBug(const JsonNode& node, std::vector<Warning>& warnings) {
  ObjectReader keys(node, warnings);
  KnownBug bug = {.why = keys.String("why"),
                  .upstream = keys.String("upstream"),
                  .fixed_in = keys.String("fixed_in")};
  if (const JsonNode* kind = keys.Find("kind")) {
    bug.is_limit = kind->AsString() == "limit";
    if (!bug.is_limit && kind->AsString() != "bug") kind->Refuse(R"(must be "bug" or "limit")");
  }
  if (const JsonNode* fails = keys.Find("fails")) {
    for (const JsonNode& failure : fails->AsArray()) {
      KnownBug::Failure read = ReadFailure(failure, warnings);
      if (std::ranges::count(bug.fails, read.name, &KnownBug::Failure::name) > 0) {
        failure.Refuse(fmt::format("\"{}\" is named twice", read.name));
      }
      bug.fails.push_back(std::move(read));
    }
  }
  keys.WarnOfUnknownKeys();
  if (bug.why.empty() || bug.fails.empty()) {
    node.Refuse(R"(needs a "why", and at least one assertion in "fails")");
  }
  return bug;
}

}  // namespace stackproof
