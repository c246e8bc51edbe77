// Gives names, files and lines to the frames that have only an address.
#pragma once

#include <map>
#include <memory>
#include <mutex>
#include <string>
#include <vector>

#include "analysis/profile/profile.h"
#include "analysis/symbols/elf_file.h"

namespace stackproof {

class Binaries {
 public:
  // Takes the ELF files in a folder and below it. Finding none is an InputError.
  explicit Binaries(const fs::path& folder);

  // A module is matched by its build id, or if the profile gives none, by its file's name.
  // Several threads may call it at once.
  Profile Symbolize(const Profile& profile) const;

 private:
  // A program and its separate debug file have one build id.
  using Files = std::vector<ElfFile*>;

  Files FilesOf(const Profile& profile, const Module& module) const;

  std::vector<std::unique_ptr<ElfFile>> files_;
  std::map<std::string, Files> by_build_id_;
  std::map<std::string, Files> by_name_;
  mutable std::mutex reading_;
};

}  // namespace stackproof
