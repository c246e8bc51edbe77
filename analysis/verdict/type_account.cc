#include "analysis/verdict/type_account.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

#include "analysis/support/text.h"

namespace stackproof {
namespace {

using Source = std::pair<uint32_t, uint32_t>;  // A record and a resource.

Source SourceOf(const Segment& segment) { return {segment.span.record, segment.span.resource}; }

bool MayOverlap(const Span& a, const Span& b) {
  if (!a.start_ns || !b.start_ns || a.start_ns == b.start_ns) return true;
  return *a.start_ns < Sum{*b.start_ns} + b.duration_ns &&
         *b.start_ns < Sum{*a.start_ns} + a.duration_ns;
}

// In nanoseconds or bytes, where the unit is known.
Real AmountOf(const Profile& profile, const Segment& segment, TypeId type) {
  Real amount = 0;
  const size_t column = segment.ColumnOf(type).value_or(0);
  for (size_t row = 0; row < segment.size(); ++row)
    amount += static_cast<Real>(segment.Value(row, column));
  const auto unit = ParseUnit(profile.Type(type).unit);
  return amount * static_cast<Real>(unit ? unit->factor : 1);
}

std::string Describe(const SampleType& type) {
  return fmt::format("{} ({})", type.name, type.unit);
}

}  // namespace

TypeAccount AccountForOtherTypes(const Series& series, std::string_view requested) {
  const Profile& profile = series.profile();
  const TypeId chosen = series.choice().type;
  const SampleType& own = profile.Type(chosen);
  const std::string_view meaning = series.choice().by_period ? requested : MeaningOf(own);
  std::map<Source, std::vector<Span>> judged;
  for (const Segment& segment : profile.segments) {
    if (segment.ColumnOf(chosen)) judged[SourceOf(segment)].push_back(segment.span);
  }

  TypeAccount account;
  if (std::ranges::count(profile.types, own.name, &SampleType::name) > 1) {
    account.warnings.push_back(
        {"ambiguous_type", {}, fmt::format("several types are called \"{}\"", own.name)});
  }
  std::set<Source> without;
  std::map<TypeId, Real> twins;  // Types that measure the same as ours, at the same time.
  for (const Segment& segment : profile.segments) {
    if (segment.ColumnOf(chosen) || segment.size() == 0) continue;
    const auto same_name = std::ranges::find(segment.types, ToLower(own.name), [&](TypeId id) {
      return ToLower(profile.Type(id).name);
    });
    const auto other =
        same_name != segment.types.end() ? *same_name : TypeWithMeaning(profile, segment, meaning);
    const auto spans = judged.find(SourceOf(segment));
    const Real amount = other ? AmountOf(profile, segment, *other) : 0;
    if (!other || amount == 0) {
      if (spans == judged.end()) without.insert(SourceOf(segment));
      continue;
    }
    if (spans != judged.end() && std::ranges::any_of(spans->second, [&](const Span& span) {
          return MayOverlap(span, segment.span);
        })) {
      twins[*other] += amount;
      continue;
    }
    const std::string clash = fmt::format(
        "cannot merge one meaning under two types: a part of the input has {}, and another {}",
        Describe(own), Describe(profile.Type(*other)));
    account.warnings.push_back({"ambiguous_type", {}, clash});
    return account;
  }
  if (!without.empty()) {
    account.notes.push_back(fmt::format("left out because the type {} is missing there: {} or {}",
                                        own.name, Plural(without.size(), "resource"),
                                        without.size() == 1 ? "record" : "records"));
  }
  const auto unit = ParseUnit(series.choice().unit);
  const Real total = static_cast<Real>(series.total()) * static_cast<Real>(unit ? unit->factor : 1);
  for (const auto& [type, amount] : twins) {
    const bool disagrees =
        MeaningOf(profile.Type(type)) == meaning && std::abs(amount - total) > std::abs(total) / 10;
    const std::string text = fmt::format("{} is left out: it measures the same as {}",
                                         Describe(profile.Type(type)), Describe(own));
    if (!disagrees) {
      account.notes.push_back(text);
    } else if (requested == own.name && requested != meaning) {
      account.warnings.push_back({"twin_type", {}, text + ", but has a different total"});
    } else {
      account.warnings.push_back({"ambiguous_type", {}, text + ", but has a different total"});
    }
  }
  return account;
}

}  // namespace stackproof
