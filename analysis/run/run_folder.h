// The files that a profiled run left behind, and which of them are profiles.
#pragma once

#include <map>
#include <memory>
#include <string>
#include <vector>

#include "analysis/formats/reader.h"
#include "analysis/run/file_names.h"
#include "analysis/support/file.h"

namespace stackproof {

class Binaries;

// A file's profiles: one, unless it has several records.
using Records = std::shared_ptr<const std::vector<Profile>>;

std::string BaseName(const std::string& name);
std::string FolderOf(const std::string& name);

class RunFolder {
 public:
  // `path` is a folder, or a single profile. `format` overrides detection. `binaries` is a folder
  // of ELF files to symbolize with, in place of the run's own.
  explicit RunFolder(const fs::path& path, std::string format = "", const fs::path& binaries = {});

  const fs::path& path() const { return path_; }
  const std::string& format() const { return format_; }
  bool has_own_binaries() const { return has_own_binaries_; }
  fs::path PathOf(const std::string& name) const { return root_ / name; }

  // Relative to the folder and in natural order, subfolders included. For a single profile, only
  // `names` is limited to it.
  const std::vector<std::string>& names() const { return names_; }
  const std::vector<std::string>& truth_names() const { return truth_names_; }
  const std::vector<std::string>& run_file_names() const { return run_file_names_; }
  // They are not followed, so there can be no loop.
  const std::vector<std::string>& linked_folders() const { return linked_folders_; }
  // Of all that may be read.
  std::vector<fs::path> Paths() const;

  // The name of the file that this one is a link to, or is compressed from. Else its own.
  const std::string& OriginalOf(const std::string& name) const;

  // The names that `regex` finds in their base name, or the default ones if it is empty. Of those
  // that have one original, only one.
  std::vector<std::string> Select(const std::string& regex) const;

  std::string Read(const std::string& name) const;
  // Null for a file that is ours rather than a profiler's.
  Records Load(const std::string& name) const;
  // For `no_profiles`: what shows the file to be a profile, or nothing if it is none.
  std::string SignOfProfile(const std::string& name) const;

 private:
  void List(const fs::path& relative);
  void FindLinks();
  void FindCompressedCopies();

  fs::path path_;
  fs::path root_;
  std::string format_;
  std::vector<std::string> names_;
  std::vector<std::string> truth_names_;
  std::vector<std::string> run_file_names_;
  std::vector<std::string> linked_folders_;
  std::map<std::string, std::string> originals_;
  std::shared_ptr<const Binaries> binaries_;
  bool has_own_binaries_ = false;
  bool is_single_file_ = false;
};

}  // namespace stackproof
