#include "analysis/audit/audit.h"

#include <fmt/format.h>
#include <gmock/gmock.h>

#include <algorithm>
#include <map>
#include <sstream>

#include "analysis/assess/assess.h"
#include "analysis/expectation/parser.h"
#include "analysis/report/audit_text.h"
#include "analysis/support/text.h"
#include "analysis/testing/runs.h"

namespace stackproof {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::IsSupersetOf;
using testing::Not;

const std::string kShares = R"({RE: "^start;main;a$", "percent": 33, "error_margin": 3},
                               {RE: "^start;main;b$", "percent": 66, "error_margin": 3})";
const std::string kTotal = R"({RE: "", "value": 300, "error_margin": 10}, )";

// A third in a on thread t1, then two thirds in b on t2, as 300 samples that are each worth 1.
RunResult AssessedRun(const std::string& expectation) {
  TestProfile profile = {.seconds = 3};
  for (int i = 0; i < 300; ++i) {
    profile.samples.push_back({i < 100 ? "start;main;a" : "start;main;b",
                               {1},
                               {{"thread name", i < 100 ? "t1" : "t2"}},
                               profile.start_ns + i * kNanosPerSecond / 100});
  }
  const TempFolder folder;
  folder.Write("profile", MakePprof(profile));
  return AssessRun(ParseExpectation(expectation), RunFolder(folder.path()),
                   {.audit = AuditUse::kDecides});
}

AuditResult AuditOf(const std::string& expectation) {
  return AssessedRun(expectation).audit.value_or(AuditResult{});
}

std::vector<std::string> With(FaultOutcome outcome, const AuditResult& audit) {
  std::vector<std::string> names;
  for (const FaultResult& fault : audit.faults) {
    if (fault.outcome() == outcome) names.push_back(fault.name);
  }
  return names;
}

TEST(Audit, ShowsThatSharesAloneMissLostSamples) {
  const AuditResult audit = AuditOf(Expecting(kShares));
  EXPECT_TRUE(audit.has_survivor());
  EXPECT_THAT(With(FaultOutcome::kSurvived, audit),
              ElementsAre("lose_samples", "inflate_values", "wrong_unit"));
}

TEST(Audit, ShowsWhichSmallFaultsACallGraphCannotSee) {
  const auto survivors = [](std::string_view keys_of_leaves) {
    const TempFolder folder;
    folder.Write("profile",
                 MakePprof({.samples = {{"start;main;a", {10'000}}, {"start;main;b", {20'000}}}}));
    folder.Write("calls.json",
                 fmt::format(R"({{"roots": ["start"], "functions": {{"start": {{"calls": ["main"]}},
                                 "main": {{"calls": ["a", "b"]}}, "a": {0}, "b": {0}}}}})",
                             keys_of_leaves));
    const std::string expectation =
        Expecting(R"({RE: "", "value": 30000, "error_margin": 10}, )" + kShares,
                  R"("calls": {"file": "calls.json"},)");
    return With(FaultOutcome::kSurvived,
                RunAudit(ParseExpectation(expectation), RunFolder(folder.path())));
  };
  EXPECT_THAT(survivors("{}"), IsEmpty());
  EXPECT_THAT(survivors(R"({"open": true, "calls": ["a", "b"]})"), Contains("double_frame"));
}

TEST(Audit, WaivesPhantomSamplesOnlyInAThreadThatIsShorterThanTheRun) {
  const auto audit_with = [](int64_t work_ms_per_round) {
    TestProfile profile = {.samples = {{"idle", {10'000'000'000}, {{"thread name", "main"}}}}};
    std::vector<std::string> parts;
    const int64_t work = work_ms_per_round * 1'000'000;
    for (int round = 1; round <= 10; ++round) {
      profile.samples.push_back({fmt::format("round_{};a", round), {work}, {{"thread name", "t"}}});
      parts.push_back(fmt::format(R"({{"part": "a", "round": {}, "wall_ns": {}}})", round, work));
    }
    const TempFolder folder;
    folder.Write("profile", MakePprof(profile));
    folder.Write("truth.json",
                 fmt::format(R"({{"a_wall_ns": {}, "parts": [{}]}})", 10 * work, Join(parts)));
    const std::string expectation =
        Expecting(R"({RE: "(^|;)a$", "value": {"truth": "a_wall_ns"}, "error_margin": 10})",
                  R"("intervals": true, "merge_files": true,
                     "whole_profile": {"os_ns": 10000000000, "total_by": ["thread name"]},)",
                  R"re("adapt": {"rounds": "^round_([0-9]+)$"},)re");
    return RunAudit(ParseExpectation(expectation), RunFolder(folder.path()));
  };
  EXPECT_THAT(With(FaultOutcome::kWaived, audit_with(100)), Contains("phantom_samples"));
  EXPECT_THAT(With(FaultOutcome::kCaught, audit_with(1000)), Contains("phantom_samples"));
}

TEST(Audit, PassesSharesWithATotalAndListsWhatDoesNotApply) {
  const AuditResult audit = AuditOf(Expecting(kTotal + kShares));
  EXPECT_FALSE(audit.has_survivor());
  EXPECT_THAT(
      With(FaultOutcome::kNotApplicable, audit),
      IsSupersetOf({"lose_process", "strip_label", "swap_label", "shuffle_timestamps",
                    "shift_lines", "swap_files", "leave_gap", "nudge_values", "tear_stacks"}));
  EXPECT_EQ(With(FaultOutcome::kCaught, audit).size(), 10);
  std::ostringstream text;
  WriteAuditText(AssessedRun(Expecting(kTotal + kShares)), text);
  EXPECT_THAT(text.str(),
              HasSubstr("lose 25% of all samples\n             by all stacks (line 1)"));
  EXPECT_THAT(text.str(), HasSubstr("all stacks: -10.0%, +10.0%"));
  EXPECT_THAT(text.str(), HasSubstr("/^start;main;a$/: -3.3 points, +3.7 points"));
}

TEST(Audit, FindsRegexesThatIgnoreTheShapeOfTheStack) {
  EXPECT_THAT(
      With(FaultOutcome::kSurvived, AuditOf(Expecting(kTotal + R"({RE: "b", "percent": 66})"))),
      ElementsAre("skip_caller", "cut_roots", "reverse_stacks"));
}

TEST(Audit, FindsMarginsThatHideAStackALabelOrATime) {
  const std::string entries = R"(
      {RE: "^start;main;a$", "percent": 33, "error_margin": M,
       "labels": [{"key": "thread name", "values": ["t1"]}]},
      {RE: "^start;main;a$", "percent": 100, "error_margin": M, "window": {"to_sec": 1}})";
  const auto with_margin = [&](const std::string& margin) {
    std::string text = entries;
    while (text.find('M') != std::string::npos) text.replace(text.find('M'), 1, margin);
    return AuditOf(Expecting(kTotal + text));
  };
  const std::vector<std::string> faults = {"move_to_sibling", "strip_label", "swap_label",
                                           "shuffle_timestamps"};
  EXPECT_THAT(With(FaultOutcome::kSurvived, with_margin("90")),
              IsSupersetOf({"move_to_sibling", "shuffle_timestamps"}));
  EXPECT_THAT(With(FaultOutcome::kCaught, with_margin("3")), IsSupersetOf(faults));
  // No margin excuses a stack that is gone.
  EXPECT_THAT(With(FaultOutcome::kCaught, with_margin("90")),
              IsSupersetOf({"lose_stack", "strip_label"}));
  EXPECT_THAT(With(FaultOutcome::kSurvived,
                   AuditOf(Expecting(R"({RE: ";a$", "percent": 33, "error_margin": 40})"))),
              Contains("move_to_sibling"));
}

TEST(Audit, HonoursAWaiverOnlyForItsOwnFault) {
  const auto waiving = [](const std::string& waivers) {
    return AuditOf(Expecting(kShares, "", "\"audit_waivers\": {" + waivers + "},"));
  };
  EXPECT_TRUE(waiving(R"("lose_samples": "why")").has_survivor());
  EXPECT_FALSE(
      waiving(R"("lose_samples": "a", "inflate_values": "b", "wrong_unit": "c")").has_survivor());
}

TEST(Audit, LosesAProcessWithItsFile) {
  const TempFolder folder;
  for (const std::string pid : {"1", "2"}) {
    folder.Write("profile." + pid, MakePprof({.samples = {{"a", {100}, {{"process_id", pid}}}}}));
  }
  const auto survivors = [&](const std::string& expectation) {
    return With(FaultOutcome::kSurvived,
                RunAudit(ParseExpectation(expectation), RunFolder(folder.path())));
  };
  EXPECT_THAT(survivors(Expecting(R"({RE: "", "value": 100})")), Contains("lose_process"));
  EXPECT_THAT(survivors(Expecting(R"({RE: "", "value": 200})", R"("merge_files": true,)")),
              Not(Contains("lose_process")));
}

TEST(Audit, LosesOnlyTheMergedFilesThatCouldMatter) {
  const TempFolder folder;
  for (int i = 1; i <= 100; ++i) {
    folder.Write("profile." + std::to_string(i),
                 MakePprof({.samples = {{"main;a", {i == 50 ? 90'000 : 1'000 + i}}}}));
  }
  // Too light for the total, but each is half of what "of" picks.
  folder.Write("profile.101", MakePprof({.samples = {{"rare;b", {5}}}}));
  folder.Write("profile.102", MakePprof({.samples = {{"rare;c", {5}}}}));
  const std::string entry = R"({RE: ";b$", "of": {RE: "^rare"}, "percent": 50})";
  const AuditResult audit = RunAudit(ParseExpectation(Expecting(entry, R"("merge_files": true,)")),
                                     RunFolder(folder.path()));
  const auto fault = std::ranges::find(audit.faults, "lose_process", &FaultResult::name);
  ASSERT_NE(fault, audit.faults.end());
  std::map<FaultOutcome, std::vector<std::string>> targets;
  for (const MutantResult& mutant : fault->mutants)
    targets[mutant.outcome].push_back(mutant.target);
  EXPECT_THAT(targets[FaultOutcome::kSurvived], ElementsAre("profile.50"));
  EXPECT_THAT(targets[FaultOutcome::kCaught], ElementsAre("profile.101", "profile.102"));
  EXPECT_LT(fault->mutants.size(), 20);
}

TEST(Audit, CreditsTheUnitWithAMislabelledType) {
  const auto fate_of_renaming = [](std::string_view block_keys) {
    return AuditOf(Expecting(kTotal + kShares, block_keys)).faults.at(2).mutants.at(1).outcome;
  };
  EXPECT_EQ(fate_of_renaming(""), FaultOutcome::kNotApplicable);
  EXPECT_EQ(fate_of_renaming(R"("unit": "nanoseconds",)"), FaultOutcome::kCaught);
}

TEST(Audit, LooksPastAnExcusedProfileAndAcrossMergedOnes) {
  const TempFolder folder;
  const auto write = [&](const char* name, const char* label, int64_t value, int64_t second) {
    TestProfile profile = {.seconds = 1, .start_ns = second * kNanosPerSecond};
    for (int i = 0; i < 50; ++i) {
      profile.samples.push_back(
          {"main;a", {value}, {{"k", label}}, profile.start_ns + i * kNanosPerSecond / 50});
    }
    profile.samples.push_back({"main;a", {value}, {{"k", "other"}}, profile.start_ns});
    folder.Write(name, MakePprof(profile));
  };
  const auto survivors = [&](const std::string& expectation) {
    return With(FaultOutcome::kSurvived,
                RunAudit(ParseExpectation(expectation), RunFolder(folder.path())));
  };
  write("profile.1", "first", 9'000, 1);
  write("profile.2", "second", 30, 2);
  const std::string loose =
      R"({RE: "a", "min_percent": 10, "labels": [{"key": "k", "values": ["second"]}])";
  EXPECT_THAT(survivors(Expecting(loose + "}", "", R"("allow_first_profile_failure": true,)")),
              Contains("move_to_sibling"));
  write("profile.1", "first", 30, 1);
  EXPECT_THAT(
      survivors(Expecting(loose + R"(, "window": {"from_sec": 1}})", R"("merge_files": true,)")),
      Contains("shuffle_timestamps"));
}

TEST(Audit, NeedsAPassingRun) {
  const RunResult run = AssessedRun(Expecting(R"({RE: "", "value": 1})"));
  EXPECT_FALSE(run.passed());
  EXPECT_FALSE(run.audit.has_value());
}

TEST(Audit, DoesNotCatchLostSamplesByATotalThatCameFromTheirGaps) {
  std::string samples = "2";
  std::string deltas = "0";
  for (int i = 1; i < 100; ++i) {
    samples += ",2";
    deltas += ",1000";
  }
  const TempFolder folder;
  folder.Write("p.cpuprofile", R"({"nodes": [{"id": 2, "functionName": "a"}], "startTime": 0,
      "endTime": 100000, "samples": [)" +
                                   samples + R"(], "timeDeltas": [)" + deltas + "]}");
  const auto survivors = [&](std::string_view block) {
    const std::string text =
        Expecting(R"({RE: "", "value": 1e8, "error_margin": 5})", block, "", "wall-time");
    return With(FaultOutcome::kSurvived,
                RunAudit(ParseExpectation(text), RunFolder(folder.path())));
  };
  EXPECT_THAT(survivors(""), ElementsAre("lose_samples"));
  EXPECT_THAT(survivors(R"("min_samples": 76,)"), IsEmpty());
}

}  // namespace
}  // namespace stackproof
