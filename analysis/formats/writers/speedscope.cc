// speedscope: a sampled profile for each thread, with its samples in the order of time.

#include <array>
#include <nlohmann/json.hpp>

#include "analysis/formats/writers/numbering.h"
#include "analysis/formats/writers/writer.h"
#include "analysis/profile/labels.h"

namespace stackproof {
namespace {

using nlohmann::json;

std::string ProfileName(const Thread& thread) {
  if (!thread.name.empty()) return thread.name;
  if (!thread.id.empty()) return "thread " + thread.id;
  return thread.process.empty() ? "" : "process " + thread.process;
}

std::string WriteSpeedscope(const Source& source, Notes& notes) {
  RefuseNegativeValues(source);
  const Profile& profile = source.profile;
  const Column column = InBaseUnit(source.columns.front());
  const Dimension dimension = DimensionOf(column);
  // Start and end are in the unit of the weights, so only time has room for the duration.
  const int64_t duration = dimension == Dimension::kTime ? source.WholeSpan().duration_ns : 0;
  if (duration > 0) NoteMergedSpans(source, notes);

  std::vector<ThreadRows> threads = source.ByThread(source.Samples(column));
  if (threads.empty()) threads.emplace_back();
  const auto weight = [parts = PartsPerCount(column.type.unit)](int64_t value) {
    return parts == 1 ? json(value) : json(static_cast<double>(value) / static_cast<double>(parts));
  };
  Numbering<std::tuple<StringId, StringId, uint32_t>> frame_numbers;  // Name, file and line.
  json profiles = json::array();
  for (const auto& [thread, rows] : threads) {
    json samples = json::array();
    json weights = json::array();
    int64_t total = 0;
    for (const Row& row : rows) {
      json& stack = samples.emplace_back(json::array());
      for (const FrameId frame : profile.stacks[row.stack()]) {
        const Function& function = profile.FunctionOf(frame);
        stack.push_back(frame_numbers({function.name, function.file, profile.At(frame).line}));
      }
      weights.push_back(weight(row.value));
      total = CheckedAdd(total, row.value);
    }
    profiles.push_back({{"type", "sampled"},
                        {"name", ProfileName(thread)},
                        {"unit", dimension == Dimension::kCount ? "none" : BaseUnit(dimension)},
                        {"startValue", 0},
                        {"endValue", duration > 0 ? json(duration) : weight(total)},
                        {"samples", std::move(samples)},
                        {"weights", std::move(weights)}});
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
  file["profiles"] = std::move(profiles);
  return file.dump() + '\n';
}

constexpr std::array kLabels = {kThreadNameKey};

}  // namespace

extern const Writer kSpeedscopeWriter = {
    .name = "speedscope",
    .types = TypesHeld::kOneWeighted,
    .labels = kLabels,
    .holds_timestamps = false,
    .write = WriteSpeedscope,
};

}  // namespace stackproof
