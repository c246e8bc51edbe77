// What a reader dropped or could not recover. Each loss has a stable name and a grade.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>

namespace stackproof {

enum class LossGrade : uint8_t {
  kNote,     // Shown.
  kWarning,  // Fails a strict run.
  kError,    // Fails any run.
};

struct LossKind {
  std::string_view name;
  LossGrade grade;
  // The profiler owns up to it, and a total that is held against a truth shows what it comes to.
  bool is_declared = false;
};

// docs/formats.md lists them.
namespace loss {
inline constexpr LossKind kNoSymbol = {"no_symbol", LossGrade::kNote};
inline constexpr LossKind kNotSamples = {"not_samples", LossGrade::kNote};
inline constexpr LossKind kRounded = {"rounded", LossGrade::kNote};
inline constexpr LossKind kEstimated = {"estimated", LossGrade::kNote};
inline constexpr LossKind kNoTime = {"no_time", LossGrade::kNote};
inline constexpr LossKind kEmptyLabel = {"empty_label", LossGrade::kNote};
inline constexpr LossKind kAdapted = {"adapted", LossGrade::kNote};
inline constexpr LossKind kLostSamples = {"lost_samples", LossGrade::kWarning, true};
inline constexpr LossKind kLostFrames = {"lost_frames", LossGrade::kWarning, true};
inline constexpr LossKind kLostLabels = {"lost_labels", LossGrade::kWarning};
inline constexpr LossKind kUnread = {"unread", LossGrade::kWarning};
inline constexpr LossKind kCutShort = {"cut_short", LossGrade::kWarning};
inline constexpr LossKind kRepeatedChunk = {"repeated_chunk", LossGrade::kWarning};
inline constexpr LossKind kNegativeTime = {"negative_time", LossGrade::kWarning};
inline constexpr LossKind kRepeatedSamples = {"repeated_samples", LossGrade::kError};
inline constexpr LossKind kDanglingIndex = {"dangling_index", LossGrade::kError};

inline constexpr std::array kAll = {
    kNoSymbol,      kNotSamples,   kRounded,         kEstimated,    kNoTime, kEmptyLabel,
    kAdapted,       kLostSamples,  kLostFrames,      kLostLabels,   kUnread, kCutShort,
    kRepeatedChunk, kNegativeTime, kRepeatedSamples, kDanglingIndex};
}  // namespace loss

struct Loss {
  LossKind kind;
  std::string what;  // Reads on from the count: "frames have no symbol".
  uint64_t count = 0;

  std::string Describe() const { return std::to_string(count) + " " + what; }
};

inline std::string_view NameOf(LossGrade grade) {
  if (grade == LossGrade::kNote) return "note";
  return grade == LossGrade::kWarning ? "warning" : "error";
}

}  // namespace stackproof
