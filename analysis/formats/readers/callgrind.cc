// The callgrind format, from Valgrind, `pprof -callgrind`, Xdebug and others.
//
//   events: Ir        the cost columns
//   fn=(1) main       the current function; (1) stands for its name from here on
//   16 20             a position, then self costs
//   cfn=work          the target of the next call
//   calls=3 50
//   16 400            the inclusive cost of those calls

#include <algorithm>
#include <map>
#include <numeric>
#include <set>
#include <span>
#include <unordered_map>

#include "analysis/formats/reader.h"
#include "analysis/formats/readers/common/call_graph.h"
#include "analysis/formats/readers/common/lines.h"
#include "analysis/formats/readers/common/values.h"
#include "analysis/profile/labels.h"
#include "analysis/profile/meaning.h"
#include "analysis/support/match.h"
#include "analysis/support/numbering.h"

namespace stackproof {
namespace {

// Stacks are rebuilt for each. Valgrind has at most 20.
constexpr size_t kMaxEvents = 64;

using Costs = std::vector<int64_t>;

struct Routine {
  std::string_view name;
  std::string_view file;
  std::string_view object;
  auto operator<=>(const Routine&) const = default;
};

// A file, which changes with inlined code, and a line in it.
using Position = std::pair<std::string_view, int64_t>;

size_t hash_value(const Routine& routine) {  // NOLINT(readability-identifier-naming): Boost's name.
  return boost::hash_value(std::tie(routine.name, routine.file, routine.object));
}

// All calls from one routine to another. There may be millions, so they name things by number.
struct Calls {
  uint32_t caller;
  uint32_t target;
  uint32_t site;                 // kSeveralSites if they are not all from one position.
  uint32_t uncounted_lines = 0;  // With calls=0: pprof's, which cuts each cost to a whole unit.

  static constexpr uint32_t kSeveralSites = UINT32_MAX;
  void Join(const Calls& other) {
    if (site != other.site) site = kSeveralSites;
    uncounted_lines += other.uncounted_lines;
  }
};

// A header and its body. Valgrind writes one for each thread and each dump.
struct Part {
  std::vector<TypeId> events;
  size_t positions = 1;
  size_t line_position = 0;  // Which of them is the line, if any.
  std::string_view process_id;
  std::string_view thread_id;
  std::map<Routine, Costs> self;
  std::map<Routine, std::map<Position, Costs>> self_by_line;
  Numbering<Routine> routines;
  Numbering<Position> sites;
  boost::unordered_flat_map<std::pair<uint32_t, uint32_t>, uint32_t> call_positions;
  std::vector<Calls> calls;
  Costs call_costs;  // For each of `calls`, one for each event.
  Costs total;
  Costs summary;
  bool has_summary = false;
  bool has_totals = false;

  std::span<int64_t> CostsOf(size_t call) {
    return std::span(call_costs).subspan(call * events.size(), events.size());
  }
};

// One of the three spaces of ids.
class Names {
 public:
  explicit Names(ProfileBuilder& builder) : builder_(builder) {}

  std::string_view Resolve(std::string_view value) {
    value = Trim(value);
    const size_t close = value.find(')');
    if (!value.starts_with('(') || close == std::string_view::npos) return value;
    const auto id = ParseInteger<uint64_t>(value.substr(1, close - 1));
    if (!id) return value;
    const std::string_view name = Trim(value.substr(close + 1));
    if (!name.empty()) return names_[*id] = name;
    const auto found = names_.find(*id);
    if (found != names_.end()) return found->second;
    builder_.CountLoss(loss::kDanglingIndex, "ids have no name, so the id is used as the name");
    return names_[*id] = value;
  }

 private:
  ProfileBuilder& builder_;
  std::unordered_map<uint64_t, std::string_view> names_;
};

int64_t ParseNumber(std::string_view word) {
  std::string_view digits = word;
  const bool is_negative = TakePrefix(digits, "-");
  if (!is_negative) TakePrefix(digits, "+");
  const int base = TakePrefix(digits, "0x") ? 16 : 10;
  const auto number = ParseInteger<int64_t>(digits, base);
  if (!number || *number < 0) FailExpecting("a 64-bit number", word);
  return is_negative ? -*number : *number;
}

void AddEach(std::span<int64_t> sums, std::span<const int64_t> costs) {
  for (size_t i = 0; i < costs.size(); ++i) sums[i] = CheckedAdd(sums[i], costs[i]);
}

void AddTo(Costs& sums, const Costs& costs) {
  sums.resize(std::max(sums.size(), costs.size()));
  AddEach(sums, costs);
}

int64_t CostAt(const Costs& costs, size_t event) { return event < costs.size() ? costs[event] : 0; }

// Converters of Python's profiles cut each function's cost down to a whole unit, but not the
// summary.
bool FallsShort(const Part& part, bool may_be_rounded) {
  for (size_t event = 0; event < part.summary.size(); ++event) {
    const Sum rounding =
        may_be_rounded ? std::clamp<Sum>(part.summary[event] / 1000, 0, part.self.size()) : 0;
    if (CostAt(part.total, event) + rounding < part.summary[event]) return true;
  }
  return false;
}

// Producers are careless about the object and file of a call's target, so the closest of the
// functions with that name is meant.
Routine FindTarget(Routine target, const std::map<Routine, Costs>& defined) {
  if (defined.contains(target)) return target;
  for (const std::string_view file : {target.file, std::string_view()}) {
    const auto found = defined.lower_bound({target.name, file});
    if (found == defined.end() || found->first.name != target.name) continue;
    if (file.empty() || found->first.file == file) return found->first;
  }
  // pprof -call_tree numbers the contexts of a target, but not the function itself.
  static const RE2 kContext(R"((.*) \[\d+/\d+\])");
  re2::StringPiece name;
  if (!FullMatch(target.name, kContext, &name)) return target;
  const Routine plain = {{name.data(), name.size()}, target.file, target.object};
  return FullMatch(plain.name, kContext) ? plain : FindTarget(plain, defined);
}

// Valgrind writes f'2 for a deeper level of recursion, and f'caller with --separate-callers.
std::string_view WithoutContext(std::string_view name, const std::set<std::string_view>& bases) {
  const auto parts = Split(name, '\'');
  const bool has_context =
      parts.size() > 1 && (ParseInteger<unsigned>(parts[1]) || bases.contains(parts[1]));
  return has_context ? parts[0] : name;
}

class CallgrindReader {
 public:
  Profile Read(std::string_view text) && {
    const size_t lines =
        ForEachLine(text, [&](std::string_view line) { ReadLine(Trim(line)); }) - 1;
    WithContext(fmt::format("line {}", lines), [&] { FinishPart(); });
    CountEstimatedStacks(builder_);
    return std::move(builder_).Finish();
  }

 private:
  void ReadLine(std::string_view line) {
    if (line.empty() || line.starts_with('#')) return;
    if (std::string_view("0123456789+-*").find(line[0]) != std::string_view::npos) {
      return ReadCostLine(line);
    }
    if (call_count_) FailExpecting("the cost line of a call", line);
    const size_t end = line.find_first_of("=:");
    if (end == std::string_view::npos) {
      FailExpecting("a cost line, \"key=value\" or \"key: value\"", line);
    }
    if (line[end] == ':') return ReadHeader(line.substr(0, end), Trim(line.substr(end + 1)));
    // Xdebug draws a line between the runs that it appends to one file.
    if (!line.starts_with("====")) ReadName(line.substr(0, end), line.substr(end + 1));
  }

  void ReadHeader(std::string_view key, std::string_view value) {
    if (key == "summary") {
      if (!part_.events.empty()) part_.summary = ReadCosts(value);
      part_.has_summary = true;
      return;
    }
    if (key == "totals") return CheckTotals(ReadCosts(value));
    const bool starts_part =
        key == "events" || key == "part" || key == "pid" || key == "thread" || key == "positions";
    if (starts_part && (!part_.self.empty() || part_.has_totals)) FinishPart();
    if (key == "creator") {
      has_creator_ = true;
      promises_totals_ = value.starts_with("callgrind-") || value.starts_with("stackproof");
      is_xdebug_ = value.starts_with("xdebug");
    }
    if (key == "pid") part_.process_id = value;
    if (key == "thread") part_.thread_id = value;
    if (key == "events") ReadEvents(value);
    if (key == "positions") {
      part_.positions = 0;
      part_.line_position = SIZE_MAX;
      for (auto word = TakeWord(value); !word.empty(); word = TakeWord(value), ++part_.positions) {
        if (word == "line") part_.line_position = part_.positions;
      }
    }
  }

  // "Ir", pprof's "cpu(ms)" or Xdebug's "Time_(10ns)".
  void ReadEvents(std::string_view words) {
    static const RE2 kWithUnit(R"((.+?)_?\((.*)\))");
    part_.events.clear();
    for (auto word = TakeWord(words); !word.empty(); word = TakeWord(words)) {
      std::string name(word);
      std::string unit;
      FullMatch(word, kWithUnit, &name, &unit);
      if (is_xdebug_ && word == "Time") unit = "us";  // Before Xdebug 3.
      const TypeId type = builder_.Type(name, unit.empty() ? "count" : unit);
      if (std::ranges::count(part_.events, type) != 0) Fail("the event {} is listed twice", name);
      part_.events.push_back(builder_.Derived(type, Derivation::kCallGraph));
      if (part_.events.size() > kMaxEvents) Fail("there are more than {} events", kMaxEvents);
      if (const auto known = ParseUnit(unit); known && known->factor > 1) {
        builder_.CountLoss(
            loss::kRounded,
            fmt::format("event is in whole {}, so each cost may be rounded down", unit));
      }
    }
  }

  void ReadName(std::string_view key, std::string_view value) {
    if (key == "ob") {
      object_ = objects_.Resolve(value);
    } else if (key == "fl") {
      function_file_ = file_ = files_.Resolve(value);
    } else if (key == "fi" || key == "fe") {
      file_ = files_.Resolve(value);
    } else if (key == "fn") {
      file_ = function_file_.value_or(file_);
      function_ = {functions_.Resolve(value), file_, object_};
      self_ = &part_.self[function_];
      self_by_line_ = &part_.self_by_line[function_];
    } else if (key == "cob") {
      target_object_ = objects_.Resolve(value);
    } else if (key == "cfi" || key == "cfl") {
      target_file_ = files_.Resolve(value);
    } else if (key == "cfn") {
      target_name_ = functions_.Resolve(value);
    } else if (key == "calls") {
      call_count_ = ParseNumber(TakeWord(value));
    } else if (key == "jfi") {
      files_.Resolve(value);
    } else if (key == "jfn" || key == "frfn") {
      functions_.Resolve(value);
    } else if (key != "jump" && key != "jcnd" && key != "rec") {
      FailExpecting("a key of the callgrind format", key);
    }
  }

  Costs ReadCosts(std::string_view words) {
    Costs costs;
    for (auto word = TakeWord(words); !word.empty(); word = TakeWord(words)) {
      if (word == "*") builder_.CountLoss(loss::kRounded, "costs are written as * and read as 0");
      costs.push_back(word == "*" || word == "." ? 0 : ParseNumber(word));
    }
    while (!costs.empty() && costs.back() == 0) costs.pop_back();
    if (costs.size() > part_.events.size()) {
      Fail("it has {} for {}", Plural(costs.size(), "cost"), Plural(part_.events.size(), "event"));
    }
    return costs;
  }

  // "12", or "+3", "-3" or "*" from the last one.
  void MoveLine(std::string_view position) {
    const int sign = TakePrefix(position, "+") ? 1 : TakePrefix(position, "-") ? -1 : 0;
    const int base = TakePrefix(position, "0x") ? 16 : 10;
    const int64_t number = ParseInteger<uint32_t>(position, base).value_or(0);
    if (position != "*") line_ = sign == 0 ? number : line_ + sign * number;
  }

  void ReadCostLine(std::string_view line) {
    if (self_ == nullptr) Fail("a cost line comes before any fn=");
    for (size_t i = 0; i < part_.positions; ++i) {
      const std::string_view position = TakeWord(line);
      if (position.empty() ||
          position.find_first_not_of("0123456789abcdefABCDEFx+-*") != std::string_view::npos) {
        FailExpecting("a position", position);
      }
      if (i == part_.line_position) MoveLine(position);
    }
    const Costs costs = ReadCosts(line);
    if (!call_count_) {
      AddTo(*self_, costs);
      if (line_ > 0) AddTo((*self_by_line_)[{file_, line_}], costs);
      return AddTo(part_.total, costs);
    }
    if (!target_name_) Fail("a call comes before any cfn=");
    const Routine target = {*target_name_, target_file_.value_or(file_),
                            target_object_.value_or(object_)};
    const Calls call = {static_cast<uint32_t>(part_.routines(function_)),
                        static_cast<uint32_t>(part_.routines(target)),
                        static_cast<uint32_t>(part_.sites({file_, line_})),
                        call_count_ == 0 ? 1U : 0U};
    const auto [known, is_new] =
        part_.call_positions.try_emplace({call.caller, call.target}, part_.calls.size());
    if (is_new) {
      part_.calls.push_back(call);
      part_.call_costs.resize(part_.calls.size() * part_.events.size());
    } else {
      part_.calls[known->second].Join(call);
    }
    AddEach(part_.CostsOf(known->second), costs);
    call_count_.reset();
    target_file_.reset();
    target_object_.reset();
  }

  void CheckTotals(const Costs& stated) {
    part_.has_totals = true;
    for (size_t i = 0; i < part_.events.size(); ++i) {
      if (CostAt(stated, i) == CostAt(part_.total, i)) continue;
      Fail("the total of {} is given as {}, but its costs add up to {}",
           builder_.tables().Type(part_.events[i]).name, CostAt(stated, i), CostAt(part_.total, i));
    }
  }

  void FinishPart() {
    if (call_count_) Fail("cut short: a call has no cost line");
    if (part_.events.empty()) Fail("there is no \"events:\" line");
    // Xdebug's summary is written at the end of the run, and counts time outside any function too.
    if (is_xdebug_) {
      if (!part_.has_summary)
        builder_.CountLoss(loss::kCutShort, "parts have no summary, and may be cut short");
    } else if (!part_.has_totals && FallsShort(part_, !promises_totals_)) {
      if (promises_totals_)
        Fail("cut short: the costs are less than the summary, and \"totals:\" is missing");
      builder_.CountLoss(loss::kCutShort,
                         "parts cost less than their summary, and may be cut short");
    } else if (promises_totals_ && !part_.has_totals && !part_.has_summary) {
      builder_.CountLoss(loss::kCutShort, "parts have no totals, and may be cut short");
    }
    if (IsRubyProfsWallTime()) AddWaits();
    AddSegment();
    part_ = {.events = part_.events,
             .positions = part_.positions,
             .line_position = part_.line_position,
             .process_id = part_.process_id};
    self_ = nullptr;
  }

  // ruby-prof names no creator. With its other events, a wait is what other threads used.
  bool IsRubyProfsWallTime() const {
    return !has_creator_ && part_.events.size() == 1 &&
           builder_.tables().Type(part_.events[0]).name == "wall_time";
  }

  // ruby-prof takes the time in which another thread ran out of a method's own time, but leaves it
  // in the calls to that method. So the method's whole own time is what the calls to it cost, less
  // what its own calls cost.
  void AddWaits() {
    struct Balance {
      int64_t own = 0;
      int64_t calls = 0;  // Each cost is rounded, by up to half a unit.
      bool is_called = false;
    };
    std::vector<Balance> balances(part_.routines.keys().size());
    for (size_t call = 0; call < part_.calls.size(); ++call) {
      Balance& caller = balances[part_.calls[call].caller];
      Balance& target = balances[part_.calls[call].target];
      caller.own = CheckedSubtract(caller.own, part_.CostsOf(call)[0]);
      target.own = CheckedAdd(target.own, part_.CostsOf(call)[0]);
      ++caller.calls;
      ++target.calls;
      target.is_called = true;
    }
    for (size_t i = 0; i < balances.size(); ++i) {
      if (!balances[i].is_called) continue;
      const Routine& routine = part_.routines.keys()[i];
      const auto self = part_.self.find(routine);
      if (self == part_.self.end()) {
        builder_.CountLoss(loss::kCutShort,
                           "methods are called but not listed, so the file may be cut short");
        continue;
      }
      const int64_t wait =
          CheckedSubtract(std::max<int64_t>(balances[i].own, 0), CostAt(self->second, 0));
      if (wait < -balances[i].calls) continue;  // It is also the root, which nothing calls.
      AddTo(self->second, {wait});
      if (auto& lines = part_.self_by_line[routine]; lines.size() == 1)
        AddTo(lines.begin()->second, {wait});
    }
  }

  // Sorts the calls by the positions of their ends in the graph, and gives the first of each pair.
  // Several targets may mean one function, and the first call then takes in the others.
  std::vector<uint32_t> JoinCalls(const std::vector<uint32_t>& resolved) {
    part_.call_positions = decltype(part_.call_positions)();
    const auto ends_of = [&](uint32_t call) {
      return std::pair(resolved[part_.calls[call].caller], resolved[part_.calls[call].target]);
    };
    std::vector<uint32_t> order(part_.calls.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::sort(order, {}, ends_of);
    std::vector<uint32_t> joined;
    for (const uint32_t call : order) {
      if (joined.empty() || ends_of(joined.back()) != ends_of(call)) {
        joined.push_back(call);
        continue;
      }
      part_.calls[joined.back()].Join(part_.calls[call]);
      AddEach(part_.CostsOf(joined.back()), part_.CostsOf(call));
    }
    return joined;
  }

  void AddSegment() {
    std::set<std::string_view> bases;
    for (const auto& [function, costs] : part_.self) bases.insert(Split(function.name, '\'')[0]);
    const auto frame_at = [&](const Routine& function, const Position& at) {
      return builder_.Locate({WithoutContext(function.name, bases),
                              at.first == "???" ? "" : at.first, at.second,
                              builder_.AddModule(function.object == "???" ? "" : function.object)});
    };
    CallGraph graph;
    std::map<Routine, size_t> positions;
    const auto position_of = [&](const Routine& function) {
      const auto [entry, is_new] = positions.try_emplace(function, positions.size());
      if (is_new) {
        graph.functions.push_back({frame_at(function, {function.file, 0})});
      }
      return entry->second;
    };
    for (const auto& [function, costs] : part_.self) position_of(function);
    std::vector<Routine> routines = part_.routines.keys();
    std::ranges::sort(routines);
    std::vector<uint32_t> resolved(routines.size());
    for (const Routine& routine : routines)
      resolved[part_.routines(routine)] =
          static_cast<uint32_t>(position_of(FindTarget(routine, part_.self)));
    const std::vector<uint32_t> joined = JoinCalls(resolved);
    const size_t events = part_.events.size();
    graph.calls.reserve(joined.size());
    for (const uint32_t call : joined) {
      const auto [caller, target, site, uncounted_lines] = part_.calls[call];
      graph.calls.push_back(
          {.caller = resolved[caller], .callee = resolved[target], .slack = uncounted_lines});
      if (site != Calls::kSeveralSites)
        graph.calls.back().site = frame_at(part_.routines.keys()[caller], part_.sites.keys()[site]);
    }

    std::vector<std::tuple<StackId, uint32_t, int64_t>> cells;  // With the event.
    for (size_t event = 0; event < part_.events.size(); ++event) {
      size_t position = 0;
      for (const auto& [function, costs] : part_.self) {
        CallGraph::Function& node = graph.functions[position++];
        node.self = CostAt(costs, event);
        node.self_by_line.clear();
        Sum placed = 0;
        for (const auto& [at, own] : part_.self_by_line[function]) {
          if (CostAt(own, event) <= 0) continue;
          node.self_by_line.emplace_back(frame_at(function, at), CostAt(own, event));
          placed += CostAt(own, event);
        }
        if (placed > node.self)
          node.self_by_line.clear();  // Among negative costs, lines are no parts.
      }
      for (size_t i = 0; i < joined.size(); ++i)
        graph.calls[i].cost = part_.CostsOf(joined[i])[event];
      for (const auto& [stack, cost] : RebuildStacks(graph, builder_))
        cells.emplace_back(stack, event, cost);
    }
    std::vector<Label> labels;
    AppendId(kProcessIdKey, part_.process_id, builder_, labels);
    AppendId(kThreadIdKey, part_.thread_id, builder_, labels);
    const LabelSetId label_set = builder_.LabelSet(labels);
    Segment& segment = builder_.AddSegment(part_.events);
    std::ranges::sort(cells);
    const Costs zeros(events);
    for (const auto& [stack, event, cost] : cells) {
      if (segment.size() == 0 || segment.stacks.back() != stack)
        segment.Add(stack, label_set, zeros);
      int64_t& sum = segment.values[(segment.size() - 1) * events + event];
      sum = CheckedAdd(sum, cost);
    }
  }

  ProfileBuilder builder_;
  Part part_;
  bool has_creator_ = false;
  bool promises_totals_ = false;
  bool is_xdebug_ = false;
  Names objects_{builder_};
  Names files_{builder_};
  Names functions_{builder_};

  std::string_view object_;
  std::string_view file_;                          // Changes within a function, with inlined code.
  std::optional<std::string_view> function_file_;  // From fl=, which some producers never write.
  Routine function_;
  Costs* self_ = nullptr;
  std::map<Position, Costs>* self_by_line_ = nullptr;
  int64_t line_ = 0;

  std::optional<std::string_view> target_object_;
  std::optional<std::string_view> target_file_;
  std::optional<std::string_view> target_name_;
  std::optional<int64_t> call_count_;  // Set between calls= and its cost line.
};

// An "events:" line among header lines, and then nothing but the body of the format.
bool LooksLikeCallgrind(const Content& content) {
  std::string_view text = content.bytes();
  if (!content.is_text()) return false;
  if (text.starts_with("# callgrind format")) return true;
  static const RE2 kHeader(R"([a-z]+:.*|====.*)", RE2::Latin1);
  static const RE2 kBody(R"((ob|fl|fi|fe|fn)=.*|)", RE2::Latin1);
  bool has_events = false;
  std::string_view line = TakeContentLine(text);
  for (; FullMatch(line, kHeader); line = TakeContentLine(text)) {
    if (line.starts_with("creator: callgrind") || line.starts_with("positions:")) return true;
    has_events |= line.starts_with("events:");
  }
  return has_events && FullMatch(line, kBody);
}

}  // namespace

extern const Reader kCallgrindReader = {
    .name = "callgrind",
    .looks_like = LooksLikeCallgrind,
    .read =
        [](const Content& content) { return OneRecord(CallgrindReader().Read(content.bytes())); },
};

}  // namespace stackproof
