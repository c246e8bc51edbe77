#include "gtest_scenarios/tryout/reading.h"

#include "analysis/check/os_total.h"
#include "analysis/profile/bare_names.h"
#include "analysis/results/stored_files.h"
#include "analysis/run/kept_runs.h"
#include "analysis/support/regex.h"
#include "analysis/verdict/judge.h"
#include "analysis/verdict/series.h"
#include "analysis/verdict/tolerance.h"
#include "gtest_scenarios/cells/served_type.h"

namespace stackproof {
namespace {

// The frame under which a launcher runs the program.
constexpr const char* kRoot = "^your_program$";
// It decides only when the OS's figure is said to prove nothing.
constexpr Real kMargin = 10;

OsClock ClockOf(const Mode& mode) {
  if (mode.timer == Mode::Timer::kWall) return OsClock::kWall;
  return mode.timer == Mode::Timer::kRunning ? OsClock::kRunning : OsClock::kCpu;
}

std::map<FunctionKey, Real> SelfPercentOf(const Series& series, const Runtime& runtime) {
  const Profile& profile = series.profile();
  const Regex built_in(runtime.through);
  const auto is_built_in = [&](FrameId frame) {
    return !runtime.through.empty() &&
           built_in.FoundIn(fmt::format("{} {}", profile.NameOf(frame), profile.FileOf(frame)));
  };
  std::map<FunctionKey, Real> shares;
  for (uint32_t i = 0; i < profile.stacks.size(); ++i) {
    Sum amount = 0;
    for (const Series::Sample& sample : series.SamplesOf(StackId{i})) amount += sample.value;
    auto frames = profile.stacks[StackId{i}];
    if (amount == 0) continue;
    while (frames.size() > 1 && is_built_in(frames.back()))
      frames = frames.first(frames.size() - 1);
    const FunctionKey key = frames.empty()
                                ? FunctionKey{"(no stack)"}
                                : FunctionKey{BareName(profile.NameOf(frames.back())),
                                              fs::path(profile.FileOf(frames.back())).filename()};
    shares[key] += PercentOf(amount, series.total());
  }
  return shares;
}

ProgramCalls AsSeenBy(ProgramCalls graph, const Contender& contender, const Runtime& runtime) {
  graph.anywhere.insert(runtime.anywhere.begin(), runtime.anywhere.end());
  graph.max_depth = contender.adapter.DepthOf(*contender.mode);
  for (auto& [key, function] : graph.functions) {
    AllowThrough(runtime.through, function);
    // Another run may take the same call on another line.
    for (ProgramCalls::Call& call : function.calls) call.line = 0;
  }
  return graph;
}

}  // namespace

Reading ReadProfileOf(const OwnRun& run, const Contender& contender, const Runtime& runtime,
                      const std::optional<ProgramCalls>& learned) {
  const Adapter& adapter = contender.adapter;
  const Mode& mode = *contender.mode;
  const ServedType served = ChooseServedType(adapter, mode, run.folder);
  Adaptation adapt = {.root = kRoot, .frames = adapter.frames};
  if (served.rule) adapt.types.push_back(*served.rule);
  const Profile profile =
      MergedProfile(RunFolder(run.folder), adapter.profiles, adapt, served.name);
  const Series series(profile, RequireType(profile, served.name), true);

  Block block = {.profile_type = served.name, .merge_files = true, .has_bare_names = true};
  std::map<std::string, ProgramCalls> graphs;
  if (learned && adapter.Has("stacks", mode)) {
    const PossibleStacks calls = {.place = {.path = "calls"}, .file = "the traced run"};
    graphs[calls.file] = AsSeenBy(*learned, contender, runtime);
    block.assertions.emplace_back(calls);
  }
  Reading reading = {
      .whole = Judge(profile, {{&block}}, {}, {.draw_pictures = true, .graphs = &graphs}).front(),
      .self_percent = SelfPercentOf(series, runtime)};
  if (!graphs.empty()) reading.calls = reading.whole.assertions.front();
  if (mode.is_time() && adapter.claims.has_totals) {
    reading.total =
        HoldAgainstOs(profile, served.name, run.clocks, kMargin, ClockOf(mode)).assertions.front();
  }
  return reading;
}

}  // namespace stackproof
