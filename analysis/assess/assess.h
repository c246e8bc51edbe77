// A run, an expectation and the caller's wishes -> one result, with the one verdict.
#pragma once

#include "analysis/expectation/expectation.h"
#include "analysis/results/run_set.h"
#include "analysis/run/run_folder.h"

namespace stackproof {

enum class AuditUse : uint8_t {
  kNone,
  kShown,    // For a page, where it is quick: an audit analyzes the run dozens of times.
  kDecides,  // A fault that survives fails the run.
};

struct AssessOptions {
  bool strict = false;
  bool draw_pictures = false;
  AuditUse audit = AuditUse::kNone;  // Only a run that passes is audited.
  bool validate = false;             // Notes what `validate` finds in the judged files.
};

RunResult AssessRun(const Expectation& expectation, const RunFolder& folder,
                    const AssessOptions& options = {});

// An empty set, named after the expectation.
RunSet SetFor(const Expectation& expectation);

}  // namespace stackproof
