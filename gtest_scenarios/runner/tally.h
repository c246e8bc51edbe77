// Every run of this process, by test: for --gtest_repeat's statistics, and the suite's page.
#pragma once

#include <map>
#include <span>
#include <string>

#include "analysis/results/run_set.h"
#include "gtest_scenarios/plan/settings.h"

namespace stackproof {

// Writes a page that belongs to no one run into the data folder. Prints where it is, or why there
// is none, and returns its path.
fs::path PublishPage(std::span<const RunSet> sets, const std::string& name,
                     const Settings& settings);

class Tally {
 public:
  static Tally& OfThisProcess();

  void Add(const std::string& test, const RunSet& set, const Settings& settings);

  // The page that stands for the latest test.
  const fs::path& page() const { return page_; }
  void set_page(fs::path page) { page_ = std::move(page); }

  // Prints what no single test could: statistics across repeats, and the suite's page.
  void Conclude() const;

 private:
  struct Test {
    RunSet set;
    int repeats = 0;
  };

  std::map<std::string, Test> tests_;
  Settings settings_;
  fs::path page_;
};

}  // namespace stackproof
