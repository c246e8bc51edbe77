#include "analysis/verdict/stack_search.h"

#include <re2/re2.h>
#include <re2/set.h>

#include <algorithm>
#include <set>
#include <unordered_map>
#include <utility>

#include "analysis/profile/name_lists.h"
#include "analysis/support/parallel.h"
#include "analysis/support/regex.h"
#include "analysis/verdict/name_patterns.h"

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

// For each frame, whether its name is idle for all of `regexes`, as NamePatternsOf defines that.
std::vector<bool> IdleFrames(const Profile& profile, const std::vector<std::string>& regexes) {
  std::vector<bool> is_idle(profile.frames.size());
  if (profile.stacks.size() < kLeastStacksToShorten) return is_idle;
  std::set<std::string> patterns = {"^$", "[;\\n]"};
  for (const std::string& regex : regexes) {
    const auto own = NamePatternsOf(regex);
    if (!own) return is_idle;
    patterns.insert(own->begin(), own->end());
  }
  PatternSet set({patterns.begin(), patterns.end()});
  std::vector<int> hits;
  std::vector<std::optional<bool>> by_name(profile.strings.size());
  for (uint32_t i = 0; i < is_idle.size(); ++i) {
    const StringId name = profile.FunctionOf(FrameId{i}).name;
    std::optional<bool>& known = by_name[Index(name)];
    if (!known) {
      set.Search(profile.Text(name), hits);
      known = hits.empty();
    }
    is_idle[i] = *known;
  }
  return is_idle;
}

// As Profile::Folded, but with the shortest idle name in place of each row of idle names.
class Speller {
 public:
  Speller(const Profile& profile, const std::vector<bool>& is_idle)
      : names_(NamesWithSeparators(profile)), kinds_(names_.size(), Kind::kNeeded) {
    for (size_t i = 0; i < names_.size(); ++i) {
      if (names_[i].empty()) {
        kinds_[i] = Kind::kUnnamed;
      } else if (is_idle[i]) {
        kinds_[i] = Kind::kIdle;
        if (filler_.empty() || names_[i].size() < filler_.size()) filler_ = names_[i];
      }
    }
  }

  // Into a buffer that is used again.
  void Spell(std::span<const FrameId> frames, std::string& text) const {
    text.clear();
    while (!frames.empty() && KindOf(frames.back()) == Kind::kUnnamed)
      frames = frames.first(frames.size() - 1);
    if (frames.empty()) return;
    bool follows_idle = false;
    for (const FrameId frame : frames.first(frames.size() - 1)) {
      const Kind kind = KindOf(frame);
      if (follows_idle && kind != Kind::kNeeded) continue;
      follows_idle = kind == Kind::kIdle && !text.empty();
      text += follows_idle ? filler_ : names_[Index(frame)];
    }
    text += names_[Index(frames.back())];
    text.pop_back();
  }

 private:
  enum class Kind : uint8_t { kUnnamed, kIdle, kNeeded };

  Kind KindOf(FrameId frame) const { return kinds_[Index(frame)]; }

  std::vector<std::string> names_;
  std::vector<Kind> kinds_;
  std::string filler_;
};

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
  // An exact text needs every name.
  const Speller speller(profile, exact.empty() ? IdleFrames(profile, patterns)
                                               : std::vector<bool>(profile.frames.size()));
  const size_t parts = std::clamp<size_t>(count / kLeastStacksForAThread, 1, WorkerCount());
  std::vector<std::vector<std::pair<std::vector<StackId>*, StackId>>> found(parts);
  ParallelFor(parts, [&](size_t part) {
    PatternSet set(patterns);
    std::vector<int> hits;
    std::string text;
    for (size_t i = count * part / parts; i < count * (part + 1) / parts; ++i) {
      const StackId stack = every_stack[i];
      if (first_alike[i] != stack) continue;
      speller.Spell(profile.stacks[stack], text);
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
