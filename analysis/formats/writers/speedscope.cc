// speedscope: a sampled profile for each thread, with its samples in the order of time.

#include <fmt/format.h>

#include <array>
#include <nlohmann/json.hpp>

#include "analysis/formats/writers/json_text.h"
#include "analysis/formats/writers/writer.h"
#include "analysis/profile/labels.h"
#include "analysis/support/numbering.h"

namespace stackproof {
namespace {

using nlohmann::json;

constexpr size_t kRoomForAWeight = 24;

std::string WriteSpeedscope(const Source& source, Notes& notes) {
  RefuseNegativeValues(source);
  const Profile& profile = source.profile;
  const Column column = InBaseUnit(source.columns.front());
  const Dimension dimension = DimensionOf(column);
  // speedscope takes endValue for the width of its view, so the duration gets a key of our own.
  const int64_t duration = dimension == Dimension::kTime ? source.WholeSpan().duration_ns : 0;
  if (duration > 0) NoteMergedSpans(source, notes);

  std::vector<ThreadRows> threads = source.ByThread(source.Samples(column));
  if (threads.empty()) threads.emplace_back();
  const auto weight = [parts = PartsPerCount(column.type.unit)](int64_t value) {
    return parts == 1 ? json(value) : json(static_cast<double>(value) / static_cast<double>(parts));
  };
  Numbering<std::tuple<StringId, StringId, uint32_t>> frame_numbers;  // Name, file and line.
  std::vector<std::string> stacks(profile.stacks.size());
  size_t size = 0;
  for (const auto& [thread, rows] : threads) {
    for (const Row& row : rows) {
      std::string& stack = stacks[Index(row.stack())];
      if (stack.empty()) {
        stack = "[";
        for (const FrameId frame : profile.stacks[row.stack()]) {
          const Function& function = profile.FunctionOf(frame);
          stack += fmt::format(
              "{},", frame_numbers({function.name, function.file, profile.At(frame).line}));
        }
        CloseList(stack);
      }
      size += stack.size() + kRoomForAWeight;
    }
  }
  json frames = json::array();
  for (const auto& [name, source_file, line] : frame_numbers.keys()) {
    json& entry = frames.emplace_back(json{{"name", profile.Text(name)}});
    if (source_file != StringId{}) entry["file"] = profile.Text(source_file);
    if (line != 0) entry["line"] = line;
  }
  json file = {{"$schema", "https://www.speedscope.app/file-format-schema.json"},
               {"exporter", "stackproof@" STACKPROOF_VERSION},
               {"name", column.type.name}};
  file["shared"]["frames"] = std::move(frames);
  std::string text;
  OpenObject(file, text);
  text.reserve(text.size() + size);
  text += R"("profiles":[)";
  for (const auto& [thread, rows] : threads) {
    json weights = json::array();
    int64_t total = 0;
    for (const Row& row : rows) {
      weights.push_back(weight(row.value));
      total = CheckedAdd(total, row.value);
    }
    OpenObject({{"type", "sampled"},
                {"name", thread.Title()},
                {"unit", dimension == Dimension::kCount ? "none" : BaseUnit(dimension)},
                {"startValue", 0},
                {"endValue", weight(total)},
                {"duration", duration > 0 ? json(duration) : json()},
                {"weights", std::move(weights)}},
               text);
    text += R"("samples":[)";
    for (const Row& row : rows) text.append(stacks[Index(row.stack())]).append(",");
    CloseList(text);
    text += "},";
  }
  CloseList(text);
  text += "}\n";
  return text;
}

constexpr std::array kSpeedscopeLabels = {kThreadNameKey};

}  // namespace

extern const Writer kSpeedscopeWriter = {
    .name = "speedscope",
    .types = TypesHeld::kOneWeighted,
    .labels = kSpeedscopeLabels,
    .holds_timestamps = false,
    .write = WriteSpeedscope,
};

}  // namespace stackproof
