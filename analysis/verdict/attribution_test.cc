#include "analysis/testing/verdict_matchers.h"

namespace stackproof {
namespace {

using testing::AllOf;
using testing::Not;

// The function ran on the thread that the OS calls 7, and its runtime 1200.
TestVerdict WithThreadId(const std::string& id) {
  const TempFolder folder;
  folder.Write("truth.json", R"({"a_cpu_ns": 1000,
    "parts": [{"part": "a", "thread_ids": [7, 1200], "cpu_ns": 1000}]})");
  folder.Write("profile.pprof", MakePprof({.samples = {{"a", {1000}, {{"thread id", id}}}}}));
  return AnalyzeFolder(
      folder, Expecting(R"({RE: "^a$", "value": {"truth": "a_cpu_ns"}, "error_margin": 10})",
                        R"("whole_profile": {"thread_ids": true},)"));
}

TEST(Attribution, TakesEitherIdOfAThreadOrBoth) {
  for (const char* id : {"7", "1200", "0x4b0", "7 (1200)"})
    EXPECT_THAT(WithThreadId(id), Passes()) << id;
}

TEST(Attribution, FailsIfAnyIdIsOfAnotherThread) {
  for (const char* id : {"8", "8 (1200)", "7 (1220)", "7 ()", "7 (1200"})
    EXPECT_THAT(WithThreadId(id), AllOf(Not(Passes()), Says("ran on thread 7"))) << id;
}

}  // namespace
}  // namespace stackproof
