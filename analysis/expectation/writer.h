#pragma once

#include "analysis/expectation/expectation.h"
#include "analysis/support/json_output.h"

namespace stackproof {

// The file that parses to this expectation, but for the places of its parts.
Json ExpectationJson(const Expectation& expectation);

// A band, or a breakage, as `fails` has it.
Json FailureJson(const KnownBug::Failure& failure);

}  // namespace stackproof
