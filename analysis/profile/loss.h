// What a reader dropped or could not recover. Each loss has a stable name and a grade.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>

namespace stackproof {

// What a loss does to a verdict, at worst. verdict/losses.h says when it does less.
enum class LossGrade : uint8_t {
  kNote,     // Shown.
  kWarning,  // Fails a strict run.
  kDoubt,    // Leaves the assertions on its profile unjudged.
  kError,    // Makes its file bad input.
};

// What a loss takes away, which decides the assertions that depend on it.
enum class LossOf : uint8_t {
  kAnything,
  kSamples,      // The profiler owns up to it, and the count is of samples.
  kSomeSamples,  // The same, but the count is of something else, such as buffers.
  kFrames,       // The profiler owns up to it, and the count is of samples whose stack is cut.
  kLabels,
  kClock,     // The file does not say whether its time is CPU or wall time.
  kValidity,  // An error of `validate`, whose rule is the loss's name.
};

struct LossKind {
  std::string_view name;
  LossGrade grade;
  LossOf of = LossOf::kAnything;

  constexpr bool is_declared() const {
    return of == LossOf::kSamples || of == LossOf::kSomeSamples || of == LossOf::kFrames;
  }
};

// docs/formats.md lists them.
namespace loss {
inline constexpr LossKind kNoSymbol = {"no_symbol", LossGrade::kNote};
inline constexpr LossKind kNotSamples = {"not_samples", LossGrade::kNote};
inline constexpr LossKind kRounded = {"rounded", LossGrade::kNote};
inline constexpr LossKind kEstimated = {"estimated", LossGrade::kNote};
inline constexpr LossKind kNoTime = {"no_time", LossGrade::kNote};
inline constexpr LossKind kNoClock = {"no_time", LossGrade::kNote, LossOf::kClock};
inline constexpr LossKind kEmptyLabel = {"empty_label", LossGrade::kNote};
inline constexpr LossKind kAdapted = {"adapted", LossGrade::kNote};
inline constexpr LossKind kLostSamples = {"lost_samples", LossGrade::kDoubt, LossOf::kSamples};
inline constexpr LossKind kLostSomeSamples = {"lost_samples", LossGrade::kDoubt,
                                              LossOf::kSomeSamples};
inline constexpr LossKind kLostFrames = {"lost_frames", LossGrade::kDoubt, LossOf::kFrames};
inline constexpr LossKind kLostLabels = {"lost_labels", LossGrade::kDoubt, LossOf::kLabels};
inline constexpr LossKind kUnread = {"unread", LossGrade::kDoubt};
inline constexpr LossKind kCutShort = {"cut_short", LossGrade::kDoubt};
inline constexpr LossKind kRepeatedChunk = {"repeated_chunk", LossGrade::kDoubt};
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

  // "2 frames have no symbol". A count that does not agree with the noun goes to the end:
  // "frames have no symbol (1 in all)".
  std::string Describe() const {
    const std::string number = std::to_string(count);
    return (count != 1) == StartsWithAPlural() ? number + " " + what
                                               : what + " (" + number + " in all)";
  }

  // The noun is the first word, or the second as in "wall samples".
  bool StartsWithAPlural() const {
    const std::string_view text = what;
    const std::string_view first = text.substr(0, text.find(' '));
    const std::string_view rest = text.substr(first.size());
    return first.ends_with('s') || rest.starts_with(" samples ") || rest.starts_with(" events ") ||
           rest.starts_with(" gaps ") || rest.starts_with(" ticks ");
  }
};

inline std::string_view NameOf(LossGrade grade) {
  if (grade == LossGrade::kNote) return "note";
  if (grade == LossGrade::kDoubt) return "doubt";
  return grade == LossGrade::kWarning ? "warning" : "error";
}

}  // namespace stackproof
