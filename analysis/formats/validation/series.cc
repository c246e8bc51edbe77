#include "analysis/formats/validation/series.h"

#include <fmt/format.h>

#include <algorithm>

namespace stackproof {
namespace {

// Profilers stop, write and start again, which takes a moment.
constexpr Sum kLeastNanos = 50'000'000;

}  // namespace

void SeriesChecker::Add(const Profile& profile, SeriesMember member) {
  if (auto stretch = StretchOf(profile, member.file, member.series_id)) {
    stretches_.push_back(std::move(*stretch));
    members_.push_back(std::move(member));
  }
}

void SeriesChecker::Check() {
  for (const Seam& seam : SuccessionOf(stretches_).seams) {
    if (seam.size() <= std::max(kLeastNanos, seam.shorter / 100)) continue;
    const SeriesMember& other = members_[seam.before];
    const std::string place =
        fmt::format("{} s; that is {}{}{}", FormatNumber(ToSeconds(seam.size())),
                    other.file.string(), other.record.empty() ? "" : ", ", other.record);
    Findings& findings = *members_[seam.after].findings;
    findings.SetRecord(members_[seam.after].record);
    if (seam.gap > 0) {
      findings.Warning("gap", "there is a gap after the previous profile", place);
    } else {
      findings.Warning("overlap", "it overlaps the previous profile", place);
    }
  }
}

}  // namespace stackproof
