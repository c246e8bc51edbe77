// The label vocabulary that all formats share.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "analysis/profile/profile.h"

namespace stackproof {

inline constexpr std::string_view kThreadIdKey = "thread id";
inline constexpr std::string_view kThreadNameKey = "thread name";
inline constexpr std::string_view kProcessIdKey = "process_id";
inline constexpr std::string_view kServiceKey = "service";
inline constexpr std::string_view kTraceIdKey = "trace id";
inline constexpr std::string_view kSpanIdKey = "span id";
inline constexpr std::string_view kLocalRootSpanIdKey = "local root span id";
inline constexpr std::string_view kStateKey = "state";

// On a sample that the profiler's timer did not ask for, and that is thus no sampling event. Its
// value is the cause.
inline constexpr std::string_view kUnscheduledKey = "unscheduled";

// The round of its run that a sample's stack names. See Adaptation::rounds.
inline constexpr std::string_view kRoundKey = "round id";

// A sample's timestamp matches as this label. It is kept in a column of its own, since a value
// that differs on every sample would give every sample its own label set.
inline constexpr std::string_view kTimestampKey = "end_timestamp_ns";

// Values of kStateKey.
inline constexpr std::string_view kStateHadCpu = "had cpu";
inline constexpr std::string_view kStateSleeping = "sleeping";
inline constexpr std::string_view kStateWaiting = "waiting";
inline constexpr std::string_view kStateBlocked = "blocked";
inline constexpr std::string_view kStateNetwork = "network";
inline constexpr std::string_view kStateUnknown = "unknown";

std::string_view CanonicalKey(std::string_view key);

// True for labels that change from run to run: ids, timestamps and CPU numbers.
bool IsVolatileKey(std::string_view canonical_key);

// For a span or trace id, the same number in decimal and in full-width hex. Otherwise nothing.
std::vector<std::string> IdSpellings(std::string_view canonical_key, std::string_view value,
                                     LabelForm form);

// True for a span or trace id that is empty or all zeros, which is how tracers write "none".
bool IsNullId(std::string_view canonical_key, std::string_view value);

}  // namespace stackproof
