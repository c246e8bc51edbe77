#pragma once

#include <string_view>

#include "analysis/support/file.h"

namespace stackproof {

// A fresh folder that is removed with its contents.
class TempFolder {
 public:
  explicit TempFolder(const fs::path& parent = fs::temp_directory_path());
  TempFolder(const TempFolder&) = delete;
  TempFolder& operator=(const TempFolder&) = delete;
  ~TempFolder();

  const fs::path& path() const { return path_; }

  // Writes a file, with the folders that lead to it, and returns its path.
  fs::path Write(const fs::path& relative, std::string_view bytes) const;

 private:
  fs::path path_;
};

}  // namespace stackproof
