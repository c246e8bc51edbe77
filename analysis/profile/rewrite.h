// New profiles from old ones.
#pragma once

#include <functional>
#include <span>
#include <vector>

#include "analysis/profile/builder.h"
#include "analysis/profile/profile.h"

namespace stackproof {

// One sample on its way into a new profile. Its ids already belong to the new profile's builder.
struct SampleEdit {
  const Segment& source;
  size_t row;
  Segment& destination;  // For an edit that adds samples.
  StackId stack;
  LabelSetId labels;
  int64_t timestamp;
  int64_t reach;
  std::vector<int64_t> values;
  bool keep = true;
};

using SampleEditor = std::function<void(ProfileBuilder&, SampleEdit&)>;

// A copy of `profile` in which `edit` has seen every sample. All that it had keeps its id.
Profile Rewrite(const Profile& profile, const SampleEditor& edit);

using StackEditor = std::function<void(ProfileBuilder&, std::vector<FrameId>& root_first)>;

// A copy in which `edit` has seen each distinct stack. Frames keep their ids, and stacks do not.
Profile RewriteStacks(const Profile& profile, const StackEditor& edit);

// All samples in one profile. Segments keep their spans, and equal types become one.
Profile Merge(std::span<const Profile* const> profiles);

// Merge, for the records of one file.
Profile MergeRecords(std::vector<Profile> records);

}  // namespace stackproof
