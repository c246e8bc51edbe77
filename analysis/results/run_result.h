// All that was found about one run, and its verdict. The programs, the plugin and the reports only
// show that verdict; none has one of its own.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "analysis/results/audit_result.h"
#include "analysis/results/block_result.h"
#include "analysis/results/profiler_facts.h"

namespace stackproof {

enum class Verdict : uint8_t {
  kPassed,
  kKnownBug,  // It fails exactly as its scenario says that it must, which passes its test.
  kFailed,
};

// "passed", "known_bug" or "failed".
std::string_view NameOf(Verdict verdict);

// A file that nothing judged, and the rule that says so.
struct LeftOut {
  std::string file;
  std::string rule;  // A stable name; docs/expectations.md lists them.
  std::string why;
};

struct RunResult {
  std::string expectation_path;
  std::string test_name;
  std::string profiles_path;
  bool strict = false;
  ProfilerFacts profiler;
  std::string known_bug;  // Its cause, if the scenario has one.
  std::string known_bug_upstream;
  std::string known_bug_fixed_in;
  std::vector<std::string> problems;  // Why the run itself is no good. Already escaped.
  std::vector<std::string> errors;    // Input that could not be read.
  std::vector<Warning> warnings;
  std::vector<std::string> notes;
  std::vector<LeftOut> left_out;
  std::vector<BlockResult> blocks;
  std::optional<AuditResult> audit;
  bool audit_decides = false;  // Otherwise it is only shown.

  Verdict verdict() const;
  bool passed() const { return verdict() != Verdict::kFailed; }
  bool fails_audit() const { return audit_decides && audit && audit->has_survivor(); }
  // Why its figures cannot stand for the profiler. Empty if they can.
  std::string WhyBroken() const;
};

}  // namespace stackproof
