#include "gtest_scenarios/engines/shared_folders.h"

#include "analysis/results/stored_files.h"
#include "analysis/support/error.h"
#include "analysis/support/temp_folder.h"
#include "analysis/support/text.h"
#include "gtest_scenarios/process/escaping_links.h"
#include "gtest_scenarios/process/process.h"

namespace stackproof {
namespace {

constexpr double kCopySeconds = 1800;

// The contents of one folder into another.
void CopyFolder(const fs::path& engine, const std::string& from, const std::string& to) {
  const CommandOutput copied = RunCommand({engine, "cp", from + "/.", to}, kCopySeconds);
  if (!copied.succeeded) Fail("cannot copy {} to {}: {}", from, to, copied.text);
}

}  // namespace

// Not --volume, which makes an empty folder of a source that is missing.
std::vector<std::string> MountArguments(const SharedFolder& folder) {
  std::string source = "source=" + folder.source.string();
  // It is CSV, though Podman 3 knows no quotes.
  if (source.find_first_of(",\"\r\n") != std::string::npos)
    source = '"' + ReplaceAll(source, {{"\"", "\"\""}}) + '"';
  return {"--mount", fmt::format("type=bind,{},target={}{}", source, folder.target,
                                 folder.is_writable ? "" : ",readonly")};
}

void CopyInto(const fs::path& engine, const std::string& container,
              const std::vector<SharedFolder>& folders) {
  // A new volume is root's, and only a copy from above it can open it to the run's user.
  const TempFolder modes;
  fs::permissions(modes.path(), static_cast<fs::perms>(0755));
  for (const fs::path target : {kDataMount, kCacheMount}) {
    fs::create_directory(modes.path() / target.filename());
    fs::permissions(modes.path() / target.filename(), fs::perms::all);
  }
  CopyFolder(engine, modes.path(), container + ":" + fs::path(kDataMount).parent_path().string());
  for (const SharedFolder& folder : folders) {
    const TempFolder scratch;
    fs::path source = folder.source;
    if (!EscapingLinks(source).empty()) {
      source = scratch.path() / "copy";
      fs::copy(folder.source / "", source,
               fs::copy_options::recursive | fs::copy_options::copy_symlinks);
      AnchorEscapingLinks(source, folder.target);
    }
    CopyFolder(engine, source, container + ":" + folder.target);
  }
}

void CopyResults(const fs::path& engine, const std::string& container, const fs::path& run_folder) {
  const TempFolder copy(run_folder);
  CopyFolder(engine, container + ":" + kDataMount, copy.path());
  for (const fs::path& file : std::vector<fs::path>(fs::directory_iterator(copy.path()), {})) {
    const fs::path name = file.filename();
    if (name == kOutputFileName || name == kRunFileName) continue;
    std::error_code error;
    fs::remove_all(run_folder / name, error);
    fs::rename(file, run_folder / name, error);
    if (error) Fail("{}: cannot write: {}", (run_folder / name).string(), error.message());
  }
}

}  // namespace stackproof
