#pragma once

#include <map>
#include <string>

#include "analysis/expectation/adaptation.h"
#include "analysis/run/run_folder.h"

namespace stackproof {

// How much of the profiles each frame rule touched, in their default type.
struct RuleUse {
  std::map<std::string, Real> touched;
  Real total = 0;
};

// The records with the rules applied, each of which leaves a note of what it touched.
Records Adapt(Records records, const Adaptation& adaptation, RuleUse* use = nullptr);

}  // namespace stackproof
