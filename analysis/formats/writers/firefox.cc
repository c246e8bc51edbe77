// The Firefox Profiler's processed format. The version is pinned, since the page upgrades old
// versions and refuses newer ones. Times are milliseconds, and a table is a set of columns.

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <nlohmann/json.hpp>
#include <set>

#include "analysis/formats/readers/common/values.h"
#include "analysis/formats/writers/writer.h"
#include "analysis/profile/labels.h"
#include "analysis/support/numbering.h"
#include "analysis/support/text.h"

namespace stackproof {
namespace {

using nlohmann::json;

constexpr int kProcessedVersion = 70;
constexpr int kGeckoVersion = 36;

double Millis(Sum nanos) { return static_cast<double>(static_cast<Real>(nanos) / kNanosPerMilli); }

// A table of `length` rows. A column that is given as one value has that value in every row.
json Table(size_t length, json columns) {
  for (json& column : columns) {
    if (!column.is_array()) column = json::array_t(length, column);
  }
  columns["length"] = length;
  return columns;
}

json EmptyTable(std::initializer_list<const char*> names) {
  json columns;
  for (const char* name : names) columns[name] = json::array();
  return Table(0, std::move(columns));
}

// The tables that all threads share.
class SharedTables {
 public:
  explicit SharedTables(const Profile& profile) : profile_(profile) {}

  // The index of the stack's leaf in the tree of stacks; null for the empty stack.
  json Leaf(StackId stack) {
    const auto [entry, is_new] = leaves_.try_emplace(stack);
    std::optional<size_t>& node = entry->second;
    if (is_new) {
      size_t depth = 0;
      for (const FrameId frame : profile_.stacks[stack]) {
        depth = profile_.At(frame).is_inlined != 0 ? depth + 1 : 0;
        node = nodes_({node ? *node + 1 : 0, frames_({frame, depth})});
      }
    }
    return node ? json(*node) : json();
  }

  // Once ToJson() has seen the frames.
  json Libs() const {
    json libs = json::array();
    for (const auto& [file, build_id] : libs_.keys()) {
      const std::string& path = profile_.Text(file);
      const std::string name = path.substr(path.rfind('/') + 1);
      libs.push_back({{"name", name},
                      {"path", path},
                      {"debugName", name},
                      {"debugPath", path},
                      {"arch", nullptr},
                      {"breakpadId", ""},
                      {"codeId", build_id == StringId{} ? json() : json(profile_.Text(build_id))}});
    }
    return libs;
  }

  json ToJson() {
    Numbering<std::pair<StringId, StringId>> function_numbers;
    json::array_t functions;
    json::array_t lines;
    json::array_t depths;
    json::array_t libs;
    json::array_t addresses;
    for (const auto& [id, depth] : frames_.keys()) {
      const Frame& frame = profile_.At(id);
      const Module& module = profile_.ModuleOf(id);
      functions.emplace_back(
          function_numbers({profile_.FunctionOf(id).name, profile_.FunctionOf(id).file}));
      lines.push_back(frame.line == 0 ? json() : json(frame.line));
      depths.emplace_back(depth);
      const bool has_lib = module.file != StringId{};
      libs.push_back(has_lib ? json(libs_({module.file, module.build_id})) : json(-1));
      // It counts from the start of the library, in 31 bits.
      const uint64_t relative = frame.address - module.start + module.file_offset;
      addresses.push_back(has_lib && frame.address != 0 && relative <= INT32_MAX ? json(relative)
                                                                                 : json(-1));
    }
    Numbering<std::string> strings;
    Numbering<size_t> sources;
    json::array_t names;
    json::array_t function_sources;
    for (const auto& [name, file] : function_numbers.keys()) {
      names.emplace_back(strings(profile_.Text(name)));
      function_sources.push_back(file == StringId{} ? json()
                                                    : json(sources(strings(profile_.Text(file)))));
    }
    json::array_t node_frames;
    json::array_t prefix_offsets;
    node_frames.reserve(nodes_.keys().size());
    prefix_offsets.reserve(nodes_.keys().size());
    for (const auto& [parent, frame] : nodes_.keys()) {
      prefix_offsets.emplace_back(parent == 0 ? 0 : node_frames.size() + 1 - parent);
      node_frames.emplace_back(frame);
    }
    return {
        {"stringArray", strings.keys()},
        {"funcTable", Table(names.size(), {{"name", names},
                                           {"source", function_sources},
                                           {"isJS", false},
                                           {"relevantForJS", false},
                                           {"resource", -1},
                                           {"lineNumber", nullptr},
                                           {"columnNumber", nullptr},
                                           {"originalLocation", nullptr}})},
        {"frameTable", Table(functions.size(), {{"func", functions},
                                                {"address", addresses},
                                                {"lib", libs},
                                                {"inlineDepth", depths},
                                                {"category", 0},
                                                {"subcategory", 0},
                                                {"nativeSymbol", nullptr},
                                                {"innerWindowID", nullptr},
                                                {"line", lines},
                                                {"column", nullptr},
                                                {"originalLocation", nullptr}})},
        {"stackTable", Table(nodes_.keys().size(), {{"frame", std::move(node_frames)},
                                                    {"prefixOffset", std::move(prefix_offsets)}})},
        {"sources", Table(sources.keys().size(), {{"filename", sources.keys()},
                                                  {"id", nullptr},
                                                  {"startLine", 1},
                                                  {"startColumn", 1},
                                                  {"sourceMapURL", nullptr},
                                                  {"content", nullptr}})},
        {"resourceTable", EmptyTable({"name", "host", "type"})},
        {"nativeSymbols", EmptyTable({"libIndex", "address", "name", "functionSize"})},
        {"sourceLocationTable", EmptyTable({"source", "line", "column"})},
    };
  }

 private:
  const Profile& profile_;
  Numbering<std::pair<FrameId, size_t>> frames_;  // With how deeply each is inlined.
  Numbering<std::pair<StringId, StringId>> libs_;
  Numbering<std::pair<uint32_t, uint32_t>> nodes_;  // The parent, counted from 1, and the frame.
  boost::unordered_flat_map<StackId, std::optional<size_t>> leaves_;
};

class FirefoxWriter {
 public:
  FirefoxWriter(const Source& source, Notes& notes)
      : source_(source),
        notes_(notes),
        column_(InBaseUnit(source.columns.front())),
        dimension_(DimensionOf(column_)),
        span_(source.WholeSpan()),
        interval_ns_(source.PeriodNanos().value_or(kNanosPerMilli)),
        tables_(source.profile) {
    // A double holds today's date only to 240 ns. A whole millisecond is exact.
    if (span_.start_ns) origin_ns_ = *span_.start_ns / kNanosPerMilli * kNanosPerMilli;
  }

  std::string Write() && {
    NoteMergedSpans(source_, notes_);
    std::vector<ThreadRows> threads = source_.ByThread(source_.Samples(column_));
    if (threads.empty()) threads.emplace_back();
    json file = {{"meta", Meta()}};
    for (const ThreadRows& thread : threads) file["threads"].push_back(ThreadJson(thread));
    file["shared"] = tables_.ToJson();
    file["libs"] = tables_.Libs();
    if (untimed_ > 0) {
      notes_.push_back(fmt::format("the timeline means nothing: times are made up for {}",
                                   Plural(untimed_, "sample")));
    }
    return file.dump() + '\n';
  }

 private:
  Sum StartOffset() const { return span_.start_ns.value_or(0) - origin_ns_; }

  json Meta() const {
    const bool has_date = source_.profile.clock == Clock::kUnix;
    json meta = {
        {"preprocessedProfileVersion", kProcessedVersion},
        {"version", kGeckoVersion},
        {"product", column_.type.name},
        {"importedFrom", source_.profile.format},
        {"interval", Millis(interval_ns_)},
        {"startTime", has_date ? Millis(origin_ns_) : 0.0},
        {"processType", 0},
        {"stackwalk", 0},
        {"symbolicated", true},  // Or the page would ask a symbol server.
        {"markerSchema", json::array()},
        {"categories", {{{"name", "Other"}, {"color", "grey"}, {"subcategories", {"Other"}}}}},
    };
    const auto is_trace = [](const Segment* segment) {
      return segment->row_kind == RowKind::kSpans;
    };
    if (std::ranges::none_of(source_.Segments(), is_trace)) meta["weighsInstants"] = true;
    if (span_.duration_ns > 0) {
      // The page shows only [start, end), which must so reach over gaps, and past every sample.
      Sum start = StartOffset();
      Sum end = start + span_.duration_ns;
      for (const Segment* segment : source_.Segments()) {
        for (const int64_t time : segment->timestamps) {
          if (time == kNoTimestamp) continue;
          start = std::min(start, Sum{time} - origin_ns_);
          end = std::max(end, Sum{time} - origin_ns_ + kNanosPerMicro);
        }
      }
      meta["profilingStartTime"] = Millis(start);
      meta["profilingEndTime"] = Millis(end);
    }
    return meta;
  }

  json Samples(const std::vector<Row>& rows) {
    const auto count = static_cast<Sum>(rows.size());
    const Sum length = span_.duration_ns > 0 ? span_.duration_ns : count * interval_ns_;
    std::vector<std::pair<Sum, const Row*>> by_time;
    for (const Row& row : rows) {
      if (row.timestamp() != kNoTimestamp) {
        by_time.emplace_back(Sum{row.timestamp()} - origin_ns_, &row);
      } else {
        by_time.emplace_back(StartOffset() + length * by_time.size() / count, &row);
        ++untimed_;
      }
    }
    std::ranges::sort(by_time);
    json::array_t stacks;
    json::array_t times;
    json::array_t weights;
    for (const auto& [time, row] : by_time) {
      stacks.push_back(tables_.Leaf(row->stack()));
      times.emplace_back(Millis(time));
      weights.push_back(dimension_ == Dimension::kTime ? json(Millis(row->value))
                                                       : json(row->value));
    }
    json samples = Table(rows.size(), {{"stack", stacks}, {"time", times}, {"weight", weights}});
    samples["weightType"] = dimension_ == Dimension::kTime    ? "tracing-ms"
                            : dimension_ == Dimension::kBytes ? "bytes"
                                                              : "samples";
    return samples;
  }

  // The page keys threads by their id, so one that is missing or taken is made up.
  json UniqueThreadId(const Thread& thread) {
    std::string id = thread.id.empty() ? "0" : thread.id;
    if (!thread_ids_.emplace(thread.process, id).second) id += fmt::format(".{}", ++renamed_);
    const auto number = ParseInteger<uint32_t>(id);
    return number && std::to_string(*number) == id ? json(*number) : json(id);
  }

  json ThreadJson(const ThreadRows& rows) {
    const Thread& thread = rows.thread;
    return {
        {"name", thread.Title().empty() ? "all threads" : thread.Title()},
        {"nameIsMadeUp", thread.name.empty()},  // For our reader.
        {"isMainThread", !thread.id.empty() && thread.id == thread.process},
        {"pid", thread.process.empty() ? "0" : thread.process},
        {"tid", UniqueThreadId(thread)},
        {"processType", "default"},
        {"processStartupTime", 0},
        {"processShutdownTime", nullptr},
        {"registerTime", 0},
        {"unregisterTime", nullptr},
        {"pausedRanges", json::array()},
        {"markers", EmptyTable({"data", "name", "startTime", "endTime", "phase", "category"})},
        {"samples", Samples(rows.rows)},
    };
  }

  const Source& source_;
  Notes& notes_;
  Column column_;
  Dimension dimension_;
  Span span_;
  int64_t interval_ns_;
  int64_t origin_ns_ = 0;
  SharedTables tables_;
  std::set<std::pair<std::string, std::string>> thread_ids_;
  size_t renamed_ = 0;
  size_t untimed_ = 0;
};

constexpr std::array kFirefoxLabels = {kProcessIdKey, kThreadIdKey, kThreadNameKey};

}  // namespace

extern const Writer kFirefoxWriter = {
    .name = "firefox",
    .types = TypesHeld::kOneWeighted,
    .labels = kFirefoxLabels,
    .holds_modules = true,
    .holds_traces = true,
    .write = [](const Source& source,
                Notes& notes) { return FirefoxWriter(source, notes).Write(); },
};

}  // namespace stackproof
