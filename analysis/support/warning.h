// All that can be wrong with a verdict, each with its class. docs/doubts.md explains them.
//
//   warnings.push_back({"unknown_key", place, R"(unknown key "percnet")"});
#pragma once

#include <array>
#include <cstdint>
#include <stdexcept>
#include <string>
#include <string_view>

namespace stackproof {

struct Place {
  size_t line = 0;
  std::string path;  // "stacks[0].stack-content[1]"

  // "line 7: stacks[0].stack-content[1]"
  std::string Describe() const;
};

// The third class, information, is a note. It is plain text, and no verdict looks at it.
enum class WarningClass : uint8_t {
  kDoubt,   // The result is wrong, or proves nothing. It is unjudged, and the run fails.
  kAdvice,  // This run does not depend on it. Only a strict run fails.
};

struct WarningRow {
  std::string_view name;
  WarningClass in_class;
};

inline constexpr auto kWarningKinds = std::to_array<WarningRow>({
    {"unknown_key", WarningClass::kDoubt},       {"repeated_key", WarningClass::kDoubt},
    {"control_character", WarningClass::kDoubt}, {"stray_anchor", WarningClass::kDoubt},
    {"cannot_fail", WarningClass::kDoubt},       {"cannot_hold", WarningClass::kDoubt},
    {"dead_sampler", WarningClass::kDoubt},      {"no_symbols", WarningClass::kDoubt},
    {"missing_label", WarningClass::kDoubt},     {"misspelt_value", WarningClass::kDoubt},
    {"missing_detail", WarningClass::kDoubt},    {"uncovered_window", WarningClass::kDoubt},
    {"negative_share", WarningClass::kDoubt},    {"no_duration", WarningClass::kDoubt},
    {"estimated_stack", WarningClass::kDoubt},   {"total_from_gaps", WarningClass::kDoubt},
    {"declared_loss", WarningClass::kDoubt},     {"damaged_file", WarningClass::kDoubt},
    {"invalid_file", WarningClass::kDoubt},      {"outside_run", WarningClass::kDoubt},
    {"ambiguous_type", WarningClass::kDoubt},    {"shared_truth", WarningClass::kDoubt},
    {"lost_profile", WarningClass::kDoubt},      {"mixed_snapshots", WarningClass::kDoubt},
    {"linked_folder", WarningClass::kDoubt},     {"short_run", WarningClass::kDoubt},
    {"key_case", WarningClass::kAdvice},         {"margin_reaches_zero", WarningClass::kAdvice},
    {"whole_share", WarningClass::kAdvice},      {"nothing_asserted", WarningClass::kAdvice},
    {"minor_loss", WarningClass::kAdvice},       {"twin_type", WarningClass::kAdvice},
});

class WarningKind {
 public:
  // A name that is not in the table, and so has no class, does not compile.
  consteval WarningKind(const char* name)  // NOLINT(google-explicit-constructor)
      : row_(RowOf(name)) {}

  constexpr std::string_view name() const { return row_.name; }
  constexpr bool is_doubt() const { return row_.in_class == WarningClass::kDoubt; }
  constexpr bool operator==(const WarningKind& other) const { return name() == other.name(); }

 private:
  static consteval WarningRow RowOf(const char* name) {
    for (const WarningRow& row : kWarningKinds) {
      if (row.name == name) return row;
    }
    throw std::invalid_argument(name);
  }

  WarningRow row_;
};

struct Warning {
  WarningKind kind;
  Place place;
  std::string message;

  bool is_doubt() const { return kind.is_doubt(); }
};

}  // namespace stackproof
