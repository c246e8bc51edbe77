#include "analysis/verdict/call_paths.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>

#include "analysis/profile/bare_names.h"
#include "analysis/support/text.h"

namespace stackproof {
namespace {

// For the frames of the profiler's own that it counts towards its limit, and for those that a root
// has taken away.
constexpr size_t kMostUnseenFrames = 8;

std::vector<std::string> PartsOfPath(std::string path) {
  if (path.starts_with("file://")) path.erase(0, std::string_view("file://").size());
  std::ranges::replace(path, '\\', '/');
  std::vector<std::string> parts;
  if (path.starts_with('/')) parts.emplace_back("/");
  for (const std::string_view part : Split(path, '/')) {
    if (part == ".." && !parts.empty() && parts.back() != "/") parts.pop_back();
    if (!part.empty() && part != "." && part != "..") parts.emplace_back(part);
  }
  return parts;
}

// A relative path matches a path's end. An absolute one starts with "/", and so matches only
// itself.
bool AreOneFile(const std::vector<std::string>& a, const std::vector<std::string>& b) {
  const auto [in_a, in_b] = std::mismatch(a.rbegin(), a.rend(), b.rbegin(), b.rend());
  return in_a == a.rend() || in_b == b.rend();
}

// A module or a package is called as its file or a folder is.
bool IsOwnerOf(const ProgramCalls::Function& function, const std::string& owner) {
  const std::string stated = OwnerIn(function.name);
  if (owner.empty() || owner == stated || std::ranges::count(function.owners, owner) > 0)
    return true;
  if (!stated.empty()) return false;
  if (function.file.empty()) return function.owners.empty();
  return std::ranges::any_of(PartsOfPath(function.file), [&](const std::string& part) {
    return part.substr(0, part.find('.')) == owner;
  });
}

void KeepWorse(PathVerdict& kept, PathVerdict other) {
  if (other.fault < kept.fault) kept = std::move(other);
}

}  // namespace

std::string_view NameOf(PathFault fault) {
  constexpr std::array kNames = {"no root",     "wrong caller", "phantom frame", "wrong file",
                                 "wrong class", "wrong line",   "possible"};
  return kNames.at(static_cast<size_t>(fault));
}

CallPaths::CallPaths(const ProgramCalls& graph, const Profile& profile)
    : graph_(graph), profile_(profile), meanings_(profile.functions.size()) {
  for (const auto& [what, regex] : graph.anywhere) anywhere_.emplace_back(regex);
  std::vector<ProgramCalls::Call> roots;
  roots.reserve(graph.roots.size());
  for (const std::string& root : graph.roots) roots.push_back({root});
  top_ = BelowOf(roots, false);
  std::unordered_map<std::string, std::vector<const Function*>> by_name;
  for (const auto& [key, function] : graph.functions) {
    by_name[BareName(function.name)].push_back(&function);
  }
  for (size_t i = 0; i < meanings_.size(); ++i) {
    const std::string& name = profile.Text(profile.functions[i].name);
    const auto found = by_name.find(BareName(name));
    if (found == by_name.end()) continue;
    const std::vector<std::string> file = PartsOfPath(profile.Text(profile.functions[i].file));
    for (const Function* function : found->second) {
      const bool has_file = AreOneFile(file, PartsOfPath(function->file));
      const bool has_owner = IsOwnerOf(*function, OwnerIn(name));
      // With neither, it is a library's function that happens to be called so.
      if (!has_file && !has_owner) continue;
      meanings_[i].is_ours |= has_file && has_owner;
      meanings_[i].namesakes.push_back({function, !has_file    ? PathFault::kWrongFile
                                                  : !has_owner ? PathFault::kWrongClass
                                                               : PathFault::kNone});
    }
  }
}

CallPaths::Below CallPaths::BelowOf(const std::vector<ProgramCalls::Call>& calls,
                                    bool is_open) const {
  Below below = {.is_open = is_open};
  std::vector<ProgramCalls::Call> left = calls;
  while (!left.empty()) {
    const auto [to, line] = left.back();
    left.pop_back();
    const Function& callee = graph_.functions.at(to);
    std::vector<uint64_t>& lines = below.lines[&callee];
    lines.push_back(line);
    if (!callee.may_be_inlined || lines.size() > 1) continue;
    below.hides_callees = true;
    below.is_open |= callee.is_open;
    for (const ProgramCalls::Call& call : callee.calls) left.push_back({call.to});
  }
  return below;
}

// Only for functions that a stack has, since each may hide all the others.
const CallPaths::Below& CallPaths::BelowOf(const Function& function) const {
  const auto [known, is_new] = below_.try_emplace(&function);
  if (is_new) known->second = BelowOf(function.calls, function.is_open);
  return known->second;
}

const CallPaths::Meaning& CallPaths::MeaningOf(FrameId frame) const {
  return meanings_[Index(profile_.At(frame).function)];
}

bool CallPaths::MayComeAnywhere(FrameId frame) const {
  const auto [known, is_new] = is_anywhere_.try_emplace(frame);
  if (!is_new) return known->second;
  const std::string text = fmt::format("{} {} {}", profile_.NameOf(frame), profile_.FileOf(frame),
                                       profile_.Text(profile_.ModuleOf(frame).file));
  return known->second =
             std::ranges::any_of(anywhere_, [&](const Regex& one) { return one.FoundIn(text); });
}

// The first frame that is ours, or before that, one that is a root but for its file or class.
std::optional<size_t> CallPaths::StartOf(std::span<const FrameId> frames) const {
  std::optional<size_t> odd_root;
  for (size_t i = 0; i < frames.size(); ++i) {
    const Meaning& meaning = MeaningOf(frames[i]);
    const bool is_root = std::ranges::any_of(
        meaning.namesakes, [&](const Namesake& one) { return top_.lines.contains(one.function); });
    if (meaning.is_ours) return is_root ? i : odd_root.value_or(i);
    if (is_root) odd_root = i;
  }
  return odd_root;
}

PathVerdict CallPaths::CheckPlace(FrameId frame, const Namesake& namesake) const {
  const Function& function = *namesake.function;
  const uint32_t line = profile_.At(frame).line;
  if (namesake.mismatch == PathFault::kWrongFile) {
    return {namesake.mismatch, fmt::format("{} is in {}, not in {}", function.name, function.file,
                                           profile_.FileOf(frame))};
  }
  if (namesake.mismatch == PathFault::kWrongClass) {
    return {namesake.mismatch, fmt::format("{} does not belong to {}", function.name,
                                           OwnerIn(profile_.NameOf(frame)))};
  }
  if (line == 0 || function.lines.Has(line) || BelowOf(function).hides_callees) return {};
  return {PathFault::kWrongLine, fmt::format("line {} is outside {}", line, function.name)};
}

PathVerdict CallPaths::CheckCallSite(FrameId caller, FrameId callee,
                                     const std::vector<uint64_t>& lines) const {
  const uint64_t line = profile_.At(caller).line;
  if (line == 0 || std::ranges::count(lines, line) + std::ranges::count(lines, 0) > 0) return {};
  return {
      PathFault::kWrongLine,
      fmt::format("{} calls {} at line {}, not {}", profile_.NameOf(caller),
                  profile_.NameOf(callee), fmt::join(lines.rbegin(), lines.rend(), " or "), line)};
}

// Namesakes may leave several functions that a frame can be. Each keeps its best path so far.
PathVerdict CallPaths::Walk(std::span<const FrameId> frames, bool may_be_cut) const {
  struct Path {
    const Below* below;
    PathVerdict verdict;
  };
  std::vector<Path> paths = {{&top_}};
  size_t length = 0;
  for (; length < frames.size(); ++length) {
    std::vector<Path> longer;
    for (const Namesake& namesake : MeaningOf(frames[length]).namesakes) {
      std::optional<PathVerdict> best;
      for (const Path& path : paths) {
        const auto call = path.below->lines.find(namesake.function);
        if (call == path.below->lines.end() && (length > 0 || !may_be_cut)) continue;
        PathVerdict verdict = path.verdict;
        if (length > 0)
          KeepWorse(verdict, CheckCallSite(frames[length - 1], frames[length], call->second));
        if (!best || verdict.fault > best->fault) best = std::move(verdict);
      }
      if (!best) continue;
      KeepWorse(*best, CheckPlace(frames[length], namesake));
      longer.push_back({&BelowOf(*namesake.function), *std::move(best)});
    }
    if (longer.empty()) break;
    paths = std::move(longer);
  }
  const auto name = [&](size_t i) { return profile_.NameOf(frames[i]); };
  if (length == 0) return {PathFault::kNoRoot, "no root leads to " + name(0)};
  if (length < frames.size()) {
    const std::string why = fmt::format("{} does not call {}", name(length - 1), name(length));
    if (MeaningOf(frames[length]).is_ours) return {PathFault::kWrongCaller, why};
    const bool is_anywhere = MayComeAnywhere(frames[length]);
    std::erase_if(paths, [&](const Path& path) { return !is_anywhere && !path.below->is_open; });
    const auto is_ours = [&](FrameId frame) { return MeaningOf(frame).is_ours; };
    const auto rest = frames.subspan(length);
    if (paths.empty()) return {PathFault::kPhantomFrame, why};
    if (const auto again = std::ranges::find_if(rest, is_ours); again != rest.end()) {
      return {PathFault::kPhantomFrame, fmt::format("{} stands between {} and {}", name(length),
                                                    name(length - 1), profile_.NameOf(*again))};
    }
  }
  return std::ranges::max(paths, {}, [](const Path& path) { return path.verdict.fault; }).verdict;
}

std::optional<PathVerdict> CallPaths::Check(StackId stack) const {
  const std::span<const FrameId> frames = profile_.stacks[stack];
  const auto start = StartOf(frames);
  if (!start) return std::nullopt;
  const uint64_t limit = graph_.max_depth.value_or(0);
  return Walk(
      frames.subspan(*start),
      limit > 0 && frames.size() + std::min<uint64_t>(kMostUnseenFrames, limit / 4) >= limit);
}

bool CallPaths::CanCheckLines() const {
  return std::ranges::any_of(profile_.frames, [&](const Frame& frame) {
    return frame.line != 0 &&
           std::ranges::any_of(meanings_[Index(frame.function)].namesakes, [](const Namesake& one) {
             return one.function->lines.is_set() ||
                    std::ranges::any_of(one.function->calls, [](const ProgramCalls::Call& call) {
                      return call.line > 0;
                    });
           });
  });
}

}  // namespace stackproof
