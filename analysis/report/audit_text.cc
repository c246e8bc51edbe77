#include "analysis/report/audit_text.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <ostream>

#include "analysis/support/text.h"

namespace stackproof {
namespace {

std::string DescribeOutcome(const MutantResult& mutant) {
  if (mutant.outcome == FaultOutcome::kSurvived) return "no assertion noticed";
  if (mutant.outcome != FaultOutcome::kCaught) return mutant.reason;
  constexpr size_t kShown = 2;
  std::vector<std::string> names;
  for (const AssertionResult& check :
       std::span(mutant.caught_by).first(std::min(kShown, mutant.caught_by.size()))) {
    names.push_back(fmt::format("{} (line {})", check.title(), check.place.line));
  }
  const size_t more = mutant.caught_by.size() - names.size();
  return "by " + Join(names) + (more > 0 ? fmt::format(" and {} more", more) : "");
}

// How far the measured figure would have to move, down or up, for the check to fail.
std::string SmallestError(const AssertionResult& check) {
  if (!check.actual) return "any change";
  if (check.weighed && check.evidence) {
    const bool is_share = check.evidence->kind == ErrorKind::kShare;
    return fmt::format("over {}{}, given enough runs", FormatNumber(check.weighed->tolerance),
                       is_share            ? " points"
                       : check.unit == "s" ? " s"
                                           : "%");
  }
  if (check.quantity == Quantity::kPresence) {
    return check.allowed.min ? "only the loss of every matching sample" : "one matching sample";
  }
  const Real actual = *check.actual;
  const bool is_share = check.unit == "%";
  const auto distance = [&](Real to) {
    const Real move = std::abs(to - actual);
    if (is_share) return FormatFixed(move, 1) + " points";
    if (check.quantity == Quantity::kCount) return FormatNumber(move + 1);
    return actual == 0 ? FormatNumber(move) : FormatFixed(100 * move / std::abs(actual), 1) + "%";
  };
  const Real min = check.allowed.min.value_or(0);
  const auto max = check.allowed.max
                       ? std::optional(*check.allowed.max + (check.is_truncated ? 1 : 0))
                       : std::nullopt;
  // A truncated share of exactly 100 lies outside a band that ends at 99.
  const bool can_rise = max && (!is_share || check.allowed.max < 100);
  return fmt::format("{}, {}", min > 0 || actual < 0 ? "-" + distance(min) : "no loss",
                     can_rise ? "+" + distance(*max) : "no gain");
}

}  // namespace

std::string_view NameOf(FaultOutcome outcome) {
  if (outcome == FaultOutcome::kCaught) return "caught";
  if (outcome == FaultOutcome::kSurvived) return "SURVIVED";
  return outcome == FaultOutcome::kWaived ? "waived" : "n/a";
}

std::string DescribeMutant(const MutantResult& mutant) {
  const std::string lead = mutant.target.empty()
                               ? ""
                               : fmt::format("on {}: {}, ", mutant.target, NameOf(mutant.outcome));
  return Printable(lead + DescribeOutcome(mutant));
}

std::string AuditSummary(const AuditResult& audit) {
  const auto count = [&](FaultOutcome outcome) {
    return std::ranges::count(audit.faults, outcome, &FaultResult::outcome);
  };
  return fmt::format("{} caught, {} survived, {} waived, {} not applicable",
                     Plural(static_cast<size_t>(count(FaultOutcome::kCaught)), "fault"),
                     count(FaultOutcome::kSurvived), count(FaultOutcome::kWaived),
                     count(FaultOutcome::kNotApplicable));
}

void WriteAuditText(const RunResult& run, std::ostream& out) {
  if (!run.audit) return;
  const AuditResult& audit = *run.audit;
  out << "Faults:\n";
  for (const FaultResult& fault : audit.faults) {
    out << fmt::format("  {:<9}{}: {}\n", NameOf(fault.outcome()), fault.name, fault.description);
    for (const MutantResult& mutant : fault.mutants) {
      out << "             " << DescribeMutant(mutant) << '\n';
    }
  }
  out << "Smallest error that each assertion would notice, from this run:\n";
  for (const BlockResult& block_result : run.blocks) {
    if (block_result.excused) continue;
    if (run.blocks.size() > 1) {
      out << Printable(fmt::format("  of {} in {}", block_result.requested_type,
                                   Join(block_result.files)))
          << '\n';
    }
    for (const AssertionResult& check : block_result.assertions) {
      out << Printable(fmt::format("    line {}: {}: {}", check.place.line, check.title(),
                                   SmallestError(check)))
          << '\n';
    }
  }
  out << (audit.has_survivor() ? "FAILED: " : "PASSED: ") << AuditSummary(audit) << '\n';
}

}  // namespace stackproof
