// Folded stacks: "root;child;leaf 12", one on each line. There is no unit and no duration.

#include <algorithm>
#include <array>
#include <optional>
#include <unordered_map>

#include "analysis/formats/reader.h"
#include "analysis/formats/readers/common/lines.h"
#include "analysis/formats/readers/native_names.h"
#include "analysis/profile/builder.h"
#include "analysis/support/encoding.h"
#include "analysis/support/error.h"
#include "analysis/support/match.h"
#include "analysis/support/text.h"

namespace stackproof {
namespace {

// A fraction moves every value to the coarsest of these units that holds it.
constexpr auto kUnits =
    std::to_array<std::string_view>({"count", "millicount", "microcount", "nanocount"});
constexpr size_t kMaxDecimals = 3 * (kUnits.size() - 1);

struct Decimal {
  std::string_view whole;
  std::string_view fraction;  // Without trailing zeros.
};

bool IsDigits(std::string_view text) {
  return text.find_first_not_of("0123456789") == std::string_view::npos;
}

// Removes the last word of `line` if it is a number.
std::optional<Decimal> TakeNumber(std::string_view& line) {
  const size_t space = line.find_last_of(" \t");
  if (space == std::string_view::npos) return std::nullopt;
  const std::string_view word = line.substr(space + 1);
  const size_t point = std::min(word.find('.'), word.size());
  Decimal number = {word.substr(0, point), word.substr(std::min(point + 1, word.size()))};
  const std::string_view digits = number.whole.substr(number.whole.starts_with('-') ? 1 : 0);
  if (digits.empty() || !IsDigits(digits) || !IsDigits(number.fraction)) return std::nullopt;
  number.fraction = number.fraction.substr(0, number.fraction.find_last_not_of('0') + 1);
  line = Trim(line.substr(0, space));
  return number;
}

int64_t Scale(const Decimal& number, size_t decimals) {
  std::string fraction(number.fraction);
  fraction.resize(decimals, '0');
  const auto value = ParseInteger<int64_t>(std::string(number.whole) + fraction);
  if (!value) Fail("{} does not fit in 64 bits at {} decimals", number.whole, decimals);
  return *value;
}

// "# interval: 100" would read as a sample. Ruby's "#<Class:Job>#run 3" is one, and so is
// JavaScript's private "#run;work 3".
bool IsBlankOrComment(std::string_view line) {
  const bool is_stack = line.starts_with("#<") ||
                        (!line.starts_with("# ") && line.find(';') != std::string_view::npos);
  return Trim(line).empty() || (line.starts_with('#') && !is_stack);
}

std::string_view TrimEnd(std::string_view line) {
  return line.substr(0, line.find_last_not_of(" \t\r") + 1);
}

struct Layout {
  size_t decimals = 0;
  // Every line has a value before and a value after, as difffolded.pl writes them.
  bool is_differential = true;
};

Layout Survey(std::string_view text) {
  Layout layout;
  size_t before_decimals = 0;
  ForEachLine(text, [&](std::string_view line) {
    if (IsBlankOrComment(line)) return;
    std::string_view stack = TrimEnd(line);
    const auto value = TakeNumber(stack);
    if (!value) {
      Fail("expected \"root;child;leaf VALUE\", found \"{}\"", ToValidUtf8(line.substr(0, 80)));
    }
    layout.decimals = std::max(layout.decimals, value->fraction.size());
    const auto before = TakeNumber(stack);
    if (before) before_decimals = std::max(before_decimals, before->fraction.size());
    if (!before) layout.is_differential = false;
  });
  if (layout.is_differential) layout.decimals = std::max(layout.decimals, before_decimals);
  layout.decimals = std::min((layout.decimals + 2) / 3 * 3, kMaxDecimals);
  return layout;
}

// The format has only names, and they stay whole. Some profilers put a place into them.
FrameId ReadFoldedFrame(std::string_view text, ProfileBuilder& builder) {
  static const RE2 kPySpy(R"(.* \(([^()]+):(\d+)\))");
  static const RE2 kRbspy(R"(.* - (.+):(\d+))");
  static const RE2 kAustin(R"((.+\.py):[^:]+:(-1|\d+))");  // Tachyon writes -1 for no line.
  const std::string_view name = WithoutAddressSuffix(text);
  std::string file;
  int64_t line = 0;
  for (const RE2* place : {&kPySpy, &kRbspy, &kAustin}) {
    if (name.find(':') != std::string_view::npos && FullMatch(name, *place, &file, &line))
      return builder.Locate({name, file, std::max<int64_t>(line, 0)});
  }
  return builder.Frame(name);
}

std::vector<Profile> ReadFolded(const Content& content) {
  const Layout layout = Survey(content.bytes());
  const std::string_view unit = kUnits.at(layout.decimals / 3);
  ProfileBuilder builder;
  Segment& segment = builder.AddSegment({builder.Type("samples", unit)});
  if (layout.is_differential) segment.types.push_back(builder.Type("samples-before", unit));

  std::vector<int64_t> values;
  std::vector<FrameId> frames;
  std::unordered_map<std::string_view, FrameId> known;
  ForEachLine(content.bytes(), [&](std::string_view line) {
    if (IsBlankOrComment(line)) return;
    line = TrimEnd(line);
    values.clear();
    while (values.size() < segment.types.size()) {
      const Decimal number = TakeNumber(line).value_or(Decimal{});
      if (number.fraction.size() > kMaxDecimals)
        builder.CountLoss(loss::kRounded, "values are cut to 9 decimals");
      values.push_back(Scale(number, layout.decimals));
    }
    frames.clear();
    if (!line.empty()) {
      for (const std::string_view name : Split(line, ';')) {
        const auto [frame, is_new] = known.try_emplace(name);
        if (is_new) frame->second = ReadFoldedFrame(name, builder);
        frames.push_back(frame->second);
      }
    }
    segment.Add(builder.Stack(frames), {}, values);
  });
  if (layout.is_differential) {
    builder.CountLoss(loss::kEstimated,
                      "lines end in two numbers, read as the values before and after a change",
                      segment.size());
  }
  return OneRecord(std::move(builder).Finish());
}

// Most of the first lines must end in a number; the rest then get an error with their line. So may
// the lines of a log, so without any ";" all must, and most must be a single word before it.
bool LooksLikeFolded(const Content& content) {
  if (!content.is_text() || content.is_json()) return false;
  int fitting = 0;
  int other = 0;
  int single_words = 0;
  bool has_stacks = false;
  std::string_view text = content.bytes();
  while (!text.empty() && fitting + other < 100) {
    std::string_view line = TakeLine(text);
    if (IsBlankOrComment(line)) continue;
    line = TrimEnd(line);
    const bool has_frames = line.find(';') != std::string_view::npos;
    const bool ends_in_number = TakeNumber(line).has_value();
    ++(ends_in_number ? fitting : other);
    if (ends_in_number && has_frames && other == 0) return true;
    has_stacks |= ends_in_number && has_frames;
    if (line.find(' ') == std::string_view::npos) ++single_words;
  }
  return has_stacks ? fitting > other : other == 0 && 2 * single_words > fitting;
}

}  // namespace

extern const Reader kFoldedReader = {
    .name = "folded",
    .looks_like = LooksLikeFolded,
    .read = ReadFolded,
};

}  // namespace stackproof
