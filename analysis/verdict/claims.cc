#include "analysis/verdict/claims.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "analysis/support/text.h"

namespace stackproof {
namespace {

// For a thread's name, a process, or a mark where the stack was cut.
constexpr size_t kMostAddedFrames = 4;
// A period is rounded. One percent would already take `periodic` out of step.
constexpr Real kMostRateError = 0.005;

size_t DeepestStack(const Series& series) {
  const Profile& profile = series.profile();
  size_t deepest = 0;
  for (uint32_t i = 0; i < profile.stacks.size(); ++i) {
    if (series.SamplesOf(StackId{i}).empty()) continue;
    deepest = std::max<size_t>(
        deepest, std::ranges::count_if(profile.stacks[StackId{i}], [&](FrameId frame) {
          return profile.At(frame).is_inlined == 0;
        }));
  }
  return deepest;
}

std::vector<std::string> FalseClaims(const Claims& claims, const Series& series) {
  const SampleType& type = series.profile().Type(series.choice().type);
  const auto unit = ParseUnit(series.unit());
  const Dimension dimension = unit ? unit->dimension : Dimension::kCount;
  const bool is_graph = type.derivation == Derivation::kCallGraph;
  const bool counts_ticks =
      (series.is_of_a_timer() || type.derivation == Derivation::kCountTimesPeriod) &&
      series.KnowsItsEvents() && !series.is_trace();
  const Real period = dimension == Dimension::kCount ? 0 : StatedPeriod(series, dimension);

  std::vector<std::string> found;
  if (claims.is_tracing && (period > 1 || (counts_ticks && !is_graph)))
    found.emplace_back(R"("tracing" is claimed, but the profile is made of samples)");
  if (claims.is_call_graph && !is_graph)
    found.emplace_back(R"("call_graph" is claimed, but the profile has whole stacks)");
  if (!claims.has_totals && dimension != Dimension::kCount)
    found.push_back(R"("totals" is false, but the profile has one, in )" + series.unit());
  if (const size_t deepest = claims.max_depth ? DeepestStack(series) : 0;
      deepest > claims.max_depth.value_or(0) + kMostAddedFrames) {
    found.push_back(fmt::format(R"("max_depth" is {}, but a stack has {} frames)",
                                claims.max_depth.value_or(0), deepest));
  }
  if (claims.rate_hz && dimension == Dimension::kTime && period > 0 &&
      std::abs(*claims.rate_hz * period / kNanosPerSecond - 1) > kMostRateError) {
    found.push_back(fmt::format(R"("rate_hz" is {}, but the profile states a period of {} Hz)",
                                FormatNumber(*claims.rate_hz),
                                FormatNumber(kNanosPerSecond / period)));
  }
  if (!claims.rate_hz && type.is_from_gaps() && counts_ticks) {
    found.emplace_back(
        "the profile's time comes from the gaps between its samples, so its total cannot show a "
        R"(loss; profiler.json needs "rate_hz")");
  }
  return found;
}

}  // namespace

Real StatedPeriod(const Series& series, Dimension dimension) {
  for (const Segment& segment : series.profile().segments) {
    if (!segment.period || !segment.ColumnOf(series.choice().type)) continue;
    if (const auto unit = ParseUnit(segment.period->type.unit);
        unit && unit->dimension == dimension)
      return static_cast<Real>(segment.period->amount) * static_cast<Real>(unit->factor);
  }
  return 0;
}

void JudgeClaims(const Claims& claims, const Series& series, AssertionResult& check) {
  const std::vector<std::string> found = FalseClaims(claims, series);
  check.outcome = found.empty() ? Outcome::kHolds : Outcome::kFails;
  check.message = found.empty() ? "nothing in the profile contradicts them" : Join(found, "; ");
}

}  // namespace stackproof
