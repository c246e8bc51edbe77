#include <algorithm>
#include <iostream>
#include <memory>

#include "analysis/cli/command.h"
#include "analysis/cli/pipeline_files.h"
#include "analysis/cli/program.h"
#include "analysis/results/stored_files.h"
#include "analysis/support/error.h"
#include "analysis/support/file.h"
#include "analysis/support/json_tree.h"
#include "analysis/support/regex.h"
#include "analysis/support/text.h"

namespace stackproof {

// For each shipped runtime: a record separator, a line RUNTIME/FILE, and its hook's template.
extern const std::string_view kShippedHooks;

namespace {

constexpr std::string_view kOwnRuntimes = "scenarios/_workloads";
constexpr std::string_view kUsualMode = "cpu";

// What a new adapter starts from. Its hook fails until it is filled in, and says what is missing.
struct AdapterTemplate {
  std::string runtime;
  std::string mode = std::string(kUsualMode);
  std::string hook_file;
  std::string hook_text;
};

constexpr std::string_view kAdapter = R"({{
  "runtime": "{}",
  "modes": ["{}"],
  "features": [],
  "version": ""
}}
)";

constexpr std::string_view kNextSteps = R"(wrote {0}/profiler.json and {1}
Next:
  1. In {1}, start your profiler and write its profile. If it works from outside, delete
     that file and write an executable `run`, which is called as: run MODE COMMAND...
  2. In profiler.json, give its modes, the features that its docs claim, its rate_hz, and a command
     that prints its version. adapters.md in the installed docs lists them.
  3. stackproof-scenarios --gtest_filter='{2}_cpu.*'
  4. stackproof-scenarios && stackproof scoreboard data
)";

struct InitArguments {
  std::string runtime;
  std::string name;
  PipelineOptions pipeline;
};

std::vector<AdapterTemplate> ShippedTemplates() {
  std::vector<AdapterTemplate> templates;
  for (const std::string_view record : Split(kShippedHooks, '\x1e')) {
    if (record.empty()) continue;
    const size_t slash = record.find('/');
    const size_t end = record.find('\n');
    templates.push_back({.runtime = std::string(record.substr(0, slash)),
                         .hook_file = std::string(record.substr(slash + 1, end - slash - 1)),
                         .hook_text = std::string(record.substr(end + 1))});
  }
  return templates;
}

std::vector<std::string> ShippedRuntimes() {
  std::vector<std::string> names;
  for (const AdapterTemplate& shipped : ShippedTemplates()) names.push_back(shipped.runtime);
  return names;
}

// As for the plugin, a runtime is a folder with a harness.
std::vector<std::string> OwnRuntimes() {
  std::vector<std::string> names;
  std::error_code error;
  for (const fs::directory_entry& entry : fs::directory_iterator(kOwnRuntimes, error)) {
    if (fs::exists(entry.path() / "harness", error))
      names.push_back(entry.path().filename().string());
  }
  std::ranges::sort(names);
  return names;
}

AdapterTemplate ReadOwnTemplate(const fs::path& folder, const JsonNode& root) {
  std::vector<Warning> warnings;
  ObjectReader keys(root, warnings);
  const JsonNode* modes = keys.Find("modes");
  const JsonNode* hook = keys.Find("hook");
  keys.WarnOfUnknownKeys();
  RefuseDoubts(warnings);
  if (hook == nullptr) root.Refuse(R"("hook" is missing, which names the hook's template)");
  const std::vector<std::string> measured =
      modes == nullptr ? std::vector<std::string>{std::string(kUsualMode)} : modes->AsStrings();
  if (measured.empty() || !Regex("[a-z]+").MatchesAllOf(measured.front()))
    modes->Refuse("must list the modes that the runtime measures");
  const fs::path path = fs::path(hook->AsString()).lexically_normal();
  if (!path.has_filename() || path.has_root_path() || *path.begin() == "..")
    hook->Refuse("must be the path of a file inside the runtime's folder");
  return {.runtime = folder.filename().string(),
          .mode = measured.front(),
          .hook_file = path.filename().string(),
          .hook_text = ReadFile(folder / path)};
}

// A shipped runtime comes first, since a suite cannot replace it.
AdapterTemplate FindTemplate(const std::string& runtime) {
  for (const AdapterTemplate& shipped : ShippedTemplates()) {
    if (shipped.runtime == runtime) return shipped;
  }
  const std::vector<std::string> own = OwnRuntimes();
  if (std::ranges::count(own, runtime) == 0) {
    std::vector<std::string> all = ShippedRuntimes();
    for (const std::string& name : own) {
      if (std::ranges::count(all, name) == 0) all.push_back(name);
    }
    Fail("--runtime: there is no \"{0}\", and no {1}/{0}/harness; there are: {2}", runtime,
         kOwnRuntimes, Join(all));
  }
  const fs::path folder = fs::path(kOwnRuntimes) / runtime;
  const fs::path file = folder / "runtime.json";
  std::error_code error;
  if (!fs::exists(file, error))
    Fail(R"({}: is missing; its "hook" must name the template of this runtime's hook)",
         file.string());
  return WithJsonFile(file, [&](const JsonNode& root) { return ReadOwnTemplate(folder, root); });
}

void RequireFolderName(const std::string& name) {
  if (!Regex(R"([A-Za-z0-9][\w.+-]{0,99})").MatchesAllOf(name))
    Fail(
        "\"{}\" is not a valid name: use up to 100 letters, digits and _.+-, and start with a "
        "letter or digit",
        name);
}

void WriteAdapter(const InitArguments& arguments) {
  if (arguments.name.empty() || arguments.runtime.empty())
    Fail("an adapter needs --runtime and a NAME, and a pipeline needs --ci; see --help");
  RequireFolderName(arguments.runtime);
  RequireFolderName(arguments.name);
  const AdapterTemplate adapter = FindTemplate(arguments.runtime);
  const fs::path folder = fs::path("scenarios/_profilers") / arguments.name;
  std::error_code error;
  if (!fs::create_directories(folder, error))
    Fail("{}: {}", folder.string(),
         error ? "cannot create: " + error.message() : "already exists, and is left as it is");
  WriteFile(folder / kAdapterFileName, [&](std::ostream& out) {
    out << fmt::format(kAdapter, adapter.runtime, adapter.mode);
  });
  WriteFile(folder / adapter.hook_file, [&](std::ostream& out) { out << adapter.hook_text; });
  std::string prefix = arguments.runtime + "_" + arguments.name;
  std::ranges::replace_if(prefix, [](char c) { return c == '-' || c == '+'; }, '_');
  std::cout << fmt::format(kNextSteps, folder.string(), adapter.hook_file, prefix);
}

int RunInit(const InitArguments& arguments) {
  const PipelineOptions& options = arguments.pipeline;
  const bool wants_pipeline = !options.service.empty();
  if (!wants_pipeline && !(options.repository.empty() && options.tarball.empty()))
    Fail("--repository and --tarball are only for --ci");
  // First, so that a mistake leaves nothing behind.
  const PipelineFiles pipeline = wants_pipeline ? PlanPipeline(options) : PipelineFiles();
  if (!wants_pipeline || !arguments.name.empty() || !arguments.runtime.empty())
    WriteAdapter(arguments);
  for (const auto& file : pipeline.files) {
    std::error_code error;  // WriteFile says what is wrong.
    fs::create_directories(file.first.parent_path(), error);
    WriteFile(file.first, [&](std::ostream& out) { out << file.second; });
    std::cout << "wrote " << file.first.string() << '\n';
  }
  std::cout << pipeline.next_steps;
  return kExitHolds;
}

}  // namespace

Command InitCommand() {
  const auto arguments = std::make_shared<InitArguments>();
  return {
      .name = "init",
      .description = "Write an adapter for your profiler, to fill in, or a pipeline that tests it",
      .example = "stackproof init --runtime python myprofiler",
      .options =
          {
              {"NAME", "NAME", "The profiler's name", &arguments->name},
              {"--runtime", "NAME", Join(ShippedRuntimes()) + ", or one in ./scenarios/_workloads",
               &arguments->runtime},
              {"--ci", "github|gitlab",
               "Write a pipeline that runs this suite on the given CI service",
               &arguments->pipeline.service},
              {"--repository", "OWNER/NAME", "For --ci: where stackproof is hosted on GitHub",
               &arguments->pipeline.repository},
              {"--tarball", "URL|FILE",
               "For --ci: a tarball to use instead of the release. A path is relative to your "
               "repository's root",
               &arguments->pipeline.tarball},
          },
      .run = [arguments] { return RunInit(*arguments); },
  };
}

}  // namespace stackproof
