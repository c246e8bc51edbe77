// Makes records fit to be added up, for the commands that show or write them as one profile.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "analysis/profile/profile.h"
#include "analysis/run/analyze.h"

namespace stackproof {

// What CountOnce adds to the losses, beside loss::kRepeatedSamples.
inline constexpr LossKind kSuperseded = {"superseded", LossGrade::kNote};
inline constexpr LossKind kMixedSnapshots = {"mixed_snapshots", LossGrade::kError};

struct Piece {
  std::string file;
  Profile record;
};

std::vector<Piece> PiecesOf(const std::string& file, std::vector<Profile> records);
// In the natural order of their names.
std::vector<Piece> PiecesOf(const LoadedFiles& files);

// Leaves out copies, and the values that a later profile of the same process replaces: those of
// live memory, and those that count from the process's start. The losses say what was left out.
// With `only_type`, which is empty for the default one, no other type gives kMixedSnapshots.
std::vector<Profile> CountOnce(std::vector<Piece> pieces,
                               const std::optional<std::string>& only_type = std::nullopt);

// `only_type` for an option that, if it is not given, stands for all types.
inline std::optional<std::string> OneTypeOrAll(const std::string& type) {
  return type.empty() ? std::nullopt : std::optional(type);
}

}  // namespace stackproof
