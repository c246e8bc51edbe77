// A run boiled down to what two builds of a profiler can be compared on.
#pragma once

#include <functional>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "analysis/profile/profile.h"

namespace stackproof {

enum class Part : uint8_t {
  kTotal,
  kDuration,
  kStack,
  kFunction,
  kFile,
  kLine,
  kLabel,
  kPresence,  // Whether a run has a type or a label at all.
  kError,
  kFailures,
};

std::string_view NameOf(Part part);

// The samples that have a stack, a function, a function in a file or at a line, or a label.
struct PartKey {
  Part part = Part::kTotal;
  std::string subject;                // The stack, the function, or the label's key.
  std::optional<std::string> detail;  // The file, the line or the label's value. Else any.

  std::string Title() const;
  auto operator<=>(const PartKey&) const = default;
};

struct TypeAmounts {
  std::string unit;
  double total = 0;
  double seconds = 0;
  double truth = 0;              // What the total is divided by, if ComparisonOptions has a key.
  std::optional<double> events;  // How many samples were taken, if the profile counts them.
  bool is_level = false;         // Memory in use, which has no rate.
  // A function has all that it calls. Of an id, only whether it is set counts.
  std::map<PartKey, double> parts;
  std::map<std::string, double> self;  // Of each function, as the leaf.

  bool HasManySamples() const { return total != 0 && events.value_or(30) >= 30; }
};

// By what a type means, where that is known, so that a new name or unit alone is no difference.
using RunAmounts = std::map<std::string, TypeAmounts>;

// Every type of the profile, or only the one named, which the profile may lack. A time that comes
// from gaps cannot show lost samples, so their count comes with it.
RunAmounts AmountsOf(const Profile& profile, std::string_view only_type = {});

// Returns whether the run had any.
bool DropParts(RunAmounts& run, const std::function<bool(const PartKey&)>& is_dropped);

// Leaves only the last part of each source file's path.
void DropFolders(RunAmounts& run);

// Drops from `runs` the types, labels, files and lines that no run of `others` has, and names them.
std::vector<std::string> DropWhatOthersLack(std::span<RunAmounts> runs,
                                            std::span<const RunAmounts> others);

}  // namespace stackproof
