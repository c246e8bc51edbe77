#include "analysis/formats/writers/sentry/transactions.h"

#include <algorithm>
#include <array>
#include <set>

#include "analysis/profile/labels.h"
#include "analysis/support/error.h"
#include "analysis/support/text.h"

namespace stackproof {
namespace {

constexpr std::array kParts = {&Transaction::name, &Transaction::id, &Transaction::trace_id,
                               &Transaction::root_span_id};

// The values of each part. Where transactions overlap, labels do not say which go together.
using Parts = std::array<std::vector<std::string>, kParts.size()>;

Parts PartsOf(const Source& source, LabelSetId labels) {
  Parts parts = {source.ValuesOf(labels, "transaction"), source.ValuesOf(labels, "transaction id"),
                 source.ValuesOf(labels, kTraceIdKey),
                 source.ValuesOf(labels, kLocalRootSpanIdKey)};
  if (parts[0].empty()) parts[0] = source.ValuesOf(labels, "trace endpoint");  // Datadog's word.
  const bool is_in_one = !parts[0].empty() || !parts[1].empty() || !parts[3].empty();
  return is_in_one ? parts : Parts();
}

bool Includes(const Parts& parts, const Transaction& transaction) {
  for (size_t i = 0; i < parts.size(); ++i) {
    const std::string& value = transaction.*kParts[i];
    if (!value.empty() && std::ranges::find(parts[i], value) == parts[i].end()) return false;
  }
  return true;
}

// Adds the transactions that `parts` has beyond the known ones. False if it cannot tell them.
bool Deduce(const Parts& parts, std::set<Transaction>& known) {
  Parts unexplained = parts;
  for (const Transaction& transaction : known) {
    if (!Includes(parts, transaction)) continue;
    for (size_t i = 0; i < parts.size(); ++i) std::erase(unexplained[i], transaction.*kParts[i]);
  }
  if (unexplained == Parts()) return true;
  std::vector<Transaction> found = {{}};
  for (size_t i = 0; i < parts.size(); ++i) {
    // A part with nothing left over is shared with a known transaction, such as its trace.
    const std::vector<std::string>& values = unexplained[i].empty() ? parts[i] : unexplained[i];
    if (values.size() > 1 && (unexplained[i].empty() || found.size() > 1)) return false;
    if (values.size() > 1) found.resize(values.size(), Transaction(found.front()));
    for (size_t n = 0; n < found.size() && !values.empty(); ++n) {
      found[n].*kParts[i] = values[n % values.size()];
    }
  }
  known.insert(found.begin(), found.end());
  return true;
}

// The one transaction of parts that do not overlap.
std::optional<Transaction> Only(const Parts& parts) {
  Transaction transaction;
  for (size_t i = 0; i < parts.size(); ++i) {
    if (parts[i].size() > 1) return std::nullopt;
    if (!parts[i].empty()) transaction.*kParts[i] = parts[i].front();
  }
  return transaction;
}

std::map<LabelSetId, std::vector<Transaction>> TransactionsByLabels(
    const Source& source, const std::vector<Event>& events) {
  std::map<LabelSetId, std::vector<Transaction>> by_labels;
  std::set<Transaction> known;
  std::vector<std::pair<LabelSetId, Parts>> overlaps;
  for (const Event& event : events) {
    const auto [entry, is_new] = by_labels.try_emplace(event.labels);
    if (!is_new) continue;
    const Parts parts = PartsOf(source, event.labels);
    if (parts == Parts()) continue;
    if (const auto only = Only(parts)) {
      entry->second = {*known.insert(*only).first};
    } else {
      overlaps.emplace_back(event.labels, parts);
    }
  }
  for (auto open = overlaps; !open.empty();) {
    if (std::erase_if(open, [&](const auto& overlap) { return Deduce(overlap.second, known); }) ==
        0) {
      Fail("transactions that cover the very same samples cannot be told apart: {}",
           source.profile.DescribeLabels(open.front().first));
    }
  }
  for (const auto& [labels, parts] : overlaps) {
    for (const Transaction& transaction : known) {
      if (Includes(parts, transaction)) by_labels[labels].push_back(transaction);
    }
  }
  return by_labels;
}

}  // namespace

std::map<Transaction, std::vector<Event>> EventsByTransaction(const Source& source,
                                                              const std::vector<Event>& events,
                                                              Notes& notes) {
  const auto by_labels = TransactionsByLabels(source, events);
  std::map<Transaction, std::vector<Event>> by_transaction;
  size_t outside = 0;
  for (const Event& event : events) {
    const std::vector<Transaction>& transactions = by_labels.at(event.labels);
    if (transactions.empty()) ++outside;
    for (const Transaction& transaction : transactions)
      by_transaction[transaction].push_back(event);
  }
  if (outside > 0) {
    notes.push_back(
        fmt::format("left out because they are in no transaction: {}", Plural(outside, "sample")));
  }
  return by_transaction;
}

}  // namespace stackproof
