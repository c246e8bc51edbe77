#include "gtest_scenarios/hunt/pursuit.h"

#include <algorithm>

#include "analysis/support/append.h"
#include "gtest_scenarios/hunt/reduce.h"

namespace stackproof {
namespace {

constexpr size_t kMostRunsForAHint = 2;
constexpr size_t kMostSuspects = 3;

// Only the last takes runs of a cell's length.
enum class Need : uint8_t { kHint, kProof, kFullProof };

class Pursuit {
 public:
  Pursuit(const Trials& trials, Sighting first) : trials_(trials), first_(std::move(first)) {}

  std::optional<Sighting> Follow() const {
    if (is_broken()) trials_.RunControl(first_.outline);
    std::optional<Sighting> least = Shrink();
    if (is_broken() && least) trials_.RunControl(least->outline);
    return least;
  }

 private:
  bool is_broken() const { return first_.symptom.check.id == Trials::kRunId; }

  std::optional<Sighting> Shrink() const {
    for (const Outline& guess : Guesses()) {
      if (auto shown = Look(guess, Need::kProof)) return shown;
    }
    if (!first_.symptom.is_proved) return std::nullopt;
    // No known fault of a construct explains a crash, and a rare one may never come again.
    const Outline rest = Without(first_.outline, [&](size_t step) {
      return !is_broken() && IsExplained(first_.outline[step]);
    });
    const auto large = rest.size() == first_.outline.size() ? first_ : Look(rest, Need::kFullProof);
    if (!large) return std::nullopt;
    const Outline reduced = Reduce(
        rest, [&](const Outline& smaller) { return Look(smaller, Need::kHint).has_value(); });
    const auto least = Look(reduced, Need::kProof);
    return least ? least : large;
  }

  // The few small programs that most faults show in. A rate may need no construct, or only the one
  // that has most of it.
  std::vector<Outline> Guesses() const {
    const AssertionResult& check = first_.symptom.check;
    std::vector<const Construct*> suspects = ConstructsIn(first_.outline);
    if (!check.construct.empty())
      return Isolations(**std::ranges::find(suspects, check.construct, &Construct::name));
    const auto rate_of = [&](const Construct* construct) -> Real {
      using Aspect = PossibleStacks::Aspect;
      const std::string id = PossibleStacks::IdOf(
          construct->name,
          check.kind == PossibleStacks::kLinesId ? Aspect::kLines : Aspect::kFrames);
      const AssertionResult* own = first_.trial->Find(id);
      return own == nullptr || !own->weighed || trials_.PassesOver(id) ? 0 : own->weighed->error;
    };
    std::erase_if(suspects, [&](const Construct* construct) { return rate_of(construct) == 0; });
    std::ranges::stable_sort(suspects, std::greater(), rate_of);
    suspects.resize(std::min(suspects.size(), kMostSuspects));
    std::vector<Outline> guesses = {Outline(2)};
    for (const Construct* construct : suspects) Append(guesses, Isolations(*construct));
    return guesses;
  }

  bool IsExplained(const Step& step) const {
    if (step.construct == nullptr || step.construct->name == first_.symptom.check.construct)
      return false;
    return std::ranges::any_of(PossibleStacks::IdsOf({&step.construct->name, 1}),
                               [&](const std::string& id) { return trials_.PassesOver(id); });
  }

  // A rate turns into a construct's own fault as the other constructs go.
  bool IsTheSame(const Symptom& symptom) const {
    const AssertionResult& first = first_.symptom.check;
    return (symptom.check.id == first.id && symptom.ended_badly == first_.symptom.ended_badly) ||
           (first.construct.empty() && first.actual && !symptom.check.construct.empty());
  }

  std::optional<Sighting> Look(const Outline& outline, Need need) const {
    const bool needs_proof = need != Need::kHint;
    const AssertionResult& first = first_.symptom.check;
    EarlierRuns pool;
    for (size_t run = 0; run < (needs_proof ? kMostPooledRuns : kMostRunsForAHint); ++run) {
      const std::shared_ptr<const Trial> trial =
          trials_.Run(outline, need != Need::kFullProof, pool);
      for (const Symptom& symptom : trial->symptoms()) {
        if (IsTheSame(symptom) && (symptom.is_proved || !needs_proof))
          return {{outline, trial, symptom}};
      }
      pool = trial->OpenFigures();
      const auto is_the_same = [&](const Symptom& symptom) { return IsTheSame(symptom); };
      if (!pool.contains(first.key()) && std::ranges::none_of(trial->symptoms(), is_the_same))
        break;
    }
    return std::nullopt;
  }

  const Trials& trials_;
  Sighting first_;
};

}  // namespace

std::optional<Sighting> Pursue(const Trials& trials, Sighting first) {
  return Pursuit(trials, std::move(first)).Follow();
}

}  // namespace stackproof
