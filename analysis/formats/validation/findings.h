#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "analysis/formats/validation/validate.h"
#include "analysis/profile/rules.h"

namespace stackproof {

// Collects the findings of one file. A rule that is broken many times gives one finding, so `text`
// is fixed and whatever varies goes into `place`.
class Findings {
 public:
  // Without `wants_warnings`, a validator may leave out the work that only they need.
  explicit Findings(bool wants_warnings = true) : wants_warnings_(wants_warnings) {}
  bool wants_warnings() const { return wants_warnings_; }

  void Error(Rule rule, std::string_view text, std::string_view place = {}) {
    Add(Finding::Severity::kError, rule, text, place);
  }
  void Warning(Rule rule, std::string_view text, std::string_view place = {}) {
    if (wants_warnings_) Add(Finding::Severity::kWarning, rule, text, place);
  }

  // Put before each place from now on, to tell the records of a file apart.
  void SetRecord(std::string record) { record_ = std::move(record); }

  // Errors first.
  std::vector<Finding> List(const std::string& file) const;

 private:
  struct Entry {
    Finding::Severity severity;
    Rule rule;
    std::string text;
    std::string first_place;
    size_t count = 0;
  };

  void Add(Finding::Severity severity, Rule rule, std::string_view text, std::string_view place);

  bool wants_warnings_;
  std::string record_;
  std::vector<Entry> entries_;
};

// "record 2" for the second of several; nothing for the only one.
std::string RecordName(size_t index, size_t count);

}  // namespace stackproof
