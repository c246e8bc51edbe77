#include "analysis/verdict/constructs.h"

#include <algorithm>
#include <functional>
#include <map>
#include <set>

#include "analysis/verdict/program_tree.h"
#include "analysis/verdict/tolerance.h"

namespace stackproof {
namespace {

using Aspect = PossibleStacks::Aspect;

// In percent of the samples that pass through it. Torn reads stay well below that.
constexpr Real kMostFaultsOfAConstruct = 25;
// What any call shows is no construct's fault, so three times that rate come on top.
constexpr Real kTimesTheUsual = 3;
constexpr size_t kFewestForAMedian = 8;
// Caller and callee work alike. Here the caller has three times what the callee has.
constexpr Real kMostOfCallers = 75;

FaultTest TestOf(Aspect aspect) { return aspect == Aspect::kLines ? IsOfALine : IsOfFrames; }

class ConstructJudge {
 public:
  ConstructJudge(const PossibleStacks& calls, const ProgramCalls& graph, const CallPaths& paths,
                 const Series& series, const Profile& named, std::span<CheckedStack> stacks)
      : calls_(calls),
        graph_(graph),
        paths_(paths),
        tree_(graph, paths),
        series_(series),
        named_(named),
        stacks_(stacks) {
    for (const CheckedStack& stack : stacks) {
      readings_.push_back(
          tree_.Read(named.stacks[stack.id], stack.verdict.fault == PathFault::kNone));
      if (readings_.back().is_at_work) work_[readings_.back().deepest].push_back(stack.id);
    }
    for (const Aspect aspect : {Aspect::kFrames, Aspect::kLines}) {
      const Real usual = UsualRate(aspect);
      most_[aspect] = kMostFaultsOfAConstruct + kTimesTheUsual * usual;
      // Where any frame may be lost, any callee's work may pass for its caller's.
      if (aspect == Aspect::kFrames) most_[Aspect::kWork] = kMostOfCallers + usual;
      Blame(aspect);
    }
  }

  AssertionResult JudgeCalls(const std::string& construct, Aspect aspect) const {
    AssertionResult check = Blank(construct, aspect);
    const Sifted sifted = Sift(aspect, construct);
    Judge(TalliesOf(sifted.stacks, TestOf(aspect), series_), most_.at(aspect), check);
    check.impossible = ExamplesOf(sifted.stacks, TestOf(aspect), named_);
    check.true_stack = TrueStackOfWorst(graph_, paths_, named_, sifted.stacks, TestOf(aspect));
    return check;
  }

  // A profile that lacks all below a construct has only possible stacks.
  AssertionResult JudgeWork(const std::string& construct) const {
    AssertionResult check = Blank(construct, Aspect::kWork);
    check.subject = "the callers' share of the work, which they split equally with their callees";
    RoundTallies tallies(series_.profile());
    for (const auto& [key, callee] : graph_.functions) {
      if (callee.construct != construct || !tree_.Works(callee)) continue;
      const ProgramTree::Function* caller = tree_.WorkerAbove(callee);
      if (caller == nullptr) continue;
      for (const ProgramTree::Function* worker : {caller, &callee}) {
        const auto own = work_.find(worker);
        if (own == work_.end()) continue;
        for (const StackId stack : own->second) Tally(series_, stack, worker == caller, tallies);
      }
      check.true_stack = tree_.TrueStack(callee, true);
    }
    Judge(std::move(tallies), most_.at(Aspect::kWork), check);
    if (check.evidence) check.evidence->needs_samples = true;
    return check;
  }

  void TakeOutExplainedFaults() const {
    for (size_t i = 0; i < stacks_.size(); ++i) {
      std::optional<PathVerdict> left;
      bool is_explained = false;
      for (const ProgramTree::Part& part : readings_[i].parts) {
        if (part.verdict.fault == PathFault::kNone) continue;
        const Aspect aspect = IsOfALine(part.verdict.fault) ? Aspect::kLines : Aspect::kFrames;
        if (explained_.contains({part.constructs.front(), aspect})) {
          is_explained = true;
        } else if (!left || part.verdict.fault < left->fault) {
          left = part.verdict;
        }
      }
      if (is_explained) stacks_[i].verdict = left.value_or(PathVerdict());
    }
  }

 private:
  // The stacks that have some parts, each with the verdict of those alone.
  struct Sifted {
    std::vector<CheckedStack> stacks;
    Sum wrong = 0;
    Sum all = 0;

    Real percent() const { return all == 0 ? 0 : PercentOf(wrong, all); }
  };

  Sifted Sift(Aspect aspect, const std::function<bool(const ProgramTree::Part&)>& picks) const {
    Sifted sifted;
    for (size_t i = 0; i < stacks_.size(); ++i) {
      std::optional<PathVerdict> verdict;
      for (const ProgramTree::Part& part : readings_[i].parts) {
        if (picks(part) && (!verdict || TestOf(aspect)(part.verdict.fault))) verdict = part.verdict;
      }
      if (!verdict) continue;
      const Sum weight = stacks_[i].weight;
      sifted.stacks.push_back({stacks_[i].id, *verdict, weight});
      sifted.all += weight;
      if (TestOf(aspect)(verdict->fault)) sifted.wrong += weight;
    }
    return sifted;
  }

  Sifted Sift(Aspect aspect, std::string_view construct) const {
    return Sift(aspect, [&](const ProgramTree::Part& part) { return part.Has(construct); });
  }

  // A missing frame may be lost by the call into it, or by the one out of it. The construct that
  // can explain most takes all that it can, and the others are cleared of that.
  void Blame(Aspect aspect) {
    std::vector<std::string_view> left(calls_.constructs.begin(), calls_.constructs.end());
    while (true) {
      std::map<Sum, std::string_view> by_weight;
      std::erase_if(left, [&](std::string_view construct) {
        const Sifted sifted = Sift(aspect, construct);
        const bool is_cleared = sifted.percent() <= most_.at(aspect);
        if (!is_cleared) by_weight[sifted.wrong] = construct;
        return is_cleared;
      });
      if (by_weight.empty()) return;
      const std::string_view worst = by_weight.rbegin()->second;
      explained_.emplace(worst, aspect);
      std::erase(left, worst);
      for (ProgramTree::Reading& reading : readings_) {
        for (ProgramTree::Part& part : reading.parts) {
          if (TestOf(aspect)(part.verdict.fault) && part.Has(worst)) part.constructs = {worst};
        }
      }
    }
  }

  // How often any call is wrong: a plain one, or that of the median construct.
  Real UsualRate(Aspect aspect) const {
    std::vector<Real> rates;
    rates.reserve(calls_.constructs.size());
    for (const std::string& construct : calls_.constructs)
      rates.push_back(Sift(aspect, construct).percent());
    std::ranges::sort(rates);
    Real most = rates.size() < kFewestForAMedian ? 0 : rates[rates.size() / 2];
    // Few samples end in a plain call, so those count apart from the many that pass through one.
    for (const bool is_last : {false, true}) {
      const auto picks = [&](const ProgramTree::Part& part) {
        return part.is_last == is_last &&
               std::ranges::all_of(part.constructs, &std::string_view::empty);
      };
      most = std::max(most, Sift(aspect, picks).percent());
    }
    return most;
  }

  AssertionResult Blank(const std::string& construct, Aspect aspect) const {
    const std::string id = PossibleStacks::IdOf(construct, aspect);
    return {.kind = PossibleStacks::kKind,
            .place = calls_.place,
            .id = id,
            .name = id,
            .construct = construct,
            .subject = "those that pass through " + construct};
  }

  void Judge(RoundTallies tallies, Real most, AssertionResult& check) const {
    JudgeMishaps(series_, std::move(tallies), false, check);
    if (!check.evidence) return;
    check.evidence->tolerance = check.evidence->margin = most;
    check.allowed.max = most;
    // A few samples can agree by chance. If the file does not count them, each round has at least
    // one.
    RunTallies& run = check.evidence->runs.back();
    if (check.events > 0 || run.size() < 2) return;
    for (RoundTally& round : run) round.events = round.of > 0 ? 1 : 0;
  }

  const PossibleStacks& calls_;
  const ProgramCalls& graph_;
  const CallPaths& paths_;
  ProgramTree tree_;
  const Series& series_;
  const Profile& named_;
  std::span<CheckedStack> stacks_;
  std::vector<ProgramTree::Reading> readings_;  // Beside stacks_.
  std::unordered_map<const ProgramTree::Function*, std::vector<StackId>> work_;
  std::map<Aspect, Real> most_;  // In percent.
  std::set<std::pair<std::string_view, Aspect>> explained_;
};

}  // namespace

std::vector<AssertionResult> JudgeConstructs(const PossibleStacks& calls, const ProgramCalls& graph,
                                             const CallPaths& paths, const Series& series,
                                             const Profile& named, std::span<CheckedStack> stacks) {
  if (calls.constructs.empty()) return {};
  ConstructJudge judge(calls, graph, paths, series, named, stacks);
  const bool has_lines = paths.CanCheckLines();
  std::vector<AssertionResult> checks;
  for (const std::string& construct : calls.constructs) {
    checks.push_back(judge.JudgeCalls(construct, Aspect::kFrames));
    if (has_lines) checks.push_back(judge.JudgeCalls(construct, Aspect::kLines));
    checks.push_back(judge.JudgeWork(construct));
  }
  judge.TakeOutExplainedFaults();
  return checks;
}

std::string TrueStackOfWorst(const ProgramCalls& graph, const CallPaths& paths,
                             const Profile& named, std::span<const CheckedStack> stacks,
                             FaultTest counts) {
  const auto worst = std::ranges::max_element(stacks, {}, [&](const CheckedStack& stack) {
    return counts(stack.verdict.fault) ? stack.weight : 0;
  });
  if (graph.work.empty() || worst == stacks.end() || !counts(worst->verdict.fault)) return "";
  const ProgramTree tree(graph, paths);
  const ProgramTree::Reading reading = tree.Read(named.stacks[worst->id], true);
  return reading.deepest == nullptr ? "" : tree.TrueStack(*reading.deepest, reading.is_at_work);
}

}  // namespace stackproof
