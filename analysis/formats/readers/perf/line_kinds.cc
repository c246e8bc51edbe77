#include "analysis/formats/readers/perf/line_kinds.h"

#include <algorithm>
#include <array>
#include <unordered_map>
#include <utility>

#include "analysis/formats/readers/common/lines.h"
#include "analysis/support/match.h"

namespace stackproof {
namespace {

// With the space before them. Only their padding tells these numbers from a thread's id.
constexpr size_t kPeriodWidth = 11;
constexpr size_t kAddressWidth = 17;

bool IsHex(std::string_view text) { return ParseInteger<uint64_t>(text, 16).has_value(); }

// Where a pattern found each field of a PerfHeader: an offset and a length.
using FieldPlaces = std::array<std::pair<size_t, size_t>, 9>;
constexpr size_t kSecondsField = 4;

std::optional<FieldPlaces> Match(std::string_view text, const RE2& pattern) {
  std::array<re2::StringPiece, FieldPlaces().size() + 1> groups;
  if (!pattern.Match(AsPiece(text), 0, text.size(), RE2::ANCHOR_BOTH, groups.data(), groups.size()))
    return std::nullopt;
  FieldPlaces places{};
  for (size_t i = 0; i < places.size(); ++i) {
    const re2::StringPiece& group = groups[i + 1];
    if (!group.empty()) places[i] = {group.data() - text.data(), group.size()};
  }
  return places;
}

const RE2& ThreadAndEvent() {
  static const RE2 kPattern(R"(\s*(\S.*?)\s+(?:(-?\d+)/)?(-?\d+)(?:\s+\[(-?\d+)\])?)"
                            R"((?:\s+(\d+)\.(\d+):)?(\s+\d+)?(?:\s+([A-Za-z_]\S*):)(\s.*)?)",
                            RE2::Latin1);
  return kPattern;
}

std::optional<FieldPlaces> MatchWithTime(std::string_view line) {
  // +misc puts letters before the time.
  static const std::string kUpToTime =
      R"(\s*(?:(\S.*?)\s+)??(?:(?:(-?\d+)/)?(-?\d+)\s+)?(?:\[(-?\d+)\]\s+)?(?:[KUHGgMCESp]+\s+)?)"
      R"((\d+)\.(\d+):(\s+\d+)?)";
  static const RE2 kTimeAndEvent(kUpToTime + R"(\s+([A-Za-z_]\S*):(\s.*)?)", RE2::Latin1);
  static const RE2 kTime(kUpToTime + R"(()(\s.*)?)", RE2::Latin1);
  auto places = Match(line, ThreadAndEvent());
  if (!places || (*places)[kSecondsField].second == 0) places = Match(line, kTimeAndEvent);
  return places ? places : Match(line, kTime);
}

// Finding groups is slow. No pattern tells one digit from another, and a file's headers differ in
// little else, so each shape is matched once.
std::optional<FieldPlaces> MatchShapeWithTime(std::string_view line) {
  constexpr size_t kMostShapes = 1000;
  thread_local std::unordered_map<std::string, std::optional<FieldPlaces>> by_shape;
  if (by_shape.size() == kMostShapes) by_shape.clear();
  std::string shape(line);
  std::ranges::replace_if(shape, [](char c) { return c >= '1' && c <= '9'; }, '0');
  const auto [known, is_new] = by_shape.try_emplace(std::move(shape));
  if (is_new) known->second = MatchWithTime(line);
  return known->second;
}

}  // namespace

std::optional<PerfHeader> ParsePerfHeader(std::string_view line, bool has_chain) {
  static const RE2 kAnyFields(R"((?:\s*(\S.*?))??(?:\s+(?:(-?\d+)/)?(-?\d+))?(?:\s+\[(-?\d+)\])?)"
                              R"(()()(\s+\d+)?(?:\s+([A-Za-z_]\S*):)?\s*())",
                              RE2::Latin1);
  std::optional<FieldPlaces> places = MatchShapeWithTime(line);
  const bool is_timed = places.has_value();
  const std::string padded = is_timed ? "" : " " + std::string(line);
  if (!places && has_chain) places = Match(padded, kAnyFields);
  const std::string_view matched = places && !is_timed ? std::string_view(padded) : line;
  if (!places) places = Match(line, ThreadAndEvent());
  if (!places) return std::nullopt;
  PerfHeader h;
  for (size_t i = 0; std::string* field : {&h.comm, &h.pid, &h.tid, &h.cpu, &h.seconds, &h.fraction,
                                           &h.period, &h.event}) {
    const auto [offset, length] = (*places)[i++];
    *field = matched.substr(offset, length);
  }
  const std::string_view rest = h.rest = line.substr(line.size() - places->back().second);

  if (h.event.empty() && h.period.size() >= kAddressWidth && !Trim(h.rest).empty())
    h.rest = line.substr(line.size() - rest.size() - std::exchange(h.period, "").size());
  if (is_timed || !h.cpu.empty() || h.tid.empty()) return h;
  const std::string ids = h.pid.empty() ? h.tid : h.pid + "/" + h.tid;
  if (!h.period.empty() && h.period.size() < kPeriodWidth) {
    // "Thread 1 4711 cycles:"
    h.comm += (h.comm.empty() ? "" : " ") + ids;
    h.pid.clear();
    h.tid = Trim(std::exchange(h.period, ""));
  } else if (h.period.empty() && h.pid.empty() && h.rest.empty()) {
    // "app    1000000 cycles:"
    const size_t end = padded.rfind(ids, padded.rfind(h.event) - 1) + ids.size();
    const size_t before = padded.find_last_not_of(' ', end - ids.size() - 1);
    if (end - (before + 1) >= kPeriodWidth) h.period = std::exchange(h.tid, "");
  }
  return h;
}

std::optional<PerfFrame> ParsePerfFrame(std::string_view line) {
  const auto address = ParseInteger<uint64_t>(TakeWord(line), 16);
  if (!address) return std::nullopt;
  line = line.substr(0, std::min(line.find(" ilen: "), line.find(" insn: ")));
  PerfFrame frame = {.address = *address, .symbol = Trim(line)};
  line = line.substr(0, line.find_last_not_of(" \t") + 1);
  // The module may hold parentheses itself: "(/tmp/app (deleted))".
  int depth = 0;
  for (size_t i = line.size(); line.ends_with(')') && i-- > 1;) {
    depth += line[i] == ')' ? 1 : line[i] == '(' ? -1 : 0;
    if (depth != 0) continue;
    if (line[i - 1] == ' ')
      frame = {*address, Trim(line.substr(0, i)), line.substr(i + 1, line.size() - i - 2)};
    break;
  }
  const size_t offset = frame.symbol.rfind("+0x");
  if (offset != std::string_view::npos && IsHex(frame.symbol.substr(offset + 3))) {
    frame.symbol = frame.symbol.substr(0, offset);
  }
  return frame;
}

bool IsPerfRecord(std::string_view line) {
  return line.starts_with("PERF_RECORD_") || line.find(" PERF_RECORD_") != std::string_view::npos;
}

bool IsPerfDetail(std::string_view line) {
  static const RE2 kDetail(R"(\s*(?:ilen: |insn: |ABI:\d|\|\d+ ).*)", RE2::Latin1);
  return FullMatch(line, kDetail);
}

bool IsPerfMessage(std::string_view line) {
  static const RE2 kMessage(
      R"((?:Warning:|Processed \d+ |Check IO/CPU overload|\[ perf record: |\d+ out of order events|)"
      R"(Failed to open |No kallsyms or vmlinux|no symbols found in |Kernel address maps |)"
      R"(Check /proc/sys/kernel/kptr_restrict|As no suitable kallsyms|can't be resolved|)"
      R"(Samples in kernel modules |addr2line|BFD: |\S+ with build id [0-9a-f]+ not found).*)",
      RE2::Latin1);
  return FullMatch(line, kMessage);
}

}  // namespace stackproof
