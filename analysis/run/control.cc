#include "analysis/run/control.h"

#include <algorithm>
#include <map>
#include <set>

#include "analysis/results/stored_files.h"
#include "analysis/run/truth_files.h"
#include "analysis/support/error.h"
#include "analysis/support/regex.h"
#include "analysis/support/text.h"
#include "analysis/verdict/tolerance.h"

namespace stackproof {
namespace {

constexpr size_t kMostChangesShown = 20;

using Seen = std::map<std::string, std::multiset<std::string>>;

RunFolder Required(std::optional<RunFolder> control) {
  if (!control)
    Fail("this assertion needs a run without the profiler, in the folder {}", kControlFolderName);
  return *std::move(control);
}

Exact FigureOf(const Fact& fact, const Truth& truth) {
  const Exact figure = truth.RequireFact(fact.truth_key);
  return fact.of_key.empty() ? figure : Exact(figure / truth.Require(fact.of_key));
}

Exact FigureWithoutProfiler(const Fact& fact, const RunFolder& control) {
  return WithContext(kControlFolderName, [&] {
    const TruthSum sum = TruthFiles(control).Add(control.truth_names());
    if (!sum.error.empty()) Fail("{}", sum.error);
    return FigureOf(fact, sum.truth);
  });
}

Seen SeenIn(const RunFolder& folder, const Regex& subjects) {
  Seen seen;
  if (std::ranges::count(folder.names(), kSeenFileName) == 0) return seen;
  const std::string text = folder.Read(std::string(kSeenFileName));
  WithContext(folder.PathOf(std::string(kSeenFileName)).string(), [&] {
    ForEachLine(text, [&](std::string_view line) {
      if (Trim(line).empty()) return;
      const size_t colon = line.find(": ");
      if (colon == std::string_view::npos) Fail(R"(expected "SUBJECT: VALUE")");
      if (subjects.FoundIn(line.substr(0, colon)))
        seen[std::string(line.substr(0, colon))].emplace(Trim(line.substr(colon + 2)));
    });
  });
  return seen;
}

// The values that only `own` has.
std::string OnlyIn(const std::multiset<std::string>& own, const std::multiset<std::string>& other) {
  std::vector<std::string> only;
  std::ranges::set_difference(own, other, std::back_inserter(only));
  only.erase(std::ranges::unique(only).begin(), only.end());
  return only.empty() ? "nothing of the kind" : ListSome(only);
}

void CountChanges(const Unchanged& unchanged, const RunFolder& run, AssertionResult& check) {
  const Regex subjects(unchanged.subjects);
  Seen with = SeenIn(run, subjects);
  Seen without = SeenIn(Required(ControlOf(run)), subjects);
  if (without.empty()) Fail("the workload saw no such subject without the profiler");
  for (const auto& [subject, values] : with) without.try_emplace(subject);
  const std::vector<Regex> except(unchanged.except.begin(), unchanged.except.end());
  std::vector<std::string> excepted;
  size_t changes = 0;
  for (const auto& [subject, values] : without) {
    const std::string& name = subject;
    if (with[subject] == values) continue;
    if (std::ranges::any_of(except, [&](const Regex& one) { return one.MatchesAllOf(name); })) {
      excepted.push_back(subject);
    } else if (++changes <= kMostChangesShown) {
      check.notes.push_back(fmt::format("{}: with the profiler, {}; without it, {}", subject,
                                        OnlyIn(with[subject], values),
                                        OnlyIn(values, with[subject])));
    }
  }
  if (!excepted.empty())
    check.notes.push_back("these changed, which is allowed: " + Join(excepted));
  CompareToBounds(check, changes, {.max = 0});
}

}  // namespace

std::optional<RunFolder> ControlOf(const RunFolder& run) {
  const fs::path path = run.PathOf(std::string(kControlFolderName));
  std::error_code error;
  if (!fs::is_directory(path, error)) return std::nullopt;
  return RunFolder(path);
}

AssertionResult JudgeFact(const Fact& fact, const Truth& truth, const RunFolder& run) {
  AssertionResult check = {.kind = Fact::kKind,
                           .quantity = fact.of_key.empty() ? Quantity::kCount : Quantity::kAmount,
                           .place = fact.place,
                           .id = fact.id(),
                           .name = fact.name,
                           .subject = Describe(fact)};
  try {
    const Exact figure = FigureOf(fact, truth);
    const std::optional<RunFolder> control = ControlOf(run);
    if (!control && !fact.is_added) {
      CompareToBounds(check, figure, fact.bounds);
      return check;
    }
    const Exact plain = FigureWithoutProfiler(fact, Required(control));
    AssertionResult without;
    CompareToBounds(without, plain, fact.bounds);
    CompareToBounds(check, fact.is_added ? Exact(figure - std::max(plain, Exact(0))) : figure,
                    fact.bounds);
    if (without.holds() || (check.holds() && !fact.is_added)) return check;
    check.outcome = Outcome::kFails;
    check.disturbance =
        fmt::format("it is {} without the profiler, so the workload or the machine is at fault",
                    FormatNumber(plain));
  } catch (const InputError& error) {
    check.outcome = Outcome::kUnjudged;
    check.message = error.what();
  }
  return check;
}

AssertionResult JudgeUnchanged(const Unchanged& unchanged, const RunFolder& run) {
  AssertionResult check = {
      .kind = Unchanged::kKind,
      .quantity = Quantity::kCount,
      .place = unchanged.place,
      .id = unchanged.id(),
      .name = unchanged.name,
      .subject = fmt::format("the subjects of /{}/ that the profiler changed", unchanged.subjects),
      .counts_mishaps = true};
  try {
    CountChanges(unchanged, run, check);
  } catch (const InputError& error) {
    check.message = error.what();
  }
  return check;
}

}  // namespace stackproof
