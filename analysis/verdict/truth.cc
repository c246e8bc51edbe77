#include "analysis/verdict/truth.h"

#include <algorithm>
#include <set>

#include "analysis/profile/meaning.h"
#include "analysis/support/append.h"
#include "analysis/support/error.h"
#include "analysis/support/json_tree.h"
#include "analysis/support/text.h"

namespace stackproof {

namespace {

constexpr std::string_view kTaskKey = "task_ns";
constexpr std::string_view kRunningKey = "running_ns";

// a_task_ns to a_cpu_ns.
std::string OnClock(const std::string& key, std::string_view its_clock, std::string_view clock) {
  return key.substr(0, key.size() - its_clock.size()).append(clock);
}

std::optional<Dimension> DimensionOf(std::string_view key) {
  if (key.ends_with("_ns")) return Dimension::kTime;
  return key.ends_with("_bytes") ? std::optional(Dimension::kBytes) : std::nullopt;
}

MeasuredPart ReadPart(const JsonNode& node) {
  MeasuredPart part;
  for (const JsonNode* member : node.Members()) {
    if (member->key == "part") {
      part.name = member->AsString();
    } else if (member->key == "round") {
      part.round = static_cast<uint32_t>(member->AsCount());
    } else if (member->key == "thread_ids") {
      for (const JsonNode& id : member->AsArray()) part.thread_ids.push_back(id.AsCount());
    } else if (member->key == "thread_names") {
      part.thread_names = member->AsStrings();
    } else if (member->key == "from_unix_us") {
      if (member->is_number()) part.from_unix_us = member->AsNumber();
    } else {
      part.amounts[member->key] = member->AsNumber();
    }
  }
  if (part.name.empty()) node.Refuse(R"("part" is missing)");
  return part;
}

WorkloadEnd ReadEnd(const JsonNode& node) {
  std::vector<Warning> warnings;
  ObjectReader keys(node, warnings);
  const auto unix_us = keys.Number("unix_us");
  const auto cpu_ns = keys.Number("process_cpu_ns");
  if (!unix_us || !cpu_ns) node.Refuse(R"(needs "unix_us" and "process_cpu_ns")");
  return {*unix_us, *cpu_ns};
}

}  // namespace

std::optional<Real> MeasuredPart::AmountIn(std::string_view key) const {
  for (const std::string& owner : {name + "_", std::string("total_")}) {
    if (!key.starts_with(owner)) continue;
    if (const auto found = amounts.find(key.substr(owner.size())); found != amounts.end())
      return found->second;
  }
  return std::nullopt;
}

std::optional<std::pair<Sum, Sum>> MeasuredPart::When() const {
  const auto wall = amounts.find(kTruthWallKey);
  if (!from_unix_us || wall == amounts.end()) return std::nullopt;
  const auto whole = [](Real figure) { return Sum{Exact(figure).Rounded().value_or(0)}; };
  const Sum from = whole(*from_unix_us) * 1000;
  return std::pair(from, from + whole(wall->second));
}

void Truth::AddEnd(const WorkloadEnd& more) {
  const WorkloadEnd known = end_.value_or(WorkloadEnd());
  end_ = {std::max(known.unix_us, more.unix_us), known.cpu_ns + more.cpu_ns};
}

const Truth& Truth::None() {
  static const Truth kNone;
  return kNone;
}

void Truth::AddFigure(const std::string& key, const Exact& figure,
                      const std::optional<Real>& agreed) {
  figures_[key] = figures_[key].Plus(figure);
  std::optional<Real>& known = agreed_.try_emplace(key, agreed).first->second;
  if (known != agreed) known.reset();
}

void Truth::Add(std::string bytes) {
  const JsonNode root = ParseJsonTree(std::move(bytes));
  std::set<std::string_view> seen;
  for (const JsonNode& member : root.AsObject()) {
    // A workload's own keys may start with _, so there the value decides.
    if (IsCommentKey(member.key) && !member.is_number()) continue;
    if (!seen.insert(member.key).second) member.Refuse("is given twice");
    if (member.key == "parts" && !member.is_number()) {
      std::ranges::transform(member.AsArray(), std::back_inserter(parts_), ReadPart);
    } else if (member.key == "end" && !member.is_number()) {
      AddEnd(ReadEnd(member));
    } else {
      AddFigure(member.key, member.AsNumber(), member.AsNumber());
    }
  }
  ++file_count_;
}

std::optional<Exact> Truth::Find(std::string_view key) const {
  const auto found = figures_.find(key);
  if (found == figures_.end()) return std::nullopt;
  return found->second;
}

Exact Truth::RequireFact(std::string_view key) const {
  if (file_count_ == 0) Fail("there is no truth*.json beside the profile to give \"{}\"", key);
  const auto figure = Find(key);
  if (!figure) {
    std::vector<std::string> keys;
    keys.reserve(figures_.size());
    for (const auto& known : figures_) keys.push_back(known.first);
    Fail("the truth has no \"{}\"; it has: {}", key, keys.empty() ? "nothing" : Join(keys));
  }
  return *figure;
}

Exact Truth::Require(std::string_view key) const {
  const Exact figure = RequireFact(key);
  if (figure == 0) Fail("the truth's \"{}\" is 0, so the workload did not measure it", key);
  return figure;
}

Real Truth::RequireAgreed(std::string_view key) const {
  Require(key);
  const std::optional<Real>& agreed = agreed_.find(key)->second;
  if (!agreed) Fail("the truth files disagree on \"{}\"", key);
  return *agreed;
}

void Truth::Add(const Truth& other) {
  for (const auto& [key, figure] : other.figures_) AddFigure(key, figure, other.agreed_.at(key));
  Append(parts_, other.parts_);
  if (other.end_) AddEnd(*other.end_);
  file_count_ += other.file_count_;
}

Exact Truth::RequireIn(std::string_view key, const std::string& unit) const {
  const Exact figure = Require(key);
  const auto dimension = DimensionOf(key);
  if (!dimension) return figure;
  const auto known = ParseUnit(unit);
  if (!known || known->dimension != dimension) {
    Fail(R"(the truth's "{}" is in {}, and the profile's unit "{}" cannot be converted to that)",
         key, BaseUnit(*dimension), unit);
  }
  return known->factor == 1 ? figure : Exact(figure / static_cast<Real>(known->factor));
}

Real Truth::RequireShare(std::string_view part, std::string_view whole) const {
  if (DimensionOf(part) && DimensionOf(whole) && DimensionOf(part) != DimensionOf(whole)) {
    Fail(R"(the truth's "{}" cannot be a part of "{}": their units differ)", part, whole);
  }
  const Real amount = Require(part);
  return 100 * amount / Require(whole);
}

Truth Truth::WithoutStolenTime() const {
  Truth unstolen = *this;
  for (auto& [key, figure] : unstolen.figures_) {
    if (!key.ends_with(kTaskKey)) continue;
    const auto cpu = Find(OnClock(key, kTaskKey, kTruthCpuKey));
    if (cpu && *cpu > 0 && *cpu < figure) figure = *cpu;
  }
  return unstolen;
}

Truth Truth::WithStolenTime(Real stolen_ns) const {
  const auto running = [](const auto& figure) {
    return figure.first.ends_with(kRunningKey) ? static_cast<Real>(figure.second) : 0;
  };
  const auto largest = std::ranges::max_element(figures_, {}, running);
  if (largest == figures_.end() || running(*largest) <= 0) return *this;
  const Real wall = Find(OnClock(largest->first, kRunningKey, kTruthWallKey)).value_or(0);
  const Real added = std::min(stolen_ns, wall - running(*largest));
  if (added <= 0) return *this;

  Truth grown = *this;
  for (auto& [key, figure] : grown.figures_) {
    if (key.ends_with(kRunningKey)) figure = figure * (1 + added / running(*largest));
  }
  return grown;
}

bool Truth::has_clock_readings() const {
  return std::ranges::any_of(
      figures_, [](const auto& figure) { return DimensionOf(figure.first) == Dimension::kTime; });
}

}  // namespace stackproof
