#include "analysis/run/truth_files.h"

#include <algorithm>

#include "analysis/formats/load.h"
#include "analysis/profile/summary.h"
#include "analysis/support/error.h"
#include "analysis/support/regex.h"
#include "analysis/support/text.h"

namespace stackproof {
namespace {

bool IsOfOneProcess(const std::string& name) {
  static const Regex kWithProcessId(R"(truth[._-]\d+\.json)");
  return kWithProcessId.MatchesAllOf(WithoutCompressionSuffix(BaseName(name)));
}

}  // namespace

TruthFiles::TruthFiles(const RunFolder& folder) : folder_(folder) {
  std::map<std::string, std::vector<std::string>> names;
  for (const std::string& name : folder.truth_names()) {
    names[FolderOf(name)].push_back(name);
    File& file = files_[name];
    try {
      std::string bytes = folder.Read(name);
      WithContext(folder.PathOf(name).string(), [&] { file.truth.Add(Unwrap(std::move(bytes))); });
    } catch (const InputError& error) {
      file.error = error.what();
    }
  }
  for (auto& [path, own] : names) by_folder_[path] = Add(std::move(own));
  for (const std::string& name : folder.names()) others_by_folder_.emplace(FolderOf(name), name);
}

const TruthSum& TruthFiles::Beside(const std::string& profile) const {
  static const TruthSum kNone;
  for (std::string folder = FolderOf(profile);; folder = FolderOf(folder)) {
    if (const auto found = by_folder_.find(folder); found != by_folder_.end()) return found->second;
    if (folder.empty()) return kNone;
  }
}

TruthSum TruthFiles::Add(std::vector<std::string> names) const {
  TruthSum sum;
  std::set<std::string> originals;
  std::map<std::pair<std::string, Truth>, std::string> first_by_figures;
  std::ranges::stable_partition(
      names, [&](const std::string& name) { return folder_.OriginalOf(name) == name; });
  for (const std::string& name : names) {
    if (!originals.insert(folder_.OriginalOf(name)).second) continue;
    const File& file = files_.at(name);
    sum.names.push_back(name);
    sum.truth.Add(file.truth);
    if (!file.error.empty()) sum.error = file.error;
    if (file.error.empty() && names.size() > 1 && file.truth.is_empty())
      sum.warning = name + " has no figure, so its process adds nothing to the truth";
    const auto [first, is_new] = first_by_figures.try_emplace({FolderOf(name), file.truth}, name);
    if (is_new || !file.error.empty() || (IsOfOneProcess(name) && IsOfOneProcess(first->second)))
      continue;
    // Two processes may count the same, but their clocks do not agree to the nanosecond.
    (file.truth.has_clock_readings() ? sum.error : sum.warning) = fmt::format(
        "{} has the figures of {}, and they would count twice; remove the copy, or name each "
        "process's truth.PID.json",
        name, first->second);
  }
  return sum;
}

bool TruthFiles::HasProfileOf(const std::string& folder, const Block& block,
                              const std::set<std::string>& selected) const {
  for (auto [it, end] = others_by_folder_.equal_range(folder); it != end; ++it) {
    const std::string& name = it->second;
    if (selected.contains(folder_.OriginalOf(name)) || !HasDefaultProfileName(BaseName(name)))
      continue;
    try {
      const Records records = folder_.SignOfProfile(name).empty() ? nullptr : folder_.Load(name);
      const auto has_type = [&](const Profile& record) {
        const auto choice = ChooseType(record, block.profile_type);
        return choice && Summarize(record, choice->type).total != 0;
      };
      if (records && std::ranges::any_of(*records, has_type)) return true;
    } catch (const InputError&) {
      continue;  // A damaged profile excuses nothing.
    }
  }
  return false;
}

std::vector<std::string> TruthFiles::Orphans(const Block& block,
                                             std::span<const std::string> profiles) const {
  const std::set<std::string> keys = TruthKeysOf(block);
  if (keys.empty()) return {};
  std::set<const TruthSum*> taken;
  for (const std::string& profile : profiles) taken.insert(&Beside(profile));
  std::set<std::string> used;
  for (const TruthSum* sum : taken) {
    for (const std::string& name : sum->names) used.insert(folder_.OriginalOf(name));
  }
  std::set<std::string> selected;
  for (const std::string& name : folder_.Select(block.file_regex))
    selected.insert(folder_.OriginalOf(name));

  std::vector<std::string> orphans;
  for (const auto& [path, sum] : by_folder_) {
    if (taken.contains(&sum) || HasProfileOf(path, block, selected)) continue;
    for (const std::string& name : sum.names) {
      const File& file = files_.at(name);
      const auto is_given = [&](const std::string& key) {
        return file.truth.Find(key).has_value();
      };
      if (!used.contains(folder_.OriginalOf(name)) &&
          (!file.error.empty() || std::ranges::any_of(keys, is_given)))
        orphans.push_back(name);
    }
  }
  return orphans;
}

std::string TruthFiles::CopyAmong(std::span<const std::string> orphans,
                                  std::span<const std::string> names) const {
  std::map<Truth, std::vector<std::string>> by_figures;
  for (const std::string& name : names) by_figures[files_.at(name).truth].push_back(name);
  for (const std::string& orphan : orphans) {
    const Truth& truth = files_.at(orphan).truth;
    if (truth.has_clock_readings() && by_figures[truth].size() > 1)
      return ListSome(by_figures[truth]);
  }
  return "";
}

}  // namespace stackproof
