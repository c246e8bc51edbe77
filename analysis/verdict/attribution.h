// Holds each sample against the part of the truth that its stack names: its thread, and its time.
#pragma once

#include <functional>

#include "analysis/verdict/rounds.h"

namespace stackproof {

// An entry whose figure comes from a part of the truth says which stacks are that part's.
class Attribution {
 public:
  Attribution(const Series& series, const StackMatches& matches, const Block& block,
              const Truth& truth);

  // Each completes `check`, or throws InputError if it cannot be judged.
  void JudgeThreadIds(AssertionResult& check) const;
  void JudgeThreadNames(const std::string& label, AssertionResult& check) const;
  void JudgeTimestamps(AssertionResult& check) const;

 private:
  using Parts = std::vector<const MeasuredPart*>;
  using SampleTest = std::function<void(const Series::Sample&, const Parts&)>;

  void ForEachSample(const SampleTest& test) const;
  void JudgeLabel(std::string_view key,
                  const std::function<bool(const MeasuredPart&, const std::string&)>& is_its,
                  AssertionResult& check) const;
  Sum OffsetOfClock() const;

  const Series& series_;
  RoundTallies blank_;
  std::map<StackId, std::string> keys_;
  // By the truth's key, and the round. Round 0 has those of all rounds.
  std::map<std::string, std::map<uint32_t, Parts>> parts_;
};

}  // namespace stackproof
