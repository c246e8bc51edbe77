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
Mutant ScaleAll(const AuditedRun& subject, int numerator, int denominator);
Mutant LoseOneSampleIn(const AuditedRun& subject, int count);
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

// small_value_faults.cc
std::vector<Mutant> NudgeValues(const AuditedRun& subject);
std::vector<Mutant> ThinSamples(const AuditedRun& subject);
std::vector<Mutant> EmptyStacks(const AuditedRun& subject);
std::vector<Mutant> StripSymbols(const AuditedRun& subject);
std::vector<Mutant> NudgeToSibling(const AuditedRun& subject);
std::vector<Mutant> MoveToParent(const AuditedRun& subject);

// small_stack_faults.cc
std::vector<Mutant> TearStacks(const AuditedRun& subject);
std::vector<Mutant> ReverseSomeStacks(const AuditedRun& subject);
std::vector<Mutant> CutSomeStacks(const AuditedRun& subject);
std::vector<Mutant> DoubleFrame(const AuditedRun& subject);
std::vector<Mutant> SkipFrame(const AuditedRun& subject);
std::vector<Mutant> InventFrame(const AuditedRun& subject);
std::vector<Mutant> PhantomLeaf(const AuditedRun& subject);
std::vector<Mutant> WrongLine(const AuditedRun& subject);
std::vector<Mutant> WrongFile(const AuditedRun& subject);
std::vector<Mutant> WrongFolder(const AuditedRun& subject);
std::vector<Mutant> WrongClass(const AuditedRun& subject);

// whole_faults.cc
std::vector<Mutant> LoseStart(const AuditedRun& subject);
std::vector<Mutant> LoseEnd(const AuditedRun& subject);
std::vector<Mutant> StaleStacks(const AuditedRun& subject);
std::vector<Mutant> PhantomSamples(const AuditedRun& subject);
std::vector<Mutant> WrongThreadName(const AuditedRun& subject);
std::vector<Mutant> WrongThreadIds(const AuditedRun& subject);
std::vector<Mutant> WrongPeriod(const AuditedRun& subject);
std::vector<Mutant> WrongCounts(const AuditedRun& subject);
std::vector<Mutant> WrongDuration(const AuditedRun& subject);
std::vector<Mutant> WrongDate(const AuditedRun& subject);
std::vector<Mutant> NegativeValues(const AuditedRun& subject);

}  // namespace stackproof
