#include "analysis/formats/validation/validate.h"

#include <algorithm>
#include <iterator>
#include <map>

#include "analysis/formats/load.h"
#include "analysis/formats/table.h"
#include "analysis/formats/validation/sanity.h"
#include "analysis/formats/validation/series.h"
#include "analysis/formats/validation/validator.h"
#include "analysis/support/error.h"

namespace stackproof {
namespace {

bool IsFormatName(std::string_view name) {
  return std::ranges::find(Readers(), name, &Reader::name) != Readers().end();
}

void CheckLosses(const std::vector<Profile>& records, Findings& findings) {
  std::map<std::string, Loss> totals;
  for (const Profile& record : records) {
    for (const Loss& loss : record.losses) {
      totals.try_emplace(loss.what, Loss{loss.kind, loss.what}).first->second.count += loss.count;
    }
  }
  for (const auto& [what, loss] : totals) {
    if (loss.kind.grade == LossGrade::kError) {
      findings.Error(Rule(loss.kind), loss.Describe());
    } else {
      findings.Warning(Rule(loss.kind), loss.Describe());
    }
  }
}

void CheckContent(const Content& content, const fs::path& file, std::string_view format,
                  const RunTime* run, Findings& findings, SeriesChecker& series) {
  if (format.empty()) {
    if (const Reader* detected = DetectReader(content)) format = detected->name;
  }
  std::vector<Profile> records;
  try {
    records = ReadRecords(content, format);
  } catch (const InputError& error) {
    if (!IsFormatName(format)) throw;
    findings.Error("unreadable", error.what());
  }

  std::optional<std::string> series_id = "";
  const Validator* validator = ValidatorOf(format);
  if (validator != nullptr) {
    try {
      validator->check(content, format, findings);
      if (validator->series_id != nullptr) series_id = validator->series_id(content);
    } catch (const InputError& error) {
      // If the reader has refused the file too, it has said the same.
      if (!records.empty()) findings.Error("unreadable", error.what());
    }
  }

  for (size_t i = 0; i < records.size(); ++i) {
    const std::string record = RecordName(i, records.size());
    findings.SetRecord(record);
    CheckSanity(records[i], findings);
    if (run != nullptr) CheckInsideRun(records[i], *run, findings);
    if (validator == nullptr || !validator->bounds_timestamps)
      CheckTimestampBounds(records[i], findings);
    if (series_id) series.Add(records[i], {file, record, *series_id, &findings});
  }
  findings.SetRecord("");
  CheckLosses(records, findings);
}

void CheckFile(const fs::path& file, std::string_view format, const RunTime* run,
               Findings& findings, SeriesChecker& series) {
  std::string bytes = ReadFile(file);
  try {
    bytes = Unwrap(std::move(bytes));
  } catch (const InputError& error) {
    // Compressed and cut short: a profiler died while writing.
    findings.Error("unreadable", error.what());
    return;
  }
  WithContext(file.string(),
              [&] { CheckContent(Content(bytes), file, format, run, findings, series); });
}

}  // namespace

void CountFormatErrors(const Content& content, std::vector<Profile>& records) {
  const std::string& format = records.front().format;
  const Validator* validator = ValidatorOf(format);
  if (validator == nullptr) return;
  Findings findings;
  try {
    validator->check(content, format, findings);
  } catch (const InputError& error) {
    findings.Error("unreadable", error.what());
  }
  static const std::vector<std::string_view> kNames = RuleNames();
  for (const Finding& finding : findings.List("")) {
    if (finding.severity != Finding::Severity::kError) continue;
    const LossKind kind = {*std::ranges::find(kNames, finding.rule), LossGrade::kError};
    for (Profile& record : records)
      record.losses.push_back({kind, "error of `validate`: " + finding.message, 1});
  }
}

std::vector<Finding> ValidateFiles(const std::vector<fs::path>& files, std::string_view format,
                                   const std::map<fs::path, RunTime>& run_times) {
  std::vector<Findings> by_file(files.size());
  SeriesChecker series;
  for (size_t i = 0; i < files.size(); ++i) {
    const auto run = run_times.find(files[i]);
    CheckFile(files[i], format, run == run_times.end() ? nullptr : &run->second, by_file[i],
              series);
  }
  series.Check();
  std::vector<Finding> findings;
  for (size_t i = 0; i < files.size(); ++i) {
    std::ranges::move(by_file[i].List(files[i].string()), std::back_inserter(findings));
  }
  return findings;
}

}  // namespace stackproof
