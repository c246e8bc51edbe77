// What a sample type measures, whatever a profiler calls it.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "analysis/profile/profile.h"

namespace stackproof {

inline constexpr std::string_view kCpuTime = "cpu-time";
inline constexpr std::string_view kWallTime = "wall-time";

enum class Dimension : uint8_t { kTime, kBytes, kCount };

// A known unit, as a multiple of nanoseconds, bytes or counts.
struct Unit {
  Dimension dimension;
  int64_t factor;
  bool operator==(const Unit&) const = default;
};

std::optional<Unit> ParseUnit(std::string_view name);

// Values are integers, so a file with fractions is kept in a finer unit. This gives 1000 for
// "millicount", and 1 for any other kind of unit. Whoever shows or judges a value divides by it.
int64_t PartsPerCount(std::string_view unit);
// "count" for such a unit; any other as it is.
std::string WholeUnit(const std::string& unit);

// "nanoseconds", "bytes" or "count".
std::string_view BaseUnit(Dimension dimension);

// "cpu-time", "wall-time", "alloc-space", "alloc-samples", "inuse-space", "inuse-objects" or "".
std::string_view MeaningOf(const SampleType& type);

// True for live memory, which is a level: two snapshots of it do not add up.
bool IsLevel(const SampleType& type);

// The type that serves a requested name, and how its values convert.
struct TypeChoice {
  TypeId type;
  std::string unit;        // Of the converted values.
  std::string file_unit;   // What the file calls the unit of the values, or of the period.
  int64_t factor = 1;      // Values are multiplied by this,
  bool by_period = false;  // or they count events, each worth its segment's period.

  int64_t FactorIn(const Segment& segment) const;
};

// The segment's type that could serve `meaning`: by its name, or as a count of such periods.
std::optional<TypeId> TypeWithMeaning(const Profile& profile, const Segment& segment,
                                      std::string_view meaning);

// The type of that name; else, for a name that MeaningOf gives, the type of that meaning.
std::optional<TypeChoice> ChooseType(const Profile& profile, std::string_view name);

// As ChooseType, but a miss is an InputError that lists the profile's types.
TypeChoice RequireType(const Profile& profile, std::string_view name);

// The file's default type, else its CPU type, else its first.
TypeChoice DefaultType(const Profile& profile);

// The type that counts the sampling events behind `type`, if the profile has one.
std::optional<TypeId> EventCountType(const Profile& profile, TypeId type);

}  // namespace stackproof
