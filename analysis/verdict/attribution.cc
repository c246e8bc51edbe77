#include "analysis/verdict/attribution.h"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>

#include "analysis/profile/labels.h"
#include "analysis/support/error.h"
#include "analysis/support/text.h"
#include "analysis/verdict/label_filter.h"

namespace stackproof {
namespace {

// A sampler may read the clock at either end of a period, or wait for a core in between.
constexpr int64_t kTimestampSlack = kNanosPerSecond / 20;
// Linux keeps so many bytes of a thread's name.
constexpr size_t kKeptOfAThreadsName = 15;

// The key of the part that has exactly the samples of the entry, if there is one.
std::string PartKeyOf(const Entry& entry, bool takes_totals) {
  if (entry.is_coarse || entry.window || !entry.AllLabels().empty()) return "";
  if (takes_totals) return entry.ValueTruthKey();
  // A wrong line or file must not also count as a wrong thread or time.
  if (entry.selector.looks_at_frames()) return "";
  const auto* near = FirstOf<ShareNear>(entry.assertions);
  const bool is_part = near != nullptr && near->percent.truth_key != near->percent.truth_of_key;
  return is_part ? near->percent.truth_key : "";
}

bool IsOneIdOf(const MeasuredPart& part, std::string_view text) {
  const std::string_view digits = text.substr(text.starts_with("0x") ? 2 : 0);
  return std::ranges::any_of(part.thread_ids, [&](uint64_t id) {
    return ParseInteger<uint64_t>(text) == id || ParseInteger<uint64_t>(digits, 16) == id;
  });
}

// Some profilers give the OS's id and the runtime's, as in `7 (1200)`.
bool IsIdOf(const MeasuredPart& part, std::string_view text) {
  const size_t second = text.find(" (");
  if (second == std::string_view::npos || !text.ends_with(')')) return IsOneIdOf(part, text);
  text.remove_suffix(1);
  return IsOneIdOf(part, text.substr(0, second)) && IsOneIdOf(part, text.substr(second + 2));
}

// Some profilers put more beside it, as in `Thread 7 "main"`.
bool IsNameOf(const MeasuredPart& part, const std::string& text) {
  const auto is_break = [&](size_t at) {
    return at >= text.size() || std::string_view(" \"'()[]:").find(text[at]) != std::string::npos;
  };
  return part.thread_names.empty() ||
         std::ranges::any_of(part.thread_names, [&](const std::string& name) {
           const size_t at = text.rfind(name);
           return text == name.substr(0, kKeptOfAThreadsName) ||
                  (at != std::string::npos && is_break(at - 1) && is_break(at + name.size()));
         });
}

// The offsets that would put a sample inside a part.
std::optional<std::pair<Sum, Sum>> FittingOffsets(const MeasuredPart& part, Sum at, Sum reach) {
  const auto when = part.When();
  if (!when) return std::nullopt;
  return std::pair(when->first - kTimestampSlack - std::max(at, at + reach),
                   when->second + kTimestampSlack - std::min(at, at + reach));
}

}  // namespace

Attribution::Attribution(const Series& series, const StackMatches& matches, const Block& block,
                         const Truth& truth)
    : series_(series), blank_(series.profile()) {
  for (const bool takes_totals : {false, true}) {
    // The total serves where no share has a part, or a fault has left none with a sample.
    if (!keys_.empty()) break;
    for (const Entry& entry : block.entries) {
      const std::string key = PartKeyOf(entry, takes_totals);
      if (key.empty()) continue;
      const bool is_new = !parts_.contains(key);
      for (const MeasuredPart& part : truth.parts()) {
        if (!is_new || !part.AmountIn(key)) continue;
        parts_[key][0].push_back(&part);
        if (part.round > 0) parts_[key][part.round].push_back(&part);
      }
      if (!parts_.contains(key)) continue;
      for (const StackId stack : matches[entry.selector]) keys_.try_emplace(stack, key);
    }
  }
}

void Attribution::ForEachSample(const SampleTest& test) const {
  for (const auto& [stack, key] : keys_) {
    const std::map<uint32_t, Parts>& by_round = parts_.at(key);
    for (const Series::Sample& sample : series_.SamplesOf(stack)) {
      const auto own = by_round.find(blank_.RoundOf(sample.labels));
      test(sample, own == by_round.end() ? by_round.at(0) : own->second);
    }
  }
}

void Attribution::JudgeLabel(
    std::string_view key,
    const std::function<bool(const MeasuredPart&, const std::string&)>& is_its,
    AssertionResult& check) const {
  const Profile& profile = series_.profile();
  RoundTallies tallies = blank_;
  std::map<std::pair<const Parts*, LabelSetId>, bool> known;
  ForEachSample([&](const Series::Sample& sample, const Parts& parts) {
    const auto [is_right, is_new] = known.try_emplace({&parts, sample.labels});
    if (is_new) {
      const std::vector<Label> labels = LabelsFor(profile, sample.labels, key);
      const std::string text = labels.empty() ? "" : profile.Text(labels.front().value);
      is_right->second =
          std::ranges::any_of(parts, [&](const MeasuredPart* part) { return is_its(*part, text); });
      if (!is_right->second && check.notes.empty()) {
        const MeasuredPart& part = *parts.front();
        check.notes.push_back(fmt::format(
            R"({} ran on thread {} {}, and a sample of it has {})", part.name,
            part.thread_ids.empty() ? 0 : part.thread_ids.front(),
            part.thread_names.empty() ? "without a name" : '"' + part.thread_names.front() + '"',
            labels.empty() ? fmt::format("no {}", key) : fmt::format(R"(the {} "{}")", key, text)));
      }
    }
    tallies[sample].of += static_cast<Real>(sample.value);
    tallies[sample].measured += is_right->second ? 0 : static_cast<Real>(sample.value);
  });
  if (known.empty()) Fail("no sample belongs to any part of the work that the truth file lists");
  JudgeMishaps(series_, std::move(tallies), false, check);
}

void Attribution::JudgeThreadIds(AssertionResult& check) const {
  JudgeLabel(kThreadIdKey, IsIdOf, check);
}

void Attribution::JudgeThreadNames(const std::string& label, AssertionResult& check) const {
  JudgeLabel(label, IsNameOf, check);
}

// A clock that counts from boot, or from the profile's start, gets the offset that fits best.
Sum Attribution::OffsetOfClock() const {
  if (series_.profile().clock == Clock::kUnix) return 0;
  std::vector<std::pair<Sum, bool>> ends;  // True where a range of offsets closes.
  ForEachSample([&](const Series::Sample& sample, const Parts& parts) {
    std::optional<std::pair<Sum, Sum>> all;
    for (const MeasuredPart* part : parts) {
      const auto fit = FittingOffsets(*part, sample.timestamp, series_.ReachOf(sample));
      if (!fit) continue;
      all = {std::min(all.value_or(*fit).first, fit->first),
             std::max(all.value_or(*fit).second, fit->second)};
    }
    if (all) ends.insert(ends.end(), {{all->first, false}, {all->second, true}});
  });
  std::ranges::sort(ends);
  Sum best = 0;
  int64_t most = 0;
  for (int64_t open = 0, i = 0; i + 1 < std::ssize(ends); ++i) {
    open += ends[i].second ? -1 : 1;
    if (open > most)
      std::tie(most, best) = std::pair(open, (ends[i].first + ends[i + 1].first) / 2);
  }
  return best;
}

void Attribution::JudgeTimestamps(AssertionResult& check) const {
  const Sum offset = OffsetOfClock();
  RoundTallies tallies = blank_;
  bool has_any = false;
  ForEachSample([&](const Series::Sample& sample, const Parts& parts) {
    has_any = true;
    const bool is_inside = std::ranges::any_of(parts, [&](const MeasuredPart* part) {
      const auto fit = FittingOffsets(*part, sample.timestamp, series_.ReachOf(sample));
      return fit && fit->first <= offset && offset <= fit->second;
    });
    tallies[sample].of += static_cast<Real>(sample.value);
    if (is_inside && sample.timestamp != kNoTimestamp) return;
    tallies[sample].measured += static_cast<Real>(sample.value);
    const auto when = parts.front()->When();
    if (!check.notes.empty() || !when) return;
    check.notes.push_back(
        sample.timestamp == kNoTimestamp
            ? fmt::format("a sample of {} has no timestamp", parts.front()->name)
            : fmt::format("{} ran for {:.2f} s in round {}, and a sample of it is dated {:+.2f} s "
                          "from that start",
                          parts.front()->name, ToSeconds(when->second - when->first),
                          parts.front()->round,
                          ToSeconds(sample.timestamp + offset - when->first)));
  });
  if (!has_any) Fail("no sample belongs to any part of the work that the truth file lists");
  JudgeMishaps(series_, std::move(tallies), false, check);
}

}  // namespace stackproof
