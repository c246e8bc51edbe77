// The stable names of what `validate` can find. docs/validate-and-convert.md explains them.
#pragma once

#include <algorithm>
#include <array>
#include <stdexcept>
#include <string_view>
#include <vector>

#include "analysis/profile/loss.h"

namespace stackproof {

// Each loss of loss.h is a rule too.
inline constexpr auto kRules = std::to_array<std::string_view>({"address_outside_mapping",
                                                                "attribute_key",
                                                                "date",
                                                                "default_type",
                                                                "duration",
                                                                "empty_function",
                                                                "frame_filter",
                                                                "gap",
                                                                "keep_frames",
                                                                "label_key",
                                                                "label_unit",
                                                                "label_units",
                                                                "label_value",
                                                                "link_ids",
                                                                "mixed_samples",
                                                                "negative_line",
                                                                "negative_value",
                                                                "no_profile",
                                                                "no_release",
                                                                "no_zero_entry",
                                                                "not_utf8",
                                                                "original_payload",
                                                                "outside_run",
                                                                "overlap",
                                                                "period",
                                                                "profile_id",
                                                                "relay_drops",
                                                                "relay_rejects",
                                                                "repeated_attribute",
                                                                "repeated_entry",
                                                                "repeated_label",
                                                                "repeated_type",
                                                                "reversed_mapping",
                                                                "several_values",
                                                                "timestamp_outside",
                                                                "too_little_time",
                                                                "too_much_time",
                                                                "type_name",
                                                                "type_unit",
                                                                "unmerged_samples",
                                                                "unreadable",
                                                                "unused_entry"});

struct Rule {
  // A name that is in neither table does not compile.
  consteval Rule(const char* known) : name(known) {  // NOLINT(google-explicit-constructor)
    if (std::ranges::count(kRules, name) + std::ranges::count(loss::kAll, name, &LossKind::name) ==
        0)
      throw std::invalid_argument(known);
  }
  explicit Rule(const LossKind& loss) : name(loss.name) {}

  std::string_view name;
};

inline std::vector<std::string_view> RuleNames() {
  std::vector<std::string_view> names(kRules.begin(), kRules.end());
  for (const LossKind& kind : loss::kAll) names.push_back(kind.name);
  return names;
}

}  // namespace stackproof
