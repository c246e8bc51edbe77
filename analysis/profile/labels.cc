#include "analysis/profile/labels.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <optional>
#include <utility>

#include "analysis/support/text.h"

namespace stackproof {
namespace {

constexpr auto kAliases = std::to_array<std::pair<std::string_view, std::string_view>>({
    {"thread.id", kThreadIdKey},
    {"thread.name", kThreadNameKey},
    {"process.pid", kProcessIdKey},
    {"process.id", kProcessIdKey},
    {"service.name", kServiceKey},
    {"trace.id", kTraceIdKey},
    {"trace_id", kTraceIdKey},
    {"span.id", kSpanIdKey},
    {"span_id", kSpanIdKey},
    {"local_root_span_id", kLocalRootSpanIdKey},
    {"local.root.span.id", kLocalRootSpanIdKey},
});

__extension__ using Id = unsigned __int128;

std::optional<Id> ParseId(std::string_view text, unsigned base) {
  if (text.empty()) return std::nullopt;
  Id id = 0;
  for (const char c : text) {
    const auto digit = ParseInteger<unsigned>({&c, 1}, static_cast<int>(base));
    if (!digit || __builtin_mul_overflow(id, base, &id) ||
        __builtin_add_overflow(id, *digit, &id)) {
      return std::nullopt;
    }
  }
  return id;
}

bool IsIdKey(std::string_view canonical_key) {
  return canonical_key == kTraceIdKey || canonical_key == kSpanIdKey ||
         canonical_key == kLocalRootSpanIdKey;
}

// Text of full width is hex only if it cannot be a decimal number.
bool LooksLikeHex(std::string_view text, size_t width) {
  return text.size() == width &&
         (text.starts_with('0') ||
          !std::ranges::all_of(text, [](unsigned char c) { return std::isdigit(c) != 0; }));
}

}  // namespace

std::string_view CanonicalKey(std::string_view key) {
  for (const auto& [alias, canonical] : kAliases) {
    if (key == alias) return canonical;
  }
  return key;
}

bool IsVolatileKey(std::string_view canonical_key) {
  constexpr auto kWhole = std::to_array<std::string_view>(
      {"id", "pid", "tid", "cpu", "cpu.logical_number", "process.parent_pid", "process.vpid"});
  const std::string key = ToLower(canonical_key);
  return std::ranges::find(kWhole, key) != kWhole.end() || key.ends_with(" id") ||
         key.ends_with("_id") || key.ends_with(".id") || key.ends_with("-id") ||
         key.find("timestamp") != std::string::npos;
}

std::vector<std::string> IdSpellings(std::string_view canonical_key, std::string_view value,
                                     LabelForm form) {
  if (!IsIdKey(canonical_key)) return {};
  const size_t width = canonical_key == kTraceIdKey ? 32 : 16;
  std::optional<Id> id;
  if (form == LabelForm::kHex || (form == LabelForm::kText && LooksLikeHex(value, width))) {
    id = ParseId(value, 16);
  } else if (value.starts_with('-')) {
    // pprof's numbers are signed, so the upper half of the ids reads as negative.
    if (const auto number = ParseInteger<int64_t>(value)) id = static_cast<uint64_t>(*number);
  } else {
    id = ParseId(value, 10);
  }
  if (!id) return {};
  std::vector<std::string> spellings = {fmt::format("{}", *id), fmt::format("{:0{}x}", *id, width),
                                        fmt::format("{:0{}X}", *id, width)};
  if (*id >> 63U == 1) spellings.push_back(fmt::format("{}", static_cast<int64_t>(*id)));
  return spellings;
}

bool IsNullId(std::string_view canonical_key, std::string_view value) {
  if (value.starts_with("0x")) value.remove_prefix(2);
  return IsIdKey(canonical_key) && value.find_first_not_of("0-") == std::string_view::npos;
}

}  // namespace stackproof
