#include "analysis/run/gaps.h"

#include <fmt/format.h>

#include <algorithm>

#include "analysis/verdict/tolerance.h"

namespace stackproof {

AssertionResult JudgeGaps(const MaxGap& most, const std::vector<DatedProfile>& profiles) {
  AssertionResult check = {.kind = MaxGap::kKind,
                           .place = most.place,
                           .id = std::string(MaxGap::kKind),
                           .subject = "largest gap or overlap",
                           .unit = "ms"};
  std::vector<Stretch> stretches;
  for (const auto& [name, stretch] : profiles) {
    if (!stretch) {
      check.message = name + " has no date, or no duration";
      return check;
    }
    stretches.push_back(*stretch);
  }
  const Succession succession = SuccessionOf(stretches);
  if (succession.has_mixed_processes) {
    check.message =
        "profiles run side by side and do not name their process; give each process a folder";
  } else if (succession.seams.empty()) {
    check.message = "no process has two profiles";
  } else {
    const Seam widest = std::ranges::max(succession.seams, {}, &Seam::size);
    CompareToBounds(check, static_cast<Real>(widest.size()) / 1e6, {.max = most.millis});
    if (!check.holds()) {
      check.notes.push_back(fmt::format("{} {} {}", profiles[widest.after].name,
                                        widest.gap > 0 ? "starts after the end of" : "overlaps",
                                        profiles[widest.before].name));
    }
  }
  return check;
}

}  // namespace stackproof
