// Finds the runs that an interrupted pass need not make again.
#pragma once

#include "analysis/support/json_output.h"
#include "gtest_scenarios/runner/single_run.h"

namespace stackproof {

Inputs InputsOf(const Case& test, const Settings& settings, const Engine& engine,
                const Image& image);

// The folders of up to `most` of the latest runs that had the batch's kind and inputs, and came to
// an end, well or badly. None is given twice, nor any of this process, so that repeats are never
// one run.
std::vector<fs::path> TakeKeptRuns(const Batch& batch, size_t most);

// Keeps TakeKeptRuns from giving it. False if it was taken before.
bool TakeRun(const fs::path& folder);

// False if more than its digest decides what a run does, so that no kept run can stand for it.
bool KnowsInputs(const Batch& batch);

// Its run.json. Empty if that is missing or damaged.
Json FactsOfRun(const fs::path& folder);

// Whether the run with these facts had the batch's kind and inputs.
bool WasMadeFor(Json facts, const Batch& batch);

// The runs that a kept run was pooled with.
EarlierRuns PooledWith(const fs::path& kept);

}  // namespace stackproof
