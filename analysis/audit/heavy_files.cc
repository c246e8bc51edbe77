#include "analysis/audit/heavy_files.h"

#include <algorithm>
#include <functional>
#include <numeric>
#include <span>
#include <vector>

#include "analysis/audit/block_view.h"
#include "analysis/profile/rewrite.h"

namespace stackproof {
namespace {

// To move a share by 10 points, a file must hold an eleventh of what the share is taken of.
constexpr size_t kMostThatMatter = 11;

// Sums that the audit watches. Each is of the samples that its entries pick.
std::vector<std::vector<Entry>> WatchedSums(const AuditedRun& subject, const Block& block) {
  // With a root, the total is that of the entries' matches.
  std::vector<std::vector<Entry>> sums = {
      subject.expectation.adapt.root.empty() ? std::vector{Entry{}} : block.entries};
  for (const Entry& entry : block.entries) {
    if (entry.of || entry.window) sums.push_back({{.of = entry.of, .window = entry.window}});
  }
  return sums;
}

Sum WeightIn(const BlockView& view, std::span<const Entry> entries) {
  Sum weight = 0;
  const TypeChoice& choice = view.series().choice();
  for (const Entry& entry : entries) {
    const auto picks = view.PickerFor(entry);
    for (const Segment& segment : view.original().segments) {
      const auto column = segment.ColumnOf(choice.type);
      for (size_t row = 0; column && row < segment.size(); ++row) {
        if (picks(segment, row))
          weight += Sum{segment.Value(row, *column)} * choice.FactorIn(segment);
      }
    }
  }
  return weight < 0 ? -weight : weight;
}

}  // namespace

std::set<std::string> FilesWorthLosing(const AuditedRun& subject, const Block& block) {
  std::vector<std::string> names = subject.folder.Select(block.file_regex);
  std::erase_if(names, [&](const std::string& name) { return !subject.files.contains(name); });
  if (names.size() < 2) return {};
  if (names.size() <= kMostThatMatter) return {names.begin(), names.end()};

  const std::vector<std::vector<Entry>> sums = WatchedSums(subject, block);
  std::vector<std::vector<Sum>> weights(sums.size(), std::vector<Sum>(names.size()));
  const Profile merged = Merge(subject.ProfilesOf(block));
  const auto whole = BlockView::Of(merged, block, subject);
  for (size_t file = 0; whole && file < names.size(); ++file) {
    for (const Profile& record : *subject.files.at(names[file])) {
      const auto view = BlockView::Of(record, block, subject);
      if (!view) continue;
      view->PlaceWithin(*whole);
      for (size_t sum = 0; sum < sums.size(); ++sum)
        weights[sum][file] += WeightIn(*view, sums[sum]);
    }
  }
  std::set<std::string> heavy;
  for (const std::vector<Sum>& by_file : weights) {
    std::vector<size_t> order(names.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, std::greater(), [&](size_t file) { return by_file[file]; });
    for (const size_t file : std::span(order).first(kMostThatMatter)) {
      if (by_file[file] != 0) heavy.insert(names[file]);
    }
  }
  return heavy;
}

}  // namespace stackproof
