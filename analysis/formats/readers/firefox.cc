// The Firefox Profiler's two JSON formats: gecko, which Firefox records, and processed.
//
// Both lead from a sample to a node of the stack table, and from there to a frame and a string.
// What a file's version moved is found by looking, since other producers lag behind in parts. A
// newer version than we know is refused, since versions have changed what a column means.

#include <algorithm>
#include <array>
#include <memory>

#include "analysis/formats/reader.h"
#include "analysis/formats/readers/common/call_tree.h"
#include "analysis/formats/readers/common/json.h"
#include "analysis/formats/readers/common/values.h"
#include "analysis/profile/labels.h"
#include "analysis/support/error.h"
#include "analysis/support/match.h"
#include "analysis/support/text.h"

namespace stackproof {
namespace {

constexpr int64_t kNewestProcessedVersion = 75;
constexpr int64_t kNewestGeckoVersion = 36;

// The bits of the column "flags", which frames have from version 71, and functions from 75.
enum Flag : uint8_t {
  kFrameIsInlined = 1,
  kFrameHasAddress = 2,  // And a library.
  kFunctionHasResource = 4,
  kFunctionHasSource = 8,
  kHasLine = 16,
};

void RefuseUnknownVersion(const JsonValue& meta) {
  const JsonValue processed = meta["preprocessedProfileVersion"];
  const JsonValue version = processed.Or(meta["version"]);
  const int64_t newest = processed ? kNewestProcessedVersion : kNewestGeckoVersion;
  if (!version || version.Integer() <= newest) return;
  version.Reject(fmt::format("this is version {} of the {} format, and stackproof reads up to {}",
                             version.Integer(), processed ? "processed" : "gecko", newest));
}

// Processed tables are {column: [cell], length}; gecko's are {schema: {column: i}, data: [row]}.
class Table {
 public:
  explicit Table(const JsonValue& json) : json_(json), schema_(json["schema"]) {}

  bool Has(std::string_view column) const {
    return static_cast<bool>(schema_ ? schema_[column] : json_[column]);
  }

  // The number of rows, which a column that must be there has to agree with.
  size_t Rows(std::string_view column) const {
    if (schema_) {
      schema_[column].Count();
      return json_["data"].size();
    }
    const size_t rows = json_[column].size();
    const int64_t stated = json_["length"].IntegerOr(static_cast<int64_t>(rows));
    if (stated != static_cast<int64_t>(rows)) {
      json_[column].Reject(
          fmt::format("it has {}, but its table has {}", Plural(rows, "row"), stated));
    }
    return rows;
  }

  JsonValue Cell(size_t row, std::string_view column) const {
    if (!schema_) return json_[column].At(row);
    const JsonValue position = schema_[column];
    return position ? json_["data"].At(row).At(static_cast<size_t>(position.Count())) : position;
  }

  bool HasFlag(size_t row, Flag flag) const { return (Cell(row, "flags").Count() & flag) != 0; }

  // In a table with flags, a cell whose flag is off is missing, whatever it holds.
  JsonValue CellIf(Flag flag, size_t row, std::string_view column) const {
    return Cell(!Has("flags") || HasFlag(row, flag) ? row : SIZE_MAX, column);
  }

 private:
  JsonValue json_;
  JsonValue schema_;
};

std::string_view StringAt(const JsonValue& strings, const JsonValue& index) {
  return strings.At(index.Position(strings.size(), "string")).Text();
}

// Gecko packs a frame into one string.
FrameId ParseLocation(std::string_view location, int64_t line, ProfileBuilder& builder) {
  static const RE2 kNative(R"((.*) \(in ([^)]*)\)(?: \+ \d+| \(([^:]*):(\d*).*\))?)");
  static const RE2 kNamedScript(R"((.*?) \((.+?):(\d+)(?::\d+)?\)(?:\[\d+\])?)");
  static const RE2 kScript(R"((\S+?):(\d+)(?::\d+)?(?:\[\d+\])?)");
  std::string name(location);
  std::string module;
  std::string file;
  std::string first_line;
  if (!FullMatch(location, kNative, &name, &module, &file, &first_line) &&
      !FullMatch(location, kNamedScript, &name, &file, &first_line) &&
      FullMatch(location, kScript, &file, &first_line)) {
    name = "(root scope) " + file;
  }
  return builder.Locate({name, file,
                         line > 0 ? line : ParseInteger<int64_t>(first_line).value_or(0),
                         builder.AddModule(module)});
}

// What the threads of one process have in common.
struct Process {
  int64_t start_ns = 0;
  int64_t interval_ns = 0;
  int64_t cpu_unit_ns = 0;  // Of threadCPUDelta; 0 if that is not a time.
};

class FirefoxReader {
 public:
  Profile Read(const JsonValue& file) && {
    const JsonValue root = file["meta"] ? file : file["profile"];
    const JsonValue meta = root["meta"];
    RefuseUnknownVersion(meta);
    title_ = meta["product"].TextOr("");
    weighs_instants_ = meta["weighsInstants"].is_true();
    is_vernier_ = title_ == "Ruby/Vernier";
    if (meta["profilingStartTime"] && meta["profilingEndTime"]) {
      const int64_t start = meta["profilingStartTime"].Scaled(kNanosPerMilli);
      stated_span_ = {
          .start_ns = CheckedAdd(TimeOf(meta["startTime"]), start),
          .duration_ns = CheckedSubtract(meta["profilingEndTime"].Scaled(kNanosPerMilli), start)};
    }
    ReadProcess(root, meta);
    if (is_vernier_) TimeVerniersSamples();
    if (builder_.tables().types.empty()) root["threads"].Reject("there are no threads");
    if (is_vernier_ || TimeOf(meta["startTime"]) == 0) builder_.SetClock(Clock::kRelative);
    return std::move(builder_).Finish();
  }

 private:
  // A double holds today's time in milliseconds only to a quarter of a microsecond.
  static int64_t TimeOf(const JsonValue& milliseconds) {
    return milliseconds ? CheckedMultiply(milliseconds.Scaled(1000), kNanosPerMicro) : 0;
  }

  void ReadProcess(const JsonValue& json, const JsonValue& root_meta) {
    const JsonValue meta = json["meta"];
    const JsonValue interval = meta["interval"].Or(root_meta["interval"]);
    const std::string_view cpu_unit = meta["sampleUnits"]["threadCPUDelta"].TextOr("");
    const bool is_micro = cpu_unit == "µs" || cpu_unit == "μs" || cpu_unit == "us";
    const Process process = {
        .start_ns = is_vernier_ ? 0 : TimeOf(meta["startTime"].Or(root_meta["startTime"])),
        .interval_ns = interval.Scaled(kNanosPerMilli),
        .cpu_unit_ns = is_micro           ? kNanosPerMicro
                       : cpu_unit == "ns" ? 1
                                          : 0};
    if (process.interval_ns < 0) interval.Reject("it cannot be negative");
    std::unique_ptr<CallTree> shared_tree;
    for (const JsonValue& thread : json["threads"].Items()) {
      if (thread.is_text()) {
        // Before version 5, a child process is a JSON document in a string.
        WithContext("in a child process",
                    [&] { ReadProcess(JsonDocument(thread.Text()).root(), root_meta); });
      } else if (thread["stackTable"]) {
        thread.Within([&] { ReadThread(thread, process, *ReadTree(thread, json)); });
      } else {
        if (!shared_tree) shared_tree = ReadTree(json["shared"], json);
        thread.Within([&] { ReadThread(thread, process, *shared_tree); });
      }
    }
    for (const JsonValue& child : json["processes"].ItemsOrNone()) ReadProcess(child, root_meta);
  }

  // The element at `index`, or a missing value. Libraries are not worth refusing a file for.
  static JsonValue Lookup(const JsonValue& list, const JsonValue& index) {
    const bool is_there = list.is_list() && index.is_number() && index.Number() >= 0 &&
                          index.Number() < static_cast<Real>(list.size());
    return list.is_list() ? list.At(is_there ? static_cast<size_t>(index.Number()) : list.size())
                          : list;
  }

  ModuleId ModuleAt(const JsonValue& libs, const JsonValue& index) {
    const JsonValue lib = Lookup(libs, index);
    if (!lib.is_object()) return {};
    return builder_.AddModule(lib["path"].Or(lib["name"]).TextOr(""),
                              ToLower(lib["codeId"].TextOr("")));
  }

  // Each as a frame at its first line.
  std::vector<Frame> ReadFunctions(const JsonValue& owner, const JsonValue& strings,
                                   const JsonValue& file_json) {
    const Table functions(owner["funcTable"]);
    const JsonValue shared = file_json["shared"];
    std::vector<Frame> frames;
    for (size_t row = 0, rows = functions.Rows("name"); row < rows; ++row) {
      JsonValue file = functions.Cell(row, "fileName");
      if (const JsonValue source = functions.CellIf(kFunctionHasSource, row, "source")) {
        const JsonValue files = shared["sources"]["filename"];
        file = files.At(source.Position(files.size(), "source"));
      }
      const JsonValue lib = Lookup(owner["resourceTable"]["lib"],
                                   functions.CellIf(kFunctionHasResource, row, "resource"));
      frames.push_back(
          {.function = builder_.AddFunction(
               {.name = builder_.String(StringAt(strings, functions.Cell(row, "name"))),
                .file = builder_.String(file ? StringAt(strings, file) : "")}),
           .module = ModuleAt(owner["libs"].Or(file_json["libs"]), lib),
           .line = ValidLine(LineOf(functions.CellIf(kHasLine, row, "lineNumber")))});
    }
    return frames;
  }

  std::vector<FrameId> ReadFrames(const JsonValue& owner, const JsonValue& file) {
    const JsonValue shared = file["shared"];
    JsonValue strings = owner["stringArray"].Or(owner["stringTable"]).Or(shared["stringArray"]);
    if (strings.is_object()) strings = strings["_array"];
    const Table table(owner["frameTable"]);
    std::vector<FrameId> frames;
    if (owner["funcTable"]) {
      const auto functions = ReadFunctions(owner, strings, file);
      if (table.Has("inlineDepth") || table.Has("flags")) builder_.MarkInlining();
      for (size_t row = 0, rows = table.Rows("func"); row < rows; ++row) {
        Frame frame = functions[table.Cell(row, "func").Position(functions.size(), "function")];
        if (const int64_t line = LineOf(table.CellIf(kHasLine, row, "line")))
          frame.line = ValidLine(line);
        if (const ModuleId module =
                ModuleAt(file["libs"], table.CellIf(kFrameHasAddress, row, "lib"));
            module != ModuleId{})
          frame.module = module;
        const JsonValue address = table.CellIf(kFrameHasAddress, row, "address");
        const Sum number = address.is_number() ? address.Number().AsWhole().value_or(0) : 0;
        if (number > 0 && number <= UINT64_MAX) frame.address = static_cast<uint64_t>(number);
        const JsonValue depth = table.Cell(row, "inlineDepth");
        frame.is_inlined = table.Has("flags") ? table.HasFlag(row, kFrameIsInlined)
                                              : depth.is_number() && depth.Number() > 0;
        frames.push_back(builder_.AddFrame(frame));
      }
    } else {
      for (size_t row = 0, rows = table.Rows("location"); row < rows; ++row) {
        frames.push_back(ParseLocation(StringAt(strings, table.Cell(row, "location")),
                                       LineOf(table.Cell(row, "line")), builder_));
      }
    }
    builder_.CountLoss(loss::kNoSymbol, kAddressLoss,
                       std::ranges::count_if(frames, [&](FrameId frame) {
                         return builder_.tables().NameOf(frame).starts_with("0x");
                       }));
    return frames;
  }

  std::unique_ptr<CallTree> ReadTree(const JsonValue& owner, const JsonValue& file) {
    const std::vector<FrameId> frames = ReadFrames(owner, file);
    const Table stacks(owner["stackTable"]);
    const bool has_offsets = stacks.Has("prefixOffset");
    const std::string_view link = has_offsets ? "prefixOffset" : "prefix";
    const size_t rows = std::max(stacks.Rows("frame"), stacks.Rows(link));
    auto tree = std::make_unique<CallTree>(builder_);
    for (size_t row = 0; row < rows; ++row) {
      const JsonValue cell = stacks.Cell(row, link);
      size_t parent = CallTree::kNoParent;
      if (has_offsets) {
        if (const size_t offset = cell.Position(row + 1, "offset")) parent = row - offset;
      } else if (cell) {
        parent = cell.Position(rows, "stack");
      }
      tree->Add(parent, frames[stacks.Cell(row, "frame").Position(frames.size(), "frame")]);
    }
    if (const auto row = tree->FindCycle()) stacks.Cell(*row, link).Reject("the stack is a cycle");
    return tree;
  }

  // The rows of a table of samples or allocations.
  struct Events {
    std::vector<StackId> stacks;
    std::vector<int64_t> times;
    std::vector<Exact> weights;
  };

  static Events ReadEvents(const Table& table, const Process& process, CallTree& tree) {
    Events events;
    const bool has_deltas = table.Has("timeDeltas");
    const std::string_view weight = table.Has("weight") ? "weight" : "duration";
    const bool has_weights = table.Has(weight);
    const size_t rows = std::max(table.Rows("stack"), has_weights ? table.Rows(weight) : 0);
    Exact time;
    for (size_t row = 0; row < rows; ++row) {
      const JsonValue stack = table.Cell(row, "stack");
      events.stacks.push_back(stack ? tree.StackOf(stack.Position(tree.size(), "stack"))
                                    : StackId{});
      time = has_deltas ? time.Plus(table.Cell(row, "timeDeltas").Number())
                        : table.Cell(row, "time").Number();
      events.times.push_back(
          CheckedAdd(process.start_ns, CheckedRound(time.Times(kNanosPerMilli))));
      events.weights.push_back(has_weights ? table.Cell(row, weight).Number() : Exact(1));
    }
    return events;
  }

  void ReadThread(const JsonValue& thread, const Process& process, CallTree& tree) {
    std::vector<Label> labels;
    if (!thread["nameIsMadeUp"].is_true())
      AppendText(kThreadNameKey, thread["name"].TextOr(""), builder_, labels);
    AppendId(kThreadIdKey, thread["tid"].Id(), builder_, labels);
    AppendId(kProcessIdKey, thread["pid"].Id(), builder_, labels);
    AppendText(kProcessNameKey, thread["processName"].TextOr(""), builder_, labels);
    const LabelSetId label_set = builder_.LabelSet(labels);

    const Table samples(thread["samples"]);
    const Events events = ReadEvents(samples, process, tree);
    const JsonValue weight_type = thread["samples"]["weightType"];
    const std::string_view kind = weight_type.TextOr("samples");
    if (kind == "samples" && is_vernier_) {
      verniers_threads_.emplace_back(events, label_set);
    } else if (kind == "samples") {
      AddSamples(samples, events, process, label_set);
    } else if (kind == "tracing-ms") {
      AddDurations(events, label_set);
    } else if (kind == "bytes") {
      AddAllocations(events, label_set, {is_vernier_ ? "inuse_space" : "alloc_space", "bytes"});
    } else {
      weight_type.Reject("expected samples, tracing-ms or bytes");
    }
    for (const std::string_view table : {"jsAllocations", "nativeAllocations"}) {
      if (!thread[table]) continue;
      // Vernier weighs each object that it has sampled as 1.
      AddAllocations(ReadEvents(Table(thread[table]), process, tree), label_set,
                     is_vernier_ ? SampleType{"allocation-samples", "count"}
                                 : SampleType{"alloc_space", "bytes"});
    }
  }

  void AddSamples(const Table& table, const Events& events, const Process& process,
                  LabelSetId labels) {
    const bool has_cpu = table.Has("threadCPUDelta") && process.cpu_unit_ns != 0;
    if (table.Has("threadCPUDelta") && !has_cpu) {
      builder_.CountLoss(loss::kNoTime,
                         "threads give their CPU use in no unit of time, so it is left out");
    }
    Segment& segment = builder_.AddSegment(
        {TypeByTitle(title_, {"samples", "count"}, builder_),
         builder_.Derived(builder_.Type("wall", "nanoseconds"), Derivation::kCountTimesPeriod)});
    if (has_cpu) segment.types.push_back(builder_.Type("cpu", "nanoseconds"));
    segment.period = {{"wall", "nanoseconds"}, process.interval_ns};
    for (size_t row = 0; row < events.stacks.size(); ++row) {
      const Exact weight = events.weights[row];
      std::vector<int64_t> values = {RoundWithLoss(weight, builder_),
                                     CheckedRound(weight * static_cast<Real>(process.interval_ns))};
      if (has_cpu) {
        const JsonValue delta = table.Cell(row, "threadCPUDelta");
        values.push_back(delta ? delta.Scaled(process.cpu_unit_ns) : 0);
      }
      // A run of like samples is merged into its last, and reaches back to the sample before.
      const int64_t since =
          CheckedSubtract(events.times[row], row > 0 ? events.times[row - 1] : process.start_ns);
      const int64_t length = weight > 1 ? std::max<int64_t>(std::min(values[1], since), 0) : 0;
      segment.Add(events.stacks[row], labels, values, events.times[row], -length);
    }
    segment.span = SpanOf(segment, process.interval_ns);
  }

  // Vernier states an interval of 1 ms whatever it samples at, and merges a run of like samples
  // into its first. So a row lasts until the next, and a thread's last one at the pace of all
  // others.
  void TimeVerniersSamples() {
    Real nanos = 0;
    Real samples = 0;
    for (const auto& [events, labels] : verniers_threads_) {
      for (size_t row = 1; row < events.times.size(); ++row) {
        nanos += static_cast<Real>(CheckedSubtract(events.times[row], events.times[row - 1]));
        samples += events.weights[row - 1];
      }
    }
    const bool has_time = nanos > 0 && samples > 0;
    if (!has_time && !verniers_threads_.empty())
      builder_.CountLoss(loss::kNoTime, "file has too few timestamps to give a time");
    for (const auto& [events, labels] : verniers_threads_) {
      Segment& segment = builder_.AddSegment({builder_.Type("samples", "count")});
      if (has_time)
        segment.types.push_back(
            builder_.Derived(builder_.Type("wall", "nanoseconds"), Derivation::kGapAfter));
      if (events.times.empty()) continue;
      const int64_t tail = has_time ? CheckedRound(events.weights.back() * nanos / samples) : 0;
      const std::vector<int64_t> gaps =
          GapsAfter(events.times, CheckedAdd(events.times.back(), tail));
      for (size_t row = 0; row < gaps.size(); ++row) {
        const std::array values = {RoundWithLoss(events.weights[row], builder_), gaps[row]};
        segment.Add(events.stacks[row], labels, std::span(values).first(segment.types.size()),
                    events.times[row], values[0] > 1 ? gaps[row] : 0);
      }
      segment.span = SpanOfTimestamps(segment, std::max<int64_t>(tail, 0));
    }
  }

  void AddDurations(const Events& events, LabelSetId labels) {
    Segment& segment =
        builder_.AddSegment({TypeByTitle(title_, {"wall", "nanoseconds"}, builder_)});
    if (!weighs_instants_) segment.row_kind = RowKind::kSpans;
    int64_t last = 0;
    for (size_t row = 0; row < events.stacks.size(); ++row) {
      last = CheckedRound(events.weights[row] * kNanosPerMilli);
      segment.Add(events.stacks[row], labels, {&last, 1}, events.times[row],
                  weighs_instants_ ? 0 : std::max<int64_t>(last, 0));
    }
    segment.span = SpanOf(segment, std::max<int64_t>(last, 0));
  }

  void AddAllocations(const Events& events, LabelSetId labels, const SampleType& type) {
    Segment& segment = builder_.AddSegment({TypeByTitle(title_, type, builder_)});
    for (size_t row = 0; row < events.stacks.size(); ++row) {
      const int64_t bytes = RoundWithLoss(events.weights[row], builder_);
      if (bytes < 0) {
        builder_.CountLoss(loss::kNotSamples, "deallocations are left out");
      } else {
        segment.Add(events.stacks[row], labels, {&bytes, 1}, events.times[row]);
      }
    }
    segment.span = SpanOf(segment, 0);
  }

  Span SpanOf(const Segment& segment, int64_t tail_ns) const {
    return stated_span_.duration_ns > 0 ? stated_span_ : SpanOfTimestamps(segment, tail_ns);
  }

  ProfileBuilder builder_;
  std::string title_;
  bool weighs_instants_ = false;  // `convert` uses the weights of a trace for samples, too.
  Span stated_span_;
  bool is_vernier_ = false;
  std::vector<std::pair<Events, LabelSetId>> verniers_threads_;
};

bool LooksLikeFirefox(const Content& content) {
  if (content.HasJsonKey("meta")) {
    return content.HasJsonKey("threads") || content.HasJsonKey("libs");
  }
  // The old DevTools panel wraps the profile.
  return content.HasJsonKey("profile") &&
         (content.HasJsonKey("ticks") || content.HasJsonKey("fileType") ||
          content.bytes().find("\"stackTable\"") != std::string_view::npos);
}

std::vector<Profile> ReadFirefox(const Content& content) {
  return OneRecord(FirefoxReader().Read(JsonDocument(content.bytes()).root()));
}

}  // namespace

extern const Reader kFirefoxReader = {
    .name = "firefox",
    .looks_like = LooksLikeFirefox,
    .read = ReadFirefox,
};

}  // namespace stackproof
