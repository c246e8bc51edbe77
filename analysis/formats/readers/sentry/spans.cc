#include "analysis/formats/readers/sentry/spans.h"

#include <algorithm>

#include "analysis/formats/readers/common/values.h"
#include "analysis/profile/labels.h"
#include "analysis/support/date.h"
#include "analysis/support/text.h"

namespace stackproof {
namespace {

constexpr std::string_view kTransactionKey = "transaction";
constexpr std::string_view kTransactionIdKey = "transaction id";
constexpr std::string_view kActiveThreadKey = "active thread";
constexpr std::string_view kSpanNameKey = "span name";

// Newer spans have `attributes` of {type, value}; older ones have plain `data`.
std::string Attribute(const JsonValue& span, std::string_view key) {
  const JsonValue value = span["attributes"][key].Or(span["data"][key]);
  return (value.is_object() ? value["value"] : value).Id();
}

SentrySpan ReadSpan(const JsonValue& span) {
  SentrySpan result = {
      .is_transaction = span["is_segment"].is_true(),
      .name = std::string(span["name"].Or(span["description"]).Or(span["op"]).TextOr("")),
      .trace_id = span["trace_id"].Id(),
      .span_id = span["span_id"].Id(),
      .thread_id = Attribute(span, "thread.id"),
      .profiler_id = Attribute(span, "sentry.profiler_id"),
      .start_ns = SentryTime(span["start_timestamp"])};
  if (result.profiler_id.empty()) result.profiler_id = Attribute(span, "profiler_id");
  if (const JsonValue end = span["end_timestamp"].Or(span["timestamp"])) {
    result.end_ns = SentryTime(end);
  }
  return result;
}

}  // namespace

int64_t SentryTime(const JsonValue& time) {
  if (time.is_text()) {
    const auto nanos = ParseRfc3339(time.Text());
    if (!nanos) time.Reject("expected an RFC 3339 time");
    return *nanos;
  }
  // A double holds today's time only to a quarter of a microsecond.
  return CheckedMultiply(time.Scaled(1'000'000), kNanosPerMicro);
}

std::vector<SentrySpan> SpansOfProfile(const JsonValue& profile, int64_t origin_ns) {
  std::vector<SentrySpan> spans;
  const JsonValue single = profile["transaction"];
  for (const JsonValue& json :
       single ? std::vector{single} : profile["transactions"].ItemsOrNone()) {
    SentrySpan span = {.name = std::string(json["name"].TextOr("")),
                       .event_id = json["id"].Id(),
                       .trace_id = json["trace_id"].Id(),
                       .span_id = json["segment_id"].Id(),
                       .thread_id = json["active_thread_id"].Id()};
    if (const int64_t end = json["relative_end_ns"].IntegerOr(0); end > 0) {
      span.start_ns = CheckedAdd(origin_ns, json["relative_start_ns"].IntegerOr(0));
      span.end_ns = CheckedAdd(origin_ns, end);
    }
    spans.push_back(std::move(span));
  }
  return spans;
}

std::vector<SentrySpan> SpansOfTransactionItem(const JsonValue& item) {
  const JsonValue trace = item["contexts"]["trace"];
  SentrySpan transaction = {.name = std::string(item["transaction"].TextOr("")),
                            .event_id = item["event_id"].Id(),
                            .trace_id = trace["trace_id"].Id(),
                            .span_id = trace["span_id"].Id(),
                            .thread_id = Attribute(trace, "thread.id"),
                            .profiler_id = item["contexts"]["profile"]["profiler_id"].Id()};
  if (transaction.profiler_id.empty()) transaction.profiler_id = Attribute(trace, "profiler_id");
  // Beside a v1 profile, which has the times itself, only the ids matter.
  if (transaction.profiler_id.empty() && !item["start_timestamp"]) return {transaction};
  transaction.start_ns = SentryTime(item["start_timestamp"]);
  transaction.end_ns = SentryTime(item["timestamp"]);
  std::vector<SentrySpan> spans = {transaction};
  for (const JsonValue& json : item["spans"].ItemsOrNone()) {
    SentrySpan& span = spans.emplace_back(ReadSpan(json));
    span.is_transaction = false;
    span.event_id = transaction.event_id;
    span.profiler_id = transaction.profiler_id;
  }
  return spans;
}

std::vector<SentrySpan> SpansOfSpanItem(const JsonValue& item) {
  if (!item["items"]) return {ReadSpan(item)};
  std::vector<SentrySpan> spans;
  for (const JsonValue& span : item["items"].Items()) spans.push_back(ReadSpan(span));
  return spans;
}

SpanLabeler::SpanLabeler(std::vector<SentrySpan> spans, ProfileBuilder& builder)
    : builder_(builder), spans_(std::move(spans)) {
  std::ranges::stable_sort(spans_, {}, &SentrySpan::start_ns);
}

bool SpanLabeler::AdvanceTo(int64_t time_ns) {
  bool changed = false;
  for (; next_ < spans_.size() && spans_[next_].start_ns <= time_ns; ++next_, changed = true) {
    open_.emplace(spans_[next_].end_ns, &spans_[next_]);
  }
  for (; !open_.empty() && open_.begin()->first < time_ns; changed = true) {
    open_.erase(open_.begin());
  }
  return changed;
}

void SpanLabeler::AppendLabels(const std::string& thread_id, std::vector<Label>& labels) const {
  const auto append_hex = [&](std::string_view key, std::string id) {
    std::erase(id, '-');
    if (id.empty()) return;
    labels.push_back(builder_.TextLabel(key, id));
    labels.back().form = LabelForm::kHex;
  };
  bool is_active = false;
  const SentrySpan* innermost = nullptr;
  for (const auto& [end, span] : open_) {
    if (span->thread_id != thread_id) continue;
    is_active |= span->is_transaction;
    if (!span->is_transaction && (innermost == nullptr || span->start_ns > innermost->start_ns)) {
      innermost = span;
    }
  }
  for (const auto& [end, span] : open_) {
    // A thread that runs a transaction of its own does not work for those of other threads.
    if (!span->is_transaction || (is_active && span->thread_id != thread_id)) continue;
    AppendText(kTransactionKey, span->name, builder_, labels);
    append_hex(kTransactionIdKey, span->event_id);
    append_hex(kTraceIdKey, span->trace_id);
    append_hex(kLocalRootSpanIdKey, span->span_id);
    if (innermost == nullptr) append_hex(kSpanIdKey, span->span_id);
    if (!span->thread_id.empty()) {
      AppendText(kActiveThreadKey, is_active ? "true" : "false", builder_, labels);
    }
  }
  if (innermost != nullptr) {
    AppendText(kSpanNameKey, innermost->name, builder_, labels);
    append_hex(kSpanIdKey, innermost->span_id);
    append_hex(kTraceIdKey, innermost->trace_id);
  }
  std::ranges::sort(labels);
  labels.erase(std::unique(labels.begin(), labels.end()), labels.end());
}

}  // namespace stackproof
