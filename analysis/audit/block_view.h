#pragma once

#include <functional>
#include <map>
#include <memory>
#include <optional>

#include "analysis/audit/mutant.h"
#include "analysis/expectation/expectation.h"
#include "analysis/profile/profile.h"
#include "analysis/verdict/series.h"
#include "analysis/verdict/stack_matches.h"

namespace stackproof {

// A profile as one block sees it: with inferred states, bare names, and the block's type as a
// series. Rows and ids are those of the original, so a fault can aim at the samples that an entry
// picks.
class BlockView {
 public:
  // Null if the profile lacks the block's type.
  static std::shared_ptr<BlockView> Of(const Profile& original, const Block& block,
                                       const AuditedRun& run);

  BlockView(const Profile& original, const Block& block, const TypeChoice& choice,
            const AuditedRun& run);

  const Profile& original() const { return original_; }
  const Series& series() const { return series_; }
  const StackMatches& matches() const { return matches_; }
  // None, if the profile cannot answer the selector.
  const std::vector<StackId>& StacksOf(const Selector& selector) const;

  // Makes windows count from the start of the merged profile that this one is a part of.
  void PlaceWithin(const BlockView& merged) { timeline_ = &merged.series_; }

  // Whether the entry picks a row of one of the original's segments.
  std::function<bool(const Segment&, size_t row)> PickerFor(const Entry& entry) const;

  // The total of each stack that has samples.
  std::map<StackId, Sum> Weights() const;

 private:
  const Profile& original_;
  std::optional<Profile> seen_;
  Series series_;
  StackMatches matches_;
  const Series* timeline_ = &series_;
};

}  // namespace stackproof
