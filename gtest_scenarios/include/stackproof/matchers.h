// Assertions on profiles, for your own GoogleTest tests. They are entries of an expectation file
// written in C++, and the same code judges both.
//
//   const auto profile = stackproof::Profiles::Load("data/run");
//   EXPECT_THAT(profile, HasStack("main;a$").PercentNear(33, 5));
//   EXPECT_THAT(profile, HasStack("").InType("cpu-time").ValueNearTruth("cpu_ns", 10));
//   EXPECT_THAT(profile, HasStack("leak").Absent());
//   EXPECT_STACK_NEAR(profile, "main;b$", 66, 5);
//
// What cannot be judged (a bad regex, a missing type, an empty or damaged profile, an absence that
// proves nothing) fails the test even inside Not().
#pragma once

#include <gmock/gmock.h>

#include <cstdint>
#include <filesystem>
#include <iosfwd>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace stackproof {

// The profiles of a run, and its truth files. Copies are cheap.
class Profiles {
 public:
  // `path` is one file, or a folder whose files `file_regex` selects as pprof-regex does. Throws
  // std::runtime_error if a file cannot be read.
  static Profiles Load(const std::filesystem::path& path, const std::string& file_regex = "");

  friend void PrintTo(const Profiles& profiles, std::ostream* out);

 private:
  friend class StackMatcher;
  struct Data;
  explicit Profiles(std::shared_ptr<const Data> data);
  std::shared_ptr<const Data> data_;
};

// What one frame must meet: all that is set. The four texts are regexes.
//
//   HasStack("").WithFrame({.name = "^f$", .line = 6}).PercentNear(70, 5)
// NOLINTBEGIN(readability-redundant-member-init): they spare users a warning for what they leave
// out.
struct FrameSpec {
  std::string name{};
  std::string file{};
  std::string module{};
  std::string build_id{};
  std::optional<uint32_t> line{};
  std::optional<uint32_t> last_line{};  // Makes `line` the first of a range.
  std::string line_from_truth{};        // A key of the truth file.
  std::optional<bool> inlined{};
  std::optional<bool> symbolized{};
  std::optional<bool> leaf{};
};
// NOLINTEND(readability-redundant-member-init)

// Each method returns a changed copy. With no assertion, it asserts Present().
class StackMatcher {
 public:
  using is_gtest_matcher = void;

  // Which samples.
  [[nodiscard]] StackMatcher WithLabel(std::string key, std::string value) const;
  [[nodiscard]] StackMatcher WithLabelValues(std::string key,
                                             std::vector<std::string> values) const;
  [[nodiscard]] StackMatcher WithLabelMatching(std::string key, std::string regex) const;
  [[nodiscard]] StackMatcher WithLabel(std::string key) const;
  [[nodiscard]] StackMatcher WithoutLabel(std::string key) const;
  [[nodiscard]] StackMatcher WithFrame(const FrameSpec& frame) const;
  [[nodiscard]] StackMatcher WithDepth(uint32_t min, uint32_t max) const;
  // Takes what `scope` picks: its regex, conditions and window. Its assertions do not count.
  [[nodiscard]] StackMatcher Of(const StackMatcher& scope) const;
  [[nodiscard]] StackMatcher InWindow(double from_sec, double to_sec) const;
  [[nodiscard]] StackMatcher FromSecond(double from_sec) const;

  // What must hold. All may be combined, each with its own margin.
  [[nodiscard]] StackMatcher PercentNear(double percent, double margin_points) const;
  [[nodiscard]] StackMatcher PercentNearTruth(std::string key, std::string of_key,
                                              double margin_points) const;
  [[nodiscard]] StackMatcher PercentAtLeast(double percent) const;
  [[nodiscard]] StackMatcher PercentAtMost(double percent) const;
  [[nodiscard]] StackMatcher ValueNear(long double value, double margin_percent) const;
  [[nodiscard]] StackMatcher ValueNearTruth(std::string key, double margin_percent) const;
  [[nodiscard]] StackMatcher ValueAtLeast(long double value) const;
  [[nodiscard]] StackMatcher ValueAtMost(long double value) const;
  [[nodiscard]] StackMatcher Present() const;
  [[nodiscard]] StackMatcher Absent() const;
  [[nodiscard]] StackMatcher Distinct(std::string label, uint64_t min, uint64_t max) const;
  [[nodiscard]] StackMatcher MinSamples(uint64_t count) const;
  [[nodiscard]] StackMatcher Unit(std::string unit) const;
  [[nodiscard]] StackMatcher Period(std::string type, double min, double max) const;
  [[nodiscard]] StackMatcher SampleRate(double min, double max) const;
  [[nodiscard]] StackMatcher MaxGapMs(double millis) const;
  // Of the whole profile, whatever the regex picks. `file` is a call graph in the run's folder.
  [[nodiscard]] StackMatcher FollowsCalls(std::string file,
                                          double max_impossible_percent = 0.1) const;

  // How to read the profiles. Without InType: the file's default type, else CPU, else its first.
  [[nodiscard]] StackMatcher InType(std::string type) const;
  [[nodiscard]] StackMatcher PerSecond() const;
  [[nodiscard]] StackMatcher MergeFiles() const;
  [[nodiscard]] StackMatcher BareNames() const;
  [[nodiscard]] StackMatcher InferState(std::string runtime) const;
  [[nodiscard]] StackMatcher Named(std::string name) const;
  // Judges a profile in spite of an error of `stackproof validate` under this rule.
  [[nodiscard]] StackMatcher Allowing(std::string rule) const;
  // Makes warnings failures, as STACKPROOF_STRICT=1 does for all matchers.
  [[nodiscard]] StackMatcher Strict() const;

  // For GoogleMock.
  bool MatchAndExplain(const Profiles& profiles, std::ostream* out) const;
  void DescribeTo(std::ostream* out) const;
  void DescribeNegationTo(std::ostream* out) const;

 private:
  friend StackMatcher HasStack(std::string regex);
  struct Data;
  explicit StackMatcher(std::shared_ptr<const Data> data);
  template <typename Change>
  StackMatcher With(const Change& change) const;
  std::shared_ptr<const Data> data_;
};

// `regex` is searched in "root;child;leaf". An empty one matches every stack.
StackMatcher HasStack(std::string regex);

// For a folder, in which no file may be a profile.
testing::Matcher<const std::filesystem::path&> HasNoProfiles();

// For a folder or a profile, in which `stackproof validate` may find only the allowed rules.
testing::Matcher<const std::filesystem::path&> HasValidProfiles(
    std::vector<std::string> allowed_rules = {});

// For a folder, whose truth must have a figure, or a ratio of two, within bounds.
testing::Matcher<const std::filesystem::path&> HasFact(std::string key, long double min,
                                                       long double max, std::string of_key = "");

}  // namespace stackproof

#define EXPECT_STACK_NEAR(profiles, regex, percent, margin_points) \
  EXPECT_THAT(profiles, ::stackproof::HasStack(regex).PercentNear(percent, margin_points))

#define ASSERT_STACK_NEAR(profiles, regex, percent, margin_points) \
  ASSERT_THAT(profiles, ::stackproof::HasStack(regex).PercentNear(percent, margin_points))
