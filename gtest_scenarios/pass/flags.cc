#include "gtest_scenarios/pass/flags.h"

#include <algorithm>
#include <array>

#include "analysis/support/error.h"
#include "analysis/support/regex.h"
#include "analysis/support/text.h"

namespace stackproof {
namespace {

struct PassFlag {
  std::string_view name;
  std::string_view aliases;  // CTest's, between spaces.
  std::string_view value;    // Empty if it takes none.
  std::string_view help;
  void (*take)(PassFlags& flags, const std::string& value);
  bool starts_pass = true;
};

template <std::vector<std::string> PassFlags::* kList>
void TakeRegex(PassFlags& flags, const std::string& pattern) {
  CheckRegex(pattern);
  (flags.*kList).push_back(pattern);
}

template <bool PassFlags::* kSwitch>
void TakeSwitch(PassFlags& flags, const std::string& /*value*/) {
  flags.*kSwitch = true;
}

void TakeJobs(PassFlags& flags, const std::string& value) {
  flags.jobs = ParseInteger<size_t>(value);
  if (value != "auto" && flags.jobs.value_or(0) == 0)
    Fail("\"{}\" is not valid; use a number of 1 or more, or auto", value);
}

void TakeShard(PassFlags& flags, const std::string& value) {
  const auto parts = Split(value, '/');
  const size_t shard = ParseInteger<size_t>(parts.front()).value_or(0);
  flags.shards = ParseInteger<size_t>(parts.back()).value_or(0);
  if (parts.size() != 2 || shard < 1 || shard > flags.shards)
    Fail("\"{}\" is not a valid shard; write I/N with I from 1 to N, such as 1/4", value);
  flags.shard = shard - 1;
}

void TakeJunit(PassFlags& flags, const std::string& value) { flags.junit = fs::absolute(value); }

// -LE is before -L, which starts it.
constexpr auto kPassFlags = std::to_array<PassFlag>({
    {"--jobs", "-j --parallel", "N|auto", "Run up to N tests at once, on cores of their own",
     TakeJobs},
    {"--tests-regex", "-R", "REGEX", "Select the tests whose names match REGEX",
     TakeRegex<&PassFlags::names>},
    {"--exclude-regex", "-E", "REGEX", "Leave out the tests whose names match REGEX",
     TakeRegex<&PassFlags::excluded_names>},
    {"--label-exclude", "-LE", "REGEX", "Leave out the tests with a label that matches REGEX",
     TakeRegex<&PassFlags::excluded_labels>},
    {"--label", "-L --label-regex", "REGEX",
     "Select the tests with a matching label; if repeated, all must match",
     TakeRegex<&PassFlags::labels>},
    {"--shard", "", "I/N", "Split the tests into N parts of about equal time, and run part I",
     TakeShard},
    {"--output-junit", "", "FILE", "Write the results as GoogleTest's XML", TakeJunit},
    {"--stop-on-failure", "", "", "Start no more tests after one has failed",
     TakeSwitch<&PassFlags::stops_on_failure>},
    {"--list", "-N --show-only", "", "Print the selected tests with their labels",
     TakeSwitch<&PassFlags::only_lists>, false},
    {"--resume", "", "", "Reuse the finished runs whose inputs have not changed",
     TakeSwitch<&PassFlags::resumes>, false},
});

// Nothing if `argument` is another flag. Else the value that is joined to it, which may be empty.
std::optional<std::string> JoinedValue(const PassFlag& flag, const std::string& argument) {
  const std::string spellings = fmt::format("{} {}", flag.name, flag.aliases);
  for (const std::string_view spelling : Split(Trim(spellings), ' ')) {
    if (argument == spelling) return "";
    if (flag.value.empty() || !argument.starts_with(spelling)) continue;
    std::string rest = argument.substr(spelling.size());
    if (rest == "=") Fail("{} needs {}", spelling, flag.value);
    if (rest.starts_with('=')) return rest.substr(1);
    if (!spelling.starts_with("--")) return rest;
  }
  return std::nullopt;
}

}  // namespace

PassFlags ParsePassFlags(std::span<const std::string> arguments) {
  PassFlags flags;
  for (size_t at = 0; at < arguments.size(); ++at) {
    const std::string& argument = arguments[at];
    const auto* flag = std::ranges::find_if(
        kPassFlags, [&](const PassFlag& each) { return JoinedValue(each, argument).has_value(); });
    if (flag == kPassFlags.end()) {
      if (argument.starts_with('-')) Fail("unknown flag {}; see --help", argument);
      Fail("unknown argument {0}; see --help. To select tests by their names, write -R {0}",
           argument);
    }
    std::string value = JoinedValue(*flag, argument).value_or("");
    if (value.empty() && !flag->value.empty()) {
      ++at;
      // It is empty where a variable of the caller's is not set, and would select everything.
      if (at == arguments.size() || arguments[at].empty())
        Fail("{} needs {}", argument, flag->value);
      value = arguments[at];
    }
    WithContext(flag->name, [&] { flag->take(flags, value); });
    flags.wants_pass |= flag->starts_pass;
  }
  return flags;
}

std::string DescribePassFlags() {
  std::string text;
  for (const PassFlag& flag : kPassFlags) {
    const std::string_view alias = Split(flag.aliases, ' ').front();
    text += fmt::format(
        "  {:<28}{}\n",
        fmt::format("{}{}{} {}", alias, alias.empty() ? "" : ", ", flag.name, flag.value),
        flag.help);
  }
  return text;
}

}  // namespace stackproof
