#include "stackproof/matchers.h"

#include "analysis/report/text.h"
#include "analysis/run/analyze.h"
#include "analysis/support/error.h"
#include "analysis/support/text.h"
#include "gtest_scenarios/plan/settings.h"
#include "gtest_scenarios/process/console.h"

namespace stackproof {

namespace {

std::optional<Window> Intersection(const std::optional<Window>& a, const std::optional<Window>& b) {
  if (!a || !b) return a ? a : b;
  const auto end =
      a->to_sec && b->to_sec ? std::min(a->to_sec, b->to_sec) : std::max(a->to_sec, b->to_sec);
  return Window{std::max(a->from_sec, b->from_sec), end};
}

}  // namespace

struct Profiles::Data {
  RunFolder folder;
  std::string file_regex;
  LoadedFiles files;
};

struct StackMatcher::Data {
  Block block;  // Without entries.
  Entry samples;
  std::optional<Window> scope_window;
  bool has_two_scopes = false;
  bool strict = false;
  std::vector<std::string> allowed_rules;

  Block ToBlock() const {
    Block result = block;
    Entry& entry = result.entries.emplace_back(samples);
    if (entry.assertions.empty()) entry.assertions.emplace_back(Presence{});
    entry.window = Intersection(samples.window, scope_window);
    return result;
  }
};

namespace {

// A matcher can only say "no", which Not() would turn into a pass.
bool FailOutright(const std::string& why, std::ostream* out) {
  ADD_FAILURE() << why;
  if (out != nullptr) *out << "which cannot be judged";
  return false;
}

bool Explain(const RunResult& run_result, std::ostream* out) {
  if (!run_result.problems.empty()) return FailOutright(Join(run_result.problems), out);
  if (!run_result.errors.empty()) return FailOutright(Printable(Join(run_result.errors)), out);
  for (const BlockResult& block_result : run_result.blocks) {
    if (out != nullptr) *out << '\n' << DescribeBlock(block_result);
    for (const AssertionResult& check : block_result.assertions) {
      if (check.outcome == Outcome::kUnjudged || check.doubt)
        return FailOutright(DescribeCheck(check), out);
      if (out != nullptr)
        *out << (check.holds() ? "\n  ok    " : "\n  FAIL  ") << DescribeCheck(check);
    }
  }
  for (const Warning& warning : run_result.warnings) {
    if (run_result.strict) return FailOutright("strict: " + Printable(warning.message), out);
    // GoogleMock asks for no explanation of a match that succeeds.
    if (out == nullptr) Print("warning: " + Printable(warning.message));
  }
  return run_result.passed();
}

class RunMatcher {
 public:
  using is_gtest_matcher = void;

  RunMatcher(RunAssertion assertion, std::string if_it_holds, std::string if_not)
      : assertion_(std::move(assertion)),
        if_it_holds_(std::move(if_it_holds)),
        if_not_(std::move(if_not)) {}

  bool MatchAndExplain(const fs::path& folder, std::ostream* out) const {
    try {
      CheckAssertion(assertion_);
      return Explain(
          Analyze({.assertions = {assertion_}}, RunFolder(folder), {.strict = IsStrict()}), out);
    } catch (const InputError& error) {
      return FailOutright(Printable(error.what()), out);
    }
  }
  void DescribeTo(std::ostream* out) const { *out << Printable(if_it_holds_); }
  void DescribeNegationTo(std::ostream* out) const { *out << Printable(if_not_); }

 private:
  RunAssertion assertion_;
  std::string if_it_holds_;
  std::string if_not_;
};

}  // namespace

Profiles::Profiles(std::shared_ptr<const Data> data) : data_(std::move(data)) {}

Profiles Profiles::Load(const fs::path& path, const std::string& file_regex) {
  const RunFolder folder(path);
  return Profiles(std::make_shared<Data>(
      Data{folder, file_regex, LoadFiles(folder, folder.Select(file_regex))}));
}

void PrintTo(const Profiles& profiles, std::ostream* out) {
  *out << Plural(profiles.data_->files.size(), "profile") << " in "
       << Printable(profiles.data_->folder.path().string());
}

StackMatcher::StackMatcher(std::shared_ptr<const Data> data) : data_(std::move(data)) {}

StackMatcher HasStack(std::string regex) {
  return StackMatcher(std::make_shared<StackMatcher::Data>(
      StackMatcher::Data{.samples = {.selector = {.regex = std::move(regex)}}}));
}

testing::Matcher<const fs::path&> HasNoProfiles() {
  return RunMatcher(NoProfiles{}, "contains no profile", "contains a profile");
}

testing::Matcher<const fs::path&> HasValidProfiles(std::vector<std::string> allowed_rules) {
  return RunMatcher(ValidProfiles{.allowed_rules = std::move(allowed_rules)},
                    "contains valid profiles", "contains a profile that is not valid");
}

testing::Matcher<const fs::path&> HasFact(std::string key, long double min, long double max,
                                          std::string of_key) {
  const Fact fact = {
      .truth_key = std::move(key), .of_key = std::move(of_key), .bounds = {min, max}};
  const std::string words = Describe(fact) + " " + Describe(fact.bounds);
  return RunMatcher(fact, "has " + words, "does not have " + words);
}

// A label condition narrows the samples, an assertion is added, and a function edits.
template <typename Change>
StackMatcher StackMatcher::With(const Change& change) const {
  auto data = std::make_shared<Data>(*data_);
  if constexpr (std::is_same_v<Change, LabelCondition>) {
    data->samples.selector.labels.push_back(change);
  } else if constexpr (std::is_convertible_v<Change, EntryAssertion>) {
    data->samples.assertions.emplace_back(change);
  } else if constexpr (std::is_convertible_v<Change, BlockAssertion>) {
    std::erase_if(data->block.assertions,
                  [](const BlockAssertion& one) { return std::holds_alternative<Change>(one); });
    data->block.assertions.emplace_back(change);
  } else {
    change(*data);
  }
  return StackMatcher(std::move(data));
}

StackMatcher StackMatcher::WithLabel(std::string key, std::string value) const {
  return WithLabelValues(std::move(key), {std::move(value)});
}
StackMatcher StackMatcher::WithLabelValues(std::string key, std::vector<std::string> values) const {
  return With(LabelCondition{.key = std::move(key), .values = std::move(values)});
}
StackMatcher StackMatcher::WithLabelMatching(std::string key, std::string regex) const {
  return With(LabelCondition{.key = std::move(key), .values_regex = std::move(regex)});
}
StackMatcher StackMatcher::WithLabel(std::string key) const {
  return With(LabelCondition{.key = std::move(key), .present = true});
}
StackMatcher StackMatcher::WithoutLabel(std::string key) const {
  return With(LabelCondition{.key = std::move(key), .present = false});
}
StackMatcher StackMatcher::WithFrame(const FrameSpec& frame) const {
  const FrameCondition condition = {
      .name = frame.name,
      .file = frame.file,
      .module = frame.module,
      .build_id = frame.build_id,
      .line = {frame.line, frame.last_line ? frame.last_line : frame.line},
      .line_truth = frame.line_from_truth,
      .inlined = frame.inlined,
      .symbolized = frame.symbolized,
      .leaf = frame.leaf};
  return With([&](Data& data) { data.samples.selector.frames.push_back(condition); });
}
StackMatcher StackMatcher::WithDepth(uint32_t min, uint32_t max) const {
  return With([&](Data& data) { data.samples.selector.depth = {min, max}; });
}
StackMatcher StackMatcher::Of(const StackMatcher& scope) const {
  return With([&](Data& data) {
    const Entry& picked = scope.data_->samples;
    data.has_two_scopes |= data.samples.of || picked.of;
    data.samples.of = picked.selector;
    data.scope_window = picked.window;
  });
}
StackMatcher StackMatcher::InWindow(double from_sec, double to_sec) const {
  return With([&](Data& data) { data.samples.window = Window{from_sec, to_sec}; });
}
StackMatcher StackMatcher::FromSecond(double from_sec) const {
  return With([&](Data& data) { data.samples.window = Window{.from_sec = from_sec}; });
}

StackMatcher StackMatcher::PercentNear(double percent, double margin_points) const {
  return With(ShareNear{Figure{.number = percent}, margin_points});
}
StackMatcher StackMatcher::PercentNearTruth(std::string key, std::string of_key,
                                            double margin_points) const {
  return With(ShareNear{
      Figure{.from_truth = true, .truth_key = std::move(key), .truth_of_key = std::move(of_key)},
      margin_points});
}
StackMatcher StackMatcher::PercentAtLeast(double percent) const {
  return With(ShareBounds{{.min = percent}});
}
StackMatcher StackMatcher::PercentAtMost(double percent) const {
  return With(ShareBounds{{.max = percent}});
}
StackMatcher StackMatcher::ValueNear(long double value, double margin_percent) const {
  return With(stackproof::ValueNear{Figure{.number = value}, margin_percent});
}
StackMatcher StackMatcher::ValueNearTruth(std::string key, double margin_percent) const {
  return With(stackproof::ValueNear{Figure{.from_truth = true, .truth_key = std::move(key)},
                                    margin_percent});
}
StackMatcher StackMatcher::ValueAtLeast(long double value) const {
  return With(ValueBounds{{.min = value}});
}
StackMatcher StackMatcher::ValueAtMost(long double value) const {
  return With(ValueBounds{{.max = value}});
}
StackMatcher StackMatcher::Present() const { return With(Presence{true}); }
StackMatcher StackMatcher::Absent() const { return With(Presence{false}); }
StackMatcher StackMatcher::Distinct(std::string label, uint64_t min, uint64_t max) const {
  return With(DistinctCount{std::move(label), {min, max}});
}
StackMatcher StackMatcher::MinSamples(uint64_t count) const {
  return With(stackproof::MinSamples{.count = count});
}
StackMatcher StackMatcher::Unit(std::string unit) const {
  return unit.empty() ? *this : With(UnitIs{.unit = std::move(unit)});
}
StackMatcher StackMatcher::Period(std::string type, double min, double max) const {
  return With(PeriodBounds{.type = std::move(type), .amount = {min, max}});
}
StackMatcher StackMatcher::SampleRate(double min, double max) const {
  return With(stackproof::SampleRate{.per_second = {min, max}});
}
StackMatcher StackMatcher::MaxGapMs(double millis) const { return With(MaxGap{.millis = millis}); }
StackMatcher StackMatcher::FollowsCalls(std::string file, double max_impossible_percent) const {
  return With(PossibleStacks{.file = std::move(file), .max_percent = max_impossible_percent});
}

StackMatcher StackMatcher::InType(std::string type) const {
  return With([&](Data& data) { data.block.profile_type = std::move(type); });
}
StackMatcher StackMatcher::PerSecond() const {
  return With([](Data& data) { data.block.scale_by_duration = true; });
}
StackMatcher StackMatcher::MergeFiles() const {
  return With([](Data& data) { data.block.merge_files = true; });
}
StackMatcher StackMatcher::BareNames() const {
  return With([](Data& data) { data.block.has_bare_names = true; });
}
StackMatcher StackMatcher::InferState(std::string runtime) const {
  return With([&](Data& data) { data.block.infer_state = std::move(runtime); });
}
StackMatcher StackMatcher::Named(std::string name) const {
  return With([&](Data& data) { data.samples.name = std::move(name); });
}

StackMatcher StackMatcher::Allowing(std::string rule) const {
  return With([&](Data& data) { data.allowed_rules.push_back(std::move(rule)); });
}

StackMatcher StackMatcher::Strict() const {
  return With([](Data& data) { data.strict = true; });
}

bool StackMatcher::MatchAndExplain(const Profiles& profiles, std::ostream* out) const {
  try {
    if (data_->has_two_scopes)
      Fail("a matcher can have only one Of(), and the argument of Of() cannot have another");
    Block block = data_->ToBlock();
    block.file_regex = profiles.data_->file_regex;
    CheckBlock(block);
    for (const Entry& entry : block.entries) CheckEntry(entry);
    if (!data_->allowed_rules.empty())
      CheckAssertion(ValidProfiles{.allowed_rules = data_->allowed_rules});
    return Explain(AnalyzeLoaded({.blocks = {block}, .allowed_rules = data_->allowed_rules},
                                 profiles.data_->folder, profiles.data_->files,
                                 {.strict = data_->strict || IsStrict(),
                                  .judge = {.explain_failures = out != nullptr}}),
                   out);
  } catch (const InputError& error) {
    return FailOutright(Printable(error.what()), out);
  }
}

void StackMatcher::DescribeTo(std::ostream* out) const {
  const Entry entry = data_->ToBlock().entries.front();
  std::vector<std::string> assertions;
  assertions.reserve(entry.assertions.size());
  for (const EntryAssertion& assertion : entry.assertions)
    assertions.push_back(Describe(assertion));
  if (const auto* calls = FirstOf<PossibleStacks>(data_->block.assertions))
    assertions.push_back("only stacks that " + calls->file + " allows");
  *out << "has " << Printable(Title(entry) + ": " + Join(assertions));
}

void StackMatcher::DescribeNegationTo(std::ostream* out) const {
  *out << "is not one that ";
  DescribeTo(out);
}

}  // namespace stackproof
