// Profiles that must not be added up: snapshots of live memory, and those that count from the
// start.
#pragma once

#include <optional>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "analysis/profile/meaning.h"
#include "analysis/support/file.h"

namespace stackproof {

// The profile less the parts that a later one of their resource replaces in `type`: snapshots of
// live memory, and those that count from the same start. Nothing if there are none.
std::optional<Profile> WithLastSnapshots(const Profile& profile, TypeId type);

struct TypedProfile {
  fs::path file;
  const Profile* profile;
  TypeChoice type;
  std::set<std::string> processes;  // See ProcessesOf.
};

struct Supersession {
  std::set<size_t>
      superseded;     // Indices of the profiles that a later one of their process replaces.
  std::string doubt;  // Why that cannot be told. Empty if it can.
};

// `profiles` are in the order of their names.
Supersession SupersessionOf(std::span<const TypedProfile> profiles);

}  // namespace stackproof
