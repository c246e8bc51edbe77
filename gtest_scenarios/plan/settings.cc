#include "gtest_scenarios/plan/settings.h"

#include <fmt/chrono.h>
#include <unistd.h>

#include <cstdlib>
#include <fstream>
#include <limits>
#include <sstream>

#include "analysis/support/error.h"
#include "analysis/support/limits.h"
#include "analysis/support/regex.h"
#include "analysis/support/text.h"

namespace stackproof {
namespace {

std::optional<int> ReadCount(const std::string& name, int most = 1'000'000) {
  const std::string text = GetEnv(name);
  if (text.empty()) return std::nullopt;
  const auto number = ParseInteger<int>(Trim(text));
  if (!number || *number < 1 || *number > most) {
    Fail("{} must be a whole number from 1 to {}, not \"{}\"", name, most, text);
  }
  return number;
}

// A word that we do not know must not quietly mean either.
bool ReadSwitch(const std::string& name) {
  const std::string text = GetEnv(name);
  static const Regex kOn("(?i)1|true|yes|on");
  static const Regex kOff("(?i)0|false|no|off|");
  if (kOn.MatchesAllOf(Trim(text))) return true;
  if (!kOff.MatchesAllOf(Trim(text)))
    Fail("{} must be 1, true, yes or on, or else 0, false, no or off, not \"{}\"", name, text);
  return false;
}

std::map<std::string, std::string> ReadAssignments(const std::string& name) {
  static const Regex kAssignment(R"([A-Za-z_]\w*=.*)");
  static const Regex kJoined(R"([,;][A-Z_][A-Z0-9_]*=)");
  std::map<std::string, std::string> variables;
  std::istringstream words(GetEnv(name));
  for (std::string word; words >> word;) {
    if (!kAssignment.MatchesAllOf(word) || kJoined.FoundIn(word))
      Fail("{} must be words of the form NAME=VALUE, with spaces between them, not \"{}\"", name,
           word);
    const size_t equals = word.find('=');
    if (!variables.try_emplace(word.substr(0, equals), word.substr(equals + 1)).second)
      Fail("{} sets {} twice", name, word.substr(0, equals));
  }
  return variables;
}

fs::path FindRoot(const fs::path& built_in_root) {
  std::error_code error;
  fs::path root = GetEnv("STACKPROOF_ROOT");
  if (root.empty()) root = fs::is_directory("scenarios", error) ? "." : built_in_root;
  if (root.empty()) return root;
  if (!fs::is_directory(root / "scenarios", error)) {
    Fail("{} has no scenarios/ folder; set STACKPROOF_ROOT to the folder that has one",
         root.string());
  }
  return fs::canonical(root);
}

}  // namespace

std::string GetEnv(const std::string& name) {
  const char* value = std::getenv(name.c_str());
  return value == nullptr ? "" : value;
}

bool IsStrict() { return ReadSwitch("STACKPROOF_STRICT"); }

bool MakeCacheFolder(const Settings& settings) {
  std::error_code error;
  if (fs::create_directories(settings.builds_folder(), error)) {
    std::ofstream(settings.cache_folder() / ".gitignore") << "*\n";
  }
  return !error;
}

Settings ReadSettings(const fs::path& built_in_root) {
  const fs::path root = FindRoot(built_in_root);
  const bool is_installed = !root.empty() && root == InstalledCatalogue();
  const Settings settings = {
      .root = root,
      .output_root = is_installed ? fs::current_path() : root,
      .catalogue = FindCatalogue(root),
      .scenario_regex = GetEnv("TEST_SCENARIOS"),
      .run_seconds = ReadCount("TEST_RUN_SECS"),
      .flakiness_runs = ReadCount("FLAKINESS_RUNS"),
      .hunt_seconds = ReadCount("STACKPROOF_HUNT"),
      .seed = ReadCount("STACKPROOF_SEED", std::numeric_limits<int>::max()),
      .base = ReadAssignments("STACKPROOF_BASE"),
      .engine = GetEnv("STACKPROOF_ENGINE"),
      .root_image = GetEnv("STACKPROOF_ROOT_IMAGE"),
      .network_host = ReadSwitch("NETWORK_HOST"),
      .strict = IsStrict(),
      .allow_privileged = ReadSwitch("STACKPROOF_ALLOW_PRIVILEGED"),
      .resume = ReadSwitch("STACKPROOF_RESUME"),
  };
  ValueOf(Limit::kLogBytes);  // A bad limit must fail now, and not while a child runs.
  WithContext("TEST_SCENARIOS", [&] { CheckRegex(settings.scenario_regex); });
  const std::string& engine = settings.engine;
  if (!engine.empty() && engine != "docker" && engine != "podman" && engine != "host") {
    Fail("STACKPROOF_ENGINE must be docker, podman or host, not \"{}\"", engine);
  }
  return settings;
}

fs::path Settings::NewReportPath(std::string_view subject) const {
  static int count = 0;
  return data_folder() / fmt::format("report-{}-{:%Y%m%d-%H%M%S}-{}-{}.html", subject,
                                     fmt::gmtime(std::time(nullptr)), getpid(), ++count);
}

}  // namespace stackproof
