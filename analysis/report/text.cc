#include "analysis/report/text.h"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <unistd.h>

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <map>
#include <ostream>
#include <utility>

#include "analysis/report/audit_text.h"
#include "analysis/support/text.h"

namespace stackproof {
namespace {

constexpr std::string_view kIndent = "\n        ";
constexpr int kRed = 31;
constexpr int kGreen = 32;
constexpr int kYellow = 33;

std::string Paint(std::string_view text, int code, bool color) {
  return color ? fmt::format("\x1b[{}m{}\x1b[0m", code, text) : std::string(text);
}

std::string DescribeFiles(const std::vector<std::string>& files) {
  if (files.size() <= 3) return Join(files, " + ");
  return fmt::format("{} + {} more files", files.front(), files.size() - 1);
}

// "main;(a;b) x3;c", for a cycle of a few frames that comes three times or more.
std::string WithRecursionFolded(std::string_view stack) {
  constexpr size_t kLongestCycle = 8;
  const std::vector<std::string_view> frames = Split(stack, ';');
  std::vector<std::string> parts;
  for (std::span rest(frames); !rest.empty();) {
    size_t length = 1;
    size_t times = 1;
    for (size_t tried = 1; tried <= std::min(kLongestCycle, rest.size()); ++tried) {
      const auto repeating = std::ranges::mismatch(rest, rest.subspan(tried)).in2 - rest.begin();
      const size_t found = static_cast<size_t>(repeating) / tried;
      if (found >= 3 && found * tried > times * length)
        std::tie(length, times) = std::pair(tried, found);
    }
    const std::string cycle = fmt::format("{}", fmt::join(rest.first(length), ";"));
    parts.push_back(times == 1 ? cycle : fmt::format("({}) x{}", cycle, times));
    rest = rest.subspan(length * times);
  }
  return Join(parts, ";");
}

// "within 0.3%", or where its error lies.
std::string DescribeInterval(const Evidence& evidence, const Weighed& weighed) {
  const ErrorKind kind = evidence.kind;
  const bool is_two_sided = IsTwoSided(kind);
  const bool is_time = kind == ErrorKind::kFirstRound || kind == ErrorKind::kLastRound;
  const std::string unit = is_time ? " s" : kind == ErrorKind::kShare ? " points" : "%";
  const int decimals = is_time || kind == ErrorKind::kMishaps ? 2 : 1;
  const auto upwards = [&](Real figure) {
    const Real scale = std::pow(10, decimals);
    return FormatFixed(std::ceil(std::max(figure, 0.0) * scale) / scale, decimals) + unit;
  };
  const std::string basis =
      weighed.rounds == 0 ? Plural(weighed.runs, "run")
      : weighed.runs == 1 ? Plural(weighed.rounds, "round")
                          : Plural(weighed.rounds, "round") + " of " + Plural(weighed.runs, "run");
  const auto [low, high] = weighed.interval.value_or(std::pair(weighed.error, weighed.error));
  if (weighed.ruling == Ruling::kHolds) {
    if (kind == ErrorKind::kExcess && weighed.error <= 0) return "that is within the limit";
    if (kind == ErrorKind::kMishaps && high == 0)
      return "none in " + basis + " (the file does not count its samples)";
    return fmt::format("the error is within {}, measured over {}",
                       upwards(is_two_sided ? std::max(-low, high) : high), basis);
  }
  const auto end = [&](Real figure) {
    return (is_two_sided && figure > 0 ? "+" : "") + FormatFixed(figure, decimals);
  };
  return fmt::format("the error is {}{}, measured over {}; more than {}{} is a fault",
                     weighed.interval ? end(low) + " to " + end(high) : end(low), unit, basis,
                     FormatNumber(weighed.tolerance), unit);
}

std::string PaintOutcome(CellOutcome outcome, bool color) {
  if (outcome == CellOutcome::kHolds) return Paint("PASSED", kGreen, color);
  if (outcome == CellOutcome::kMeasured) return Paint("MEASURED", kGreen, color);
  if (outcome == CellOutcome::kFails) return Paint("FAILED", kRed, color);
  return Paint(Passes(outcome) ? "KNOWN BUG" : "UNDECIDED", kYellow, color);
}

void WriteSummary(const RunResult& run_result, bool color, std::ostream& out) {
  std::map<Standing, size_t> counts;
  size_t all = 0;
  size_t unjudged = 0;
  for (const BlockResult& block : run_result.blocks) {
    for (const AssertionResult& check : block.assertions) {
      ++counts[StandingOf(check, block)];
      unjudged += check.outcome == Outcome::kUnjudged && !block.excused ? 1 : 0;
    }
    all += block.assertions.size();
  }
  if (all == 0 && run_result.passed()) {
    out << Paint("NOTHING ASSERTED", kYellow, color) << ": " << kOnlyExitCodeText << '\n';
    return;
  }
  out << PaintOutcome(run_result.outcome(), color) << ": " << counts[Standing::kOk] << " of "
      << Plural(all, "assertion") << " held";
  if (unjudged > 0) out << ", " << unjudged << " could not be judged";
  if (const size_t bugs = counts[Standing::kKnownBug])
    out << ", " << bugs << " failed because of a known bug";
  if (const size_t excused = counts[Standing::kExcused]) out << ", " << excused << " excused";
  if (const size_t open = counts[Standing::kUndecided]) out << ", " << open << " undecided";
  if (run_result.outcome() == CellOutcome::kUndecided && counts[Standing::kUndecided] == 0)
    out << ", but an intermittent known bug did not show";
  if (!run_result.problems.empty()) out << ", but the run is broken";
  if (run_result.fails_audit()) out << ", but a fault survives the audit";
  if (!run_result.errors.empty()) out << ", " << Plural(run_result.errors.size(), "error");
  if (!run_result.warnings.empty()) {
    out << ", " << Plural(run_result.warnings.size(), "warning")
        << (run_result.strict ? " (warnings fail a strict run)" : "");
  }
  out << '\n';
}

}  // namespace

bool StdoutWantsColor() {
  const char* no_color = std::getenv("NO_COLOR");
  const char* term = std::getenv("TERM");
  return isatty(STDOUT_FILENO) != 0 && (no_color == nullptr || *no_color == '\0') &&
         (term == nullptr || std::string_view(term) != "dumb");
}

std::string FormatAmount(const Exact& amount, const std::string& unit) {
  std::string number = FormatNumber(amount);
  if (unit == "%") return number + "%";
  if (unit.starts_with("nanoseconds") && std::abs(amount) >= 1e7) {
    // In full as well, since that is what goes into an expectation file.
    const std::string per = unit.substr(std::string_view("nanoseconds").size());
    return fmt::format("{} ns{} [{} s{}]", number, per, FormatFixed(amount / kNanosPerSecond, 2),
                       per);
  }
  return unit.empty() ? number : number + " " + unit;
}

std::string DescribeLimits(const AssertionResult& check) {
  const auto amount = [&](const Exact& figure) { return FormatAmount(figure, check.unit); };
  if (check.expected) {
    const std::string truth = check.truth.empty() ? "" : fmt::format(" (truth: {})", check.truth);
    if (check.weighed && check.evidence) {
      return (check.evidence->kind == ErrorKind::kExcess ? "at most " : "") +
             amount(*check.expected) + truth;
    }
    return fmt::format("{}{} ± {}{}", amount(*check.expected), truth,
                       FormatNumber(check.margin.value_or(0)),
                       check.quantity == Quantity::kShare ? " points" : "%");
  }
  if (check.weighed && check.counts_mishaps && check.construct.empty()) return "none";
  const auto& [min, max] = check.allowed;
  if (min && max) {
    return *min == *max ? amount(*min) : fmt::format("{} to {}", amount(*min), amount(*max));
  }
  if (check.quantity == Quantity::kPresence) return min ? "present" : "absent";
  return min ? "at least " + amount(*min) : "at most " + amount(max.value_or(0));
}

std::string DescribeFigures(const AssertionResult& check) {
  const std::string why =
      check.outcome != Outcome::kUnjudged
          ? ""
          : fmt::format("cannot be judged: {}{}", check.message,
                        check.doubt ? fmt::format(" [{}]", check.doubt->name()) : "");
  if (!check.actual) return why.empty() ? check.message : why;
  const Exact actual = *check.actual;
  std::string text = fmt::format("expected {}, actual {}", DescribeLimits(check),
                                 FormatAmount(actual, check.unit));
  if (check.is_truncated && !IsWhole(actual) && !check.weighed) {
    text += fmt::format(" (compared as {})", FormatNumber(std::trunc(actual)));
  }
  if (check.quantity != Quantity::kShare && check.expected && *check.expected != 0) {
    const Real error = 100 * (actual - *check.expected) / std::abs(*check.expected);
    text += fmt::format(" ({:+.1f}%)", error);
  }
  if (check.weighed && check.evidence)
    text += "; " + DescribeInterval(*check.evidence, *check.weighed);
  return why.empty() ? text : text + "; " + why;
}

// The leaf end of a long stack says most, and its root shows where it was cut.
std::string ShortenStack(const std::string& stack) {
  constexpr size_t kHead = 40;
  constexpr size_t kTail = 115;
  constexpr std::string_view kGap = " ... ";
  if (stack.empty()) return "(empty stack)";
  std::string folded = WithRecursionFolded(stack);
  if (folded.size() <= kHead + kGap.size() + kTail) return folded;
  std::string_view head = std::string_view(folded).substr(0, kHead);
  std::string_view tail = std::string_view(folded).substr(folded.size() - kTail);
  head = head.substr(0, head.rfind(';'));
  tail.remove_prefix(tail.find(';') + 1);
  return fmt::format("{}{}{}", head, kGap, tail);
}

std::string DescribeBlock(const BlockResult& block_result) {
  // No name may start a line, where a CI log would obey it.
  std::string text =
      block_result.files.empty() ? "" : "in " + DescribeFiles(block_result.files) + ": ";
  if (text.empty() && !block_result.requested_type.empty()) text = "type ";
  text += block_result.requested_type;
  if (!block_result.served_type.empty()) {
    if (block_result.served_type != block_result.requested_type) {
      text += fmt::format(" (read from the type {})", block_result.served_type);
    }
    if (block_result.derived_from == "gaps") text += ", from the gaps between samples";
    text += ", total " + FormatAmount(block_result.total, block_result.unit);
    if (block_result.duration_ns > 0) {
      text += fmt::format(" in {} s", FormatFixed(ToSeconds(block_result.duration_ns), 2));
    }
  }
  text = Printable(text);
  if (block_result.profile_cpu_percent) {
    text += fmt::format("\n  CPU: {}% of the duration according to the profile",
                        FormatFixed(*block_result.profile_cpu_percent, 1));
    if (block_result.os_cpu_percent)
      text +=
          fmt::format(", {}% according to the OS", FormatFixed(*block_result.os_cpu_percent, 1));
  }
  for (const ReportedLoss& loss : block_result.losses) {
    if (loss.grade == "note") text += "\n  note: " + Printable(loss.text);
  }
  for (const std::string& note : block_result.notes) text += "\n  note: " + Printable(note);
  return text;
}

std::string BlockHeadings::Next(const BlockResult& block_result) {
  std::string whole = DescribeBlock(block_result);
  if (whole == last_) return "";
  std::vector<std::string> lines;
  for (const std::string_view line : Split(whole, '\n')) {
    if (shown_[block_result.files].emplace(line).second || lines.empty()) lines.emplace_back(line);
  }
  last_ = std::move(whole);
  return Join(lines, "\n");
}

std::string DescribeCheck(const AssertionResult& check) {
  std::string text = Printable(check.title() + ": " + DescribeFigures(check));
  const auto add_line = [&](const std::string& line) {
    text += std::string(kIndent) + Printable(line);
  };
  if (!check.holds() && !check.name.empty() && !check.subject.empty())
    add_line("samples: " + check.subject);
  if (check.known_bug) add_line(check.known_bug->remark);
  if (!check.disturbance.empty()) add_line(check.disturbance);
  for (const std::string& note : check.notes) add_line(note);
  for (std::string_view kind; const ImpossibleStack& stack : check.impossible) {
    if (std::exchange(kind, stack.kind) != stack.kind)
      add_line(fmt::format("{}, {}%:", kind, FormatFixed(stack.kind_percent, 2)));
    add_line(fmt::format("  {:>6}%  {}  ({})", FormatFixed(stack.percent, 2),
                         ShortenStack(stack.stack), stack.why));
  }
  if (!check.holds() && !check.true_stack.empty())
    add_line("the true stack: " + ShortenStack(check.true_stack));
  if (!check.closest.empty()) add_line("closest stacks (* matches):");
  for (const NearStack& near : check.closest) {
    add_line(fmt::format("{} {:>6}%  {}{}", near.matches ? '*' : ' ', FormatFixed(near.percent, 2),
                         ShortenStack(near.stack),
                         near.labels.empty() ? "" : "  {" + near.labels + "}"));
  }
  return text;
}

std::string DescribeWarning(const std::string& file, const Warning& warning) {
  return Printable(fmt::format("{}:{}: {}: {}: {} [{}]", file, warning.place.line,
                               warning.is_doubt() ? "error" : "warning", warning.place.path,
                               warning.message, warning.kind.name()));
}

std::string CheckLine(const AssertionResult& check, const BlockResult& owner, bool color) {
  constexpr auto kMarks = std::to_array<std::pair<std::string_view, int>>(  // By Standing.
      {{"ok  ", kGreen},
       {"bug ", kYellow},
       {"excused", kYellow},
       {"undecided", kYellow},
       {"FAIL", kRed}});
  const auto& [word, code] = kMarks.at(static_cast<size_t>(StandingOf(check, owner)));
  const std::string mark = Paint(word, code, color);
  const std::string place = check.place.line == 0 ? "" : fmt::format("line {}: ", check.place.line);
  return fmt::format("  {}  {}{}", mark, place, DescribeCheck(check));
}

bool GoesWithoutALine(const AssertionResult& check) {
  return !check.construct.empty() && check.holds() && !check.known_bug;
}

std::string LineForTheRest(const BlockResult& block_result, bool color) {
  const auto count = std::ranges::count_if(block_result.assertions, GoesWithoutALine);
  if (count == 0) return "";
  return fmt::format("  {}  {} about single constructs", Paint("ok  ", kGreen, color),
                     Plural(static_cast<size_t>(count), "assertion"));
}

std::vector<std::string> DescribeContext(const RunResult& run) {
  std::vector<std::string> lines = run.profiler.Describe();
  for (const KnownFault& fault : run.faults) {
    lines.push_back("known bug: " + fault.why);
    if (!fault.workaround.empty()) lines.push_back("workaround: " + fault.workaround);
    if (!fault.upstream.empty()) lines.push_back("upstream: " + fault.upstream);
    if (!fault.fixed_in.empty()) lines.push_back("fixed in: " + fault.fixed_in);
  }
  for (const auto& [rule, percent] : run.frame_rules)
    lines.push_back(
        fmt::format("{}, which affects {}% of the profile", rule, FormatFixed(percent, 1)));
  std::map<std::string, std::vector<std::string>> by_rule;
  for (const LeftOut& file : run.left_out) by_rule[file.why].push_back(file.file);
  for (const auto& [why, files] : by_rule)
    lines.push_back(fmt::format("not read ({}): {}", why, ListSome(files)));
  lines.insert(lines.end(), run.notes.begin(), run.notes.end());
  for (std::string& line : lines) line = Printable(line);
  return lines;
}

void WriteText(const RunResult& run_result, bool color, std::ostream& out) {
  // `check` has no expectation.
  const std::string by =
      run_result.expectation_path.empty() ? "" : " by " + run_result.expectation_path;
  out << Printable("judging " + run_result.profiles_path + by) << '\n';
  for (const std::string& line : DescribeContext(run_result)) out << line << '\n';
  for (const Warning& warning : run_result.warnings) {
    out << Paint(DescribeWarning(run_result.expectation_path, warning), kYellow, color) << '\n';
  }
  for (BlockHeadings headings; const BlockResult& block_result : run_result.blocks) {
    if (const std::string heading = headings.Next(block_result); !heading.empty()) {
      out << heading << '\n';
    }
    for (const AssertionResult& check : block_result.assertions) {
      if (!GoesWithoutALine(check)) out << CheckLine(check, block_result, color) << '\n';
    }
    if (const std::string rest = LineForTheRest(block_result, color); !rest.empty())
      out << rest << '\n';
  }
  for (const std::string& error : run_result.errors) {
    out << Paint("error", kRed, color) << ": " << Printable(error) << '\n';
  }
  for (const std::string& problem : run_result.problems)
    out << Paint("broken", kRed, color) << ": " << problem << '\n';
  if (run_result.audit_decides) WriteAuditText(run_result, out);
  WriteSummary(run_result, color, out);
}

}  // namespace stackproof
