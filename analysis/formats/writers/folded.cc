// Folded stacks. The format has no escapes, so names that would break a line are spelled anew.

#include <algorithm>
#include <map>

#include "analysis/formats/writers/writer.h"
#include "analysis/support/error.h"
#include "analysis/support/match.h"
#include "analysis/support/text.h"

namespace stackproof {
namespace {

std::string FoldedLine(const Profile& profile, StackId stack) {
  std::vector<std::string> names;
  for (const FrameId frame : profile.stacks[stack]) {
    names.push_back(WithoutControls(profile.NameOf(frame)));
    std::ranges::replace(names.back(), ';', ':');  // As FlameGraph's own scripts do.
  }
  const std::string line = Join(names, ";");
  return line.starts_with('#') ? " " + line : line;  // Or it would be a comment.
}

std::string WriteFolded(const Source& source, Notes& notes) {
  const Column& column = source.columns.front();
  std::map<StackId, int64_t> by_stack;
  for (const Row& row : source.Rows(column)) {
    by_stack[row.stack()] = CheckedAdd(by_stack[row.stack()], row.value);
  }
  if (by_stack.empty())
    Fail("{} has no samples, and an empty file would not be a valid profile", column.Describe());
  std::map<std::string, int64_t> by_line;
  for (const auto& [stack, value] : by_stack) {
    int64_t& sum = by_line[FoldedLine(source.profile, stack)];
    sum = CheckedAdd(sum, value);
  }

  static const RE2 kEndsInNumber(R"(\s-?\d+\.?\d*\s*$)");
  std::string text;
  size_t ending_in_number = 0;
  for (const auto& [line, value] : by_line) {
    text += fmt::format("{} {}\n", line, FormatSum(value, PartsPerCount(column.type.unit)));
    if (PartialMatch(line, kEndsInNumber)) ++ending_in_number;
  }
  // A file whose every line ends in two numbers is a differential one.
  if (ending_in_number == by_line.size()) text += " 0\n";
  if (ending_in_number > 0) {
    notes.push_back(fmt::format("flamegraph.pl takes a name's last number for a second value: {}",
                                Plural(ending_in_number, "line")));
  }
  return text;
}

}  // namespace

extern const Writer kFoldedWriter = {
    .name = "folded",
    .types = TypesHeld::kOne,
    .holds_files = false,
    .holds_timestamps = false,
    .holds_units = false,
    .write = WriteFolded,
};

}  // namespace stackproof
