#pragma once

#include <string>

#include "analysis/expectation/expectation.h"
#include "analysis/support/file.h"

namespace stackproof {

// Errors give the line, the JSON path and the cause; LoadExpectation adds the file.
Expectation ParseExpectation(std::string bytes);
Expectation ParseExpectation(const JsonNode& root);
Expectation LoadExpectation(const fs::path& path);

// Takes the known bug from the scenario.json beside a scenario's expected_profile.json, if any.
void LoadKnownBug(Expectation& expectation);

}  // namespace stackproof
