// The files that a profiled run left behind, and which of them are profiles.
#pragma once

#include <memory>
#include <span>
#include <string>
#include <vector>

#include "analysis/formats/reader.h"
#include "analysis/support/file.h"
#include "analysis/verdict/truth.h"

namespace stackproof {

inline constexpr std::string_view kOutputFileName = "output.txt";
inline constexpr std::string_view kRunFileName = "run.json";
inline constexpr std::string_view kPageFileName = "stackproof-report.html";

// How every HTML report starts.
inline constexpr std::string_view kPageOpening = "<!doctype html>\n<!-- stackproof report -->\n";

// A file's profiles: one, unless it has several records.
using Records = std::shared_ptr<const std::vector<Profile>>;

// True for the names that are taken without a pprof-regex.
bool HasDefaultProfileName(std::string_view base_name);

// True for captures, other expectation files and our own reports.
bool IsOurOwnFile(const Content& content);

class RunFolder {
 public:
  // `path` is a folder, or a single profile. `format` overrides detection.
  explicit RunFolder(const fs::path& path, std::string format = "");

  const fs::path& path() const { return path_; }
  const std::string& format() const { return format_; }
  fs::path PathOf(const std::string& name) const { return root_ / name; }

  // Relative to the folder and sorted, subfolders included.
  const std::vector<std::string>& names() const { return names_; }
  const std::vector<std::string>& truth_names() const { return truth_names_; }

  // Of all that may be read: `names` and the truth files.
  std::vector<fs::path> Paths() const;

  // The names that `regex` finds in their base name, or the default ones if it is empty.
  std::vector<std::string> Select(const std::string& regex) const;

  // Null for a file that is ours rather than a profiler's.
  Records Load(const std::string& name) const;

  // For `no_profiles`: what shows the file to be a profile, or nothing if it is none.
  std::string SignOfProfile(const std::string& name) const;

  // The truth files beside these profiles, else those of the nearest folder above, added up.
  // If the profiles are `merged`, also those of subfolders that have no profile.
  Truth TruthFor(std::span<const std::string> profile_names, bool merged) const;

 private:
  std::string Read(const std::string& name) const;

  fs::path path_;
  fs::path root_;
  std::string format_;
  std::vector<std::string> names_;
  std::vector<std::string> truth_names_;
  bool is_single_file_ = false;
};

}  // namespace stackproof
