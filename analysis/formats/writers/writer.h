// What a writer provides. A new target is one file in this folder and one row in table.cc.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "analysis/formats/writers/folder.h"
#include "analysis/formats/writers/source.h"

namespace stackproof {

// How many sample types a file holds, and so which are written if the user names none.
enum class TypesHeld : uint8_t {
  kAll,
  kOne,          // The profile's default type.
  kOneWeighted,  // The same, but time rather than a count of samples: viewers show the unit.
  kOneWall,      // Wall time if the profile has it, else its default type.
};

struct Writer {
  std::string_view name;  // Also that of its reader.
  TypesHeld types;
  bool holds_all_labels = false;
  std::span<const std::string_view> labels;  // Otherwise the canonical keys of those that it holds.
  bool holds_files = true;                   // The source file and line of each frame.
  bool holds_modules = false;                // Binaries, addresses and inlining.
  bool holds_unnamed_frames = false;
  bool holds_timestamps = true;  // Of samples.
  bool holds_traces = false;     // Rows that are spans of time.
  bool holds_values = true;      // Otherwise it records events, and the totals are its own.
  bool holds_stacks = true;      // Otherwise a call graph, from which they are estimated again.
  bool holds_units = true;
  // The file's bytes. A profile that the format cannot express is an InputError.
  std::string (*write)(const Source&, Notes&);
  // A file for each part that a consumer takes at once. Null for a format that has no such limit.
  std::vector<OutputFile> (*write_chunks)(const Source&, Notes&);
  // A file for each transaction. Null for a format that has none.
  std::vector<OutputFile> (*write_transactions)(const Source&, Notes&);
};

std::span<const Writer* const> Writers();

}  // namespace stackproof
