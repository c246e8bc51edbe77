// A passing run with one fault injected.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "analysis/expectation/expectation.h"
#include "analysis/run/analyze.h"

namespace stackproof {

// What a fault must do to the run in order to count.
enum class HarmTest : uint8_t {
  kMovesAmounts,  // Move an asserted type's total by 20%, or an entry's share by 10 points.
  kMovesMatches,  // That, or take a fifth from or add it to what an entry matches.
  kMislabels,     // Move a total as the expectation sees it, or be caught: see WrongUnit.
  kCertain,       // Nothing more: it is only made where it breaks what the expectation names.
  // As that, and too small for one noisy run to prove. It is also caught if it moves a figure by
  // more than its interval tolerates, as more runs would then fail.
  kSmall,
};

struct Mutant {
  std::string target;  // What it was aimed at, if there are several of its fault.
  HarmTest harm = HarmTest::kMovesAmounts;
  std::function<LoadedFiles()> make;  // Late, so that each thread holds one mutant at a time.
  std::string waiver;                 // Why no expectation may be able to see it, if that is so.
};

class WorkloadView;

struct AuditedRun {
  const Expectation& expectation;
  const RunFolder& folder;
  const LoadedFiles& files;
  const Truth& truth;                            // All of the run's, for the lines that it gives.
  SearchCache& searches;                         // Most faults leave the stacks as they are.
  std::shared_ptr<const WorkloadView> workload;  // Null if no small fault applies.

  // The profiles that a block must hold for: all that it selects, less an excused first one.
  std::vector<const Profile*> ProfilesOf(const Block& block) const;
};

struct Fault {
  std::string_view name;  // One of kFaultNames.
  std::string_view description;
  // Empty if the run has nothing for the fault to break.
  std::vector<Mutant> (*mutants)(const AuditedRun&);
  std::string_view why_none;
};

std::span<const Fault> Faults();

}  // namespace stackproof
