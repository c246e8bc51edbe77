#include "gtest_scenarios/programs/generator.h"

#include <fmt/format.h>

#include "analysis/results/stored_files.h"
#include "analysis/support/test_name.h"
#include "analysis/support/text.h"

namespace stackproof {
namespace {

fs::path SeedFileOf(const fs::path& folder) { return folder / kProgramFolderName / "seed.txt"; }

}  // namespace

std::vector<std::string> Templates::ConstructNames() const {
  std::vector<std::string> names;
  names.reserve(constructs_.size());
  for (const fs::path& file : constructs_) names.push_back(file.stem());
  return names;
}

const Language& Templates::language() const {
  const std::scoped_lock lock(mutex_);
  if (!language_) language_ = ReadLanguage(file_, constructs_);
  return *language_;
}

RunPlan Generator::Place(const Outline& outline, RunPlan plan, const fs::path& folder) const {
  plan.command.back() =
      Save(Render(outline, templates->language(), style), folder / kProgramFolderName);
  return plan;
}

RunPlan Generator::Place(uint64_t seed, RunPlan plan, const fs::path& folder) const {
  plan = Place(OutlineOf(seed, templates->language()), std::move(plan), folder);
  WriteFile(SeedFileOf(folder), [&](std::ostream& out) { out << seed << '\n'; });
  return plan;
}

std::optional<uint64_t> SeedOfRun(const fs::path& folder) {
  return ParseInteger<uint64_t>(Trim(StartOfFile(SeedFileOf(folder), 32)));
}

std::string CommandForSeed(uint64_t seed, const std::string& scenario) {
  return fmt::format("STACKPROOF_SEED={} stackproof-scenarios --gtest_filter={}.Profile", seed,
                     PlainTestName(scenario));
}

}  // namespace stackproof
