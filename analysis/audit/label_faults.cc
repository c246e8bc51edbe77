// Faults of attribution: to a thread, a process, a label or a time.

#include <fmt/format.h>

#include <algorithm>
#include <random>
#include <set>

#include "analysis/audit/faults.h"
#include "analysis/audit/heavy_files.h"
#include "analysis/audit/watched.h"
#include "analysis/profile/labels.h"
#include "analysis/profile/meaning.h"
#include "analysis/verdict/label_filter.h"

namespace stackproof {
namespace {

// A label's values, heaviest first, by their shares of the asserted types.
std::vector<std::string> ValuesOf(const AuditedRun& subject, std::string_view key) {
  std::map<std::string, Real> weights;
  for (const Block& block : subject.expectation.blocks) {
    std::map<std::string, Sum> sums;
    Sum total = 0;
    for (const Profile* profile : subject.ProfilesOf(block)) {
      const auto choice = ChooseType(*profile, block.profile_type);
      if (!choice) continue;
      std::vector<std::optional<Sum>> by_labels(profile->label_sets.size());
      for (const Segment& segment : profile->segments) {
        const auto column = segment.ColumnOf(choice->type);
        for (size_t row = 0; column && row < segment.size(); ++row) {
          std::optional<Sum>& sum = by_labels[Index(segment.label_sets[row])];
          if (const int64_t value = segment.Value(row, *column)) sum = sum.value_or(0) + value;
        }
      }
      for (uint32_t labels = 0; labels < by_labels.size(); ++labels) {
        const std::optional<Sum>& sum = by_labels[labels];
        if (!sum) continue;
        total += *sum;
        for (const Label& label : LabelsFor(*profile, LabelSetId{labels}, key))
          sums[profile->Text(label.value)] += *sum;
      }
    }
    for (const auto& [value, sum] : sums) {
      weights[value] += total == 0 ? 0 : static_cast<Real>(sum) / static_cast<Real>(total);
    }
  }
  std::vector<std::string> values;
  values.reserve(weights.size());
  for (const auto& weight : weights) values.push_back(weight.first);
  std::ranges::stable_sort(values, std::greater(),
                           [&](const auto& value) { return weights[value]; });
  return values;
}

// A mutant for each of the heaviest values. No more than ten can hold a tenth of a type.
std::vector<Mutant> LoseEachValue(const AuditedRun& subject, std::string_view key) {
  std::vector<std::string> values = ValuesOf(subject, key);
  if (values.size() < 2) return {};
  values.resize(std::min<size_t>(values.size(), 10));
  std::vector<Mutant> mutants;
  for (const std::string& value : values) {
    const auto editor_for = [key, value](const Profile& profile) -> SampleEditor {
      const std::vector<LabelCondition> conditions = {{.key = std::string(key), .values = {value}}};
      return
          [filter = std::make_shared<LabelFilter>(profile, conditions)](auto&, SampleEdit& sample) {
            sample.keep = !filter->Accepts(sample.labels, sample.timestamp);
          };
    };
    mutants.push_back({.target = fmt::format("{} {}", key, value), .make = [&subject, editor_for] {
                         return EditRun(subject.files, editor_for);
                       }});
  }
  return mutants;
}

// `replace` gives each value of the key its new text, or nothing to take the label away.
Mutant EditLabel(const AuditedRun& subject, const std::string& key, std::string target,
                 const std::function<std::optional<std::string>(const std::string&)>& replace) {
  const auto editor_for = [key, replace](const Profile& profile) -> SampleEditor {
    return [&profile, key, replace,
            done = std::vector<std::optional<LabelSetId>>(profile.label_sets.size())](
               ProfileBuilder& builder, SampleEdit& sample) mutable {
      std::optional<LabelSetId>& edited = done[Index(sample.labels)];
      if (edited) {
        sample.labels = *edited;
        return;
      }
      std::vector<Label> labels;
      for (Label label : profile.label_sets[sample.labels]) {
        if (profile.Text(label.key) == key) {
          const auto text = replace(profile.Text(label.value));
          if (!text) continue;
          label.value = builder.String(*text);
        }
        labels.push_back(label);
      }
      edited = sample.labels = builder.LabelSet(std::move(labels));
    };
  };
  return {std::move(target), HarmTest::kMovesMatches,
          [&subject, editor_for] { return EditRun(subject.files, editor_for); }};
}

}  // namespace

std::vector<Mutant> LoseThread(const AuditedRun& subject) {
  std::vector<Mutant> by_id = LoseEachValue(subject, kThreadIdKey);
  return by_id.empty() ? LoseEachValue(subject, kThreadNameKey) : by_id;
}

std::vector<Mutant> LoseProcess(const AuditedRun& subject) {
  std::vector<Mutant> mutants = LoseEachValue(subject, kProcessIdKey);
  if (!mutants.empty()) return mutants;
  // Without the label, files that are merged stand for processes.
  std::set<std::string> names;
  for (const Block& block : subject.expectation.blocks) {
    if (block.merge_files) names.merge(FilesWorthLosing(subject, block));
  }
  for (const std::string& name : names) {
    mutants.push_back({.target = name, .make = [&subject, name] {
                         LoadedFiles files = subject.files;
                         files.erase(name);
                         return files;
                       }});
  }
  return mutants;
}

std::vector<Mutant> StripLabel(const AuditedRun& subject) {
  std::vector<Mutant> mutants;
  for (const std::string& key : WatchedBy(subject.expectation).label_keys) {
    if (ValuesOf(subject, key).empty()) continue;
    mutants.push_back(EditLabel(subject, key, key, [](const auto&) { return std::nullopt; }));
  }
  return mutants;
}

std::vector<Mutant> SwapLabel(const AuditedRun& subject) {
  std::vector<Mutant> mutants;
  for (const std::string& key : WatchedBy(subject.expectation).label_keys) {
    const std::vector<std::string> values = ValuesOf(subject, key);
    // Every pair of the heaviest; whether the expectation tells them apart is for the audit to see.
    const size_t count = std::min<size_t>(values.size(), 6);
    for (size_t i = 0; i < count; ++i) {
      for (size_t j = i + 1; j < count; ++j) {
        const auto swap = [a = values[i], b = values[j]](const std::string& value) {
          return value == a ? b : value == b ? a : value;
        };
        mutants.push_back(
            EditLabel(subject, key, fmt::format("{}: {} and {}", key, values[i], values[j]), swap));
      }
    }
  }
  return mutants;
}

std::vector<Mutant> ShuffleTimestamps(const AuditedRun& subject) {
  const bool has_window = std::ranges::any_of(subject.expectation.blocks, [](const Block& block) {
    return std::ranges::any_of(block.entries, [](const Entry& e) { return e.window.has_value(); });
  });
  const Watched watched = WatchedBy(subject.expectation);
  if (!has_window && !watched.timestamps &&
      !watched.label_keys.contains(std::string(kTimestampKey)))
    return {};
  const auto make = [&subject] {
    // Among the samples that are judged together.
    const bool across_files = std::ranges::any_of(subject.expectation.blocks, &Block::merge_files);
    std::map<const Profile*, std::vector<int64_t*>> pools;
    LoadedFiles files;
    for (const auto& [name, records] : subject.files) {
      auto copies = std::make_shared<std::vector<Profile>>(*records);
      for (Profile& profile : *copies) {
        for (Segment& segment : profile.segments) {
          for (int64_t& timestamp : segment.timestamps) {
            if (timestamp != kNoTimestamp)
              pools[across_files ? nullptr : &profile].push_back(&timestamp);
          }
        }
      }
      files.emplace(name, std::move(copies));
    }
    for (const auto& [profile, pool] : pools) {
      std::mt19937 random(1);  // Seeded, so that an audit gives one answer.
      for (size_t i = 1; i < pool.size(); ++i) std::swap(*pool[i], *pool[random() % (i + 1)]);
    }
    return files;
  };
  return {{.harm = watched.timestamps ? HarmTest::kSmall : HarmTest::kMovesMatches, .make = make}};
}

}  // namespace stackproof
