// The files that stand beside the runs in data/. docs/scenarios.md lists them.
#pragma once

#include "analysis/scoreboard/scoreboard.h"
#include "analysis/support/json_output.h"

namespace stackproof {

inline constexpr std::string_view kResultPrefix = "result-";
inline constexpr std::string_view kOfferPrefix = "adapter-";

// True for a file PREFIX*.json.
bool IsRecord(const fs::path& path, std::string_view prefix);

// Nothing is stored where `data` cannot be written to, which a run then says itself.
void Store(const CellResult& result, const fs::path& data);
void Store(const Offer& offer, const fs::path& data);

// A file that cannot be read is an InputError.
CellResult ReadResult(const fs::path& path);
Offer ReadOffer(const fs::path& path);

// Fills in its machine and its runtime's version, as far as its run's run.json has them.
void AddWhereItRan(CellResult& result);

// The keys by which run.json and the records say what they are of.
Json CaseIdJson(const CaseId& id);
CaseId ReadCaseId(const Json& file);

// Null if there is none.
Json CommitJson(const Commit& commit);
// From the key "commit", which files of earlier releases lack.
Commit ReadCommit(const Json& file);

// From the key "has_budget". Files of earlier releases lack it, and there only a cost with a budget
// held. `result` already has the file's outcome and overhead.
bool ReadHasBudget(const Json& file, const CellResult& result);

CellOutcome ReadOutcome(const Json& name);
void RequireVersion(const Json& file, const char* key);
// In Unix nanoseconds. Any other text than a date would sort anywhere, and is an InputError.
int64_t ReadTime(const Json& time);

}  // namespace stackproof
