#include "gtest_scenarios/plan/input_digest.h"

#include <fmt/format.h>
#include <glob.h>

namespace stackproof {
namespace {

// Larger files, such as a profiler's wheel, go by their size and date.
constexpr uintmax_t kMostBytesRead = 1U << 20U;

}  // namespace

std::vector<fs::path> Glob(const fs::path& root, const std::string& pattern) {
  std::string literal_root;
  for (const char c : root.string()) {
    if (c == '*' || c == '?' || c == '[' || c == '\\') literal_root += '\\';
    literal_root += c;
  }
  glob_t found = {};
  glob((fs::path(literal_root) / pattern).c_str(), GLOB_PERIOD, nullptr, &found);
  std::vector<fs::path> paths(found.gl_pathv, found.gl_pathv + found.gl_pathc);
  globfree(&found);
  std::erase_if(paths, [](const fs::path& path) {
    return path.filename() == "." || path.filename() == "..";
  });
  return paths;
}

void InputDigest::Add(std::string_view text) {
  digests_ += fmt::format("{}:{:x} ", text.size(), std::hash<std::string_view>()(text));
}

void InputDigest::AddFiles(const fs::path& path) {
  if (path.filename() == "__pycache__") return;
  std::error_code error;
  const fs::file_status status = fs::status(path, error);
  Add(fmt::format("{} {:o} {}", path.lexically_relative(root_).string(),
                  static_cast<unsigned>(status.permissions() & fs::perms::owner_all),
                  fs::read_symlink(path, error).string()));
  if (fs::is_directory(status) && folders_.insert(fs::canonical(path, error)).second) {
    for (const fs::path& child : Glob(path, "*")) AddFiles(child);
  } else if (fs::is_regular_file(status)) {
    const uintmax_t size = fs::file_size(path, error);
    Add(size <= kMostBytesRead
            ? read_(path)
            : fmt::format("{} {}", size,
                          fs::last_write_time(path, error).time_since_epoch().count()));
  }
}

std::string InputDigest::Hex() const {
  return fmt::format("{:016x}", std::hash<std::string>()(digests_));
}

}  // namespace stackproof
