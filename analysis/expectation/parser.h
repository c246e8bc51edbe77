#pragma once

#include <functional>
#include <string>

#include "analysis/expectation/expectation.h"
#include "analysis/support/file.h"

namespace stackproof {

// Errors give the line, the JSON path and the cause; LoadExpectation adds the file.
Expectation ParseExpectation(std::string bytes);

// With `read_more` it is a behaviour's, whose blocks need no type. That may read further keys of
// each block and entry, which it knows by the path of their place.
using PartReader = std::function<void(const std::string& path, ObjectReader& keys)>;
Expectation LoadExpectation(const fs::path& path, const PartReader& read_more = nullptr);

// Adds the known bugs of the scenario.json beside a scenario's expected_profile.json, if any.
void LoadKnownBugs(Expectation& expectation);

// {"cpu_percent": 10, "rss_mb": 50}, or one of them.
std::vector<Budget> ReadBudgets(const JsonNode& node);

}  // namespace stackproof
