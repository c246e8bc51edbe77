#include "analysis/verdict/seen_profile.h"

#include "analysis/profile/bare_names.h"
#include "analysis/verdict/thread_state.h"

namespace stackproof {

std::optional<Profile> ProfileSeenBy(const Block& block, const Profile& profile) {
  if (block.infer_state.empty() && !block.has_bare_names) return std::nullopt;
  // States are told by the full names.
  Profile seen = block.infer_state.empty() ? profile : InferStates(profile, block.infer_state);
  return block.has_bare_names ? WithBareNames(std::move(seen)) : std::move(seen);
}

}  // namespace stackproof
