// The mutants of each fault. faults.cc has the table that names and describes them.
#pragma once

#include <vector>

#include "analysis/audit/mutant.h"
#include "analysis/profile/rewrite.h"

namespace stackproof {

// A copy of the run in which each profile was edited by what `editor_for` gives for it, if
// anything. A file that loses all of its samples is gone, as it would be with its process.
LoadedFiles EditRun(const LoadedFiles& files,
                    const std::function<SampleEditor(const Profile&)>& editor_for);

// A copy of the run in which `edit` has changed each profile in place.
LoadedFiles EditCopies(const LoadedFiles& files, const std::function<void(Profile&)>& edit);

// value_faults.cc
std::vector<Mutant> LoseSamples(const AuditedRun& subject);
std::vector<Mutant> InflateValues(const AuditedRun& subject);
std::vector<Mutant> WrongUnit(const AuditedRun& subject);
std::vector<Mutant> LoseStack(const AuditedRun& subject);
std::vector<Mutant> MoveToSibling(const AuditedRun& subject);

// stack_faults.cc
std::vector<Mutant> SkipCaller(const AuditedRun& subject);
std::vector<Mutant> CutRoots(const AuditedRun& subject);
std::vector<Mutant> ReverseStacks(const AuditedRun& subject);
std::vector<Mutant> LoseSymbols(const AuditedRun& subject);

// label_faults.cc
std::vector<Mutant> LoseThread(const AuditedRun& subject);
std::vector<Mutant> LoseProcess(const AuditedRun& subject);
std::vector<Mutant> StripLabel(const AuditedRun& subject);
std::vector<Mutant> SwapLabel(const AuditedRun& subject);
std::vector<Mutant> ShuffleTimestamps(const AuditedRun& subject);

// metadata_faults.cc
std::vector<Mutant> ShiftLines(const AuditedRun& subject);
std::vector<Mutant> SwapFiles(const AuditedRun& subject);
std::vector<Mutant> LeaveGap(const AuditedRun& subject);

}  // namespace stackproof
