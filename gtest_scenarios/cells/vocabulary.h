// The modes and features in which adapters and behaviours meet. docs/adapters.md says what each
// means.
#pragma once

#include <array>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "analysis/support/json_tree.h"

namespace stackproof {

struct Mode {
  std::string_view name;
  std::string_view clock;       // How the truth's keys end.
  std::string_view type;        // What serves it in a profile,
  std::string_view other_type;  // or else, since some files cannot tell CPU from wall time.
  std::string_view label;

  bool is_time() const { return !other_type.empty(); }
};

inline constexpr auto kModes = std::to_array<Mode>({
    {"cpu", "cpu_ns", "cpu-time", "wall-time", "cpu"},
    {"task", "task_ns", "cpu-time", "wall-time", "cpu"},
    {"running", "running_ns", "cpu-time", "wall-time", "cpu"},
    {"wall", "wall_ns", "wall-time", "cpu-time", "wall"},
    {"instructions", "instructions", "Ir", "", "cpu"},
    {"alloc", "bytes", "alloc-space", "", "alloc"},
    {"heap", "bytes", "inuse-space", "", "heap"},
    {"lock", "wall_ns", "delay", "", "lock"},
});

inline constexpr auto kFeatures = std::to_array<std::string_view>(
    {"threads", "thread-names", "lines", "leaf-lines", "files", "fork", "inlining", "rotation",
     "object-counts", "counts-only", "async-tasks", "timestamps"});

// What a behaviour may need that follows from an adapter's other keys.
inline constexpr auto kImpliedFeatures =
    std::to_array<std::string_view>({"stacks", "rate", "bytes", "call-sites"});

// Refuses, at `node`, a word that is not known, and names the nearest that is.
void RequireKnown(const JsonNode& node, std::string_view word, std::string_view what,
                  const std::vector<std::string>& known);

const Mode& ReadMode(const JsonNode& node, std::string_view name);
// Refuses an empty list.
std::vector<const Mode*> ReadModes(const JsonNode& list);

// In the files of cells, what would be a warning elsewhere is a mistake: it may hide a cell.
void RefuseWarnings(const std::vector<Warning>& warnings);

}  // namespace stackproof
