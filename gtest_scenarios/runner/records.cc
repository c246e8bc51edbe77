#include "gtest_scenarios/runner/records.h"

#include "analysis/scoreboard/records.h"
#include "analysis/support/error.h"
#include "gtest_scenarios/plan/input_digest.h"

namespace stackproof {

Recorder::Recorder(const Case& test, const Settings& settings, int64_t began_ns)
    : data_(settings.data_folder()),
      blank_{.id = test.id, .began_ns = began_ns, .adapter = test.adapter_folder.filename()} {
  try {
    InputDigest files(test.adapter_folder);
    if (!test.adapter_folder.empty()) files.AddFiles(test.adapter_folder);
    blank_.adapter_digest = files.Hex();
    earlier_ = ReadResult(ResultFile(data_, test.id.scenario));
  } catch (const InputError&) {
    earlier_ = {};
  }
  if (test.offer) Store(*test.offer, data_);
  if (earlier_.outcome != CellOutcome::kFails)
    Record({.reason = "its test was stopped before its end"});
}

void Recorder::Record(CellResult result, const std::string& inputs) const {
  std::error_code error;
  if (!inputs.empty() && earlier_.inputs == inputs && earlier_.outcome != CellOutcome::kNotRun &&
      earlier_.profiler.version == result.profiler.version && fs::exists(earlier_.folder, error))
    result = Decide(std::vector{earlier_, result});
  result.id = blank_.id;
  result.began_ns = blank_.began_ns;
  result.adapter = blank_.adapter;
  result.adapter_digest = blank_.adapter_digest;
  result.inputs = inputs;
  Store(result, data_);
}

}  // namespace stackproof
