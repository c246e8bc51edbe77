// What is behind JsonDocument and JsonValue: a text as simdjson has parsed it. Long lists are left
// out of the document's tree, and get trees of their own while they are read.
#pragma once

#include <simdjson.h>

#include <bit>
#include <boost/unordered/unordered_flat_map.hpp>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "analysis/formats/readers/common/json.h"
#include "analysis/formats/readers/common/json_scan.h"

namespace stackproof {

struct ParsedJson {
  using Element = simdjson::dom::element;
  using Node = JsonValue::Node;
  using Members = std::map<std::string_view, Element>;

  struct LeftOutList {
    LongList source;
    size_t size = 0;
    mutable std::unique_ptr<ParsedJson> whole;  // Once someone needs all of it at once.
  };

  // All of `json` is checked. A syntax error is an InputError with its line.
  static std::unique_ptr<ParsedJson> OfDocument(std::string_view json, size_t first_line);

  // Makes this the tree of some items of `list`, from the one at `first` on. False if they are no
  // JSON.
  bool ParseItems(std::string_view items, const JsonValue& list, size_t first,
                  simdjson::dom::parser& parser);

  static Element ElementOf(Node node) { return std::bit_cast<Element>(node); }
  JsonValue ValueOf(Element element) const { return {this, std::bit_cast<Node>(element)}; }

  // Null for any other list.
  const LeftOutList* LeftOut(Node list) const;
  // The list with its items, wherever they are.
  JsonValue Whole(Node list) const;
  // simdjson would walk each time from the start, for these three.
  size_t CountOf(Node list) const;
  Element ItemAt(Node list, size_t position) const;
  const Members& MembersOf(Node object) const;
  // "$.samples[3]"
  std::string PathOf(Node node) const;

  Element root;

 private:
  using Marks = std::vector<simdjson::dom::array::iterator>;

  bool ParseDocument(std::string_view json);
  bool Parse(std::string& text, simdjson::dom::parser& parser);
  static bool CheckAndCount(const JsonValue& place, LeftOutList& list);
  // An object, and its key that is given again after a list.
  std::optional<std::pair<Element, std::string_view>> FindRepeatedList() const;
  void RefuseRepeatedLists() const;
  const Marks& MarksOf(Node list) const;

  simdjson::dom::document document_;
  std::string respelled_;
  std::map<Node, LeftOutList> left_out_;
  std::optional<JsonValue> owner_;  // The long list whose items `root` holds.
  size_t first_item_ = 0;
  mutable boost::unordered_flat_map<Node, Marks> marks_;
  mutable std::map<Node, Members> members_;
};

}  // namespace stackproof
