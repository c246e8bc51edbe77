#include "analysis/support/temp_folder.h"

#include <ostream>
#include <random>

#include "analysis/support/error.h"

namespace stackproof {

TempFolder::TempFolder(const fs::path& parent) {
  std::random_device random;
  path_ = parent / fmt::format("stackproof-{:08x}{:08x}", random(), random());
  std::error_code error;
  if (!fs::create_directories(path_, error))
    Fail("{}: cannot create: {}", path_.string(), error.message());
  fs::permissions(path_, fs::perms::owner_all, error);
}

TempFolder::~TempFolder() {
  std::error_code ignored;
  fs::remove_all(path_, ignored);
}

fs::path TempFolder::Write(const fs::path& relative, std::string_view bytes) const {
  fs::path file = path_ / relative;
  fs::create_directories(file.parent_path());
  WriteFile(file, [&](std::ostream& out) { out << bytes; });
  return file;
}

}  // namespace stackproof
