#include "analysis/audit/gaps.h"

#include <algorithm>
#include <map>

#include "analysis/profile/labels.h"
#include "analysis/verdict/label_filter.h"

namespace stackproof {
namespace {

// One thread's rows in one segment, which readers give in the order of time.
struct Lane {
  std::optional<size_t> last_kept;
  std::map<size_t, int64_t> carried;  // By column.
};

StringId ThreadOf(const Profile& profile, LabelSetId labels) {
  const std::vector<Label> ids = LabelsFor(profile, labels, kThreadIdKey);
  return ids.empty() ? StringId{} : ids.front().value;
}

}  // namespace

bool HasTimeFromGaps(const Profile& profile, const Segment& segment) {
  return std::ranges::any_of(segment.types,
                             [&](TypeId type) { return profile.Type(type).is_from_gaps(); });
}

SampleEditor DeriveGapsAgain(const Profile& profile, SampleEditor edit) {
  if (!edit || std::ranges::none_of(profile.types, &SampleType::is_from_gaps)) return edit;
  return [&profile, edit = std::move(edit),
          lanes = std::map<std::pair<const Segment*, StringId>, Lane>()](
             ProfileBuilder& builder, SampleEdit& sample) mutable {
    edit(builder, sample);
    Lane& lane = lanes[{&sample.source, ThreadOf(profile, sample.source.label_sets[sample.row])}];
    const size_t columns = sample.values.size();
    for (size_t column = 0; column < columns; ++column) {
      const Derivation derivation = profile.Type(sample.source.types[column]).derivation;
      if (derivation == Derivation::kGapBefore) {
        int64_t& carried = lane.carried[column];
        sample.values[column] = CheckedAdd(sample.values[column], carried);
        carried = sample.keep ? 0 : sample.values[column];
      } else if (derivation == Derivation::kGapAfter && !sample.keep && lane.last_kept) {
        int64_t& before = sample.destination.values[*lane.last_kept * columns + column];
        before = CheckedAdd(before, sample.values[column]);
      }
    }
    if (sample.keep) lane.last_kept = sample.destination.size();
  };
}

}  // namespace stackproof
