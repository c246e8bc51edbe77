// The profilers that `stackproof try` was asked for.
#pragma once

#include "gtest_scenarios/cells/library.h"
#include "gtest_scenarios/process/usage_meter.h"

namespace stackproof {

struct Contender {
  std::string title;  // As it was asked for: NAME or NAME:MODE.
  Adapter adapter;
  const Mode* mode = nullptr;
};

// The catalogue, and ./scenarios if there is one.
Library SurveyForTryout();

// `list` has commas between them. A name, a mode or a mix of runtimes that cannot be is an
// InputError.
std::vector<Contender> FindContenders(const std::string& list, const Library& library);

// Its known faults in that mode, less those that need what the program's run did not have.
std::vector<KnownFault> FaultsThatCouldApply(const Contender& contender, const Usage& program,
                                             const Library& library);

}  // namespace stackproof
