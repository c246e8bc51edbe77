// Finds the runs that an interrupted pass need not make again.
#pragma once

#include <string>
#include <vector>

#include "gtest_scenarios/engines/engine.h"

namespace stackproof {

// Stands for all that decides what a run does. `test` tells apart the tests of one scenario.
std::string InputsOfRun(const Scenario& scenario, const Settings& settings, const Image& image,
                        const std::map<std::string, std::string>& env, std::string_view test);

// The folders of up to `most` of the latest runs that had these inputs and came to an end, well or
// badly. None is given twice, nor any of this process, so that repeats are never one run.
std::vector<fs::path> TakeKeptRuns(const Scenario& scenario, const Settings& settings,
                                   const std::string& inputs, size_t most);

void NoteOwnRun(const fs::path& folder);

}  // namespace stackproof
