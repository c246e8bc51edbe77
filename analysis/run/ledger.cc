#include "analysis/run/ledger.h"

#include <fmt/format.h>

#include <algorithm>

namespace stackproof {
namespace {

bool LeadsOutside(const RunFolder& folder, const std::string& link) {
  std::error_code error;
  const fs::path root = fs::canonical(folder.path(), error);
  const fs::path target = fs::canonical(folder.PathOf(link), error);
  return std::ranges::mismatch(root, target).in1 != root.end();
}

}  // namespace

void Ledger::Close(const RunFolder& folder, RunResult& result) const {
  std::set<std::string> used_originals;
  for (const std::string& name : used) used_originals.insert(folder.OriginalOf(name));
  for (const std::string& name : folder.names()) {
    const std::string base = BaseName(name);
    if (IsRunFileName(base) || (used.contains(name) && !own.contains(name))) continue;
    if (own.contains(name) || base == kOutputFileName || base == kReportFileName ||
        base == kPageFileName || base == kExpectationFileName || base == kScenarioFileName ||
        base == kStartFileName || base == kNoWaitsFileName || base == kSeenFileName) {
      result.left_out.push_back({name, "own_file", "the run's log or stackproof's own files"});
    } else if (used_originals.contains(folder.OriginalOf(name))) {
      result.left_out.push_back(
          {name, "duplicate", "a link to a file that was read, or a compressed copy of one"});
    } else if (IsTruthName(base)) {
      result.left_out.push_back({name, "unused_truth", "a truth file that no assertion uses"});
    } else {
      result.left_out.push_back({name, "not_selected", "not selected by its name"});
    }
  }
  if (folder.has_own_binaries()) {
    result.left_out.push_back({std::string(kBinariesFolderName), "binaries",
                               "the ELF files that give frames their names"});
  }
  for (const std::string& link : folder.linked_folders()) {
    result.left_out.push_back({link, "linked_folder", "a link to a folder"});
    if (!LeadsOutside(folder, link)) continue;
    result.warnings.push_back(
        {"linked_folder",
         {},
         fmt::format("{} is a link to a folder elsewhere, and nothing in it would be judged; copy "
                     "the folder, or remove the link",
                     link)});
  }
}

}  // namespace stackproof
