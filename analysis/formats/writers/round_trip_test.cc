// Random profiles go through every writer and are read back. Wherever the format can hold what an
// assertion looks at, the assertion measures the same and gets the same verdict, pass or fail.

#include <gmock/gmock.h>
#include <re2/re2.h>

#include <nlohmann/json.hpp>
#include <random>

#include "analysis/expectation/parser.h"
#include "analysis/formats/writers/writer.h"
#include "analysis/profile/builder.h"
#include "analysis/testing/conversions.h"
#include "analysis/verdict/judge.h"

namespace stackproof {
namespace {

using nlohmann::json;

constexpr unsigned kSeeds = 12;
constexpr int64_t kSeconds = 4;

// What an assertion may look at, beyond the leaf's name and the values.
enum Feature : unsigned {
  kCallers = 1U << 0U,
  kAnyName = 1U << 1U,
  kThreadNames = 1U << 2U,
  kThreadIds = 1U << 3U,
  kAnyLabel = 1U << 4U,
  kTimestamps = 1U << 5U,
  kDuration = 1U << 6U,
  kEverything = (1U << 7U) - 1,
};

struct Route {
  std::string target;
  std::string type;
  unsigned holds;
  std::string reads_back_as = type;
};

std::vector<Route> Routes() {
  constexpr unsigned kNamed = kCallers | kAnyName | kThreadNames;
  std::vector<Route> routes = {{"sentry", "samples", kNamed | kThreadIds}};
  for (const std::string type : {"samples", "cpu-time", "alloc-space"}) {
    routes.push_back({"pprof", type, kEverything});
    routes.push_back({"otlp", type, kEverything});
    routes.push_back({"firefox", type, kEverything & ~kAnyLabel});
    routes.push_back({"speedscope", type, type == "cpu-time" ? kNamed | kDuration : kNamed});
    routes.push_back({"folded", type, kCallers, "samples"});
    routes.push_back({"callgrind", type, 0});
  }
  return routes;
}

const std::vector<std::string> kPlainNames = {
    "main", "run", "(1)", "(2) two", "#hash", "Thread 7", "naïve<>", "a \"b\" \\", "fn=x", "{"};
const std::vector<std::string> kAwkwardNames = {"semi;colon", "new\nline 5", " padded "};

class Dice {
 public:
  explicit Dice(unsigned seed) : engine_(seed) {}

  // Not a distribution, whose results differ between standard libraries.
  int64_t Below(int64_t limit) { return static_cast<int64_t>(engine_() >> 1U) % limit; }
  const std::string& Pick(const std::vector<std::string>& from) {
    return from[static_cast<size_t>(Below(std::ssize(from)))];
  }

 private:
  std::mt19937_64 engine_;
};

Profile RandomProfile(Dice& dice) {
  ProfileBuilder builder;
  const int64_t start = kTestDate + dice.Below(kNanosPerSecond);
  Segment& segment =
      builder.AddSegment({builder.Type("samples", "count"), builder.Type("cpu", "microseconds"),
                          builder.Type("alloc_space", "bytes")},
                         {.start_ns = start, .duration_ns = kSeconds * kNanosPerSecond});
  for (int64_t left = 20 + dice.Below(40); left > 0; --left) {
    std::vector<FrameId> frames;
    for (int64_t depth = dice.Below(6); depth > 0; --depth) {
      const std::string& name = dice.Pick(dice.Below(6) == 0 ? kAwkwardNames : kPlainNames);
      frames.push_back(builder.Frame(name, dice.Pick({"", "a.c", "b c.py"})));
    }
    const int64_t thread = dice.Below(3);
    std::vector<Label> labels = {builder.NumberLabel("thread id", 100 + thread),
                                 builder.TextLabel("thread name", "t" + std::to_string(thread)),
                                 builder.NumberLabel("span id", dice.Below(3)),
                                 builder.TextLabel("trace id", "77"),
                                 builder.TextLabel("tag", dice.Pick({"", "x"}))};
    if (dice.Below(2) == 0) labels.push_back(builder.TextLabel("tag", "y"));
    const std::vector<int64_t> values = {1 + dice.Below(4), dice.Below(3) * dice.Below(50'000),
                                         dice.Below(int64_t{1} << 40)};
    segment.Add(builder.Stack(frames), builder.LabelSet(labels), values,
                start + dice.Below(kSeconds * kNanosPerSecond));
  }
  return std::move(builder).Finish();
}

json RandomEntry(Dice& dice, unsigned holds) {
  const auto uses = [&](Feature feature) { return (holds & feature) != 0 && dice.Below(3) == 0; };
  const auto name = [&] {
    return RE2::QuoteMeta(dice.Pick(uses(kAnyName) ? kAwkwardNames : kPlainNames));
  };
  std::string regex = "(^|;)" + name() + "$";
  if (uses(kCallers)) regex = "^" + name() + "(;|$)";
  if (uses(kCallers)) regex = "(^|;)" + name() + ";";
  json entry = {{"regular_expression", regex}};
  const auto label = [&](std::string_view key, const std::vector<std::string>& values) {
    entry["labels"].push_back({{"key", key}, {"values", values}});
  };
  if (uses(kThreadNames)) label("thread name", {dice.Pick({"t0", "t1"})});
  if (uses(kThreadIds)) label("thread id", {dice.Pick({"100", "101"})});
  if (uses(kAnyLabel)) label("tag", {dice.Pick({"", "x"}), "y"});
  if (uses(kAnyLabel)) label("span id", {dice.Pick({"0", "1", "0000000000000002"})});
  if (uses(kTimestamps)) entry["window"] = {{"from_sec", dice.Below(2)}, {"to_sec", 3}};
  // Above the margin. Whether an absent stack was to be expected depends on the number of samples,
  // which not every format keeps.
  entry["percent"] = 6 + dice.Below(10);
  entry["error_margin"] = 5;
  entry["min_value"] = int64_t{1} << dice.Below(36);
  entry["present"] = true;
  return entry;
}

std::vector<AssertionResult> ChecksOf(const Profile& profile, const std::string& type,
                                      json expectation) {
  expectation["stacks"][0]["profile-type"] = type;
  const Expectation parsed = ParseExpectation(expectation.dump());
  return Judge(profile, {{&parsed.blocks.front()}}, {}, {.explain_failures = false})
      .front()
      .assertions;
}

class RoundTrip : public testing::TestWithParam<Route> {};

TEST_P(RoundTrip, KeepsEveryVerdict) {
  const Route& route = GetParam();
  std::map<Outcome, int> outcomes;
  for (unsigned seed = 1; seed <= kSeeds; ++seed) {
    SCOPED_TRACE(testing::Message() << "seed " << seed);
    Dice dice(seed);
    const Profile profile = RandomProfile(dice);
    const bool holds_all_types = route.holds == kEverything;
    const std::string bytes = BytesAs(route.target, profile, holds_all_types ? "" : route.type);
    EXPECT_THAT(FindingsOf(bytes), testing::Each(testing::StartsWith("warning")));

    json expectation = {{"scale_by_duration", (route.holds & kDuration) != 0}};
    for (int i = 0; i < 12; ++i) {
      expectation["stacks"][0]["stack-content"].push_back(RandomEntry(dice, route.holds));
    }
    const std::vector<AssertionResult> before = ChecksOf(profile, route.type, expectation);
    const std::vector<AssertionResult> after =
        ChecksOf(ReadBytes(bytes), route.reads_back_as, expectation);
    ASSERT_EQ(after.size(), before.size());
    for (size_t i = 0; i < before.size(); ++i) {
      SCOPED_TRACE(std::string(before[i].kind) + " of " + before[i].subject);
      // A sample that is zero shows that the sampler ran, and not every format keeps those.
      const WarningKind uncovered = "uncovered_window";
      if (after[i].doubt != uncovered) {
        EXPECT_EQ(after[i].outcome, before[i].outcome) << after[i].message;
      }
      // How many samples are present depends on how a format groups them.
      if (before[i].quantity != Quantity::kPresence) {
        EXPECT_EQ(after[i].actual, before[i].actual);
      }
      if (before[i].doubt != uncovered) ++outcomes[before[i].outcome];
    }
  }
  EXPECT_GT(outcomes[Outcome::kHolds], 50);
  EXPECT_GT(outcomes[Outcome::kFails], 50);
  EXPECT_EQ(outcomes[Outcome::kUnjudged], 0);
}

INSTANTIATE_TEST_SUITE_P(Writers, RoundTrip, testing::ValuesIn(Routes()), [](const auto& route) {
  std::string name = route.param.target + "_" + route.param.type;
  std::ranges::replace(name, '-', '_');
  return name;
});

TEST(RoundTripRoutes, CoverEveryTarget) {
  for (const Writer* target : Writers()) {
    EXPECT_THAT(Routes(), testing::Contains(testing::Field(&Route::target, target->name)));
  }
}

}  // namespace
}  // namespace stackproof
