#include "gtest_scenarios/engines/image_builder.h"

#include <sysexits.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <ostream>

#include "analysis/support/encoding.h"
#include "analysis/support/error.h"
#include "analysis/support/regex.h"
#include "analysis/support/temp_folder.h"
#include "analysis/support/text.h"
#include "gtest_scenarios/plan/dockerfile.h"
#include "gtest_scenarios/plan/input_digest.h"
#include "gtest_scenarios/plan/machine.h"
#include "gtest_scenarios/process/console.h"
#include "gtest_scenarios/process/interrupt.h"
#include "gtest_scenarios/process/secrets.h"

namespace stackproof {
namespace {

constexpr double kBuildDeadlineSeconds = 3600;
// scripts/clean-data knows a log by it.
constexpr std::string_view kLogOpening = "[stackproof] build log\n";
constexpr std::string_view kBasePrefix = "prof-";
// ARG X_IS_FIXED is 1 if the scenario's own build_args have X. No local build may then replace it.
constexpr std::string_view kFixedSuffix = "_IS_FIXED";
constexpr auto kBaseFolders = std::to_array({"scenarios/_base_images", "base_images"});

// scripts/root-image makes the second where the first cannot be pulled.
constexpr const char* kDefaultRootImage = "debian:bookworm-slim";
constexpr const char* kBootstrappedRootImage = "stackproof-debian:bookworm";

// Passed to every build if they are set. Engines keep the proxies, which follow the first,
// out of images and cache keys.
constexpr auto kForwardedVariables =
    std::to_array({"DDTRACE_INSTALL_URL", "http_proxy", "https_proxy", "no_proxy", "HTTP_PROXY",
                   "HTTPS_PROXY", "NO_PROXY"});

// A bundle is too big for a build argument, and lies outside the suite's build context.
constexpr std::string_view kTrustLayer = R"(ARG ROOT_IMAGE=scratch
FROM ${ROOT_IMAGE}
COPY host-ca.crt /etc/host-ca.crt
COPY apt.conf /etc/apt/apt.conf.d/50host-ca
ENV SSL_CERT_FILE=/etc/host-ca.crt PIP_CERT=/etc/host-ca.crt CURL_CA_BUNDLE=/etc/host-ca.crt \
    REQUESTS_CA_BUNDLE=/etc/host-ca.crt GIT_SSL_CAINFO=/etc/host-ca.crt \
    NODE_EXTRA_CA_CERTS=/etc/host-ca.crt
)";

constexpr std::string_view kOverlayLayer = R"(ARG BASE_IMAGE=scratch
FROM ${BASE_IMAGE}
COPY . /
RUN ldconfig || true
)";

constexpr std::string_view kPackagesLayer = R"(ARG BASE_IMAGE=scratch
FROM ${BASE_IMAGE}
COPY packages list /opt/stackproof-packages/
RUN sh /opt/stackproof-packages/packages install /opt/stackproof-packages/list
)";

std::optional<fs::path> HostCaBundle() {
  std::error_code error;
  const std::string named = GetEnv("SSL_CERT_FILE");
  for (const char* path : {named.c_str(), "/etc/ssl/certs/ca-certificates.crt",
                           "/etc/pki/tls/certs/ca-bundle.crt", "/etc/ssl/cert.pem"}) {
    if (fs::is_regular_file(path, error)) return path;
  }
  return std::nullopt;
}

std::string IdentityOf(const fs::path& source, const std::map<std::string, std::string>& args) {
  std::string identity = source.string();
  for (const auto& [key, value] : args) identity += fmt::format("\n{}={}", key, value);
  return identity;
}

// `identity` tells apart what would otherwise share a name: two suites, or "A-b" and "a_b".
std::string TagFor(std::string_view name, const std::string& identity) {
  std::string plain;
  for (const char c : ToLower(name.substr(0, 100))) {
    const bool keep = std::isalnum(static_cast<unsigned char>(c)) != 0;
    if (keep || !plain.ends_with('-')) plain += keep ? c : '-';
  }
  while (plain.ends_with('-')) plain.pop_back();
  if (!plain.empty() && !plain.starts_with('-')) plain.insert(0, "-");
  return fmt::format("stackproof{}:{:012x}", plain, std::hash<std::string>()(identity) >> 16U);
}

// "go", for the argument GO_VERSION and the image ${GO_VERSION:+stackproof-go:}...
std::optional<std::string> RuntimeChosenBy(const std::string& argument, const std::string& image) {
  static const Regex kRuntime(R"(^\$\{\w+:\+stackproof-([a-z]+):\})");
  return image.starts_with("${" + argument + ":+") ? kRuntime.Extract(image, "\\1") : std::nullopt;
}

std::string RuntimeTag(std::string_view runtime, std::string_view version) {
  return fmt::format("stackproof-{}:{}", runtime, version);
}

// With the values of $NAME and ${NAME}. Empty if it has any other use of a variable.
std::string Expanded(std::string text, const Variables& defaults, const Variables& given) {
  static const Regex kVariable(R"((\$\{(\w+)\}|\$(\w+)))");
  while (const auto use = kVariable.Extract(text, R"(\1)")) {
    const std::string name = kVariable.Extract(text, R"(\2\3)").value_or("");
    if (!defaults.contains(name)) return "";
    const std::string& value = (given.contains(name) ? given : defaults).at(name);
    if (value.find('$') != std::string::npos) return "";
    text.replace(text.find(*use), use->size(), value);
  }
  return text.find('$') == std::string::npos ? text : "";
}

// NAME=value lines. The environment overrides them.
std::map<std::string, std::string> ReadPins(const fs::path& file) {
  std::map<std::string, std::string> pins;
  std::error_code error;
  if (!fs::exists(file, error)) return pins;
  const std::string text = DecodeText(ReadFile(file));
  WithContext(file.string(), [&] {
    ForEachLine(text, [&](std::string_view line) {
      line = Trim(line);
      if (line.empty() || line.starts_with('#')) return;
      const size_t equals = line.find('=');
      if (equals == std::string_view::npos) Fail("expected NAME=value");
      const std::string name(Trim(line.substr(0, equals)));
      pins[name] = GetEnv(name).empty() ? std::string(Trim(line.substr(equals + 1))) : GetEnv(name);
    });
  });
  return pins;
}

}  // namespace

ImageBuilder::ImageBuilder(fs::path engine_program, const Settings& settings)
    : program_(std::move(engine_program)),
      settings_(settings),
      store_(program_, settings.cache_folder() / "images") {
  const auto pins_of = [](const fs::path& root) {
    return ReadPins(root / kBaseFolders.front() / "versions.env");
  };
  pins_[settings.root] = pins_of(settings.root);
  if (settings.catalogue.root.empty()) return;
  // A suite's pins also hold in the catalogue's images, and not the other way round.
  Variables& shipped = pins_[settings.catalogue.root] = pins_.at(settings.root);
  shipped.merge(pins_of(settings.catalogue.root));
}

Image ImageBuilder::Build(const RunPlan& plan) {
  std::vector<std::string> chain;
  plan_ = &plan;
  arguments_.clear();
  has_triggers_ = false;
  Variables args = ArgumentsFor(plan.dockerfile, plan.root, plan.build_args, chain);
  // There is an image for each set of arguments, which all plans with one Dockerfile share.
  const fs::path folder = plan.dockerfile.parent_path();
  const std::string tag =
      TagFor(folder.filename().string(), IdentityOf(folder.string() + plan.context.string(), args));
  Image image =
      Provide({folder.filename(), plan.dockerfile, plan.root / plan.context, tag, std::move(args)});
  if (!plan.packages.names.empty()) image = AddPackages(image, plan.packages);
  image.arguments = arguments_;
  return image;
}

Variables ImageBuilder::ArgumentsFor(const fs::path& dockerfile, const fs::path& root,
                                     const Variables& of_scenario,
                                     std::vector<std::string>& chain) {
  Variables args;
  const DockerfileFacts facts = ReadDockerfile(dockerfile);
  for (auto [name, value] : facts.args) {
    if (const Variables& pins = pins_.at(root); pins.contains(name))
      args[name] = value = pins.at(name);
    if (of_scenario.contains(name)) args[name] = value = of_scenario.at(name);
    if (name.ends_with(kFixedSuffix) &&
        of_scenario.contains(name.substr(0, name.size() - kFixedSuffix.size())))
      args[name] = value = "1";
    arguments_[name] =
        name == kForwardedVariables.front() && !args.contains(name) ? GetEnv(name) : value;
    if (name == "BASE_IMAGE" && value.starts_with(kBasePrefix)) {
      args[name] = BuildBase(value, root, of_scenario, chain);
    } else if (name == "ROOT_IMAGE") {
      args[name] = BuildRoot(value);
    } else if (!value.empty()) {
      for (const std::string& image : facts.images) {
        if (const auto runtime = RuntimeChosenBy(name, image)) ProvideRuntime(*runtime, value);
      }
    }
  }
  return args;
}

std::string ImageBuilder::BuildBase(const std::string& name, const fs::path& asker,
                                    const Variables& of_scenario, std::vector<std::string>& chain) {
  const bool is_cycle = std::ranges::find(chain, name) != chain.end();
  chain.push_back(name);
  if (is_cycle) Fail("base images depend on each other in a cycle: {}", Join(chain, " -> "));
  const std::string file = "Dockerfile." + name.substr(kBasePrefix.size());
  std::error_code error;
  fs::path root;
  fs::path dockerfile;
  for (const fs::path& place : {asker, settings_.catalogue.root}) {
    for (const char* folder : kBaseFolders) {
      if (!root.empty() || place.empty() || !fs::exists(place / folder / file, error)) continue;
      root = place;
      dockerfile = place / folder / file;
    }
  }
  if (root.empty()) {
    Fail("base image {} needs {}/{} or {}/{} in {}", name, kBaseFolders[0], file, kBaseFolders[1],
         file, asker.string());
  }
  Variables args = ArgumentsFor(dockerfile, root, of_scenario, chain);
  const std::string identity = IdentityOf(dockerfile, args);
  const Image image = Provide({name, dockerfile, root, TagFor(name, identity), std::move(args)});
  has_triggers_ |= ReadDockerfile(dockerfile).has_triggers;
  // The plain name is for Dockerfiles that use it in FROM; another suite may move it at any time.
  store_.Alias(image.id, name);
  return OverlayLocalBuild(name, image.tag);
}

std::string ImageBuilder::OverlayLocalBuild(const std::string& name, const std::string& tag) {
  const fs::path files =
      settings_.scenarios_folder() / "_binaries" / name.substr(kBasePrefix.size());
  std::error_code error;
  if (!fs::is_directory(files, error)) return tag;
  const TempFolder scratch(ScratchFolderOf(settings_));
  return Provide({.title = name + " with the files of " + files.string(),
                  .dockerfile = scratch.Write("Dockerfile", kOverlayLayer),
                  .context = files,
                  .tag = TagFor(name + "-local", tag),
                  .args = {{"BASE_IMAGE", tag}}})
      .tag;
}

Image ImageBuilder::AddPackages(const Image& base, const Packages& packages) {
  const std::string script = ReadFile(packages.script);
  const std::string list = Join(packages.names, "\n") + "\n";
  const std::string tag = TagFor("packages", base.tag + list);
  InputDigest inputs;
  inputs.Add(base.id + script + list);
  const auto build = [&] {
    const TempFolder context(ScratchFolderOf(settings_));
    context.Write("packages", script);
    context.Write("list", list);
    const Job job = {.title = "the image with " + Join(packages.names),
                     .dockerfile = context.Write("Dockerfile", kPackagesLayer),
                     .context = context.path(),
                     .tag = tag,
                     .args = {{"BASE_IMAGE", base.tag}}};
    const BuildContext files = ContextOf(job);
    Execute(job, files, files.Digest());
    return inputs.Hex();
  };
  try {
    return {tag, store_.Provide(tag, inputs.Hex(), build)};
  } catch (const InputError& error) {
    if (IsInterrupted()) throw;
    throw MissingPackages(error.what());
  }
}

std::string ImageBuilder::BuildRoot(const std::string& declared) {
  std::string root = settings_.root_image;
  if (root.empty()) root = declared.empty() ? kDefaultRootImage : declared;
  std::string root_id = store_.IdOf(root);
  if (root == kDefaultRootImage && root_id.empty()) {
    root_id = store_.IdOf(kBootstrappedRootImage);
    if (!root_id.empty()) root = kBootstrappedRootImage;
  }
  if (root_id.empty() && Pull(root)) root_id = store_.IdOf(root);
  const auto bundle = HostCaBundle();
  if (!bundle) return root;
  const std::string certificates = ReadFile(*bundle);
  // The tag stands for all that goes into the image, so that asking for it can replace a build.
  const std::string tag = TagFor("root", root + root_id + certificates + std::string(kTrustLayer));
  if (!root_id.empty() && !store_.IdOf(tag).empty()) return tag;
  const TempFolder context(ScratchFolderOf(settings_));
  for (const fs::path& file :
       {context.Write("host-ca.crt", certificates),
        context.Write("apt.conf", "Acquire::https::CAInfo \"/etc/host-ca.crt\";\n")}) {
    fs::permissions(file, static_cast<fs::perms>(0644));  // Whatever the umask.
  }
  Provide({.title = root + " with this machine's CA bundle",
           .dockerfile = context.Write("Dockerfile", kTrustLayer),
           .context = context.path(),
           .tag = tag,
           .args = {{"ROOT_IMAGE", root}}});
  return tag;
}

void ImageBuilder::ProvideRuntime(const std::string& runtime, const std::string& version) {
  static const Regex kVersion(R"(\d[\w.]{0,40})");
  if (!kVersion.MatchesAllOf(version))
    Fail("\"{}\" is not a valid version of {}; write a version such as 1.2", Printable(version),
         runtime);
  const std::string tag = RuntimeTag(runtime, version);
  if (!store_.IdOf(tag).empty() || settings_.catalogue.root.empty()) return;
  MakeCacheFolder(settings_);
  store_.Provide(tag, "", [&] {
    RequireDownloads();
    const fs::path script = settings_.catalogue.root / kBaseFolders.front() / "runtime-image";
    RunBuild({.title = tag, .dockerfile = script, .tag = tag},
             {.argv = {script, program_, runtime, version}}, EX_UNAVAILABLE);
    return "";
  });
}

std::string ImageBuilder::InputsOf(const Job& job, const std::string& files) const {
  DockerfileFacts facts = ReadDockerfile(job.dockerfile);
  if (facts.is_opaque) return "";
  InputDigest inputs;
  inputs.Add(ReadFile(job.dockerfile));
  inputs.Add(files);
  if (facts.args.contains(kForwardedVariables.front()))
    inputs.Add(GetEnv(kForwardedVariables.front()));
  for (const auto& [name, value] : facts.args) {
    const std::string& chosen = job.args.contains(name) ? job.args.at(name) : value;
    // Only this release: any other that is made later must not outdate the image.
    for (std::string& image : facts.images) {
      if (const auto runtime = RuntimeChosenBy(name, image)) image = RuntimeTag(*runtime, chosen);
    }
    facts.images.push_back(chosen);
  }
  for (const std::string& image : facts.images) inputs.Add(image + store_.IdsMeantBy(image));
  return inputs.Hex();
}

BuildContext ImageBuilder::ContextOf(const Job& job) const {
  std::vector<std::string> sources = ReadDockerfile(job.dockerfile).sources;
  if (has_triggers_) sources.emplace_back(".");
  return {job.context, job.dockerfile, sources, settings_};
}

Image ImageBuilder::Provide(const Job& job) {
  MakeCacheFolder(settings_);
  const auto build = [&] {
    RequireDownloads();
    PullParents(job);
    // Anew, since this may have waited long for another build.
    const BuildContext context = ContextOf(job);
    const std::string files = context.Digest();
    const std::string inputs = InputsOf(job, files);
    Execute(job, context, files);
    // If a file was edited meanwhile, the image may have either version.
    return context.Digest() == files ? inputs : "";
  };
  return {job.tag, store_.Provide(job.tag, InputsOf(job, ContextOf(job).Digest()), build)};
}

void ImageBuilder::RequireDownloads() {
  std::string urls;
  for (const Download& download : plan_->requirements.downloads)
    urls += download.file + " " + download.url + "\n";
  const auto [unmet, is_new] = unmet_downloads_.try_emplace(urls);
  if (is_new) unmet->second = UnmetDownloads(*plan_);
  if (!unmet->second.empty()) throw MissingPackages("it " + unmet->second);
}

// BuildKit keeps no image that it has pulled itself, and would ask the registry in every build.
bool ImageBuilder::Pull(const std::string& image) {
  if (image == "scratch" || !pulled_.insert(image).second) return false;
  const TempFolder scratch(ScratchFolderOf(settings_));
  const ProcessResult result = RunProcess({.argv = {program_, "pull", "--", image},
                                           .log = scratch.Write("log", ""),
                                           .deadline_seconds = kBuildDeadlineSeconds,
                                           .activity = "pulling " + image,
                                           .cleanup_if_killed = std::vector<std::string>()});
  if (result.succeeded()) store_.List();
  return result.succeeded();
}

void ImageBuilder::PullParents(const Job& job) {
  const DockerfileFacts facts = ReadDockerfile(job.dockerfile);
  for (const std::string& written : facts.images) {
    const std::string image = Expanded(written, facts.args, job.args);
    const bool is_stage = std::ranges::count(facts.stages, ToLower(image)) > 0 ||
                          ParseInteger<unsigned>(image).has_value();
    if (!image.empty() && !is_stage && store_.IdOf(image).empty()) Pull(image);
  }
}

void ImageBuilder::Execute(const Job& job, const BuildContext& context,
                           const std::string& digest) const {
  const TempFolder scratch(ScratchFolderOf(settings_));
  // From within the context, because Podman takes a comma in the suite's path for a list.
  // BuildKit keeps the files of a context by its name, and takes those of the same size and date
  // for unchanged.
  const fs::path place = scratch.path() / ("context-" + digest);
  std::vector<std::string> argv = {program_, "build", "--force-rm", "--file", context.LayOut(place),
                                   "--tag",  job.tag};
  // Every user of the machine can read a command line. So a value that may be secret goes through
  // the client's environment, where the client looks for an argument that has none.
  Variables secret_env;
  for (const auto& [name, value] : job.args) {
    const bool is_of_base = settings_.base.contains(name) && settings_.base.at(name) == value;
    if (!value.empty() && (is_of_base || HasPassword(value))) secret_env[name] = value;
    const bool is_in_env = secret_env.contains(name) || (!value.empty() && value == GetEnv(name));
    argv.insert(argv.end(), {"--build-arg", is_in_env ? name : fmt::format("{}={}", name, value)});
  }
  for (const std::string name : kForwardedVariables) {
    if (!GetEnv(name).empty() && !job.args.contains(name))
      argv.insert(argv.end(), {"--build-arg", name});
  }
  argv.emplace_back(".");
  RunBuild(job,
           {.argv = std::move(argv), .secret_env = std::move(secret_env), .working_folder = place});
}

void ImageBuilder::RunBuild(const Job& job, ProcessSpec spec,
                            std::optional<int> code_of_lack) const {
  const std::string& tag = job.tag;
  const fs::path log = settings_.data_folder() /
                       fmt::format("build-{}-{}.log", tag.substr(0, tag.find(':')), getpid());
  std::error_code error;
  fs::create_directories(settings_.data_folder(), error);
  WriteFile(log, [](std::ostream& out) { out << kLogOpening; });
  Say("building " + job.title);
  spec.log = log;
  spec.deadline_seconds = kBuildDeadlineSeconds;
  spec.activity = "building " + job.title;
  spec.cleanup_if_killed.emplace();
  const ProcessResult result = RunProcess(spec);
  using enum ProcessResult::Ending;
  if (result.ending == kExited && result.code == code_of_lack) {
    const std::string text = ReadFile(log);
    fs::remove(log, error);
    throw MissingPackages(Printable(Split(Trim(text), '\n').back()));
  }
  if (!result.succeeded()) {
    Fail("the build of {} {} ({})\n{}", Printable(job.title),
         result.ending == kInterrupted ? "was interrupted"
         : result.ending == kDeadline  ? "did not finish in an hour"
                                       : "failed",
         Printable(job.dockerfile.string()), DescribeLog(log));
  }
  fs::remove(log, error);
}

}  // namespace stackproof
