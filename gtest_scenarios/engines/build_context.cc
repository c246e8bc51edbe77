#include "gtest_scenarios/engines/build_context.h"

#include <fnmatch.h>

#include <algorithm>
#include <array>

#include "analysis/support/error.h"
#include "gtest_scenarios/plan/input_digest.h"

namespace stackproof {
namespace {

constexpr auto kIgnoreFiles =
    std::to_array<std::string_view>({".dockerignore", ".containerignore"});

fs::path IgnoreFileFor(const fs::path& folder, const fs::path& dockerfile) {
  std::error_code error;
  for (const fs::path& file : {fs::path(dockerfile).concat(kIgnoreFiles[0]),
                               folder / kIgnoreFiles[0], folder / kIgnoreFiles[1]}) {
    if (fs::is_regular_file(file, error)) return file;
  }
  return {};
}

// Of a path to a source.
enum class Relation : uint8_t { kNone, kLeadsToIt, kIsIt, kLiesInIt };

Relation RelationOf(const fs::path& path, const fs::path& source) {
  auto name = path.begin();
  for (const fs::path& glob : source) {
    if (glob.empty() || glob == ".") continue;
    if (name == path.end()) return Relation::kLeadsToIt;
    if (fnmatch(glob.c_str(), name->c_str(), 0) != 0) return Relation::kNone;
    ++name;
  }
  return name == path.end() ? Relation::kIsIt : Relation::kLiesInIt;
}

void LinkOrCopy(const fs::path& from, const fs::path& to) {
  std::error_code error;
  fs::create_hard_link(from, to, error);
  if (!error) return;
  fs::copy_file(from, to);
  fs::last_write_time(to, fs::last_write_time(from));  // For make.
}

}  // namespace

BuildContext::BuildContext(const fs::path& folder, const fs::path& dockerfile,
                           const std::vector<std::string>& sources, const Settings& settings) try
    : folder_(fs::canonical(folder)),
      dockerfile_(fs::canonical(dockerfile.parent_path()) / dockerfile.filename()),
      ignore_file_(IgnoreFileFor(folder_, dockerfile_)),
      rules_(ignore_file_),
      sources_(sources.begin(), sources.end()) {
  for (const fs::path& output : {settings.data_folder(), settings.cache_folder()})
    outputs_.insert({output, fs::weakly_canonical(output)});
  Collect({});
  if (has_linked_source_) {
    // The engine follows such a link, to anywhere in the context.
    sources_ = {"."};
    Collect({});
  }
} catch (const fs::filesystem_error& error) {
  Fail("{}: cannot read it for a build: {}", error.path1().string(), error.code().message());
}

bool BuildContext::IsOutput(const fs::path& path) const {
  // A repository may have other suites too.
  const Settings neighbour = {.output_root = path.parent_path()};
  return outputs_.contains(path) || path == neighbour.cache_folder() ||
         (path == neighbour.data_folder() && fs::exists(neighbour.cache_folder()));
}

void BuildContext::Collect(const fs::path& relative) {
  for (const fs::directory_entry& entry : fs::directory_iterator(folder_ / relative)) {
    const fs::path path = relative / entry.path().filename();
    bool is_wanted = false;
    bool is_named = false;
    for (const fs::path& source : sources_) {
      const Relation relation = RelationOf(path, source);
      is_wanted |= relation != Relation::kNone;
      is_named |= relation == Relation::kLeadsToIt || relation == Relation::kIsIt;
    }
    if (!is_wanted || IsOutput(entry.path())) continue;
    // The engine would apply it too.
    if (std::ranges::count(kIgnoreFiles, path.string()) > 0 && entry.path() != ignore_file_)
      continue;
    const bool is_folder = !entry.is_symlink() && entry.is_directory();
    const bool is_ignored = rules_.Ignores(path);
    if (!is_ignored && (is_folder || entry.is_symlink() || entry.is_regular_file())) {
      has_linked_source_ |= is_named && entry.is_symlink();
      fs::path added = path;
      while (!added.empty() && entries_.insert(added).second) added = added.parent_path();
    }
    if (is_folder && (!is_ignored || rules_.MayKeepSomethingIn(path))) Collect(path);
  }
}

std::string BuildContext::Digest() const {
  InputDigest digest;
  for (const fs::path& entry : entries_) {
    const fs::path path = folder_ / entry;
    std::error_code error;
    const fs::file_status status = fs::symlink_status(path, error);
    digest.Add(fmt::format("{} {} {:o}", entry.string(), static_cast<int>(status.type()),
                           static_cast<unsigned>(status.permissions())));
    if (fs::is_symlink(status)) digest.Add(fs::read_symlink(path, error).string());
    // However large it is: a reproducible build gives another library the same size and date.
    if (fs::is_regular_file(status))
      ReadInPieces(path, [&](std::string_view piece) { digest.Add(piece); });
  }
  return digest.Hex();
}

fs::path BuildContext::LayOut(const fs::path& place) const try {
  fs::create_directory(place);
  for (const fs::path& entry : entries_) {
    const fs::file_status status = fs::symlink_status(folder_ / entry);
    if (fs::is_symlink(status)) {
      fs::copy_symlink(folder_ / entry, place / entry);
    } else if (fs::is_directory(status)) {
      fs::create_directory(place / entry);
      fs::permissions(place / entry, status.permissions() | fs::perms::owner_all);
    } else {
      LinkOrCopy(folder_ / entry, place / entry);
    }
  }
  fs::path inside = dockerfile_.lexically_relative(folder_);
  // Podman takes a comma for a list.
  const bool has_comma = inside.string().find(',') != std::string::npos;
  if (entries_.contains(inside) && !has_comma && !fs::is_symlink(dockerfile_)) return inside;
  fs::copy_file(dockerfile_, place.parent_path() / "Dockerfile");
  return "../Dockerfile";
} catch (const fs::filesystem_error& error) {
  Fail("{}: cannot copy it for a build: {}", error.path1().string(), error.code().message());
}

}  // namespace stackproof
