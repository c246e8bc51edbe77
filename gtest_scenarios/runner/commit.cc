#include "gtest_scenarios/runner/commit.h"

#include <map>
#include <mutex>

#include "analysis/support/error.h"
#include "analysis/support/regex.h"
#include "analysis/support/text.h"
#include "gtest_scenarios/process/process.h"

namespace stackproof {
namespace {

Commit AskGit(const fs::path& root) {
  static const Regex kHead(R"(^# branch\.oid ([0-9a-f]+)$)");
  // Any other line is a heading or a warning.
  static const Regex kChange(R"(^[12u?] )");
  const auto git = FindProgram("git");
  if (!git) return {};
  const CommandOutput status =
      RunCommand({*git, "-C", root, "--no-optional-locks", "status", "--porcelain=v2", "--branch",
                  "--untracked-files=normal", "--", ":/", ":(exclude)data"});
  if (!status.succeeded) return {};
  Commit commit;
  for (const std::string_view line : Split(status.text, '\n')) {
    commit.id = kHead.Extract(line, R"(\1)").value_or(commit.id);
    commit.is_dirty |= kChange.FoundIn(line);
  }
  return commit;
}

}  // namespace

Commit CommitOf(const Settings& settings) {
  static std::mutex mutex;
  static std::map<fs::path, Commit> known;
  const std::scoped_lock lock(mutex);
  const auto [place, is_new] = known.try_emplace(settings.root);
  try {
    if (is_new) place->second = AskGit(settings.root);
  } catch (const InputError&) {
    return {};  // A git that cannot be started must not fail a test.
  }
  return place->second;
}

}  // namespace stackproof
