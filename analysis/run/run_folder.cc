#include "analysis/run/run_folder.h"

#include <algorithm>
#include <array>
#include <set>

#include "analysis/formats/load.h"
#include "analysis/support/error.h"
#include "analysis/support/regex.h"

namespace stackproof {
namespace {

// Fixed: one more suffix would change which files users' existing expectations judge.
constexpr auto kProfileSuffixes = std::to_array<std::string_view>(
    {".otlp", ".otlp.json", ".prof", ".pb", ".heap", ".folded", ".collapsed", ".callgrind",
     ".traces", ".jfr", ".cpuprofile", ".heapprofile", ".speedscope.json", ".envelope"});

std::string BaseName(const std::string& name) { return fs::path(name).filename().string(); }

bool NamesAFormat(std::string_view base) {
  if (base.starts_with("callgrind.out")) return true;
  if (base.ends_with(".gz") || base.ends_with(".zst") || base.ends_with(".lz4")) {
    base = base.substr(0, base.rfind('.'));
  }
  return std::ranges::any_of(kProfileSuffixes,
                             [&](std::string_view suffix) { return base.ends_with(suffix); });
}

bool IsTruthName(std::string_view base) {
  return base.starts_with("truth") && base.ends_with(".json");
}

bool IsNeverAProfile(const std::string& name) {
  const std::string base = BaseName(name);
  return base == kOutputFileName || base == kRunFileName || IsTruthName(base);
}

// Links to folders are not followed, so there can be no loop.
void ListFiles(const fs::path& root, const fs::path& relative, bool recurse,
               std::vector<std::string>& names) {
  std::error_code error;
  for (fs::directory_iterator it(root / relative, error), end; !error && it != end;
       it.increment(error)) {
    const fs::path name = relative / it->path().filename();
    std::error_code ignored;
    if (!it->is_directory(ignored)) {
      names.push_back(name.string());
    } else if (recurse && !it->is_symlink(ignored)) {
      ListFiles(root, name, recurse, names);
    }
  }
  if (error) Fail("{}: cannot list: {}", (root / relative).string(), error.message());
}

}  // namespace

bool HasDefaultProfileName(std::string_view base_name) {
  const bool is_named_so =
      base_name.starts_with("profile") || base_name.find("pprof") != std::string_view::npos;
  return (is_named_so && !base_name.ends_with(".json")) || NamesAFormat(base_name);
}

bool IsOurOwnFile(const Content& content) {
  if (content.bytes().starts_with(kPageOpening)) return true;
  return (content.HasJsonKey("stacks") || content.HasJsonKey("stackproof_report")) &&
         DetectReader(content) == nullptr;
}

RunFolder::RunFolder(const fs::path& path, std::string format)
    : path_(path), root_(path), format_(std::move(format)) {
  std::error_code error;
  if (!fs::exists(path, error)) Fail("{}: no such folder", path.string());
  is_single_file_ = !fs::is_directory(path, error);
  if (is_single_file_) root_ = path.has_parent_path() ? path.parent_path() : ".";
  ListFiles(root_, "", !is_single_file_, names_);
  std::ranges::sort(names_);
  for (const std::string& name : names_) {
    if (IsTruthName(BaseName(name))) truth_names_.push_back(name);
  }
  if (is_single_file_) names_ = {path.filename().string()};
}

std::vector<fs::path> RunFolder::Paths() const {
  std::vector<fs::path> paths;
  for (const auto* list : {&names_, &truth_names_}) {
    for (const std::string& name : *list) paths.push_back(PathOf(name));
  }
  return paths;
}

std::vector<std::string> RunFolder::Select(const std::string& regex) const {
  const Regex pattern(regex);
  std::vector<std::string> selected;
  for (const std::string& name : names_) {
    const std::string base = BaseName(name);
    const bool wanted =
        regex.empty() ? is_single_file_ || HasDefaultProfileName(base) : pattern.FoundIn(base);
    if (wanted && !IsNeverAProfile(name)) selected.push_back(name);
  }
  return selected;
}

std::string RunFolder::Read(const std::string& name) const {
  const fs::path path = PathOf(name);
  std::error_code error;
  // A pipe that nobody writes to would block forever.
  if (!is_single_file_ && fs::is_other(path, error)) {
    Fail("{}: is a pipe, socket or device, not a file", path.string());
  }
  return ReadFile(path);
}

Records RunFolder::Load(const std::string& name) const {
  std::string bytes = Read(name);
  return WithContext(PathOf(name).string(), [&]() -> Records {
    bytes = Unwrap(std::move(bytes));
    const Content content(bytes);
    if (IsOurOwnFile(content)) return nullptr;
    return std::make_shared<std::vector<Profile>>(ReadRecords(content, format_));
  });
}

std::string RunFolder::SignOfProfile(const std::string& name) const {
  std::error_code error;
  if (IsNeverAProfile(name) || fs::is_other(PathOf(name), error)) return "";
  std::string bytes = Read(name);
  bytes = WithContext(PathOf(name).string(), [&] { return Unwrap(std::move(bytes)); });
  const Content content(bytes);
  if (IsOurOwnFile(content)) return "";
  if (const Reader* format = DetectReader(content)) return std::string(format->name);
  // A profiler that died while writing was still running. A log called profiler.log is text.
  const std::string base = BaseName(name);
  const bool is_debris = bytes.empty() || !content.is_text() || NamesAFormat(base);
  const bool is_profile = is_debris && HasDefaultProfileName(base);
  return is_profile ? "unreadable, but named as a profile" : "";
}

Truth RunFolder::TruthFor(std::span<const std::string> profile_names, bool merged) const {
  std::set<std::string> chosen;
  for (const std::string& profile : profile_names) {
    bool found = false;
    for (fs::path folder = profile; !found && !folder.empty();) {
      folder = folder.parent_path();
      for (const std::string& name : truth_names_) {
        if (fs::path(name).parent_path() != folder) continue;
        chosen.insert(name);
        found = true;
      }
    }
  }
  // A process that left its truth and no profile is just what a merged total must notice.
  for (const std::string& truth : merged ? truth_names_ : std::vector<std::string>()) {
    const std::string folder = truth.substr(0, truth.rfind('/') + 1);
    const bool has_profile = std::ranges::any_of(names_, [&](const std::string& name) {
      return name.starts_with(folder) && HasDefaultProfileName(BaseName(name));
    });
    if (!has_profile && !folder.empty()) chosen.insert(truth);
  }
  Truth truth;
  for (const std::string& name : chosen) {
    std::string bytes = Read(name);
    WithContext(PathOf(name).string(), [&] { truth.Add(std::move(bytes)); });
  }
  return truth;
}

}  // namespace stackproof
