// What one block of an expectation found, as plain data.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "analysis/results/evidence.h"
#include "analysis/support/json_tree.h"
#include "analysis/support/number.h"
#include "analysis/support/warning.h"

namespace stackproof {

// What an assertion's figures are, which is all that reports and statistics need to know of it.
enum class Quantity : uint8_t {
  kAmount,
  kShare,     // In percent. Its errors are in points.
  kCount,     // Of things, which has no noise worth a forecast.
  kPresence,  // A count of which only "none" and "some" matter.
};

enum class Outcome : uint8_t {
  kHolds,
  kFails,
  kUnjudged,  // Nothing could be measured or expected, or there is a doubt. Never a pass.
};

std::string_view NameOf(Outcome outcome);

struct NearStack {
  std::string stack;
  std::string labels;
  Real percent = 0;
  bool matches = false;
};

// A stack that the program cannot have had.
struct ImpossibleStack {
  std::string_view kind;  // "no root", "wrong caller" and so on.
  Real kind_percent = 0;  // Of all stacks of that kind.
  std::string why;
  std::string stack;
  Real percent = 0;
};

// What a known bug makes of an assertion that it names.
struct BugMatch {
  Real min_ratio = 0;  // The band of measured / expected.
  Real max_ratio = 0;
  std::optional<Bounds> band;  // The same in the assertion's unit, if there is a ratio to take.
  bool is_confirmed = false;
  std::string remark;
};

// One assertion, on one profile.
struct AssertionResult {
  // See expectation/assertion.h. The default says that there is a profile to judge at all.
  std::string_view kind = "profile";
  Quantity quantity = Quantity::kAmount;
  Place place;
  std::string id;         // What known bugs and stored results call it.
  std::string name;       // The entry's, if it has one.
  std::string construct;  // That of a generated program which it is about, if any.
  std::string subject;    // Which samples, in words.
  Outcome outcome = Outcome::kUnjudged;

  std::optional<Exact> expected;
  std::optional<Real> margin;  // In points for a share, else in percent of `expected`.
  Bounds allowed;
  std::optional<Exact> actual;
  bool is_truncated = false;  // The whole part of `actual` is what must lie in `allowed`.
  std::string unit;
  std::string truth;  // The truth keys that gave `expected`.
  Real events = 0;    // About how many samples a share is taken among, or a value is made of.

  std::string message;  // For a check without figures, or why it is unjudged.
  // Why it is unjudged. On one that fails, why its opposite is not proved either.
  std::optional<WarningKind> doubt;
  std::vector<std::string> notes;
  std::vector<NearStack> closest;
  std::vector<ImpossibleStack> impossible;  // The heaviest of each kind.
  std::string true_stack;                   // What the heaviest of them should have been.
  std::optional<Evidence> evidence;         // If its interval decides it,
  std::optional<Weighed> weighed;           // and what that came to.
  bool counts_mishaps = false;              // It expects none, so a band is of the figure itself.
  std::optional<BugMatch> known_bug;
  std::string disturbance;  // The measured cause that can explain why it does not pass.
  bool is_coarse = false;   // It only shows that the profiler was at work.

  bool holds() const { return outcome == Outcome::kHolds; }
  // An assertion that a known bug names must fail, and in its band.
  bool passes() const { return known_bug ? known_bug->is_confirmed : holds(); }
  // Leaves it unjudged, with its figures. The first reason stays.
  void Doubt(WarningKind why, std::string words);
  // What it is known by from run to run.
  std::string key() const { return id + ": " + std::string(kind); }
  bool wants_more_runs() const {
    return !disturbance.empty() && weighed && weighed->ruling == Ruling::kWantsMoreRuns;
  }
  // `actual`, as it would be with the error of all the runs that are pooled.
  Real PooledFigure() const;
  const std::string& title() const { return name.empty() ? subject : name; }
};

struct Picture;

struct ReportedLoss {
  std::string name;
  std::string grade;  // In this block: "note", "warning", "doubt" or "error".
  std::string text;
};

// One block, on one profile or on several merged ones.
struct BlockResult {
  std::vector<std::string> files;
  std::string requested_type;
  std::string served_type;
  std::string unit;
  std::string derived_from;  // Empty if the values were recorded.
  Exact total;
  Sum duration_ns = 0;
  size_t records = 0;  // Samples that are not zero, as the file stores them.
  // CPU time as a percentage of the duration: 200 is two busy cores.
  std::optional<Real> profile_cpu_percent;
  std::optional<Real> os_cpu_percent;

  std::vector<AssertionResult> assertions;
  std::vector<ReportedLoss> losses;
  std::vector<std::string> notes;
  std::vector<Warning> warnings;           // Advice.
  bool is_empty = false;                   // Beyond doubt, though the workload ran.
  bool excused = false;                    // By allow_first_profile_failure.
  std::shared_ptr<const Picture> picture;  // Only if asked for.

  bool AllHold() const;
  // Leaves all its assertions unjudged.
  void Doubt(WarningKind why, const std::string& words);
};

// How an assertion counts towards its run's verdict.
enum class Standing : uint8_t { kOk, kKnownBug, kExcused, kUndecided, kFailed };

Standing StandingOf(const AssertionResult& check, const BlockResult& owner);
std::string_view NameOf(Standing standing);

}  // namespace stackproof
