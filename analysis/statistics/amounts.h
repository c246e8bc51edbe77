// A run boiled down to what two builds of a profiler can be compared on.
#pragma once

#include <functional>
#include <map>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "analysis/profile/profile.h"

namespace stackproof {

enum class Part : uint8_t { kTotal, kStack, kFunction, kLabel, kError };

std::string_view NameOf(Part part);

struct TypeAmounts {
  std::string unit;
  double total = 0;
  double seconds = 0;
  double truth = 0;  // What the total is divided by, if ComparisonOptions has a key.
  // A function has all that it calls. Of an id, only whether it is set counts.
  std::map<std::pair<Part, std::string>, double> parts;
};

// By what a type means, where that is known, so that a new name or unit alone is no difference.
using RunAmounts = std::map<std::string, TypeAmounts>;

// Every type of the profile, or only the one named, which the profile may lack.
RunAmounts AmountsOf(const Profile& profile, std::string_view only_type = {});

void DropLabels(RunAmounts& run, const std::function<bool(std::string_view key)>& is_dropped);

// For two profilers: keeps the types and the labels that both sides have, and names the rest.
std::vector<std::string> KeepWhatBothHave(std::span<RunAmounts> base, std::span<RunAmounts> head);

}  // namespace stackproof
