#include "analysis/formats/dump.h"

#include <fmt/format.h>

#include <algorithm>
#include <ostream>
#include <set>

#include "analysis/formats/marks.h"
#include "analysis/profile/labels.h"
#include "analysis/profile/summary.h"
#include "analysis/support/json_output.h"
#include "analysis/support/text.h"

namespace stackproof {
namespace {

struct Row {
  int64_t value;
  StackId stack;
  LabelSetId labels;
};

void DumpSamples(const Profile& profile, TypeId type, size_t limit, bool with_lines,
                 std::ostream& out) {
  std::vector<Row> rows;
  std::set<LabelSetId> label_sets;
  std::set<std::string> keys;
  for (const Segment& segment : profile.segments) {
    const auto column = segment.ColumnOf(type);
    for (size_t row = 0; column && row < segment.size(); ++row) {
      if (segment.Value(row, *column) == 0) continue;
      rows.push_back({segment.Value(row, *column), segment.stacks[row], segment.label_sets[row]});
      label_sets.insert(segment.label_sets[row]);
    }
    if (column && !segment.timestamps.empty()) keys.emplace(kTimestampKey);
  }
  if (rows.empty()) return;
  for (const LabelSetId labels : label_sets) {
    for (const Label& label : profile.label_sets[labels]) keys.insert(profile.Text(label.key));
  }
  out << "  label-keys observed: [" << Printable(Join(std::vector(keys.begin(), keys.end())))
      << "]\n";
  std::ranges::stable_sort(rows, std::greater(), &Row::value);
  for (size_t i = 0; i < std::min(limit, rows.size()); ++i) {
    out << fmt::format("    [{}] val={} labels={{{}}}\n        stack: {}\n", i,
                       FormatSum(rows[i].value, PartsPerCount(profile.Type(type).unit)),
                       Printable(profile.DescribeLabels(rows[i].labels)),
                       Printable(with_lines ? profile.FoldedWithLines(rows[i].stack)
                                            : profile.Folded(rows[i].stack)));
  }
}

}  // namespace

std::string LossLine(const Loss& loss) {
  return fmt::format("{}: {} [{}]", NameOf(loss.kind.grade), Printable(loss.Describe()),
                     loss.kind.name);
}

void DumpText(const Profile& profile, size_t sample_limit, std::ostream& out, bool with_lines) {
  out << "  format=" << profile.format << '\n';
  for (const Loss& loss : profile.losses) out << "  " << LossLine(loss) << '\n';
  for (uint32_t i = 0; i < profile.types.size(); ++i) {
    const SampleType& type = profile.types[i];
    const TypeSummary summary = Summarize(profile, TypeId{i});
    out << fmt::format(
        "\n  profile-type=\"{}\"  samples={}  total-value={}  duration={}s  unit={}\n",
        Printable(type.name), summary.samples, FormatSum(summary.total, PartsPerCount(type.unit)),
        FormatFixed(ToSeconds(summary.duration_ns), 2), Printable(WholeUnit(type.unit)));
    DumpSamples(profile, TypeId{i}, sample_limit, with_lines, out);
  }
}

void DumpJson(const Profile& profile, std::ostream& out) {
  Json json = {{"format", profile.format}, {"types", Json::array()}, {"losses", Json::array()}};
  for (uint32_t i = 0; i < profile.types.size(); ++i) {
    const TypeSummary summary = Summarize(profile, TypeId{i});
    const SampleType& type = profile.types[i];
    json["types"].push_back(
        {{"name", type.name},
         {"unit", WholeUnit(type.unit)},
         {"derived", DerivedFrom(type.derivation)},
         {"total", JsonNumber(Exact::Ratio(summary.total, PartsPerCount(type.unit)))},
         {"samples", summary.samples},
         {"duration_seconds", JsonNumber(ToSeconds(summary.duration_ns))}});
  }
  for (const Loss& loss : profile.losses) {
    json["losses"].push_back({{"what", loss.what},
                              {"count", loss.count},
                              {"name", loss.kind.name},
                              {"grade", NameOf(loss.kind.grade)}});
  }
  out << Serialize(json) << '\n';
}

void DumpFolded(Profile profile, const TypeChoice& type, std::ostream& out, bool with_lines) {
  if (!with_lines && LacksMostSymbols(profile, type.type)) profile = WithAddressNames(profile);
  profile = MarkEstimatedStacks(std::move(profile));
  // Or a name would read as two frames.
  for (std::string& text : profile.strings) std::ranges::replace(text, ';', ':');
  for (const auto& [stack, value] : FoldStacks(profile, type, with_lines)) {
    out << WithoutControls(stack) << ' ' << FormatSum(value, PartsPerCount(type.unit)) << '\n';
  }
}

}  // namespace stackproof
