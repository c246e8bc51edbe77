#include "analysis/cli/pipeline_files.h"

#include "analysis/support/error.h"
#include "analysis/support/json_output.h"
#include "analysis/support/regex.h"
#include "analysis/support/text.h"

namespace stackproof {

extern const std::string_view kGitLabTemplate;
// Where this build is released. Empty if it is not.
extern const std::string_view kReleaseRepository;

namespace {

// Nobody can register this name, so a file that still has it runs no stranger's code.
constexpr std::string_view kUnknownRepository = "<OWNER>/stackproof";

// No push to another branch: only a pull request tests it merged with the baseline's own commit.
constexpr std::string_view kCallingWorkflow = R"(name: stackproof
on: {{push: {{branches: [main, master]}}, pull_request: {{}}}}
jobs:
  stackproof:
    uses: {}/.github/workflows/profiler.yml@v{}
)";

constexpr std::string_view kGitLabInclude = "include:\n  - local: .gitlab/stackproof.yml\n";

fs::path RepositoryAround(const fs::path& suite) {
  std::error_code error;
  for (fs::path folder = suite; folder.has_relative_path(); folder = folder.parent_path()) {
    if (fs::exists(folder / ".git", error)) return folder;
  }
  Fail("--ci: {} is in no git repository; run this in the folder that has your scenarios/",
       suite.string());
}

std::string YamlText(const std::string& text) {
  if (text.find('$') != std::string::npos)
    Fail("\"{}\" has a $, which the CI service would take for a variable", text);
  return Serialize(text);
}

}  // namespace

PipelineFiles PlanPipeline(const PipelineOptions& options) {
  if (options.service != "github" && options.service != "gitlab")
    Fail("--ci must be github or gitlab, not \"{}\"", options.service);
  std::string repository =
      options.repository.empty() ? std::string(Trim(kReleaseRepository)) : options.repository;
  if (repository.empty()) {
    repository = kUnknownRepository;
  } else if (!Regex(R"(\w[\w-]*/[\w.-]+)").MatchesAllOf(repository)) {
    Fail("--repository must be OWNER/NAME, not \"{}\"", repository);
  }
  const fs::path here = fs::current_path();
  const fs::path around = RepositoryAround(here);
  const fs::path root = around.lexically_relative(here);
  const std::string suite = here.lexically_relative(around).generic_string();

  PipelineFiles pipeline;
  std::error_code error;
  const auto add = [&](const fs::path& name, std::string text) {
    const fs::path path = (root / name).lexically_normal();
    if (fs::exists(fs::symlink_status(path, error)))
      Fail("{}: already exists, and is left as it is", path.string());
    pipeline.files.emplace_back(path, std::move(text));
  };
  if (options.service == "github") {
    std::string inputs;
    if (suite != ".") inputs += fmt::format("      suite: {}\n", YamlText(suite));
    if (!options.tarball.empty())
      inputs += fmt::format("      tarball: {}\n", YamlText(options.tarball));
    add(".github/workflows/stackproof.yml",
        fmt::format(kCallingWorkflow, repository, STACKPROOF_VERSION) +
            (inputs.empty() ? "" : "    with:\n" + inputs));
  } else {
    const std::string tarball =
        !options.tarball.empty()
            ? options.tarball
            : fmt::format("https://github.com/{}/releases/download/v{}/{}", repository,
                          STACKPROOF_VERSION, "stackproof-linux-x86_64.tar.gz");
    add(".gitlab/stackproof.yml",
        ReplaceAll(kGitLabTemplate,
                   {{"{{SUITE}}", YamlText(suite)}, {"{{TARBALL}}", YamlText(tarball)}}));
    if (fs::exists(root / ".gitlab-ci.yml", error)) {
      pipeline.next_steps = fmt::format("Add this to your .gitlab-ci.yml:\n{}", kGitLabInclude);
    } else {
      add(".gitlab-ci.yml", std::string(kGitLabInclude));
    }
  }
  if (repository == kUnknownRepository &&
      (options.service == "github" || options.tarball.empty())) {
    pipeline.next_steps += fmt::format(
        "This build does not know who hosts stackproof on GitHub. Put that name in place of "
        "<OWNER> in {}.\n",
        pipeline.files.front().first.string());
  }
  pipeline.next_steps +=
      "Commit and push. The first run on your default branch becomes the baseline; ci.md in the "
      "installed docs has the settings.\n";
  return pipeline;
}

}  // namespace stackproof
