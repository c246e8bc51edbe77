#include "analysis/formats/writers/convert.h"

#include <algorithm>

#include "analysis/formats/marks.h"
#include "analysis/formats/writers/losses.h"
#include "analysis/formats/writers/writer.h"
#include "analysis/profile/rewrite.h"
#include "analysis/profile/summary.h"
#include "analysis/support/error.h"
#include "analysis/support/text.h"

namespace stackproof {
namespace {

const Writer& FindTarget(std::string_view name) {
  const auto found = std::ranges::find(Writers(), name, &Writer::name);
  if (found == Writers().end()) {
    Fail("no target is called \"{}\"; there are: {}", name, TargetNames());
  }
  return **found;
}

// The time that a count of samples stands for, if the profile knows it.
TypeChoice TimeRatherThanCount(const Profile& profile, const TypeChoice& choice) {
  for (const std::string_view meaning : {kCpuTime, kWallTime}) {
    const auto time = ChooseType(profile, meaning);
    if (time && EventCountType(profile, time->type) == choice.type) return *time;
  }
  return choice;
}

std::vector<Column> ChooseColumns(const Profile& profile, const Writer& target,
                                  std::string_view type) {
  if (!type.empty()) return {MakeColumn(profile, RequireType(profile, type))};
  const TypeChoice usual = DefaultType(profile);
  if (target.types == TypesHeld::kOne) return {MakeColumn(profile, usual)};
  if (target.types == TypesHeld::kOneWall) {
    // A profiler that does not measure wall time may still list it.
    const auto wall = ChooseType(profile, kWallTime);
    return {
        MakeColumn(profile, wall && Summarize(profile, wall->type).samples > 0 ? *wall : usual)};
  }
  if (target.types == TypesHeld::kOneWeighted) {
    return {MakeColumn(profile, TimeRatherThanCount(profile, usual))};
  }
  std::vector<Column> columns;
  for (auto it = profile.types.begin(); it != profile.types.end(); ++it) {
    // Of equal types only the last can be asked for, and OTLP would add them up.
    if (std::find(it + 1, profile.types.end(), *it) != profile.types.end()) continue;
    columns.push_back({*it, {.type = static_cast<TypeId>(it - profile.types.begin())}});
  }
  return columns;
}

// Types keep their ids.
Profile FittedTo(const Writer& target, const std::vector<Column>& columns, Profile profile,
                 Notes& notes) {
  const auto any_column = [&](bool (*test)(const Profile&, TypeId)) {
    return std::ranges::any_of(columns,
                               [&](const Column& one) { return test(profile, one.choice.type); });
  };
  if (!target.holds_unnamed_frames && any_column(LacksMostSymbols)) {
    notes.emplace_back("most frames have no symbol, so they are named by their addresses");
    profile = WithAddressNames(profile);
  } else if (!target.holds_unnamed_frames &&
             std::ranges::count(profile.frames, Naming::kNone, &Frame::naming) > 0) {
    profile = RewriteStacks(profile, [](ProfileBuilder& builder, std::vector<FrameId>& frames) {
      std::erase_if(frames, [&](FrameId frame) { return !builder.tables().IsNamed(frame); });
    });
  }
  if (target.holds_stacks && !profile.estimated_stacks.empty()) {
    notes.emplace_back("stacks that are estimated from a call graph get a root frame that says so");
    profile = MarkEstimatedStacks(std::move(profile));
  }
  if (target.holds_values && target.holds_units && any_column(RestsOnFewGaps)) {
    notes.emplace_back(
        "the time comes from the gaps between few samples, and a root frame says so");
    profile = MarkTimeFromGaps(profile);
  }
  return profile;
}

}  // namespace

std::string TargetNames() {
  std::vector<std::string> names;
  for (const Writer* target : Writers()) names.emplace_back(target->name);
  return Join(names);
}

void CheckRequest(const ConvertRequest& request) {
  const Writer& target = FindTarget(request.target);
  if (request.split_transactions && target.write_transactions == nullptr) {
    Fail("--split-transactions goes with --to sentry");
  }
  if (request.split_chunks && target.write_chunks == nullptr)
    Fail("--split-chunks goes with --to sentry");
  if (request.split_chunks && request.split_transactions)
    Fail("give either --split-chunks or --split-transactions");
}

Conversion Convert(std::vector<Profile> records, const ConvertRequest& request) {
  CheckRequest(request);
  const Writer& target = FindTarget(request.target);
  Conversion conversion;
  Notes& notes = conversion.notes;
  if (records.size() > 1) {
    notes.push_back(
        fmt::format("{} records are merged, and no longer judged one by one", records.size()));
  }
  Profile profile = MergeRecords(std::move(records));
  std::vector<Column> columns = ChooseColumns(profile, target, request.type);
  profile = FittedTo(target, columns, std::move(profile), notes);
  const Source source = {profile, std::move(columns)};
  WithContext(fmt::format("cannot write {}", target.name), [&] {
    if (request.split_transactions) {
      conversion.files = target.write_transactions(source, notes);
      return;
    }
    NoteWhatIsLeftOut(source, target, notes);
    if (request.split_chunks) {
      conversion.files = target.write_chunks(source, notes);
      return;
    }
    conversion.files.push_back({.bytes = target.write(source, notes)});
    CompareWithOutput(source, target, conversion.files.front().bytes, notes);
  });
  return conversion;
}

}  // namespace stackproof
