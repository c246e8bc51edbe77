#include "gtest_scenarios/pass/junit.h"

#include <fmt/format.h>

#include <algorithm>
#include <ostream>

#include "analysis/support/markup.h"
#include "analysis/support/text.h"

namespace stackproof {
namespace {

using JobStatus = JobResult::Status;

std::string XmlLines(const std::string& text) {
  std::vector<std::string> lines;
  for (const std::string_view line : Split(text, '\n')) lines.push_back(XmlText(line));
  return Join(lines, "&#10;");
}

std::string CountsOf(std::span<const JobResult> results) {
  const auto count = [&](JobStatus status) {
    return std::ranges::count(results, status, &JobResult::status);
  };
  return fmt::format(R"(tests="{}" failures="{}" errors="{}" skipped="{}")", results.size(),
                     count(JobStatus::kFailed), count(JobStatus::kStopped),
                     count(JobStatus::kSkipped) + count(JobStatus::kUndecided));
}

std::string SuiteXml(const JobResult& result) {
  const std::string& name = result.job.gtest_name;
  const std::string suite = XmlText(name.substr(0, name.rfind('.')));
  const bool is_stopped = result.status == JobStatus::kStopped;
  const bool is_skipped =
      result.status == JobStatus::kSkipped || result.status == JobStatus::kUndecided;
  std::string xml = fmt::format(
      R"(  <testsuite name="{0}" {1}>
    <testcase classname="{0}" name="{2}" value_param="{3}" status="{4}" result="{5}" time="{6:.3f}">
)",
      suite, CountsOf({&result, 1}), XmlText(name.substr(name.rfind('.') + 1)),
      result.job.scenario ? XmlText("scenarios/" + result.job.scenario->id.scenario) : "",
      is_stopped ? "notrun" : "run",
      is_stopped ? "suppressed" : (is_skipped ? "skipped" : "completed"), result.seconds);
  if (is_stopped) {
    xml += "      <error message=\"the pass was stopped before this test had a result\"/>\n";
  } else {
    for (const std::string& message : result.messages) {
      xml += fmt::format("      <{0} message=\"{1}\">{1}</{0}>\n",
                         is_skipped ? "skipped" : "failure", XmlLines(message));
    }
  }
  xml += "      <properties>\n";
  for (const auto& [key, value] : result.properties)
    xml +=
        fmt::format("        <property name=\"{}\" value=\"{}\"/>\n", XmlText(key), XmlText(value));
  return xml + "      </properties>\n    </testcase>\n  </testsuite>\n";
}

}  // namespace

void WriteJunit(const std::vector<JobResult>& results, const fs::path& path) {
  fs::create_directories(path.parent_path());
  WriteFile(path, [&](std::ostream& out) {
    out << "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites name=\"AllTests\" "
        << CountsOf(results) << ">\n";
    for (const JobResult& result : results) out << SuiteXml(result);
    out << "</testsuites>\n";
  });
}

}  // namespace stackproof
