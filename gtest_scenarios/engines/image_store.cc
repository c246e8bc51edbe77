#include "gtest_scenarios/engines/image_store.h"

#include <ostream>

#include "analysis/support/error.h"
#include "analysis/support/text.h"
#include "gtest_scenarios/process/file_lock.h"
#include "gtest_scenarios/process/process.h"

namespace stackproof {
namespace {

// Podman spells out the registry where Docker leaves it out.
std::string Canonical(std::string name) {
  for (const std::string_view prefix : {"localhost/", "docker.io/", "library/"}) {
    if (name.starts_with(prefix)) name.erase(0, prefix.size());
  }
  return name.find(':', name.rfind('/') + 1) == std::string::npos ? name + ":latest" : name;
}

}  // namespace

ImageStore::ImageStore(fs::path engine_program, fs::path records_folder)
    : program_(std::move(engine_program)), records_(std::move(records_folder)) {
  List();
}

void ImageStore::List() {
  const CommandOutput listing =
      RunCommand({program_, "images", "--no-trunc", "--filter", "dangling=false", "--format",
                  "image {{.Repository}}:{{.Tag}} {{.ID}}"});
  const std::vector<std::string_view> lines = Split(listing.text, '\n');
  if (!listing.succeeded) {
    Fail(
        "the engine {} is installed but does not answer; start it, or choose another with "
        "STACKPROOF_ENGINE\n  | {}",
        program_.filename().string(), Printable(lines.back()));
  }
  ids_.clear();
  for (const std::string_view line : lines) {
    const std::vector<std::string_view> words = Split(line, ' ');
    if (words.size() == 3 && words[0] == "image") ids_[Canonical(std::string(words[1]))] = words[2];
  }
}

std::string ImageStore::IdOf(const std::string& name) const {
  const auto found = ids_.find(Canonical(name));
  return found == ids_.end() ? "" : found->second;
}

std::string ImageStore::IdsMeantBy(const std::string& name) const {
  if (name.find('$') == std::string::npos) return IdOf(name);
  std::string ids;
  for (const auto& [tag, id] : ids_) {
    if (name.find(tag.substr(0, tag.rfind(':'))) != std::string::npos) ids += id;
  }
  return ids;
}

std::string ImageStore::Provide(const std::string& tag, const std::string& inputs,
                                const std::function<std::string()>& build) {
  std::error_code error;
  fs::create_directories(records_, error);
  const fs::path record = records_ / tag;
  const auto is_current = [&] {
    return !inputs.empty() && fs::exists(record, error) && ReadFile(record) == inputs + IdOf(tag);
  };
  if (is_current()) return IdOf(tag);
  // Two builds of one image at once would give two ids, and all that stands on it is built again.
  const FileLock lock = Lock(records_ / (tag + ".lock"));
  List();
  if (is_current()) return IdOf(tag);
  const std::string built_from = build();
  // Not from --iidfile, whose id the containerd store may not know (docker/buildx#3952).
  List();
  const std::string id = IdOf(tag);
  if (id.empty())
    Fail(
        "the engine has no image {} after building it; use a builder that loads its images into "
        "the engine",
        tag);
  if (lock) WriteFile(record, [&](std::ostream& out) { out << built_from << id; });
  return id;
}

void ImageStore::Alias(const std::string& id, const std::string& name) {
  if (IdOf(name) == id) return;
  const CommandOutput tagged = RunCommand({program_, "tag", id, name});
  if (!tagged.succeeded) Fail("cannot name the image {}: {}", name, Printable(tagged.text));
  ids_[Canonical(name)] = id;
}

}  // namespace stackproof
