#include "analysis/expectation/writer.h"

#include <gtest/gtest.h>

#include "analysis/expectation/parser.h"

namespace stackproof {
namespace {

constexpr std::string_view kEveryKey = R"json({
  "test_name": "t", "note": "n", "remarks": ["r"], "strict": true, "audit": true, "paired": true,
  "budget": {"cpu_percent": 1.5, "rss_mb": 2}, "load_sensitive": ["sample_rate"],
  "allow_first_profile_failure": true, "scale_by_duration": true, "pprof-regex": "p",
  "valid": {"allow": ["gap"]}, "audit_waivers": {"cut_roots": "why"},
  "adapt": {"root": "r", "keep": ["a"],
            "frames": [{"match": "a", "drop": true}, {"match": "(b)", "rename": "\\1"}],
            "types": [{"type": "a", "unit": "ms"}, {"type": "b", "rate_hz": 9}]},
  "facts": [{"name": "f", "truth": "a", "of": "b", "min": 0, "max": 1}],
  "known_bugs": {"b": {"kind": "limit", "why": "w", "effect": "disturbs", "upstream": "u",
                       "workaround": "x", "fixed_in": "2",
                       "fails": [{"name": "f", "min": 0, "max": 0.5, "sometimes": true},
                                 {"run": "crash", "output": "o"}]}},
  "stacks": [{
    "profile-type": "cpu", "pprof-regex": "p", "merge_files": true, "allow_stolen_time": true,
    "frame_names": "bare", "infer_state": "ruby", "unit": "bytes", "min_samples": 3,
    "period": {"type": "cpu", "min": 1}, "max_gap_ms": 0, "value-matching-sum": 5, "error-margin": 2,
    "sample_rate": {"truth": "a_ns", "regular_expression": "a", "min": 1, "max": 2},
    "claims": {"tracing": true, "call_graph": true, "totals": false, "max_depth": 40, "rate_hz": 9},
    "stack-content": [
      {"name": "e", "coarse": true, "regular_expression": "", "error_margin": 0,
       "percent": {"truth": "a", "of": "b"}, "value": 18446744073709551615,
       "labels": [{"key": "k", "values": ["v"]}, {"key": "l", "values_regex": "v"},
                  {"key": "m", "present": false}],
       "of": {"regular_expression": "b", "depth": {"min": 1, "max": 2}},
       "window": {"from_sec": 0, "to_sec": 2}},
      {"regular_expression": "a", "min_percent": 0, "max_percent": 33.3, "min_value": 1,
       "max_value": 2, "present": false, "distinct": {"label": "k", "max": 0},
       "scatter": {"by": "(a)", "max_points": 9},
       "frames": [{"name": "a", "file": "f", "module": "m", "build_id": "i", "inlined": false,
                   "symbolized": true, "leaf": true, "line": {"min": 1, "max": 2}},
                  {"line": {"truth": "a"}}]}]}]})json";

TEST(ExpectationWriter, WritesEveryKeyAsItWasRead) {
  const Expectation expectation = ParseExpectation(std::string(kEveryKey));
  ASSERT_TRUE(expectation.warnings.empty());
  EXPECT_EQ(nlohmann::json::diff(nlohmann::json::parse(kEveryKey),
                                 nlohmann::json::parse(Serialize(ExpectationJson(expectation)))),
            nlohmann::json::array());
}

}  // namespace
}  // namespace stackproof
