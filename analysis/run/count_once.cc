#include "analysis/run/count_once.h"

#include <fmt/format.h>

#include <algorithm>
#include <functional>
#include <map>
#include <numeric>
#include <set>
#include <tuple>

#include "analysis/formats/damage.h"
#include "analysis/profile/meaning.h"
#include "analysis/profile/snapshots.h"
#include "analysis/profile/succession.h"
#include "analysis/profile/summary.h"
#include "analysis/run/repeats.h"
#include "analysis/support/append.h"
#include "analysis/support/text.h"

namespace stackproof {
namespace {

std::vector<TypeId> TypesWithSamples(const Profile& profile) {
  std::vector<TypeId> types;
  for (uint32_t i = 0; i < profile.types.size(); ++i) {
    if (Summarize(profile, TypeId{i}).samples > 0) types.push_back(TypeId{i});
  }
  return types;
}

TypeChoice InBaseUnit(const Profile& profile, TypeId type) {
  const auto unit = ParseUnit(profile.Type(type).unit);
  return {.type = type, .factor = unit ? unit->factor : 1};
}

void Clear(Segment& segment, TypeId type) {
  const auto column = segment.ColumnOf(type);
  for (size_t row = 0; column && row < segment.size(); ++row)
    segment.values[row * segment.types.size() + *column] = 0;
}

// Returns whether it had earlier ones.
bool KeepLastSnapshot(Profile& profile, TypeId type) {
  const std::optional<Profile> last = WithLastSnapshots(profile, type);
  if (!last) return false;
  const auto when = [](const Span& span) {
    return std::tuple(span.record, span.resource, span.start_ns, span.duration_ns);
  };
  std::set<decltype(when({}))> kept;
  for (const Segment& segment : last->segments) kept.insert(when(segment.span));
  for (Segment& segment : profile.segments) {
    if (!kept.contains(when(segment.span))) Clear(segment, type);
  }
  return true;
}

class Counter {
 public:
  Counter(std::vector<Piece> pieces, std::optional<std::string> only_type)
      : pieces_(std::move(pieces)), is_copy_(pieces_.size()), only_type_(std::move(only_type)) {
    std::map<std::string, size_t> records;
    for (const Piece& piece : pieces_) ++records[piece.file];
    for (std::map<std::string, size_t> seen; const Piece& piece : pieces_) {
      const size_t number = ++seen[piece.file];
      titles_.push_back(records[piece.file] == 1 ? piece.file
                                                 : fmt::format("{}#{}", piece.file, number));
    }
  }

  std::vector<Profile> Run() && {
    for (size_t i = 0; i < pieces_.size(); ++i) CleanWithin(i);
    if (pieces_.size() > 1) {
      FindCopies();
      Supersede();
    }
    if (!superseded_.empty()) {
      losses_.push_back({kSuperseded,
                         "profiles have values that are left out, because a later profile of the "
                         "same process replaces them: " +
                             ListSome(std::vector(superseded_.begin(), superseded_.end())),
                         superseded_.size()});
    }
    std::vector<Profile> records;
    for (size_t i = 0; i < pieces_.size(); ++i) {
      if (!is_copy_[i]) records.push_back(std::move(pieces_[i].record));
    }
    if (!records.empty()) Append(records.front().losses, losses_);
    return records;
  }

 private:
  void CleanWithin(size_t index) {
    Profile& record = pieces_[index].record;
    DropRepeatedSegments(record);
    for (uint32_t i = 0; i < record.types.size(); ++i) {
      if (KeepLastSnapshot(record, TypeId{i})) superseded_.insert(titles_[index]);
    }
  }

  // A copy may have fewer types, and one in another format may have lost its dates and labels too.
  void FindCopies() {
    std::vector<size_t> fullest_first(pieces_.size());
    std::iota(fullest_first.begin(), fullest_first.end(), 0);
    std::ranges::stable_sort(fullest_first, std::greater(),
                             [&](size_t i) { return pieces_[i].record.types.size(); });
    const bool has_several_formats = std::ranges::any_of(pieces_, [&](const Piece& piece) {
      return piece.record.format != pieces_.front().record.format;
    });
    std::map<std::pair<std::string, uint64_t>, size_t> by_samples;
    std::map<uint64_t, size_t> by_totals;
    std::vector<std::string> pairs;
    uint64_t samples = 0;
    for (const size_t index : fullest_first) {
      const Profile& record = pieces_[index].record;
      std::set<size_t> same;
      size_t original = index;
      for (const TypeId type : TypesWithSamples(record)) {
        const std::pair key(record.Type(type).name, Fingerprint(record, type));
        same.insert(by_samples.try_emplace(key, index).first->second);
        if (!has_several_formats) continue;
        const uint64_t totals = FingerprintOfTotals(record, InBaseUnit(record, type));
        const size_t alike = by_totals.try_emplace(totals, index).first->second;
        if (pieces_[alike].record.format != record.format) original = alike;
      }
      if (!same.empty() && !same.contains(index)) original = *same.begin();
      if (original == index) continue;
      is_copy_[index] = true;
      pairs.push_back(fmt::format("{} repeats {}", titles_[index], titles_[original]));
      for (const Segment& segment : record.segments) samples += segment.size();
    }
    if (pairs.empty()) return;
    losses_.push_back({loss::kRepeatedSamples,
                       "samples are in a copy, and would count twice: " + ListSome(pairs),
                       samples});
  }

  bool IsInUse(const TypedProfile& typed) const {
    const Profile& profile = *typed.profile;
    if (Summarize(profile, typed.type.type).samples == 0) return false;
    if (!only_type_) return true;
    const auto wanted =
        only_type_->empty() ? DefaultType(profile) : ChooseType(profile, *only_type_);
    return wanted && wanted->type == typed.type.type;
  }

  void Supersede() {
    std::map<std::string, std::vector<TypedProfile>> by_type;
    std::map<std::string, std::vector<size_t>> indices;
    for (size_t index = 0; index < pieces_.size(); ++index) {
      if (is_copy_[index]) continue;
      const auto& [file, record] = pieces_[index];
      const std::set<std::string> processes = ProcessesOf(record, file);
      for (uint32_t i = 0; i < record.types.size(); ++i) {
        const std::string& name = record.types[i].name;
        by_type[name].push_back(
            {titles_[index], &record, InBaseUnit(record, TypeId{i}), processes});
        indices[name].push_back(index);
      }
    }
    std::string doubt;
    for (auto& [name, typed] : by_type) {
      Supersession found = SupersessionOf(typed);
      if (!found.doubt.empty()) {
        if (std::ranges::none_of(typed, [&](const auto& one) { return IsInUse(one); })) continue;
        doubt = found.doubt;
        // Whoever goes on regardless gets too little rather than too much.
        for (TypedProfile& one : typed) {
          if (one.processes.empty()) one.processes = {"unknown"};
        }
        found = SupersessionOf(typed);
      }
      for (const size_t place : found.superseded) {
        const size_t index = indices[name][place];
        for (Segment& segment : pieces_[index].record.segments)
          Clear(segment, typed[place].type.type);
        superseded_.insert(titles_[index]);
      }
    }
    if (!doubt.empty()) losses_.push_back({kMixedSnapshots, "sum cannot be trusted: " + doubt, 1});
  }

  std::vector<Piece> pieces_;
  std::vector<bool> is_copy_;  // These two have one for each piece.
  std::vector<std::string> titles_;
  std::optional<std::string> only_type_;
  std::set<std::string> superseded_;
  std::vector<Loss> losses_;
};

}  // namespace

std::vector<Piece> PiecesOf(const std::string& file, std::vector<Profile> records) {
  std::vector<Piece> pieces;
  pieces.reserve(records.size());
  for (Profile& record : records) pieces.push_back({file, std::move(record)});
  return pieces;
}

std::vector<Piece> PiecesOf(const LoadedFiles& files) {
  std::vector<Piece> pieces;
  for (const auto& [name, records] : files) {
    for (const Profile& record : *records) pieces.push_back({name, record});
  }
  std::ranges::stable_sort(pieces, NaturalLess, &Piece::file);
  return pieces;
}

std::vector<Profile> CountOnce(std::vector<Piece> pieces,
                               const std::optional<std::string>& only_type) {
  return Counter(std::move(pieces), only_type).Run();
}

}  // namespace stackproof
