// The Firefox Profiler's processed format. The version is pinned, since the page upgrades old
// versions and refuses newer ones. Times are milliseconds, and a table is a set of columns.

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <map>
#include <nlohmann/json.hpp>
#include <set>

#include "analysis/formats/readers/common/values.h"
#include "analysis/formats/writers/numbering.h"
#include "analysis/formats/writers/writer.h"
#include "analysis/profile/labels.h"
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

// The tables that all threads share. Each frame is a function of its own, with the same index.
class SharedTables {
 public:
  explicit SharedTables(const Profile& profile) : profile_(profile) {}

  // The index of the stack's leaf in the tree of stacks; null for the empty stack.
  json Leaf(StackId stack) {
    const auto [entry, is_new] = leaves_.try_emplace(stack);
    std::optional<size_t>& node = entry->second;
    if (is_new) {
      for (const FrameId frame : profile_.stacks[stack]) node = nodes_({node, frames_(frame)});
    }
    return node ? json(*node) : json();
  }

  json ToJson() const {
    Numbering<std::string> strings;
    Numbering<size_t> sources;
    json::array_t names;
    json::array_t function_sources;
    json::array_t functions;
    for (const FrameId frame : frames_.keys()) {
      functions.emplace_back(names.size());
      names.emplace_back(strings(profile_.NameOf(frame)));
      const std::string& file = profile_.FileOf(frame);
      function_sources.push_back(file.empty() ? json() : json(sources(strings(file))));
    }
    json::array_t node_frames;
    json::array_t prefix_offsets;
    for (const auto& [parent, frame] : nodes_.keys()) {
      prefix_offsets.emplace_back(parent ? node_frames.size() - *parent : 0);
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
        {"frameTable", Table(names.size(), {{"func", functions},
                                            {"address", -1},
                                            {"lib", -1},
                                            {"inlineDepth", 0},
                                            {"category", 0},
                                            {"subcategory", 0},
                                            {"nativeSymbol", nullptr},
                                            {"innerWindowID", nullptr},
                                            {"line", nullptr},
                                            {"column", nullptr},
                                            {"originalLocation", nullptr}})},
        {"stackTable",
         Table(node_frames.size(), {{"frame", node_frames}, {"prefixOffset", prefix_offsets}})},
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
  Numbering<FrameId> frames_;
  Numbering<std::pair<std::optional<size_t>, size_t>> nodes_;  // Parent and frame.
  std::map<StackId, std::optional<size_t>> leaves_;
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
    json file = {{"meta", Meta()}, {"libs", json::array()}};
    for (const ThreadRows& thread : threads) file["threads"].push_back(ThreadJson(thread));
    file["shared"] = tables_.ToJson();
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
      // The page shows this range only, so it must reach over gaps and late samples.
      Sum end = StartOffset() + span_.duration_ns;
      for (const Segment* segment : source_.Segments()) {
        for (const int64_t time : segment->timestamps) end = std::max(end, Sum{time} - origin_ns_);
      }
      meta["profilingStartTime"] = Millis(StartOffset());
      meta["profilingEndTime"] = Millis(end);
    }
    return meta;
  }

  json Samples(const std::vector<Row>& rows) {
    const auto count = static_cast<Sum>(rows.size());
    const Sum length = span_.duration_ns > 0 ? span_.duration_ns : count * interval_ns_;
    std::multimap<Sum, const Row*> by_time;
    for (const Row& row : rows) {
      if (row.timestamp() != kNoTimestamp) {
        by_time.emplace(Sum{row.timestamp()} - origin_ns_, &row);
      } else {
        by_time.emplace(StartOffset() + length * by_time.size() / count, &row);
        ++untimed_;
      }
    }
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
        {"name", thread.name},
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

constexpr std::array kLabels = {kProcessIdKey, kThreadIdKey, kThreadNameKey};

}  // namespace

extern const Writer kFirefoxWriter = {
    .name = "firefox",
    .types = TypesHeld::kOneWeighted,
    .labels = kLabels,
    .holds_traces = true,
    .write = [](const Source& source,
                Notes& notes) { return FirefoxWriter(source, notes).Write(); },
};

}  // namespace stackproof
