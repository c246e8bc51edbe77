#pragma once

#include <filesystem>
#include <functional>
#include <iosfwd>
#include <string>
#include <vector>

namespace stackproof {

namespace fs = std::filesystem;

// The bytes of a file. Errors name the path.
std::string ReadFile(const fs::path& path);

// The same, without holding them all.
void ReadInPieces(const fs::path& path, const std::function<void(std::string_view)>& take);

// At most `size` bytes. Empty for anything but a readable, regular file.
std::string StartOfFile(const fs::path& path, size_t size);

inline bool FileStartsWith(const fs::path& path, std::string_view prefix) {
  return StartOfFile(path, prefix.size()) == prefix;
}

// Writes a file whole or not at all. Devices and pipes, such as /dev/stdout, are written in place.
void WriteFile(const fs::path& path, const std::function<void(std::ostream&)>& write);

// For our own files among a workload's, which may have left a link of that name.
fs::path Vacated(fs::path path);

// True if both paths exist and lead to one file.
bool IsSameFile(const fs::path& a, const fs::path& b);

// Fails if writing to `output` would destroy one of `inputs`.
void RefuseToOverwrite(const fs::path& output, const std::vector<fs::path>& inputs);

}  // namespace stackproof
