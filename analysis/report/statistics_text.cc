#include "analysis/report/statistics_text.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "analysis/expectation/writer.h"
#include "analysis/report/text.h"
#include "analysis/support/text.h"

namespace stackproof {
namespace {

std::string Percentage(double fraction) { return fmt::format("{:g}%", 100 * fraction); }

// The normal model is not to be trusted far out in its tails, so neither are the digits.
std::string Chance(double chance) {
  if (chance < 1e-6) return "under 1 in a million";
  if (chance < 1e-3)
    return fmt::format("about 1 in {:.0f}", std::stod(fmt::format("{:.1e}", 1 / chance)));
  return chance > 0.99 ? "over 99%" : fmt::format("{:.2g}%", 100 * chance);
}

// A mean of whole nanoseconds needs no decimals.
double Rounded(double mean) {
  return std::abs(mean) >= 1000 ? std::round(mean) : std::round(mean * 100) / 100;
}

std::string Amount(double amount, const std::string& unit) {
  return FormatAmount(Rounded(amount), unit);
}

std::string Sized(const AssertionStatistics& stats, double size) {
  if (stats.scale() == Scale::kPercent) return fmt::format("{:.2f}%", size);
  if (stats.check.unit == "%") return fmt::format("{:.2f} points", size);
  return Amount(size, stats.check.unit);
}

std::string Signed(const AssertionStatistics& stats, double error) {
  return (std::signbit(error) ? "" : "+") + Sized(stats, error);
}

std::string DescribeSpread(const AssertionStatistics& stats) {
  const Moments& figures = stats.figures;
  const std::string& unit = stats.check.unit;
  const std::string mean = fmt::format("n {}, mean {}", figures.n, Amount(stats.actual.mean, unit));
  if (!stats.has_margin()) {
    return fmt::format("{}, sd {}, range {} to {}", mean, Sized(stats, figures.sd),
                       Amount(figures.min, unit), Amount(figures.max, unit));
  }
  return fmt::format("{}; error {}, sd {}, range {:+.2f} to {:+.2f}", mean,
                     Signed(stats, figures.mean), Sized(stats, figures.sd), figures.min,
                     figures.max);
}

std::string DescribeRisk(const AssertionStatistics& stats) {
  const double distance = stats.DistanceToLimit();
  if (std::isinf(distance)) return "no measurement could cross its limits";
  std::string text = Sized(stats, std::abs(distance));
  if (stats.figures.sd > 0)
    text += fmt::format(" ({:.1f} sd)", std::abs(distance) / stats.figures.sd);
  if (distance < 0) return fmt::format("the mean is {} beyond the limit", text);
  text = "distance to the limit " + text;
  if (!stats.failure_chance) return text;
  return text + "; chance of a false failure " +
         (stats.figures.sd == 0 ? "not seen, as nothing varied" : Chance(*stats.failure_chance));
}

std::string DescribePasses(const AssertionStatistics& stats) {
  std::string text = fmt::format("{} {} of {}", stats.check.known_bug ? "in the band" : "held",
                                 stats.judged - stats.failed - stats.held_instead, stats.judged);
  if (stats.undecided > 0) text += fmt::format(", {} undecided", stats.undecided);
  if (stats.held_instead > 0) text += fmt::format(", and held {}", stats.held_instead);
  return text;
}

std::string DescribeDiagnosis(const AssertionStatistics& stats) {
  if (stats.held_instead > 0) return "known bug: it shows only in some runs, and the others pass";
  if (stats.check.known_bug)
    return "known bug: the figure is compared with the bug's band, not with the expected value";
  if (!stats.mean_interval) return "at least two runs are needed to tell noise from bias";
  if (stats.diagnosis == Diagnosis::kSteady) return "steady: every run measured the same";
  const std::string interval =
      fmt::format("{} interval {:+.2f} to {:+.2f}", Percentage(kBiasConfidence),
                  stats.mean_interval->low, stats.mean_interval->high);
  if (stats.diagnosis == Diagnosis::kNoise) {
    if (!Interval{stats.figures.min, stats.figures.max}.Has(0) && !stats.check.is_truncated) {
      return fmt::format(
          "noise or bias: every run is on one side, but the runs are too few to tell ({})",
          interval);
    }
    if (stats.DistanceToLimit() < 0) {
      return fmt::format(
          "noise or bias: the mean is outside the margin, but the runs are too few to tell ({})",
          interval);
    }
    return fmt::format("noise: it scatters around the expected value ({})", interval);
  }
  return fmt::format("bias: the mean is {} the expected value ({}); more runs will not move it",
                     stats.figures.mean > 0 ? "above" : "below", interval);
}

std::string DescribeFloor(const AssertionStatistics& stats, const SamplingFloor& floor,
                          const Wanted& wanted) {
  std::string text = fmt::format("floor: {:.0f} random samples give an sd of {}", floor.events,
                                 Sized(stats, floor.sd));
  const double margin = wanted.MarginOf(stats);
  if (margin > 0) {
    const double growth = floor.GrowthFor(margin, wanted.chance);
    text +=
        fmt::format(", so ± {:g} needs {:.0f} samples", margin, std::ceil(growth * floor.events));
    if (floor.seconds > 0)
      text += fmt::format(", a run of {:.0f} s", std::ceil(growth * floor.seconds));
  }
  if (stats.runs < 2) return text;
  const Interval sd = SdInterval(stats.figures, kBiasConfidence);
  if (sd.high < floor.sd)
    return text + "; this sampler is steadier than chance, and needs fewer samples";
  if (sd.low > floor.sd)
    return text + "; the runs vary more than that, so the noise has another cause too";
  return text;
}

std::string DescribeDifference(const Difference& difference) {
  const bool is_total = difference.is_amount();
  const bool is_relative = is_total && difference.base.mean != 0;
  const double scale = is_relative ? 100 / std::abs(difference.base.mean) : 1;
  std::string text = fmt::format(
      "  {:<8}{} {}{}\n            {} -> {}: {:+.2f}{} ({} interval {:+.2f} to {:+.2f})",
      difference.is_better ? "BETTER" : (difference.is_significant ? "DIFFERS" : ""),
      Printable(difference.type), NameOf(difference.part),
      is_total ? "" : " " + Printable(ShortenStack(difference.name)),
      Printable(Amount(difference.base.mean, difference.unit)),
      Printable(Amount(difference.head.mean, difference.unit)), scale * difference.change(),
      is_relative ? "%" : (is_total ? "" : " points"), Percentage(kEffectConfidence),
      scale * difference.interval.low, scale * difference.interval.high);
  if (difference.is_significant && difference.part == Part::kError &&
      std::abs(difference.head.mean) > std::abs(difference.base.mean))
    text += ", head is worse";
  if (difference.lapses > 0 && difference.lapses < difference.head.n) {
    text += fmt::format(", far off in {} of head's {} runs", difference.lapses, difference.head.n);
  }
  if (difference.hedges_g) text += fmt::format(", g {:+.1f}", *difference.hedges_g);
  return text + fmt::format(", p {:.2g}\n", difference.p_value);
}

std::string DescribeNotes(const Comparison& comparison) {
  std::string text;
  for (const std::string& note : comparison.notes) text += "note: " + Printable(note) + "\n";
  return text;
}

// "No difference" is worth only as much as the runs could have shown.
std::string DescribeHiddenShifts(const Comparison& comparison) {
  double share = 0;
  double total = 0;
  std::string from_zero;  // No percentage describes these totals.
  for (const Difference& difference : comparison.differences) {
    const double reach = difference.reach();
    // A count of runs is in percent too, but is no share of a profile.
    if (difference.part == Part::kPresence || difference.part == Part::kFailures ||
        difference.part == Part::kDuration)
      continue;
    if (difference.part != Part::kTotal) {
      share = std::max(share, reach);
    } else if (difference.base.mean == 0) {
      from_zero += fmt::format("; {} may have moved from 0 by up to {}", Printable(difference.type),
                               Printable(Amount(reach, difference.unit)));
    } else {
      total = std::max(total, 100 * reach / std::abs(difference.base.mean));
    }
  }
  if (std::ranges::count(comparison.differences, Part::kError, &Difference::part) > 0)
    return fmt::format("an error may still have moved by up to {:.2f} points", share);
  return fmt::format("a total may still have moved by up to {:.2f}%, and a share by {:.2f} points",
                     total, share) +
         from_zero;
}

}  // namespace

std::string DescribePassRate(const Flakiness& flakiness) {
  return fmt::format(
      "{}/{} ({:.1f}%), {} interval {:.1f}% to {:.1f}%{}", flakiness.passed, flakiness.runs,
      100 * static_cast<double>(flakiness.passed) / static_cast<double>(flakiness.runs),
      Percentage(kPassRateConfidence), 100 * flakiness.pass_rate.low,
      100 * flakiness.pass_rate.high,
      flakiness.undecided > 0 ? fmt::format("; {} undecided", flakiness.undecided) : "");
}

std::string DescribeFailedRuns(const RunSet& set) {
  std::string text;
  for (const RunResult& run : set.runs) {
    if (!run.failed() || run.profiles_path.empty()) continue;
    const std::string why = run.WhyBroken();
    text += "\n  failed: " +
            Printable(run.profiles_path + (why.empty() ? "" : ", with no figures: " + why));
  }
  return text;
}

std::string DescribeExpected(const AssertionStatistics& stats) {
  AssertionResult typical = stats.check;
  if (!typical.truth.empty() && typical.margin) typical.expected = Rounded(stats.expected.mean);
  if (!typical.actual) return "";
  const auto& bug = typical.known_bug;
  return DescribeLimits(typical) +
         (bug ? fmt::format(", or {} to {} times that with its known bug",
                            FormatNumber(bug->min_ratio), FormatNumber(bug->max_ratio))
              : "");
}

std::vector<std::string> DescribeStatistics(const AssertionStatistics& stats,
                                            const Wanted& wanted) {
  std::vector<std::string> lines;
  if (const size_t unmeasured = stats.judged - stats.undecided - stats.observations.size();
      unmeasured > 0 && stats.failed > 0) {
    lines.push_back(fmt::format("{} had no figure{}", unmeasured,
                                stats.check.message.empty() ? "" : ": " + stats.check.message));
  }
  if (!stats.observations.empty()) {
    lines.push_back(DescribeSpread(stats));
    lines.push_back(DescribeRisk(stats));
    if (stats.has_margin()) lines.push_back(DescribeDiagnosis(stats));
    if (stats.floor && stats.figures.sd > 0)
      lines.push_back(DescribeFloor(stats, *stats.floor, wanted));
  }
  for (std::string& line : lines) line = Printable(line);
  return lines;
}

std::string DescribeFlakiness(const Flakiness& flakiness, const Wanted& wanted) {
  std::string text;
  for (const std::string& line : flakiness.profilers) text += "  " + Printable(line) + "\n";
  for (const AssertionStatistics& stats : flakiness.assertions) {
    const std::string expected = DescribeExpected(stats);
    text += Printable(fmt::format(
                "  line {}: {}{}: {}", stats.check.place.line, stats.check.title(),
                expected.empty() ? "" : ", expected " + expected, DescribePasses(stats))) +
            "\n";
    for (const std::string& line : DescribeStatistics(stats, wanted))
      text += "      " + line + "\n";
  }
  return text;
}

std::string DescribeRuns(const RunSet& set) {
  const Flakiness flakiness = StudyRuns(set.runs);
  return DescribeFlakiness(flakiness,
                           {.chance = flakiness.ChanceForEach(kDefaultFalseFailureRate)}) +
         fmt::format("pass rate of {}: {}", Printable(set.name), DescribePassRate(flakiness)) +
         DescribeFailedRuns(set);
}

std::string DescribeCalibration(const Calibration& calibration, double false_failure_rate) {
  std::vector<std::string> bands(calibration.bands.size());
  std::ranges::transform(calibration.bands, bands.begin(), [](const KnownBug::Failure& band) {
    return "\n    " + Printable(Serialize(FailureJson(band), -1));
  });
  const std::string of_bug = bands.empty() ? ""
                                           : "If the profiler is the cause of the failures, record "
                                             "a known bug with:\n  \"fails\": [" +
                                                 Join(bands, ",") + "\n  ]\n";
  if (calibration.proposals.empty()) return "No assertion has a margin.\n" + of_bug;
  std::string text = fmt::format("Margins at which noise fails at most {} of runs:\n",
                                 Percentage(false_failure_rate));
  for (const Proposal& proposal : calibration.proposals) {
    std::string line = fmt::format("  line {}: {}: {:g}", proposal.place.line, proposal.title,
                                   static_cast<double>(proposal.current));
    line += proposal.margin ? fmt::format(" -> {:g}", static_cast<double>(*proposal.margin))
                            : " stays, REFUSED";
    text += Printable(line + (proposal.remark.empty() ? "" : "; " + proposal.remark)) + "\n";
  }
  return text + of_bug;
}

std::string DescribeComparison(const Comparison& comparison) {
  const std::string cannot_tell = "cannot tell: " + Printable(comparison.why_not) + "\n";
  if (comparison.differences.empty()) return DescribeNotes(comparison) + cannot_tell;
  constexpr size_t kMostShown = 20;
  constexpr size_t kLargestShown = 3;  // Of those that are not significant.
  std::string text = fmt::format(
      "{} against {}; {} tested, with an overall false-alarm rate of {}\n",
      Plural(comparison.base_runs, "base run"), Plural(comparison.head_runs, "head run"),
      Plural(comparison.differences.size(), "measure"),
      Percentage(comparison.options.false_alarm_rate));
  size_t significant = 0;
  size_t others = 0;
  for (const Difference& difference : comparison.differences) {
    if (difference.is_significant ? ++significant <= kMostShown || difference.part == Part::kTotal
                                  : difference.part == Part::kTotal || ++others <= kLargestShown) {
      text += DescribeDifference(difference);
    }
  }
  if (significant > kMostShown) {
    text += fmt::format("  and {} more, which --json lists\n", significant - kMostShown);
  }
  text += DescribeNotes(comparison);
  if (comparison.verdict == Comparison::Verdict::kCannotTell) return text + cannot_tell;
  const auto better =
      static_cast<size_t>(std::ranges::count_if(comparison.differences, &Difference::is_better));
  if (significant > better) {
    return text + fmt::format("DIFFERENT in {}{}\n", Plural(significant - better, "measure"),
                              better > 0 ? fmt::format(", and better in {}", better) : "");
  }
  if (better > 0)
    return text +
           fmt::format("head is BETTER in {}, and worse in none\n", Plural(better, "measure"));
  return text + "no difference found; " + DescribeHiddenShifts(comparison) + "\n";
}

}  // namespace stackproof
