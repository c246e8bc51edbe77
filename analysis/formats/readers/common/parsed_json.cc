#include "analysis/formats/readers/common/parsed_json.h"

#include <algorithm>
#include <span>

#include "analysis/support/error.h"
#include "analysis/support/json_events.h"
#include "analysis/support/limits.h"
#include "analysis/support/parallel.h"

namespace stackproof {
namespace {

namespace dom = simdjson::dom;

// Of a list's items, every so many are marked.
constexpr size_t kMarkEvery = 8;

// A list or an object that a walk is inside.
struct Level {
  bool is_list = false;
  size_t position = 0;
  dom::array::iterator item, items_end;
  dom::object::iterator member, members_end;

  bool is_done() const { return is_list ? item == items_end : member == members_end; }
  void Advance() {
    ++position;
    if (is_list) {
      ++item;
    } else {
      ++member;
    }
  }
};

// Visits each value in the order of the text, with the levels above it, until `visit` says false.
template <typename Visit>
void Walk(dom::element at, Visit visit) {
  for (std::vector<Level> levels; visit(at, std::span<const Level>(levels));) {
    if (dom::array list; at.get(list) == simdjson::SUCCESS) {
      levels.push_back({.is_list = true, .item = list.begin(), .items_end = list.end()});
    } else if (dom::object object; at.get(object) == simdjson::SUCCESS) {
      levels.push_back({.member = object.begin(), .members_end = object.end()});
    } else if (!levels.empty()) {
      levels.back().Advance();
    }
    while (!levels.empty() && levels.back().is_done()) {
      levels.pop_back();
      if (!levels.empty()) levels.back().Advance();
    }
    if (levels.empty()) return;
    at = levels.back().is_list ? *levels.back().item : levels.back().member.value();
  }
}

// simdjson does not say where a text is wrong, and refuses the integers beyond 64 bits that
// JavaScript writes. This fails at the place, or gives the text with those integers as fractions.
class Respeller final : public JsonHandler {
 public:
  static std::string Respell(std::string_view json, size_t first_line) {
    Respeller respeller(json);
    respeller.Parse(json, first_line);
    return respeller.text_.append(json.substr(respeller.copied_));
  }

  void OnScalar(JsonScalar value) override {
    if (!std::holds_alternative<double>(value)) return;
    const std::string_view before = json_.substr(0, Offset());
    const std::string_view number = before.substr(before.find_last_not_of("0123456789+-.eE") + 1);
    if (number.find_first_of(".eE") != std::string_view::npos) return;
    text_.append(before.substr(copied_)).append(".0");
    copied_ = before.size();
  }
  void OnKey(std::string& /*key*/) override {}
  void OnOpen(bool /*is_array*/) override {}
  void OnClose() override {}

 private:
  explicit Respeller(std::string_view json) : json_(json) {}

  std::string_view json_;
  std::string text_;
  size_t copied_ = 0;
};

}  // namespace

std::unique_ptr<ParsedJson> ParsedJson::OfDocument(std::string_view json, size_t first_line) {
  auto tree = std::make_unique<ParsedJson>();
  if (tree->ParseDocument(json)) return tree;
  tree = std::make_unique<ParsedJson>();
  tree->respelled_ = Respeller::Respell(json, first_line);
  if (!tree->ParseDocument(tree->respelled_)) Fail("line {}: invalid JSON", first_line);
  return tree;
}

bool ParsedJson::Parse(std::string& text, dom::parser& parser) {
  marks_.clear();
  members_.clear();
  text.reserve(text.size() + simdjson::SIMDJSON_PADDING);
  // The outline has checked the nesting, and no text nests deeper than it is long.
  const size_t depth = std::min<size_t>(text.size(), stackproof::ValueOf(Limit::kNesting)) + 2;
  simdjson::error_code error = simdjson::SUCCESS;
  if (parser.capacity() < text.size() || parser.max_depth() < depth)
    error = parser.allocate(text.size(), depth);
  if (error == simdjson::SUCCESS) error = parser.parse_into_document(document_, text).get(root);
  if (error == simdjson::MEMALLOC) throw std::bad_alloc();
  if (error == simdjson::CAPACITY) Fail("it has over 4 GiB of JSON in one piece");
  return error == simdjson::SUCCESS;
}

bool ParsedJson::ParseDocument(std::string_view json) {
  std::optional<JsonOutline> outline = Outline(json);
  dom::parser parser;
  if (!outline || !Parse(outline->text, parser)) return false;
  RefuseRepeatedLists();
  std::vector<Element> places;
  Walk(root, [&, ordinal = size_t{0}](Element at, auto) mutable {
    if (places.size() == outline->long_lists.size()) return false;
    if (at.is_array() && ordinal++ == outline->long_lists[places.size()].ordinal)
      places.push_back(at);
    return true;
  });
  for (size_t i = 0; i < places.size(); ++i) {
    LeftOutList& list = left_out_[std::bit_cast<Node>(places[i])];
    list.source = std::move(outline->long_lists[i]);
    if (!CheckAndCount(ValueOf(places[i]), list)) return false;
  }
  return true;
}

bool ParsedJson::CheckAndCount(const JsonValue& place, LeftOutList& list) {
  const std::vector<std::string_view>& runs = list.source.runs;
  std::vector<dom::parser> parsers(WorkerCount());
  std::vector<ParsedJson> parts(parsers.size());
  std::vector<std::optional<size_t>> sizes(runs.size());  // Of the sound runs.
  ParallelFor(runs.size(), parsers.size(), [&](size_t i, size_t worker) {
    ParsedJson& part = parts[worker];
    if (!part.ParseItems(runs[i], place, 0, parsers[worker])) return;
    if (runs[i].find('{') == std::string_view::npos || !part.FindRepeatedList())
      sizes[i] = dom::array(part.root).size();
  });
  for (size_t i = 0; i < runs.size(); ++i) {
    const std::optional<size_t> size = sizes[i];
    if (!size) {
      // Only now is it known where the run starts, for the path in the error.
      if (parts[0].ParseItems(runs[i], place, list.size, parsers[0]))
        parts[0].RefuseRepeatedLists();
      return false;
    }
    list.size += *size;
  }
  return true;
}

bool ParsedJson::ParseItems(std::string_view items, const JsonValue& list, size_t first,
                            dom::parser& parser) {
  owner_ = list;
  first_item_ = first;
  std::string text;
  text.reserve(items.size() + 2 + simdjson::SIMDJSON_PADDING);
  text.append("[").append(items).append("]");
  return Parse(text, parser);
}

std::optional<std::pair<ParsedJson::Element, std::string_view>> ParsedJson::FindRepeatedList()
    const {
  std::optional<std::pair<Element, std::string_view>> found;
  std::vector<std::tuple<std::string_view, size_t, bool>> keys;
  Walk(root, [&](Element at, auto) {
    dom::object object;
    if (at.get(object) != simdjson::SUCCESS) return true;
    keys.clear();
    for (const auto [key, value] : object) {
      const bool has_items = value.is_array() && dom::array(value).size() > 0;
      if (has_items || !keys.empty()) keys.emplace_back(key, keys.size(), has_items);
    }
    std::ranges::sort(keys);
    for (size_t i = 1; i < keys.size() && !found; ++i) {
      const auto& [key, position, has_items] = keys[i - 1];
      if (has_items && key == std::get<0>(keys[i])) found.emplace(at, key);
    }
    return !found;
  });
  return found;
}

// The last of two values wins, but a list may be samples, which would be lost.
void ParsedJson::RefuseRepeatedLists() const {
  if (const auto found = FindRepeatedList())
    ValueOf(found->first).Reject(fmt::format("the list \"{}\" is given twice", found->second));
}

const ParsedJson::LeftOutList* ParsedJson::LeftOut(Node list) const {
  if (dom::array(ElementOf(list)).size() != 1) return nullptr;
  const auto found = left_out_.find(list);
  return found == left_out_.end() ? nullptr : &found->second;
}

JsonValue ParsedJson::Whole(Node list) const {
  const JsonValue own = {this, list};
  const LeftOutList* left_out = LeftOut(list);
  if (left_out == nullptr) return own;
  if (!left_out->whole) {
    const std::string_view text = left_out->source.text;
    dom::parser parser;
    left_out->whole = std::make_unique<ParsedJson>();
    left_out->whole->ParseItems(text.substr(1, text.size() - 2), own, 0, parser);
  }
  return left_out->whole->ValueOf(left_out->whole->root);
}

const ParsedJson::Marks& ParsedJson::MarksOf(Node list) const {
  Marks& marks = marks_[list];
  if (!marks.empty()) return marks;
  const dom::array items = ElementOf(list);
  size_t position = 0;
  for (auto item = items.begin(); item != items.end(); ++item) {
    if (position++ % kMarkEvery == 0) marks.push_back(item);
  }
  return marks;
}

size_t ParsedJson::CountOf(Node list) const {
  const Marks& marks = MarksOf(list);
  size_t count = (marks.size() - 1) * kMarkEvery;
  for (auto item = marks.back(); item != dom::array(ElementOf(list)).end(); ++item) ++count;
  return count;
}

ParsedJson::Element ParsedJson::ItemAt(Node list, size_t position) const {
  auto item = position < kMarkEvery ? dom::array(ElementOf(list)).begin()
                                    : MarksOf(list)[position / kMarkEvery];
  for (size_t i = 0; i < position % kMarkEvery; ++i) ++item;
  return *item;
}

const ParsedJson::Members& ParsedJson::MembersOf(Node object) const {
  const auto [known, is_new] = members_.try_emplace(object);
  if (is_new) {
    for (const auto [key, value] : dom::object(ElementOf(object))) known->second[key] = value;
  }
  return known->second;
}

// Paths are found only once something is wrong.
std::string ParsedJson::PathOf(Node node) const {
  std::string path = owner_ ? owner_->Path() : "$";
  Walk(root, [&](Element at, std::span<const Level> levels) {
    if (std::bit_cast<Node>(at) != node) return true;
    for (const Level& level : levels) {
      const size_t position = level.position + (&level == levels.data() ? first_item_ : 0);
      path +=
          level.is_list ? fmt::format("[{}]", position) : fmt::format(".{}", level.member.key());
    }
    return false;
  });
  return path;
}

}  // namespace stackproof
