#include "analysis/capture/capture_files.h"

#include <set>

#include "analysis/capture/capture.h"
#include "analysis/formats/damage.h"
#include "analysis/run/analyze.h"
#include "analysis/run/count_once.h"
#include "analysis/support/error.h"

namespace stackproof {
namespace {

// NAME.json as in prof-correctness; else the whole name plus .json, and so on. Only an earlier
// capture of the same profile is ever replaced, and not while it serves as the expectation.
fs::path CapturePath(const fs::path& profile, bool stem_is_shared, const fs::path& expectation) {
  for (int attempt = stem_is_shared ? 1 : 0;; ++attempt) {
    fs::path path = profile;
    if (attempt == 0) path.replace_extension();
    path += attempt < 2 ? ".json" : fmt::format(".capture{}.json", attempt - 1);
    const std::string name = path.filename().string();
    if (attempt == 0 && (name == kRunFileName || HasDefaultProfileName(name))) continue;
    if (name.starts_with("truth")) path.replace_filename("capture." + name);
    std::error_code error;
    if (!fs::exists(fs::symlink_status(path, error))) return path;
    if (FileStartsWith(path, CaptureOpening(profile.filename().string())) &&
        !IsSameFile(path, expectation))
      return path;
  }
}

}  // namespace

std::vector<std::string> WriteCaptures(const Expectation& expectation, const RunFolder& folder) {
  const std::vector<std::string> defaults = folder.Select("");
  std::set<std::string> names(defaults.begin(), defaults.end());
  for (const std::string& name : SelectedNames(expectation, folder)) names.insert(name);
  std::multiset<fs::path> stems;
  for (const std::string& name : names) {
    if (!name.ends_with(".json")) stems.insert(fs::path(name).replace_extension());
  }

  std::vector<std::string> lines;
  for (const std::string& name : names) {
    Records records;
    try {
      records = folder.Load(name);
    } catch (const InputError&) {
      continue;  // The analysis reports it, if the expectation asked for this file.
    }
    if (!records) continue;
    const fs::path profile = folder.PathOf(name);
    const fs::path path =
        CapturePath(profile, stems.count(fs::path(name).replace_extension()) > 1, expectation.path);
    const CaptureSource source = {.file_name = profile.filename().string(),
                                  .test_name = expectation.test_name,
                                  .pin_file_name = defaults != std::vector{name}};
    try {
      const std::vector<Profile> counted = CountOnce(PiecesOf(name, *records));
      if (const Loss* damage = FindDamage(counted))
        Fail("{}: {} [{}]", name, damage->Describe(), damage->kind.name);
      WithContext(name, [&] { RequireSamples(counted); });
      WriteFile(path, [&](std::ostream& out) { WriteCapture(counted, source, out); });
      lines.push_back("capture: " + path.string());
    } catch (const InputError& error) {
      lines.push_back(fmt::format("no capture: {}", error.what()));
    }
  }
  return lines;
}

}  // namespace stackproof
