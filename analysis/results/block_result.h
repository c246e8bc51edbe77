// Verdicts as plain data, which reports, GoogleTest and the audit all read.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "analysis/expectation/expectation.h"

namespace stackproof {

enum class AssertionKind : uint8_t {
  kPercent,
  kValue,
  kPercentBounds,
  kValueBounds,
  kPresent,
  kDistinct,
  kSum,
  kMinSamples,
  kUnit,
  kNoProfiles,
  kProfile,  // That there is a profile of the block's type to judge at all.
};

// The key of the expectation file that asks for it.
std::string_view NameOf(AssertionKind kind);

enum class Outcome : uint8_t {
  kHolds,
  kFails,
  kUnjudged,  // Nothing could be measured or expected. Never a pass.
};

std::string_view NameOf(Outcome outcome);

struct NearStack {
  std::string stack;
  std::string labels;
  Real percent = 0;
  bool matches = false;
};

// One assertion, on one profile.
struct AssertionResult {
  AssertionKind kind = AssertionKind::kProfile;
  Place place;
  std::string name;     // The entry's, if it has one.
  std::string subject;  // Which samples, in words.
  Outcome outcome = Outcome::kUnjudged;

  std::optional<Real> expected;
  std::optional<Real> margin;  // In points for a share, else in percent of `expected`.
  Bounds allowed;
  std::optional<Real> actual;
  bool is_truncated = false;  // The whole part of `actual` is what must lie in `allowed`.
  std::string unit;
  std::string truth;  // The truth keys that gave `expected`.
  Real events = 0;    // About how many samples a share is taken among, or a value is made of.

  std::string message;  // For a check without figures.
  std::vector<std::string> notes;
  std::vector<NearStack> closest;

  bool holds() const { return outcome == Outcome::kHolds; }
  const std::string& title() const { return name.empty() ? subject : name; }
};

struct Picture;

// One block, on one profile or on several merged ones.
struct BlockResult {
  std::vector<std::string> files;
  std::string requested_type;
  std::string served_type;
  std::string unit;
  Sum total = 0;
  Sum duration_ns = 0;
  size_t records = 0;  // Samples that are not zero, as the file stores them.
  // CPU time as a percentage of the duration: 200 is two busy cores.
  std::optional<Real> profile_cpu_percent;
  std::optional<Real> os_cpu_percent;

  std::vector<AssertionResult> checks;
  std::vector<std::string> notes;
  std::vector<Warning> warnings;
  bool excused = false;                    // By allow_first_profile_failure.
  std::shared_ptr<const Picture> picture;  // Only if asked for.

  bool AllHold() const;
};

struct RunResult {
  std::string expectation_path;
  std::string test_name;
  std::string profiles_path;
  bool strict = false;
  std::vector<Warning> warnings;
  std::vector<std::string> errors;  // Input that could not be read.
  std::vector<BlockResult> block_results;

  bool Passed() const;
};

}  // namespace stackproof
