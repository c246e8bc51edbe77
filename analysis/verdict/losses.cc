#include "analysis/verdict/losses.h"

#include <fmt/format.h>

#include <algorithm>

namespace stackproof {
namespace {

constexpr Real kMinorLossPercent = 1;
constexpr Real kLeastSamplesBehindGaps = 30;
constexpr Real kMostPercentOfOneGap = 10;

// The percentage of all samples that the profiler owns up to. One that it cannot size may be all.
Real DeclaredPercent(const Series& series, bool of_frames) {
  Real count = 0;
  for (const Loss& loss : series.profile().losses) {
    if (!of_frames && loss.kind.of == LossOf::kSomeSamples) return 100;
    if (loss.kind.of == (of_frames ? LossOf::kFrames : LossOf::kSamples))
      count += static_cast<Real>(loss.count);
  }
  if (count == 0) return 0;
  const Real taken = std::max(static_cast<Real>(series.SamplingEvents()), Real{1});
  return 100 * count / (of_frames ? taken : taken + count);
}

Real PercentOfLongestGap(const Series& series) {
  int64_t longest = 0;
  const Profile& profile = series.profile();
  const auto count_type = EventCountType(profile, series.choice().type);
  for (const Segment& segment : profile.segments) {
    const auto column = segment.ColumnOf(series.choice().type);
    const auto counts = count_type ? segment.ColumnOf(*count_type) : std::nullopt;
    for (size_t row = 0; column && segment.row_kind == RowKind::kSamples && row < segment.size();
         ++row) {
      const int64_t samples = counts ? std::max<int64_t>(segment.Value(row, *counts), 1) : 1;
      longest = std::max(longest, segment.Value(row, *column) / samples);
    }
  }
  return 100 * static_cast<Real>(longest) * static_cast<Real>(series.choice().factor) /
         std::max(static_cast<Real>(series.total()), Real{1});
}

bool LooksAtLabels(const Block& block) {
  return std::ranges::any_of(block.entries, [](const Entry& entry) {
    return !entry.AllLabels().empty() || FirstOf<DistinctCount>(entry.assertions) != nullptr;
  });
}

LossGrade GradeOf(const Loss& loss, const Series& series, const Block& block,
                  const Accounted& accounted) {
  const auto declared = [&](bool is_accounted, bool of_frames) {
    if (is_accounted) return LossGrade::kNote;
    return DeclaredPercent(series, of_frames) > kMinorLossPercent ? LossGrade::kDoubt
                                                                  : LossGrade::kWarning;
  };
  switch (loss.kind.of) {
    case LossOf::kSamples:
    case LossOf::kSomeSamples:
      return declared(accounted.samples, false);
    case LossOf::kFrames:
      return declared(accounted.frames, true);
    case LossOf::kLabels:
      return LooksAtLabels(block) ? LossGrade::kDoubt : LossGrade::kWarning;
    case LossOf::kValidity:
      return std::ranges::count(accounted.rules, loss.kind.name) > 0 ? LossGrade::kNote
                                                                     : LossGrade::kDoubt;
    case LossOf::kClock:
    case LossOf::kAnything:
      break;
  }
  return loss.kind.grade;
}

}  // namespace

void GradeLosses(const Series& series, const Block& block, const Accounted& accounted,
                 BlockResult& result) {
  for (const Loss& loss : series.profile().losses) {
    const LossGrade grade = GradeOf(loss, series, block, accounted);
    result.losses.push_back(
        {std::string(loss.kind.name), std::string(NameOf(grade)), loss.Describe()});
    const std::string text = fmt::format("{} [{}]", loss.Describe(), loss.kind.name);
    if (grade == LossGrade::kNote) continue;
    if (grade == LossGrade::kWarning) {
      result.warnings.push_back({"minor_loss", block.place, text});
    } else if (loss.kind.is_declared()) {
      result.Doubt(
          "declared_loss",
          text + ", and no assertion compares a total with the truth to show how much is missing");
    } else if (loss.kind.of == LossOf::kValidity) {
      result.Doubt("invalid_file", text);
    } else {
      result.Doubt("damaged_file", text);
    }
  }
}

std::string WhyGapsProveNothing(const Series& series, Real samples, Real margin) {
  if (!series.profile().Type(series.choice().type).is_from_gaps() || series.is_trace()) return "";
  constexpr std::string_view kCause =
      "the profile's time comes from the gaps between samples, so it equals the duration even if "
      "samples were lost";
  if (const Real lost = DeclaredPercent(series, false); lost > margin) {
    return fmt::format("{}, and the profiler says that it lost {} samples", kCause,
                       lost < 100 ? FormatFixed(lost, 1) + "% of its" : "some");
  }
  if (samples >= kLeastSamplesBehindGaps) {
    // A sampler that dies gives all the time that is left to its last sample.
    const Real longest = PercentOfLongestGap(series);
    if (longest <= std::max(margin, kMostPercentOfOneGap)) return "";
    return fmt::format("{}, and a single gap has {}% of it", kCause, FormatFixed(longest, 0));
  }
  return fmt::format("{}, and its sample count is only {}, while at least {} are needed", kCause,
                     FormatFixed(samples, 0), kLeastSamplesBehindGaps);
}

}  // namespace stackproof
