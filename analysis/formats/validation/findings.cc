#include "analysis/formats/validation/findings.h"

#include <fmt/format.h>

#include <algorithm>

namespace stackproof {

void Findings::Add(Finding::Severity severity, Rule rule, std::string_view text,
                   std::string_view place) {
  const auto found = std::ranges::find(entries_, text, &Entry::text);
  if (found != entries_.end()) {
    ++found->count;
    return;
  }
  const std::string_view comma = record_.empty() || place.empty() ? "" : ", ";
  entries_.push_back(
      {severity, rule, std::string(text), fmt::format("{}{}{}", record_, comma, place), 1});
}

std::vector<Finding> Findings::List(const std::string& file) const {
  std::vector<Finding> findings;
  for (const Entry& entry : entries_) {
    std::string where = entry.first_place;
    if (entry.count > 1) {
      where = fmt::format("{} times{}{}", entry.count, where.empty() ? "" : "; first: ", where);
    }
    findings.push_back({entry.severity, file,
                        where.empty() ? entry.text : entry.text + " (" + where + ")",
                        std::string(entry.rule.name)});
  }
  std::ranges::stable_sort(findings, std::greater(), &Finding::severity);
  return findings;
}

std::string RecordName(size_t index, size_t count) {
  return count > 1 ? fmt::format("record {}", index + 1) : "";
}

}  // namespace stackproof
