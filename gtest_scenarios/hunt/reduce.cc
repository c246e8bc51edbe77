#include "gtest_scenarios/hunt/reduce.h"

#include <algorithm>
#include <utility>

namespace stackproof {
namespace {

// A fault that comes and goes could keep it trying for hours.
constexpr size_t kMostTries = 60;

}  // namespace

Outline Without(const Outline& outline, const std::function<bool(size_t step)>& goes) {
  Outline rest = {outline.front()};
  std::vector<size_t> places = {0};
  for (size_t step = 1; step < outline.size(); ++step) {
    const size_t caller = places[outline[step].caller];
    const bool stays = !goes(step);
    places.push_back(stays ? rest.size() : caller);
    if (stays) rest.push_back({caller, outline[step].construct});
  }
  return rest;
}

std::vector<Outline> Isolations(const Construct& construct) {
  std::vector<Outline> all;
  for (Outline outline = {{}}; all.size() < construct.times;) {
    outline.push_back({0, &construct});
    all.push_back(outline);
  }
  return all;
}

// Zeller's delta debugging: ever smaller runs of steps are left out.
Outline Reduce(Outline outline, const ShowsFault& shows) {
  size_t tries = 0;
  const auto take = [&](Outline smaller) {
    if (++tries > kMostTries || !shows(smaller)) return false;
    outline = std::move(smaller);
    return true;
  };
  for (size_t length = outline.size(); length > 1;) {
    length = std::min((length + 1) / 2, std::max<size_t>(outline.size() / 2, 1));
    for (size_t from = 1; from < outline.size();) {
      if (!take(
              Without(outline, [&](size_t step) { return from <= step && step < from + length; })))
        from += length;
    }
  }
  for (size_t step = 1; step < outline.size(); ++step) {
    Outline plainer = outline;
    if (std::exchange(plainer[step].construct, nullptr) != nullptr) take(std::move(plainer));
  }
  return outline;
}

}  // namespace stackproof
