// The judge interns, sorts, caches and matches all regexes in one pass. Here it is held against an
// evaluator that does none of that, and shares no code with it, on seeded random input.

#include <fmt/format.h>
#include <gmock/gmock.h>

#include <algorithm>
#include <random>
#include <regex>
#include <set>

#include "analysis/testing/profiles.h"
#include "analysis/verdict/judge.h"

namespace stackproof {
namespace {

constexpr int64_t kSeconds = 10;

std::vector<std::string> ValuesOf(const TestSample& sample, const std::string& key) {
  std::vector<std::string> values;
  for (const auto& [own_key, value] : sample.labels) {
    if (own_key == key) values.push_back(value);
  }
  return values;
}

// Not RE2, so that the two cannot share a mistake.
bool Finds(const std::string& pattern, const std::string& text) {
  static std::map<std::string, std::regex> compiled;
  return std::regex_search(text, compiled.try_emplace(pattern, pattern).first->second);
}

bool Meets(const TestSample& sample, const LabelCondition& condition) {
  const std::vector<std::string> values = ValuesOf(sample, condition.key);
  if (condition.present) return *condition.present == !values.empty();
  if (condition.values_regex.empty()) return std::ranges::is_permutation(values, condition.values);
  return !values.empty() && std::ranges::all_of(values, [&](const std::string& value) {
    return Finds(condition.values_regex, value);
  });
}

bool Picks(const Selector& selector, const TestSample& sample) {
  return Finds(selector.regex, sample.stack) &&
         std::ranges::all_of(selector.labels, [&](const auto& one) { return Meets(sample, one); });
}

struct Tally {
  int64_t matched = 0;
  int64_t scope = 0;
  int64_t samples = 0;
  std::set<std::string> values;
};

Tally Count(const TestProfile& profile, size_t column, const Entry& entry) {
  Tally tally;
  for (const TestSample& sample : profile.samples) {
    const Real second = static_cast<Real>(sample.timestamp - profile.start_ns) / kNanosPerSecond;
    const Window window = entry.window.value_or(Window{});
    if (sample.values[column] == 0) continue;
    if (second < window.from_sec || second >= window.to_sec.value_or(kSeconds)) continue;
    if (entry.of && !Picks(*entry.of, sample)) continue;
    tally.scope += sample.values[column];
    if (!Picks(entry.selector, sample)) continue;
    tally.matched += sample.values[column];
    ++tally.samples;
    for (const std::string& value : ValuesOf(sample, "k")) tally.values.insert(value);
  }
  return tally;
}

// Whether the entry's one assertion holds, in whole numbers.
bool Holds(const TestProfile& profile, size_t column, const Block& block, const Entry& entry) {
  const Tally tally = Count(profile, column, entry);

  if (entry.of && tally.scope == 0) return false;
  if (const auto* near = FirstOf<ShareNear>(entry.assertions)) {
    const auto margin = static_cast<int64_t>(near->margin);
    const auto expected = static_cast<int64_t>(near->percent.number);
    return tally.scope != 0 && std::abs(100 * tally.matched / tally.scope - expected) <= margin;
  }
  if (const auto* near = FirstOf<ValueNear>(entry.assertions)) {
    const auto margin = static_cast<int64_t>(near->margin);
    const Window window = entry.window.value_or(Window{});
    const Real seconds =
        block.scale_by_duration ? window.to_sec.value_or(kSeconds) - window.from_sec : 1;
    const auto expected = static_cast<int64_t>(near->value.number * seconds);
    return 100 * std::abs(tally.matched - expected) <= margin * expected;
  }
  if (const auto* bounds = FirstOf<ShareBounds>(entry.assertions)) {
    return tally.scope != 0 && static_cast<Real>(100 * tally.matched) >=
                                   bounds->percent.min.value_or(0) * static_cast<Real>(tally.scope);
  }
  if (const auto* distinct = FirstOf<DistinctCount>(entry.assertions))
    return static_cast<Real>(tally.values.size()) >= distinct->count.min.value_or(0);
  return std::get<Presence>(entry.assertions.front()).is_present == (tally.samples > 0);
}

class Dice {
 public:
  explicit Dice(unsigned seed) : random_(seed) {}

  TestProfile MakeSamples() {
    TestProfile profile = {.types = {{"x", "count"}, {"y", "count"}}, .seconds = kSeconds};
    for (int i = 0, count = 20 + Below(60); i < count; ++i) {
      TestSample sample = {.stack = Stack(),
                           .values = {int64_t{Below(4)} * Below(50), 1 + Below(9)}};
      for (int n = Below(4); n > 0; --n) sample.labels.emplace_back(Key(), Value());
      // On window edges too, and the first in the last second, so that no window starts after it.
      sample.timestamp = profile.start_ns + (i == 0 ? 19 : Below(20)) * kNanosPerSecond / 2;
      profile.samples.push_back(std::move(sample));
    }
    return profile;
  }

  Block MakeBlock(const std::string& type) {
    Block block = {.profile_type = type, .scale_by_duration = Below(2) == 0};
    block.entries.resize(15);
    for (Entry& entry : block.entries) {
      entry.selector = MakeSelector();
      if (Below(4) == 0) entry.of = MakeSelector();
      if (Below(4) == 0) entry.window = {Number(5), 5 + Number(6)};
      const Real margin = Number(Below(2) == 0 ? 90 : 30);
      const int kind = Below(5);
      if (kind == 0) entry.assertions = {ShareNear{{Number(50)}, margin}};
      if (kind == 1) entry.assertions = {ValueNear{{Number(100)}, margin}};
      if (kind == 2) entry.assertions = {ShareBounds{{.min = Number(50)}}};
      if (kind == 3) entry.assertions = {DistinctCount{"k", {.min = Number(4)}}};
      if (kind == 4) entry.assertions = {Presence{Below(2) == 0}};
    }
    return block;
  }

 private:
  int Below(int n) { return static_cast<int>(random_() % static_cast<unsigned>(n)); }
  Real Number(int below) { return Below(below); }
  std::string Name() { return std::array{"a", "b", "ab", "c"}[Below(4)]; }
  std::string Key() { return Below(2) == 0 ? "k" : "l"; }
  std::string Value() { return std::array{"u", "v", "uv"}[Below(3)]; }

  std::string Stack() {
    std::string stack = Name();
    for (int n = Below(3); n > 0; --n) stack += ";" + Name();
    return stack;
  }

  Selector MakeSelector() {
    const std::string a = Name();
    const std::string b = Name();
    const std::array<std::string, 7> patterns = {"",
                                                 a,
                                                 "^" + Stack() + "$",
                                                 "^" + a + ";",
                                                 ";" + a + "$",
                                                 a + ".*" + b,
                                                 "^" + a + "|" + b + "$"};
    Selector selector = {.regex = patterns[Below(7)]};
    if (Below(2) == 0) return selector;
    LabelCondition& condition = selector.labels.emplace_back(LabelCondition{.key = Key()});
    const int form = Below(4);
    if (form == 0) condition.present = Below(2) == 0;
    if (form == 1) condition.values_regex = Value();
    for (int n = form - 1; n > 0; --n) condition.values.push_back(Value());
    return selector;
  }

  std::mt19937 random_;
};

bool IsWithinLimits(const AssertionResult& check) {
  const Real actual = check.actual.value_or(0);
  const Real figure = check.is_truncated ? std::trunc(actual) : actual;
  return figure >= check.allowed.min.value_or(figure) &&
         figure <= check.allowed.max.value_or(figure);
}

TEST(Judge, AgreesWithAPlainEvaluator) {
  std::map<std::pair<std::string_view, bool>, int> seen;
  for (unsigned seed = 0; seed < 150; ++seed) {
    Dice dice(seed);
    const TestProfile samples = dice.MakeSamples();
    const std::array blocks = {dice.MakeBlock("x"), dice.MakeBlock("y")};
    const auto block_results =
        Judge(ReadBytes(MakePprof(samples)), std::array{&blocks[0], &blocks[1]}, {}, {false});
    for (size_t column = 0; column < blocks.size(); ++column) {
      const Block& block = blocks[column];
      ASSERT_EQ(block_results[column].assertions.size(), block.entries.size());
      for (size_t i = 0; i < block.entries.size(); ++i) {
        const Entry& entry = block.entries[i];
        const AssertionResult& check = block_results[column].assertions[i];
        SCOPED_TRACE(fmt::format("seed {}, {}: {}", seed, check.kind, Describe(entry)));
        // The plain one knows only the limits: no doubts, and no stack that must be there.
        const bool is_absent = Count(samples, column, entry).matched == 0;
        const bool holds =
            check.holds() || ((check.doubt || is_absent) && check.actual && IsWithinLimits(check));
        ASSERT_EQ(holds, Holds(samples, column, block, entry));
        ++seen[{check.kind, check.holds()}];
        const Tally tally = Count(samples, column, entry);
        if (check.unit == "%" && check.actual) {
          ASSERT_NEAR(*check.actual, 100.0 * tally.matched / tally.scope, 1e-9);
        }
      }
    }
  }
  // Five kinds that both hold and fail, and those that cannot be judged.
  EXPECT_THAT(seen, testing::AllOf(testing::SizeIs(11),
                                   testing::Each(testing::Pair(testing::_, testing::Gt(20)))));
}

}  // namespace
}  // namespace stackproof
