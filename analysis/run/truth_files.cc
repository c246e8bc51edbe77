#include "analysis/run/truth_files.h"

#include <algorithm>

#include "analysis/expectation/demand.h"
#include "analysis/formats/load.h"
#include "analysis/profile/succession.h"
#include "analysis/profile/summary.h"
#include "analysis/support/append.h"
#include "analysis/support/error.h"
#include "analysis/support/regex.h"
#include "analysis/support/text.h"

namespace stackproof {
namespace {

std::optional<std::string> ProcessOf(const std::string& name) {
  static const Regex kWithProcessId(R"(^truth[._-](\d+)\.json$)");
  return kWithProcessId.Extract(WithoutCompressionSuffix(BaseName(name)), R"(\1)");
}

bool AreOfTwoProcesses(const std::string& a, const std::string& b) {
  return ProcessOf(a) && ProcessOf(b) && ProcessOf(a) != ProcessOf(b);
}

// The keys that the block's true shares are taken of.
std::set<std::string> WholesOf(const Block& block) {
  std::set<std::string> keys;
  for (const Entry& entry : block.entries) {
    const auto* near = FirstOf<ShareNear>(entry.assertions);
    if (near != nullptr && near->percent.from_truth) keys.insert(near->percent.truth_of_key);
  }
  return keys;
}

}  // namespace

TruthFiles::TruthFiles(const RunFolder& folder) : folder_(folder) {
  std::map<std::string, std::vector<std::string>> names;
  for (const std::string& name : folder.truth_names()) {
    names[FolderOf(name)].push_back(name);
    if (const auto process = ProcessOf(name)) processes_.insert(*process);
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
      sum.error = name + " has no figure, so its process would add nothing to the truth";
    const auto [first, is_new] = first_by_figures.try_emplace({FolderOf(name), file.truth}, name);
    if (is_new || !file.error.empty() || AreOfTwoProcesses(name, first->second)) continue;
    sum.error = fmt::format(
        "{} has the figures of {}, and they would count twice; remove the copy, or name each "
        "process's truth.PID.json",
        name, first->second);
  }
  return sum;
}

bool TruthFiles::IsUsedBy(const std::set<std::string>& keys, const std::string& name) const {
  const File& file = files_.at(name);
  return !file.error.empty() || std::ranges::any_of(keys, [&](const std::string& key) {
    return file.truth.Find(key).has_value();
  });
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
      if (!used.contains(folder_.OriginalOf(name)) && IsUsedBy(keys, name)) orphans.push_back(name);
    }
  }
  return orphans;
}

std::vector<std::string> TruthFiles::OrphansByProcess(
    const Block& block, const std::map<std::string, std::set<std::string>>& profiles) const {
  const std::set<std::string> keys = TruthKeysOf(block);
  if (keys.empty() || files_.size() < 2) return {};
  std::map<const TruthSum*, std::set<std::string>> profiled;
  std::map<const TruthSum*, size_t> unknown;  // How many profiles name no process.
  for (const auto& [name, processes] : profiles) {
    profiled[&Beside(name)].insert(processes.begin(), processes.end());
    if (processes.empty()) ++unknown[&Beside(name)];
  }
  // Those that the block's regex passes over are not lost.
  if (!block.file_regex.empty()) {
    for (const std::string& name : folder_.Select("")) {
      const auto found = profiled.find(&Beside(name));
      if (found != profiled.end() && !profiles.contains(name) && !IsLogName(BaseName(name)))
        found->second.merge(ProcessesNamedBy(name, processes_));
    }
  }
  std::vector<std::string> orphans;
  for (const auto& [sum, processes] : profiled) {
    std::vector<std::string> own;
    bool share_their_ids = false;  // Not so if the profiler saw them from outside a container.
    for (const std::string& name : sum->names) {
      const auto process = ProcessOf(name);
      if (!process) continue;
      share_their_ids |= processes.contains(*process);
      if (!processes.contains(*process) && IsUsedBy(keys, name)) own.push_back(name);
    }
    if (share_their_ids && !unknown.contains(sum)) {
      Append(orphans, own);
      continue;
    }
    // One profile may be of several processes, but only a total can show that it is.
    for (const std::string& key :
         HoldsATotalToTruth(block) ? std::set<std::string>() : WholesOf(block)) {
      std::vector<std::string> names = sum->names;
      std::erase_if(names, [&](const std::string& name) { return !IsUsedBy({key}, name); });
      if (names.size() <= processes.size() + unknown[sum]) continue;
      orphans.push_back(fmt::format(
          "one of {} (if one profile covers several processes, assert its total against the truth)",
          ListSome(names)));
      break;
    }
  }
  std::ranges::sort(orphans, NaturalLess);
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
