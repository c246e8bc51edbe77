#include "gtest_scenarios/tryout/comparison.h"

#include <algorithm>

#include "analysis/report/html/page.h"
#include "analysis/report/html/page_data.h"
#include "analysis/report/overhead_report.h"
#include "analysis/report/text.h"
#include "analysis/support/text.h"

namespace stackproof {

// Made by the build from the files in analysis/report/html/page.
extern const std::string_view kTryoutScript;

namespace {

constexpr size_t kMostFunctions = 12;
constexpr std::string_view kNoVerdict =
    "Profilers disagree for many reasons, such as their clocks, their noise and their own cost. "
    "Nothing here is a verdict.";

// A profiler that has a reading.
struct Column {
  const TriedProfiler& tried;
  const Reading& reading;
};

struct Row {
  std::string title;
  std::vector<std::string> cells;
};

struct HotFunction {
  FunctionKey key;
  std::vector<Real> percents;

  Real most() const { return std::ranges::max(percents); }
  std::string title() const {
    return key.file.empty() ? key.name : fmt::format("{} ({})", key.name, key.file);
  }
};

std::vector<Column> ColumnsOf(const Tryout& tryout) {
  std::vector<Column> columns;
  for (const TriedProfiler& tried : tryout.profilers) {
    if (tried.reading) columns.push_back({tried, *tried.reading});
  }
  return columns;
}

std::string Seconds(Real nanos) { return FormatFixed(nanos / kNanosPerSecond, 2) + " s"; }

std::string DescribeTotal(const Column& column) {
  const auto& total = column.reading.total;
  const BlockResult& whole = column.reading.whole;
  if (total && total->actual) return Seconds(*total->actual);
  return whole.unit == "nanoseconds" ? Seconds(whole.total) : FormatAmount(whole.total, whole.unit);
}

std::string DescribeAgainstOs(const Column& column) {
  const auto& total = column.reading.total;
  if (!total) return "no such figure";
  if (!total->actual || !total->expected) return "cannot tell";
  const Real os = *total->expected;
  return fmt::format("{:+.1f}% of {}", static_cast<double>(100 * (Real{*total->actual} / os - 1)),
                     Seconds(os));
}

std::string DescribeCalls(const Column& column) {
  const auto& calls = column.reading.calls;
  if (!calls) return "it has no stacks";
  return calls->actual ? FormatFixed(*calls->actual, 2) + "%" : "cannot tell";
}

std::vector<Row> RowsOf(const Tryout& tryout) {
  std::vector<Row> rows;
  const auto add = [&](const char* title, const auto& describe) {
    Row& row = rows.emplace_back(Row{title});
    for (const Column& column : ColumnsOf(tryout)) row.cells.emplace_back(describe(column));
  };
  add("Mode", [](const Column& one) { return one.tried.mode->name; });
  add("Extra CPU time",
      [](const Column& one) { return DescribeEstimate(one.tried.cpu_percent, "%"); });
  add("Extra memory",
      [](const Column& one) { return fmt::format("{:+.0f} MB", one.tried.rss_mb.estimate); });
  add("Its total", DescribeTotal);
  add("Against the OS", DescribeAgainstOs);
  add("Exit code", [&](const Column& one) {
    const auto& code = one.tried.other_exit_code;
    if (code) return fmt::format("{}, not {}", *code, tryout.alone.front().exit_code);
    return std::string(one.tried.was_cut_short ? "it was cut short" : "the same");
  });
  add("Output", [](const Column& one) {
    constexpr auto kWords = std::to_array({"the same", "changed", "varies anyway", "cannot tell"});
    return kWords.at(static_cast<size_t>(one.tried.output));
  });
  if (tryout.has_learned_calls) add("Impossible stacks", DescribeCalls);
  return rows;
}

// Those with the largest share under any profiler. Files count only if every profile has some.
std::vector<HotFunction> HottestOf(const std::vector<Column>& columns) {
  const bool have_files = std::ranges::all_of(columns, [](const Column& column) {
    return std::ranges::any_of(column.reading.self_percent,
                               [](const auto& one) { return !one.first.file.empty(); });
  });
  std::map<FunctionKey, std::vector<Real>> all;
  for (size_t i = 0; i < columns.size(); ++i) {
    for (const auto& [key, percent] : columns[i].reading.self_percent) {
      std::vector<Real>& percents = all[{key.name, have_files ? key.file : ""}];
      percents.resize(columns.size());
      percents[i] += percent;
    }
  }
  std::vector<HotFunction> hottest;
  hottest.reserve(all.size());
  for (const auto& [key, percents] : all) hottest.push_back({key, percents});
  std::ranges::stable_sort(hottest, std::greater(), &HotFunction::most);
  hottest.resize(std::min(hottest.size(), kMostFunctions));
  return hottest;
}

std::string DescribeAlone(const Tryout& tryout) {
  const OwnRun& run = tryout.alone.front();
  return fmt::format(
      "Without a profiler, the program took {}, with {} of CPU time and {:.0f} MB, and exited with "
      "code {}. "
      "Each cost is measured over {}, with a 95% interval.",
      Seconds(run.usage.wall_seconds() * kNanosPerSecond),
      Seconds(run.usage.cost_seconds() * kNanosPerSecond), run.usage.cost_rss_mb, run.exit_code,
      Plural(tryout.alone.size(), "run"));
}

// Why a figure of the table says "cannot tell".
std::vector<std::string> DoubtsOf(const Reading& reading) {
  std::vector<std::string> doubts;
  for (const auto& check : {reading.total, reading.calls}) {
    if (check && !check->actual) doubts.push_back(check->message);
  }
  return doubts;
}

std::string Aligned(const std::vector<Row>& rows) {
  std::vector<size_t> widths(rows.front().cells.size() + 1);
  for (const Row& row : rows) {
    widths.front() = std::max(widths.front(), row.title.size());
    for (size_t i = 0; i < row.cells.size(); ++i)
      widths[i + 1] = std::max(widths[i + 1], row.cells[i].size());
  }
  std::string text;
  for (const Row& row : rows) {
    text += fmt::format("{:<{}}", row.title, row.cells.empty() ? 0 : widths.front());
    for (size_t i = 0; i < row.cells.size(); ++i)
      text += fmt::format("  {:>{}}", row.cells[i], widths[i + 1]);
    text += '\n';
  }
  return text;
}

std::string Table(const Tryout& tryout, const std::vector<Column>& columns) {
  constexpr size_t kLongestTitle = 48;
  std::vector<Row> rows = {{}};
  for (const Column& column : columns) rows.front().cells.push_back(column.tried.title);
  std::ranges::move(RowsOf(tryout), std::back_inserter(rows));
  rows.push_back({"The hottest functions, by their own share:"});
  for (const HotFunction& function : HottestOf(columns)) {
    Row& row = rows.emplace_back(Row{"  " + Printable(function.title().substr(0, kLongestTitle))});
    for (const Real percent : function.percents) row.cells.push_back(FormatFixed(percent, 1) + "%");
  }
  return Aligned(rows);
}

Json ColumnData(const Column& column) {
  const auto& [tried, reading] = column;
  Json data = {{"title", tried.title},
               {"about", tried.profiler.Describe()},
               {"doubts", DoubtsOf(reading)},
               {"unit", reading.whole.unit},
               {"picture", reading.whole.picture ? PictureData(*reading.whole.picture) : Json()},
               {"faults", Json::array()},
               {"impossible", Json::array()}};
  for (const KnownFault& fault : tried.faults) {
    data["faults"].push_back({{"name", fault.name},
                              {"is_limit", fault.is_limit},
                              {"why", fault.why},
                              {"workaround", fault.workaround}});
  }
  for (const ImpossibleStack& one : reading.calls.value_or(AssertionResult()).impossible) {
    data["impossible"].push_back(fmt::format("{}%: {}", FormatFixed(one.percent, 2), one.why));
  }
  return data;
}

}  // namespace

std::string TryoutText(const Tryout& tryout) {
  const std::vector<Column> columns = ColumnsOf(tryout);
  std::string text;
  if (!columns.empty())
    text = fmt::format("{}\n\n{}\n{}\n", DescribeAlone(tryout), Table(tryout, columns), kNoVerdict);
  for (const TriedProfiler& tried : tryout.profilers) {
    if (!tried.reading) {
      text += fmt::format("{}: {}\n", tried.title, tried.problem);
      continue;
    }
    for (const std::string& doubt : DoubtsOf(*tried.reading))
      text += fmt::format("{}: {}\n", tried.title, Printable(doubt));
    std::vector<std::string> names(tried.faults.size());
    std::ranges::transform(tried.faults, names.begin(), &KnownFault::name);
    if (!names.empty())
      text += fmt::format("{}: known faults that could apply: {}\n", tried.title,
                          Printable(Join(names)));
  }
  return text;
}

void WriteTryoutPage(const Tryout& tryout, const fs::path& path) {
  const std::vector<Column> columns = ColumnsOf(tryout);
  Json data = {{"command", Join(tryout.command, " ")},
               {"notes", {DescribeAlone(tryout), kNoVerdict}},
               {"problems", Json::array()},
               {"functions", Json::array()}};
  for (const TriedProfiler& tried : tryout.profilers) {
    if (!tried.reading) data["problems"].push_back(tried.title + ": " + tried.problem);
  }
  for (const Column& column : columns) data["columns"].push_back(ColumnData(column));
  for (const Row& row : RowsOf(tryout))
    data["rows"].push_back({{"title", row.title}, {"cells", row.cells}});
  for (const HotFunction& function : HottestOf(columns)) {
    data["functions"].push_back({{"name", function.key.name},
                                 {"file", function.key.file},
                                 {"percents", function.percents}});
  }
  WritePageOf(data, kTryoutScript, path);
}

}  // namespace stackproof
