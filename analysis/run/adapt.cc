#include "analysis/run/adapt.h"

#include <algorithm>
#include <set>
#include <unordered_map>
#include <utility>

#include "analysis/profile/bare_names.h"
#include "analysis/profile/labels.h"
#include "analysis/profile/meaning.h"
#include "analysis/profile/rewrite.h"
#include "analysis/support/error.h"
#include "analysis/support/regex.h"

namespace stackproof {
namespace {

class StackAdapter {
 public:
  explicit StackAdapter(const Adaptation& adaptation)
      : rules_(adaptation.frames), keep_(adaptation.keep.begin(), adaptation.keep.end()) {
    if (!adaptation.root.empty()) root_.emplace(adaptation.root);
    for (const FrameRule& rule : rules_) matches_.emplace_back(rule.match);
  }

  void operator()(ProfileBuilder& builder, std::vector<FrameId>& stack) {
    std::vector<FrameId> kept;
    bool is_rooted = false;
    for (const FrameId frame : stack) {
      auto [known, is_new] = fates_.try_emplace(frame);
      if (is_new) known->second = FateOf(frame, builder);
      const Fate& fate = known->second;
      if (fate.is_root && !std::exchange(is_rooted, true)) kept.clear();
      if (fate.frame) kept.push_back(*fate.frame);
    }
    stack = std::move(kept);
  }

  // `profile` is the one whose stacks it has been shown.
  void AddUse(const Profile& profile, RuleUse& use) const {
    if (rules_.empty() || profile.types.empty()) return;
    const TypeId type = DefaultType(profile).type;
    std::unordered_map<StackId, Real> amounts;
    for (const Segment& segment : profile.segments) {
      const auto column = segment.ColumnOf(type);
      for (size_t row = 0; column && row < segment.size(); ++row)
        amounts[segment.stacks[row]] += std::abs(static_cast<Real>(segment.Value(row, *column)));
    }
    for (const auto& [stack, amount] : amounts) use.total += amount;
    for (const FrameRule& rule : rules_) {
      Real& touched = use.touched[rule.Describe()];
      const auto is_touched = [&](FrameId frame) { return fates_.at(frame).rule == &rule; };
      for (const auto& [stack, amount] : amounts)
        touched += std::ranges::any_of(profile.stacks[stack], is_touched) ? amount : 0;
    }
  }

 private:
  struct Fate {
    std::optional<FrameId> frame;
    bool is_root = false;
    const FrameRule* rule = nullptr;
  };

  // The names to keep that a frame goes by, as it is or after any rule.
  std::set<std::string> KeptNamesOf(const std::string& name) const {
    std::set<std::string> names = {BareName(name)};
    for (size_t i = 0; i < rules_.size(); ++i) {
      if (const auto renamed = matches_[i].Extract(name, rules_[i].rename))
        names.insert(BareName(*renamed));
    }
    std::erase_if(names, [&](const std::string& bare) { return !keep_.contains(bare); });
    return names;
  }

  // True if the rule would make one of those out of a piece of a word, as `a` of `malloc`.
  bool MakesUp(const std::string& renamed, const std::string& name) const {
    const std::string bare = BareName(renamed);
    return keep_.contains(bare) &&
           !Regex(R"((^|[^\pL\d]))" + EscapeRegex(bare) + R"(($|[^\pL\d]))").FoundIn(name);
  }

  // The first rule that matches decides.
  Fate FateOf(FrameId id, ProfileBuilder& builder) const {
    const Profile& tables = builder.tables();
    std::string name = tables.NameOf(id);
    const FrameRule* applied = nullptr;
    for (size_t i = 0; i < rules_.size(); ++i) {
      const FrameRule& rule = rules_[i];
      const auto renamed = matches_[i].Extract(name, rule.rename);
      if (!renamed || MakesUp(*renamed, name)) continue;
      if (const auto own = KeptNamesOf(name); !own.empty() && own != std::set{BareName(*renamed)}) {
        builder.CountLoss(
            loss::kAdapted,
            fmt::format("frames that match /{}/ belong to the workload, and are kept", rule.match));
        continue;
      }
      builder.CountLoss(loss::kAdapted, rule.Describe());
      applied = &rule;
      if (rule.rename.empty()) return {.rule = applied};
      Function function = tables.FunctionOf(id);
      Frame frame = tables.At(id);
      name = *renamed;
      function.name = builder.String(name);
      const bool is_recursive = tables.recursive_functions.contains(frame.function);
      frame.function = builder.AddFunction(function);
      if (is_recursive) builder.MarkRecursive(frame.function);
      id = builder.AddFrame(frame);
      break;
    }
    return {id, root_ && root_->FoundIn(BareName(name)), applied};
  }

  const std::vector<FrameRule>& rules_;
  std::set<std::string> keep_;
  std::vector<Regex> matches_;
  std::optional<Regex> root_;
  std::unordered_map<FrameId, Fate> fates_;
};

// A label keeps what the outermost such frame says, when a root has cut it off.
Profile WithRoundsAsLabels(const Profile& profile, const std::string& pattern) {
  const Regex regex(pattern);
  std::vector<std::optional<std::string>> by_function;
  by_function.reserve(profile.functions.size());
  for (const Function& function : profile.functions)
    by_function.push_back(regex.Extract(BareName(profile.Text(function.name)), "\\1"));
  const auto round_of = [&](FrameId frame) {
    return by_function[Index(profile.At(frame).function)];
  };
  std::map<std::pair<StackId, LabelSetId>, LabelSetId> known;
  return Rewrite(profile, [&](ProfileBuilder& builder, SampleEdit& sample) {
    const auto [edited, is_new] = known.try_emplace({sample.stack, sample.labels}, sample.labels);
    for (const FrameId frame : is_new ? profile.stacks[sample.stack] : std::span<const FrameId>()) {
      const auto round = round_of(frame);
      if (!round) continue;
      const auto own = profile.label_sets[sample.labels];
      std::vector<Label> labels(own.begin(), own.end());
      labels.push_back(builder.TextLabel(kRoundKey, *round));
      edited->second = builder.LabelSet(std::move(labels));
      break;
    }
    sample.labels = edited->second;
  });
}

int64_t Scaled(int64_t value, Real factor) {
  const std::optional<int64_t> scaled = Exact(value).Times(factor).Rounded();
  if (!scaled) Fail("a value of {} is too large for its unit", value);
  return *scaled;
}

void GiveUnit(const std::string& name, TypeId id, Profile& profile) {
  SampleType& type = profile.types[Index(id)];
  const Unit unit = ParseUnit(name).value_or(Unit{});
  const Real factor = static_cast<Real>(unit.factor) / static_cast<Real>(PartsPerCount(type.unit));
  type.unit = BaseUnit(unit.dimension);
  for (Segment& segment : profile.segments) {
    const auto column = segment.ColumnOf(id);
    for (size_t row = 0; column && row < segment.size(); ++row) {
      int64_t& value = segment.values[row * segment.types.size() + *column];
      value = Scaled(value, factor);
    }
  }
}

// Beside the count, which still says how many samples there were.
void AddTime(Real rate_hz, TypeId id, Profile& profile) {
  const SampleType counted = profile.Type(id);
  const Real factor = kNanosPerSecond / rate_hz / static_cast<Real>(PartsPerCount(counted.unit));
  const auto time = static_cast<TypeId>(profile.types.size());
  profile.types.push_back({TimeTypeOf(counted.name), "nanoseconds", Derivation::kCountTimesPeriod});
  for (Segment& segment : profile.segments) {
    const auto column = segment.ColumnOf(id);
    if (!column) continue;
    std::vector<int64_t> values;
    for (size_t row = 0; row < segment.size(); ++row) {
      std::ranges::copy(segment.Values(row), std::back_inserter(values));
      values.push_back(Scaled(segment.Value(row, *column), factor));
    }
    segment.values = std::move(values);
    segment.types.push_back(time);
  }
}

void Apply(const TypeRule& rule, Profile& profile) {
  const auto choice = ChooseType(profile, rule.type);
  if (!choice) return;
  if (const auto own = ParseUnit(choice->file_unit); own && own->dimension != Dimension::kCount) {
    if (!rule.rate_hz && own == ParseUnit(rule.unit)) return;
    Fail("the file says that {} is in {}, which no rule can change", rule.type, choice->file_unit);
  }
  if (rule.rate_hz) {
    AddTime(*rule.rate_hz, choice->type, profile);
  } else {
    GiveUnit(rule.unit, choice->type, profile);
  }
  const std::string taken =
      rule.rate_hz ? fmt::format("a count of samples taken at {} Hz", FormatNumber(*rule.rate_hz))
                   : "a figure in " + rule.unit;
  profile.losses.push_back(
      {loss::kAdapted, fmt::format("type, {}, is read as {}", rule.type, taken), 1});
}

}  // namespace

Records Adapt(Records records, const Adaptation& adaptation, RuleUse* use) {
  const bool edits_stacks = !adaptation.root.empty() || !adaptation.frames.empty();
  if (!records || (!edits_stacks && adaptation.types.empty() && adaptation.rounds.empty()))
    return records;
  std::vector<Profile> adapted;
  for (const Profile& record : *records) {
    Profile& profile = adapted.emplace_back(
        adaptation.rounds.empty() ? record : WithRoundsAsLabels(record, adaptation.rounds));
    if (edits_stacks) {
      StackAdapter adapter(adaptation);
      profile = RewriteStacks(profile, std::ref(adapter));
      if (use != nullptr) adapter.AddUse(record, *use);
    }
    for (const TypeRule& rule : adaptation.types) Apply(rule, profile);
  }
  return std::make_shared<const std::vector<Profile>>(std::move(adapted));
}

}  // namespace stackproof
