#pragma once

#include "analysis/expectation/adaptation.h"
#include "analysis/run/run_folder.h"

namespace stackproof {

// The records with the rules applied, each of which leaves a note of what it touched.
Records Adapt(Records records, const Adaptation& adaptation);

}  // namespace stackproof
