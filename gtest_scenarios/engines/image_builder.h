// Builds a scenario's image, and first the chain of base images that it names.
#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "gtest_scenarios/engines/build_context.h"
#include "gtest_scenarios/engines/engine.h"
#include "gtest_scenarios/engines/image_store.h"

namespace stackproof {

class ImageBuilder {
 public:
  ImageBuilder(fs::path engine_program, const Settings& settings);

  Image Build(const RunPlan& plan);

 private:
  struct Job {
    std::string title;
    fs::path dockerfile;
    fs::path context;
    std::string tag;
    Variables args;
  };

  Variables ArgumentsFor(const fs::path& dockerfile, const fs::path& root,
                         const Variables& of_scenario, std::vector<std::string>& chain);
  std::string BuildBase(const std::string& name, const fs::path& asker,
                        const Variables& of_scenario, std::vector<std::string>& chain);
  std::string OverlayLocalBuild(const std::string& name, const std::string& tag);
  Image AddPackages(const Image& base, const Packages& packages);
  std::string BuildRoot(const std::string& declared);
  // The image that holds one release of a runtime, for a base image to copy.
  void ProvideRuntime(const std::string& runtime, const std::string& version);
  // Empty if only the engine can tell.
  std::string InputsOf(const Job& job, const std::string& files) const;
  BuildContext ContextOf(const Job& job) const;
  Image Provide(const Job& job);
  void RequireDownloads();
  // False if it is still not there. The build that needs it then says why.
  bool Pull(const std::string& image);
  void PullParents(const Job& job);
  // `digest` is the context's, which is costly to work out.
  void Execute(const Job& job, const BuildContext& context, const std::string& digest) const;
  // `code_of_lack` is the exit code which says that something cannot be had on this machine.
  void RunBuild(const Job& job, ProcessSpec spec, std::optional<int> code_of_lack = {}) const;

  fs::path program_;
  const Settings& settings_;
  std::map<fs::path, Variables> pins_;  // By root: the suite's, and the catalogue's.
  ImageStore store_;
  std::set<std::string> pulled_;                        // Or tried.
  std::map<std::string, std::string> unmet_downloads_;  // By the URLs that were asked for.

  // Of the chain that is being built.
  const RunPlan* plan_ = nullptr;
  Variables arguments_;
  bool has_triggers_ = false;
};

}  // namespace stackproof
