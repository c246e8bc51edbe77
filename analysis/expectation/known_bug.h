// A fault of the profiler, and how a run shows it. docs/outcomes.md says what each key means.
#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "analysis/results/cell_result.h"
#include "analysis/support/json_tree.h"

namespace stackproof {

// How a run can end without anything to judge.
enum class Breakage : uint8_t { kCrash, kHang, kNoProfile, kEmptyProfile, kDamagedProfile };
inline constexpr auto kBreakages = std::to_array<std::string_view>(
    {"crash", "hang", "no_profile", "empty_profile", "damaged_profile"});

// Names some of an adapter's cells: BEHAVIOUR, BEHAVIOUR_MODE, *_MODE or *.
struct CellKey {
  std::string key;
  Place place;
};

struct KnownBug {
  // An assertion that must fail, with measured / expected in [min, max]. Or else a breakage.
  struct Failure {
    std::string id;
    Real min = 0;
    Real max = 0;
    std::optional<Breakage> breakage;
    std::string output;  // A regex that the log of a broken run must have.
    Place place;
    bool is_sometimes = false;   // A race, which a run need not show.
    std::vector<CellKey> cells;  // If it is for only some of its bug's.
  };
  KnownFault fault;
  std::vector<Failure> fails;
  std::vector<CellKey> cells;
  std::string audit_waiver;  // Why a further fault may hide inside its bands.
  bool is_named_after_its_cell = false;

  bool is_intermittent() const;
  // `fault` with its bands, as a result keeps it.
  KnownFault ToFault() const;
  // It may have several for one assertion, where the fault falls one way or another.
  std::vector<Failure> BandsOf(const std::string& id) const;
};

// The keys `known_bug` and `known_bugs` of a scenario's or an expectation's file.
std::vector<KnownBug> ReadKnownBugs(ObjectReader& keys, std::vector<Warning>& warnings);
// One of an adapter's `known_bugs`, which also says what cells show it.
KnownBug ReadBugOfCells(const JsonNode& node, std::vector<Warning>& warnings);

// Why no figure could fail an assertion with these bands. Empty if one could. `allowed` is where it
// holds, `base` what the bands are relative to, and `top` the largest figure that there can be.
std::string WhyEveryValuePasses(const std::vector<KnownBug::Failure>& bands, const Bounds& allowed,
                                Real base, Real top);

}  // namespace stackproof
