#include "analysis/verdict/stack_search.h"

#include <re2/re2.h>
#include <re2/set.h>

#include <algorithm>
#include <unordered_map>
#include <utility>

#include "analysis/profile/name_lists.h"
#include "analysis/support/parallel.h"
#include "analysis/support/regex.h"

namespace stackproof {
namespace {

// Fewer are searched before a thread would have started and built its own automaton.
constexpr size_t kLeastStacksForAThread = 2'000;

// Searches for many patterns at once. RE2::Set has no fallback when it runs out of memory, and
// then looks like "no match"; single regexes have one.
class PatternSet {
 public:
  explicit PatternSet(std::vector<std::string> patterns)
      : patterns_(std::move(patterns)), set_(Options(), RE2::UNANCHORED) {
    for (const std::string& pattern : patterns_) {
      if (set_.Add(pattern, nullptr) < 0) return;
    }
    set_works_ = !patterns_.empty() && set_.Compile();
  }

  void Search(const std::string& text, std::vector<int>& hits) {
    hits.clear();
    if (set_works_) {
      RE2::Set::ErrorInfo error{};
      if (set_.Match(text, &hits, &error) || error.kind == RE2::Set::kNoError) return;
      set_works_ = false;
      hits.clear();
    }
    while (singles_.size() < patterns_.size()) singles_.emplace_back(patterns_[singles_.size()]);
    for (size_t i = 0; i < singles_.size(); ++i) {
      if (singles_[i].FoundIn(text)) hits.push_back(static_cast<int>(i));
    }
  }

 private:
  static RE2::Options Options() {
    RE2::Options options;
    options.set_log_errors(false);
    options.set_max_mem(kRegexSetBytes);
    return options;
  }

  std::vector<std::string> patterns_;
  RE2::Set set_;
  bool set_works_ = false;
  std::vector<Regex> singles_;
};

// For each frame, what it adds to the text of a stack.
std::vector<std::string> NamesWithSeparators(const Profile& profile) {
  std::vector<std::string> names(profile.frames.size());
  for (uint32_t i = 0; i < names.size(); ++i) {
    if (profile.IsNamed(FrameId{i})) names[i] = profile.NameOf(FrameId{i}) + ';';
  }
  return names;
}

// As Profile::Folded, into a buffer that is used again.
void Spell(std::span<const FrameId> frames, const std::vector<std::string>& names,
           std::string& text) {
  text.clear();
  for (const FrameId frame : frames) text += names[Index(frame)];
  if (!text.empty()) text.pop_back();
}

}  // namespace

void SearchStacks(const Profile& profile, StacksByRegex& by_regex) {
  const size_t count = profile.stacks.size();
  std::vector<StackId>& every_stack = by_regex[""];
  for (uint32_t i = 0; i < count; ++i) every_stack.push_back(StackId{i});
  // A capture has a ^literal$ for each of its stacks, which is a job for a hash table.
  std::unordered_multimap<std::string, std::vector<StackId>*> exact;
  std::vector<std::string> patterns;
  std::vector<std::vector<StackId>*> pattern_results;
  for (auto& [regex, stacks] : by_regex) {
    if (auto text = ExactTextOf(regex)) {
      exact.emplace(std::move(*text), &stacks);
    } else if (!regex.empty()) {
      patterns.push_back(regex);
      pattern_results.push_back(&stacks);
    }
  }
  if (exact.empty() && patterns.empty()) return;

  const std::vector<StackId> first_alike = FirstWithSameNames(profile);
  const std::vector<std::string> names = NamesWithSeparators(profile);
  const size_t parts = std::clamp<size_t>(count / kLeastStacksForAThread, 1, WorkerCount());
  std::vector<std::vector<std::pair<std::vector<StackId>*, StackId>>> found(parts);
  ParallelFor(parts, [&](size_t part) {
    PatternSet set(patterns);
    std::vector<int> hits;
    std::string text;
    for (size_t i = count * part / parts; i < count * (part + 1) / parts; ++i) {
      const StackId stack = every_stack[i];
      if (first_alike[i] != stack) continue;
      Spell(profile.stacks[stack], names, text);
      if (!exact.empty()) {
        for (auto [it, end] = exact.equal_range(text); it != end; ++it) {
          found[part].emplace_back(it->second, stack);
        }
      }
      set.Search(text, hits);
      for (const int hit : hits) {
        found[part].emplace_back(pattern_results[static_cast<size_t>(hit)], stack);
      }
    }
  });
  for (const auto& part : found) {
    for (const auto& [result, stack] : part) result->push_back(stack);
  }
  if (first_alike == every_stack) return;
  // Each list of names as a chain of its stacks.
  std::vector<StackId> next_alike(count);
  for (size_t i = count; i-- > 0;) {
    if (Index(first_alike[i]) != i)
      next_alike[i] = std::exchange(next_alike[Index(first_alike[i])], every_stack[i]);
  }
  for (auto& [regex, stacks] : by_regex) {
    if (regex.empty()) continue;
    for (size_t i = 0; i < stacks.size(); ++i) {
      if (const StackId next = next_alike[Index(stacks[i])]; next != StackId{})
        stacks.push_back(next);
    }
    std::ranges::sort(stacks);
  }
}

void SearchCache::Search(const Profile& profile, StacksByRegex& by_regex) {
  Stacks key = {.names = NamesWithSeparators(profile)};
  for (uint32_t i = 0; i < profile.stacks.size(); ++i) {
    const auto frames = profile.stacks[StackId{i}];
    key.frames.insert(key.frames.end(), frames.begin(), frames.end());
    key.ends.push_back(key.frames.size());
  }
  std::unique_lock lock(mutex_);
  StacksByRegex& known = by_stacks_[std::move(key)];
  if (std::ranges::all_of(by_regex, [&](const auto& one) { return known.contains(one.first); })) {
    for (auto& [regex, stacks] : by_regex) stacks = known.at(regex);
    return;
  }
  lock.unlock();
  SearchStacks(profile, by_regex);
  lock.lock();
  known.insert(by_regex.begin(), by_regex.end());
}

}  // namespace stackproof
