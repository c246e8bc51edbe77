// What Sentry's Relay does with a profile in the sample format: what it would reject is an error,
// with Relay's name for it, and what it would drop is a warning. The steps are in Relay's order,
// since a sample that it has dropped can no longer get the profile rejected.

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <map>
#include <nlohmann/json.hpp>
#include <set>

#include "analysis/formats/readers/sentry/envelope.h"
#include "analysis/formats/validation/validator.h"
#include "analysis/support/error.h"
#include "analysis/support/match.h"
#include "analysis/support/text.h"

namespace stackproof {
namespace {

using nlohmann::json;

constexpr size_t kMostBytes = size_t{50} * 1024 * 1024;
constexpr std::string_view kDanglingStack = R"(a stack_id is not in "stacks")";

// The value at a path of keys such as "os.name", or null.
const json& At(const json& object, std::string_view path) {
  static const json kNull;
  const json* value = &object;
  for (const std::string_view key : Split(path, '.')) {
    const auto found = value->find(key);
    if (found == value->end()) return kNull;
    value = &*found;
  }
  return *value;
}

// v1 takes its 64-bit numbers as numbers or as strings.
std::optional<uint64_t> Unsigned(const json& value) {
  if (value.is_number_unsigned()) return value.get<uint64_t>();
  return value.is_string() ? ParseInteger<uint64_t>(value.get<std::string>()) : std::nullopt;
}

bool Matches(const json& value, const RE2& pattern) {
  return value.is_string() && FullMatch(value.get<std::string>(), pattern);
}

bool IsUuid(const json& value) {
  static const RE2 kUuid(R"((?i)[0-9a-f]{32}|[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12})");
  return Matches(value, kUuid);
}

bool IsDate(const json& value) {
  static const RE2 kDate(R"((?i)\d{4}-\d\d-\d\d[T ]\d\d:\d\d:\d\d(\.\d+)?(Z|[+-]\d\d:?\d\d))");
  return Matches(value, kDate);
}

bool IsAddress(const json& value) {
  static const RE2 kAddress(R"((?i)0x[0-9a-f]{1,16}|\d+)");
  return value.is_number_unsigned() || Matches(value, kAddress);
}

bool IsIndexes(const json& value) {
  return value.is_array() && std::ranges::all_of(value, &json::is_number_unsigned);
}

struct Shape {
  std::string_view name;
  bool (*fits)(const json&);
};

constexpr Shape kString = {"a string", [](const json& value) { return value.is_string(); }};
constexpr Shape kArray = {"an array", [](const json& value) { return value.is_array(); }};
constexpr Shape kObject = {"an object", [](const json& value) { return value.is_object(); }};
constexpr Shape kImageType = {"macho, symbolic, sourcemap, proguard or jvm", [](const json& value) {
                                static const RE2 kTypes("macho|symbolic|sourcemap|proguard|jvm");
                                return Matches(value, kTypes);
                              }};
constexpr Shape kNumber = {"a number", [](const json& value) { return value.is_number(); }};
constexpr Shape kBool = {"true or false", [](const json& value) { return value.is_boolean(); }};
constexpr Shape kIndex = {"an index", [](const json& value) { return value.is_number_unsigned(); }};
constexpr Shape kUnsigned = {"a whole number from 0",
                             [](const json& value) { return Unsigned(value).has_value(); }};
constexpr Shape kLine = {"a 32-bit number from 0", [](const json& value) {
                           return value.is_number_unsigned() && value.get<uint64_t>() >> 32U == 0;
                         }};
constexpr Shape kMeasured = {
    "a number", [](const json& value) {
      return value.is_number() ||
             (value.is_string() &&
              json::parse(value.get<std::string>(), nullptr, false).is_number());
    }};
constexpr Shape kUuid = {"a UUID", IsUuid};
constexpr Shape kDate = {"an RFC 3339 date", IsDate};
constexpr Shape kAddress = {"an address", IsAddress};
constexpr Shape kMeasuredUnit = {"a unit that Relay knows", [](const json& value) {
                                   static const RE2 kUnits(
                                       "nanosecond|ns|hertz|hz|byte|percent|"
                                       "nanojoule|nj");
                                   return Matches(value, kUnits);
                                 }};

struct Sample {
  size_t number;
  uint64_t stack;
  std::string thread;
  Real seconds;
  uint64_t elapsed_ns;  // v1 only.
};

class RelayChecker {
 public:
  RelayChecker(const json& payload, Findings& findings)
      : payload_(payload), findings_(findings), is_v1_(At(payload, "version") == "1") {}

  void Check() {
    // Relay takes Android's method traces, by other rules. Our reader has refused this one.
    if (At(payload_, "platform") == "android" && At(payload_, "profile.samples").is_null()) return;
    if (!is_v1_ && At(payload_, "version") != "2") {
      Reject("PlatformNotSupported", R"("version" is not the string "1" or "2")");
      return;
    }
    is_v1_ ? CheckV1Metadata() : CheckV2Metadata();
    CheckDebugImages();
    CheckThreads();
    CheckMeasurements();
    if (!ReadTables()) return;
    is_v1_ ? DropV1Samples() : DropV2Samples();
    CheckWhatIsLeft();
  }

 private:
  void Reject(std::string_view reason, std::string_view why, std::string_view place = {}) {
    findings_.Error("relay_rejects", fmt::format("Relay would reject it as {}: {}", reason, why),
                    place);
  }

  bool Require(const json& object, std::string_view key, const Shape& shape,
               std::string_view place = {}) {
    const json& value = At(object, key);
    if (shape.fits(value)) return true;
    Reject("InvalidJson",
           fmt::format("\"{}\" is {}", key,
                       value.is_null() ? "missing" : fmt::format("not {}", shape.name)),
           place);
    return false;
  }

  void Allow(const json& object, std::string_view key, const Shape& shape,
             std::string_view place = {}) {
    if (!At(object, key).is_null()) Require(object, key, shape, place);
  }

  // For a key that may be left out, and may not be null.
  void AllowOmitted(const json& object, const std::string& key, const Shape& shape,
                    std::string_view place = {}) {
    if (!object.contains(key) || !object[key].is_null()) return Allow(object, key, shape, place);
    Reject("InvalidJson", fmt::format("\"{}\" is null; leave it out instead", key), place);
  }

  // v1 takes null for some keys that v2 does not.
  void AllowObject(const json& parent, const std::string& key) {
    is_v1_ ? Allow(parent, key, kObject) : AllowOmitted(parent, key, kObject);
  }

  // Relay takes a key's older name too, but not both.
  void RefuseBothNames(const json& object, std::initializer_list<std::array<const char*, 2>> names,
                       std::string_view place = {}) {
    for (const auto& [name, older] : names) {
      if (object.contains(name) && object.contains(older))
        Reject("InvalidJson", fmt::format(R"("{}" and "{}" are one key, given twice)", name, older),
               place);
    }
  }

  void CheckDebugImages() {
    AllowObject(payload_, "debug_meta");
    if (!At(payload_, "debug_meta").is_object() || !Require(payload_, "debug_meta.images", kArray))
      return;
    for (size_t i = 0; const json& image : At(payload_, "debug_meta.images")) {
      const std::string place = fmt::format("image {}", i++);
      Require(image, "type", kImageType, place);
      for (const char* key : {"image_addr", "image_vmaddr"}) Allow(image, key, kAddress, place);
      AllowOmitted(image, "image_size", kUnsigned, place);
      RefuseBothNames(image, {{"code_file", "name"}, {"debug_id", "id"}, {"uuid", "build_id"}},
                      place);
    }
  }

  void CheckThreads() {
    AllowObject(At(payload_, "profile"), "thread_metadata");
    for (const auto& [id, thread] : At(payload_, "profile.thread_metadata").items()) {
      if (!thread.is_object())
        Reject("InvalidJson", "a thread's metadata is not an object", "thread " + id);
      Allow(thread, "name", kString, "thread " + id);
      Allow(thread, "priority", kLine, "thread " + id);
    }
  }

  void RecommendRelease() {
    Allow(payload_, "release", kString);
    if (At(payload_, "release").is_null()) {
      findings_.Warning("no_release",
                        "\"release\" is missing, which older versions of Relay reject");
    }
  }

  const json& Transaction() const {
    const json& list = At(payload_, "transactions");
    const json& single = At(payload_, "transaction");
    return single.is_null() && list.is_array() && !list.empty() ? list.front() : single;
  }

  void CheckV1Metadata() {
    Require(payload_, payload_.contains("profile_id") ? "profile_id" : "event_id", kUuid);
    Require(payload_, "timestamp", kDate);
    for (const char* key : {"platform", "device.architecture", "os.name", "os.version"}) {
      Require(payload_, key, kString);
    }
    Allow(payload_, "device.is_emulator", kBool);
    for (const char* key : {"environment", "dist"}) AllowOmitted(payload_, key, kString);
    for (const std::string owner : {"runtime", "client_sdk"}) {
      if (At(payload_, owner).is_null()) continue;
      for (const char* key : {".name", ".version"}) Require(payload_, owner + key, kString);
    }
    RefuseBothNames(payload_, {{"event_id", "profile_id"}});
    RecommendRelease();
    for (const char* key : {"os.build_number", "device.is_emulator", "device.locale",
                            "device.manufacturer", "device.model"}) {
      if (At(payload_, "platform") == "cocoa" && At(payload_, key).is_null()) {
        Reject("MissingProfileMetadata", "a key that cocoa needs is missing", key);
      }
    }
    CheckTransaction();
  }

  void CheckTransaction() {
    const json& transaction = Transaction();
    if (transaction.is_null()) {
      Reject("NoTransactionAssociated", "it has no transaction");
      return;
    }
    if (const json& list = At(payload_, "transactions"); list.size() > 1) {
      findings_.Warning("relay_drops", "Relay would drop all transactions but the first",
                        Plural(list.size(), "transaction"));
    }
    for (const char* key : {"id", "trace_id"}) {
      if (Require(transaction, key, kUuid, "transaction") &&
          At(transaction, key).get<std::string>().find_first_not_of("0-") == std::string::npos) {
        Reject("InvalidTransactionMetadata", "an id of the transaction is all zeros", key);
      }
    }
    if (Require(transaction, "name", kString, "transaction") &&
        At(transaction, "name").get<std::string>().empty()) {
      Reject("InvalidTransactionMetadata", "the transaction's name is empty");
    }
    for (const char* key : {"active_thread_id", "relative_start_ns", "relative_end_ns",
                            "relative_cpu_start_ms", "relative_cpu_end_ms"}) {
      AllowOmitted(transaction, key, kUnsigned, "transaction");
    }
  }

  void CheckV2Metadata() {
    Allow(payload_, "environment", kString);
    for (const char* key : {"chunk_id", "profiler_id"}) Require(payload_, key, kUuid);
    for (const char* key : {"platform", "client_sdk.name", "client_sdk.version"}) {
      Require(payload_, key, kString);
    }
    RecommendRelease();
  }

  void CheckMeasurements() {
    AllowObject(payload_, "measurements");
    for (const auto& [name, measurement] : At(payload_, "measurements").items()) {
      const std::string place = "measurement " + name;
      Require(measurement, "unit", kMeasuredUnit, place);
      if (!Require(measurement, "values", kArray, place)) continue;
      for (const json& value : At(measurement, "values")) {
        Require(value, "value", kMeasured, place);
        Require(value, is_v1_ ? "elapsed_since_start_ns" : "timestamp",
                is_v1_ ? kUnsigned : kMeasured, place);
      }
    }
  }

  void CheckFrame(const json& frame, std::string_view place) {
    for (const char* key : {"function", "name", "filename", "file", "abs_path", "module"}) {
      Allow(frame, key, kString, place);
    }
    for (const char* key : {"lineno", "line", "colno", "column"}) Allow(frame, key, kLine, place);
    RefuseBothNames(
        frame,
        {{"function", "name"}, {"filename", "file"}, {"lineno", "line"}, {"colno", "column"}},
        place);
    Allow(frame, "in_app", kBool, place);
    Allow(frame, "instruction_addr", kAddress, place);
  }

  bool ReadSample(const json& sample, size_t number) {
    const std::string place = fmt::format("sample {}", number);
    const char* time_key = is_v1_ ? "elapsed_since_start_ns" : "timestamp";
    if (!Require(sample, "stack_id", kIndex, place) ||
        !Require(sample, "thread_id", is_v1_ ? kUnsigned : kString, place) ||
        !Require(sample, time_key, is_v1_ ? kUnsigned : kNumber, place)) {
      return false;
    }
    const json& thread = sample["thread_id"];
    const uint64_t elapsed = is_v1_ ? Unsigned(sample[time_key]).value_or(0) : 0;
    samples_.push_back({
        .number = number,
        .stack = sample["stack_id"].get<uint64_t>(),
        .thread = is_v1_ ? std::to_string(Unsigned(thread).value_or(0)) : thread.get<std::string>(),
        .seconds = is_v1_ ? ToSeconds(elapsed) : sample[time_key].get<double>(),
        .elapsed_ns = elapsed,
    });
    return true;
  }

  // False if their shape leaves nothing for the later steps to work on.
  bool ReadTables() {
    bool is_whole = true;
    for (const char* key : {"profile.frames", "profile.stacks", "profile.samples"}) {
      is_whole &= Require(payload_, key, kArray);
    }
    if (!is_whole) return false;
    for (size_t i = 0; const json& frame : At(payload_, "profile.frames")) {
      CheckFrame(frame, fmt::format("frame {}", i++));
    }
    for (size_t i = 0; i < stacks_.size(); ++i) {
      if (IsIndexes(stacks_[i])) continue;
      Reject("InvalidJson", "a stack is not an array of indexes", fmt::format("stack {}", i));
      is_whole = false;
    }
    for (size_t i = 0; const json& sample : At(payload_, "profile.samples")) {
      is_whole &= ReadSample(sample, i++);
    }
    return is_whole;
  }

  bool IsIdle(const Sample& sample) const {
    return sample.stack >= stacks_.size() || stacks_[sample.stack].empty();
  }

  static std::string Place(const Sample& sample) {
    return fmt::format("sample {}, thread {}", sample.number, sample.thread);
  }

  template <typename Predicate>
  void Drop(std::string_view what, const Predicate& is_dropped) {
    std::erase_if(samples_, [&](const Sample& sample) {
      if (!is_dropped(sample)) return false;
      findings_.Warning("relay_drops", fmt::format("Relay would drop {}", what), Place(sample));
      // Relay takes it for idle and says nothing, but the reference dangles all the same.
      if (sample.stack >= stacks_.size())
        findings_.Error("dangling_index", kDanglingStack, Place(sample));
      return true;
    });
  }

  void DropV1Samples() {
    const uint64_t start = Unsigned(At(Transaction(), "relative_start_ns")).value_or(0);
    const uint64_t end = Unsigned(At(Transaction(), "relative_end_ns")).value_or(0);
    Drop("a sample outside the transaction", [&](const Sample& sample) {
      return end > 0 && (sample.elapsed_ns < start || sample.elapsed_ns > end);
    });

    std::map<std::string, std::pair<size_t, size_t>> busy;  // First and last, by thread.
    for (const Sample& sample : samples_) {
      if (IsIdle(sample)) continue;
      busy.try_emplace(sample.thread, sample.number, 0).first->second.second = sample.number;
    }
    Drop("an idle sample at the start or end of its thread", [&](const Sample& sample) {
      const auto found = busy.find(sample.thread);
      return found == busy.end() || sample.number < found->second.first ||
             sample.number > found->second.second;
    });
    Drop("the only sample of a thread", [&](const Sample& sample) {
      return busy[sample.thread].first == busy[sample.thread].second;
    });
  }

  void DropV2Samples() {
    std::map<std::string, size_t> busy;
    for (const Sample& sample : samples_) busy[sample.thread] += IsIdle(sample) ? 0 : 1;
    Drop("a sample of a thread with fewer than two that are not idle",
         [&](const Sample& sample) { return busy[sample.thread] < 2; });
  }

  void CheckWhatIsLeft() {
    if (samples_.empty())
      Reject("NotEnoughSamples", "no thread has two samples that it would keep");
    for (const Sample& sample : samples_) {
      if (sample.stack < stacks_.size()) continue;
      Reject("MalformedSamples", kDanglingStack, Place(sample));
    }
    const size_t frames = At(payload_, "profile.frames").size();
    for (size_t i = 0; i < stacks_.size(); ++i) {
      if (std::ranges::all_of(stacks_[i], [&](const json& frame) { return frame < frames; }))
        continue;
      Reject("MalformedStacks", "a frame index is not in \"frames\"", fmt::format("stack {}", i));
    }
    if (samples_.empty()) return;
    const auto [oldest, newest] = std::ranges::minmax_element(samples_, {}, &Sample::seconds);
    // For v1 Relay looks at the last element alone.
    const Real seconds = is_v1_ ? samples_.back().seconds : newest->seconds - oldest->seconds;
    const int limit = is_v1_ ? 30 : 66;
    if (seconds > limit) {
      Reject("DurationIsTooLong", fmt::format("it is over {} s long", limit),
             FormatNumber(seconds) + " s");
    }
  }

  const json& payload_;
  Findings& findings_;
  bool is_v1_;
  const json& stacks_ = At(payload_, "profile.stacks");
  std::vector<Sample> samples_;  // Those that Relay still has.
};

// The profiles and chunks of a file. One that is not in an envelope has no type.
std::vector<EnvelopeItem> ProfileItems(const Content& content) {
  if (!LooksLikeProfileEnvelope(content.bytes())) return {{.payload = content.bytes()}};
  std::vector<EnvelopeItem> items = SplitEnvelopes(content.bytes());
  std::erase_if(items, [](const EnvelopeItem& item) {
    return item.type != "profile" && item.type != "profile_chunk";
  });
  return items;
}

json Parse(const EnvelopeItem& item) {
  json payload = json::parse(item.payload, nullptr, false);
  if (!payload.is_object()) Fail("Relay would reject it as InvalidJson: it is not a JSON object");
  return payload;
}

void CheckSentry(const Content& content, std::string_view /*format*/, Findings& findings) {
  for (std::set<size_t> envelopes; const EnvelopeItem& item : ProfileItems(content)) {
    findings.SetRecord(item.type.empty() ? "" : fmt::format("{} at line {}", item.type, item.line));
    if (!envelopes.insert(item.envelope).second)
      findings.Error("relay_rejects",
                     "Relay would reject the envelope: it takes one profile or chunk in each");
    if (item.payload.size() > kMostBytes)
      findings.Error("relay_rejects", "Relay would reject it as over 50 MB");
    const json payload = Parse(item);
    const json& version = At(payload, "version");
    if ((item.type == "profile" && version == "2") ||
        (item.type == "profile_chunk" && version == "1")) {
      findings.Error(
          "relay_rejects",
          "Relay would reject it as PlatformNotSupported: v1 goes in a profile item, and v2 in a "
          "profile_chunk");
    }
    RelayChecker(payload, findings).Check();
  }
}

// Chunks follow each other. Transactions come and go as they please.
std::optional<std::string> ProfilerId(const Content& content) {
  std::set<json> ids;
  for (const EnvelopeItem& item : ProfileItems(content)) ids.insert(At(Parse(item), "profiler_id"));
  if (ids.size() != 1 || !ids.begin()->is_string()) return std::nullopt;
  return ids.begin()->get<std::string>();
}

}  // namespace

extern const Validator kSentryValidator = {
    .serves = [](std::string_view format) { return format == "sentry"; },
    .check = CheckSentry,
    .series_id = ProfilerId,
};

}  // namespace stackproof
