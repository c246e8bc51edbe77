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
  std::unordered_map<std::string, std::vector<const Function*>> by_name;
  for (const auto& [key, function] : graph.functions) {
    by_name[BareName(function.name)].push_back(&function);
    if (!function.through.empty()) through_.try_emplace(function.through, function.through);
  }
  Function above_roots;
  for (const std::string& root : graph.roots) above_roots.calls.push_back({root});
  top_ = Gather(above_roots);
  for (size_t i = 0; i < meanings_.size(); ++i) {
    const std::string& name = profile.Text(profile.functions[i].name);
    const auto found = by_name.find(BareName(name));
    if (found == by_name.end()) continue;
    const std::vector<std::string> file = PartsOfPath(profile.Text(profile.functions[i].file));
    for (const Function* function : found->second) {
      const bool has_file = AreOneFile(file, PartsOfPath(function->file));
      const bool has_owner = IsOwnerOf(*function, OwnerIn(name));
      // With neither, it is a library's function that happens to be called so.
      if (function->is_common ? !has_file || !has_owner : !has_file && !has_owner) continue;
      meanings_[i].is_ours |= has_file && has_owner && !function->is_common;
      meanings_[i].namesakes.push_back({function, !has_file    ? PathFault::kWrongFile
                                                  : !has_owner ? PathFault::kWrongClass
                                                               : PathFault::kNone});
    }
  }
}

CallPaths::Below CallPaths::Gather(const Function& caller) const {
  Below below = {.is_open = caller.is_open};
  if (!caller.through.empty()) below.through.push_back(&through_.at(caller.through));
  std::vector<ProgramCalls::Call> left = caller.calls;
  while (!left.empty()) {
    const auto [to, line] = left.back();
    left.pop_back();
    const Function& callee = graph_.functions.at(to);
    std::vector<uint64_t>& lines = below.lines[&callee];
    lines.push_back(line);
    if (!callee.may_be_inlined || lines.size() > 1) continue;
    below.hides_callees = true;
    below.is_open |= callee.is_open;
    if (!callee.through.empty()) below.through.push_back(&through_.at(callee.through));
    for (const ProgramCalls::Call& call : callee.calls) left.push_back({call.to});
  }
  return below;
}

// Only for functions that a stack has, since each may hide all the others.
const CallPaths::Below& CallPaths::BelowOf(const Function& function) const {
  const auto [known, is_new] = below_.try_emplace(&function);
  if (is_new) known->second = Gather(function);
  return known->second;
}

const CallPaths::Meaning& CallPaths::MeaningOf(FrameId frame) const {
  return meanings_[Index(profile_.At(frame).function)];
}

bool CallPaths::IsListed(FrameId frame) const {
  return std::ranges::count(MeaningOf(frame).namesakes, PathFault::kNone, &Namesake::mismatch) > 0;
}

bool CallPaths::CanBe(FrameId frame, const ProgramCalls::Function& function) const {
  return std::ranges::count(MeaningOf(frame).namesakes, &function, &Namesake::function) > 0;
}

const ProgramCalls::Function* CallPaths::FunctionAt(FrameId frame) const {
  const Meaning& meaning = MeaningOf(frame);
  return meaning.is_ours && meaning.namesakes.size() == 1 ? meaning.namesakes.front().function
                                                          : nullptr;
}

std::string CallPaths::TextOf(FrameId frame) const {
  return fmt::format("{} {} {}", profile_.NameOf(frame), profile_.FileOf(frame),
                     profile_.Text(profile_.ModuleOf(frame).file));
}

bool CallPaths::MayComeAnywhere(FrameId frame) const {
  const auto [known, is_new] = is_anywhere_.try_emplace(frame);
  if (!is_new) return known->second;
  const std::string text = TextOf(frame);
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
std::vector<CallPaths::Path> CallPaths::Follow(std::span<const Path> paths, FrameId frame,
                                               bool may_be_cut, bool checks_place) const {
  std::vector<Path> longer;
  const auto keep = [&](Path path) {
    const auto same = std::ranges::find(longer, path.below, &Path::below);
    if (same == longer.end()) {
      longer.push_back(std::move(path));
    } else if (path.verdict.fault > same->verdict.fault) {
      *same = std::move(path);
    }
  };
  for (const Path& path : paths) {
    for (const Namesake& namesake : MeaningOf(frame).namesakes) {
      const auto call = path.below->lines.find(namesake.function);
      if (call == path.below->lines.end() && !may_be_cut) continue;
      PathVerdict verdict = path.verdict;
      if (const std::optional<FrameId> caller = path.caller)
        KeepWorse(verdict, CheckCallSite(*caller, frame, call->second));
      if (checks_place) KeepWorse(verdict, CheckPlace(frame, namesake));
      keep({&BelowOf(*namesake.function), frame, std::move(verdict)});
    }
    const auto lets_pass = [&](const Regex* through) { return through->FoundIn(TextOf(frame)); };
    if (!IsOurs(frame) && std::ranges::any_of(path.below->through, lets_pass)) keep(path);
  }
  return longer;
}

PathVerdict CallPaths::Walk(std::span<const FrameId> frames, bool may_be_cut, bool goes_on) const {
  std::vector<Path> paths = {{&top_}};
  size_t length = 0;
  for (; length < frames.size(); ++length) {
    std::vector<Path> longer = Follow(paths, frames[length], may_be_cut && length == 0,
                                      !goes_on || length + 1 < frames.size());
    if (longer.empty()) break;
    paths = std::move(longer);
  }
  const auto name = [&](size_t i) { return profile_.NameOf(frames[i]); };
  if (length == 0) return {PathFault::kNoRoot, "no root leads to " + name(0)};
  if (length < frames.size()) {
    const std::string caller = profile_.NameOf(paths.front().caller.value_or(frames[length - 1]));
    const std::string why = fmt::format("{} does not call {}", caller, name(length));
    if (IsOurs(frames[length])) return {PathFault::kWrongCaller, why};
    const bool is_anywhere = MayComeAnywhere(frames[length]);
    std::erase_if(paths, [&](const Path& path) { return !is_anywhere && !path.below->is_open; });
    const auto is_ours = [&](FrameId frame) { return IsOurs(frame); };
    const auto rest = frames.subspan(length);
    if (paths.empty())
      return {IsListed(frames[length]) ? PathFault::kWrongCaller : PathFault::kPhantomFrame, why};
    if (const auto again = std::ranges::find_if(rest, is_ours); again != rest.end()) {
      return {PathFault::kPhantomFrame, fmt::format("{} stands between {} and {}", name(length),
                                                    caller, profile_.NameOf(*again))};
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
