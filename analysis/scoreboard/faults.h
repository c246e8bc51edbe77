// The distinct faults that a scoreboard's results showed.
#pragma once

#include <array>
#include <string>
#include <vector>

#include "analysis/scoreboard/scoreboard.h"

namespace stackproof {

// What a user of the profiler sees of a fault.
struct EffectText {
  std::string_view key;  // As a known bug's `effect` has it.
  std::string_view title;
  std::string_view sentence;
};

// The first is that of a failure that is no known bug, and the last of one that states no effect.
inline constexpr auto kEffectTexts = std::to_array<EffectText>({
    {"", "unexplained failure", "The test fails, and no known bug explains it."},
    {"wrong_culprit", "wrong culprit", "The profile blames the wrong function, line or caller."},
    {"wrong_total", "wrong total", "The profile shows more or less than the program really used."},
    {"disturbs", "disturbance", "The program behaves differently under the profiler."},
    {"lost_label", "lost label",
     "Samples lose a label, such as their thread's name, or get a wrong one."},
    {"fewer_samples", "fewer samples", "The profiler takes fewer samples than it was asked for."},
    {"", "effect not stated", "The record of this known bug does not state its effect."},
});

struct SeenFault {
  KnownFault known;  // Of an unexplained failure, only `why` is set, to the failure's reason.
  const EffectText* effect = nullptr;
  std::vector<const CellResult*> cells;  // Those that show it. The best example is first.
  std::vector<std::string> figures;      // What that example measured of it.
  std::vector<std::string> versions;     // Of the profiler.
  // Those that all of its cells have, and that their adapter does not always have.
  std::vector<std::string> settings;
  std::string reduced_program;  // As a path from its adapter's folder.

  bool is_explained() const { return effect != kEffectTexts.data(); }
  // Its name, or else that of its example.
  std::string title() const;
};

// They point into `board`.
std::vector<SeenFault> SeenFaultsOf(const Scoreboard& board);

}  // namespace stackproof
