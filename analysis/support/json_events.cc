#include "analysis/support/json_events.h"

#include <algorithm>
#include <iterator>
#include <nlohmann/json.hpp>

#include "analysis/support/encoding.h"
#include "analysis/support/error.h"
#include "analysis/support/limits.h"
#include "analysis/support/text.h"

namespace stackproof {
namespace {

// nlohmann's events carry no position, so its input reports how far it has been read.
class TrackingIterator {
 public:
  using iterator_category = std::input_iterator_tag;
  using value_type = char;
  using difference_type = std::ptrdiff_t;
  using pointer = const char*;
  using reference = const char&;

  TrackingIterator(const char* at, const char** last_read) : at_(at), last_read_(last_read) {}
  reference operator*() const { return *at_; }
  TrackingIterator& operator++() {
    *last_read_ = at_++;
    return *this;
  }
  bool operator==(const TrackingIterator& other) const { return at_ == other.at_; }

 private:
  const char* at_;
  const char** last_read_;
};

// The method names are nlohmann's.
class SaxAdapter {
 public:
  explicit SaxAdapter(JsonHandler& handler) : handler_(handler) {}

  bool null() { return Scalar(nullptr); }
  bool boolean(bool value) { return Scalar(value); }
  bool number_integer(int64_t value) { return Scalar(value); }
  bool number_unsigned(uint64_t value) { return Scalar(value); }
  bool number_float(double value, const std::string& /*text*/) { return Scalar(value); }
  bool string(std::string& value) { return Scalar(value); }
  static bool binary(nlohmann::json::binary_t& /*value*/) { return false; }
  bool start_object(size_t /*size*/) { return Open(false); }
  bool start_array(size_t /*size*/) { return Open(true); }
  bool end_object() { return Close(); }
  bool end_array() { return Close(); }
  bool key(std::string& key) {
    handler_.OnKey(key);
    return true;
  }
  static bool parse_error(size_t /*position*/, const std::string& /*token*/,
                          const std::exception& error) {
    // "[json.exception.parse_error.101] parse error at line 1, column 2: syntax error ... - CAUSE"
    std::string_view cause = error.what();
    for (const std::string_view lead_in : {"] ", " - "}) {
      const size_t at = cause.find(lead_in);
      if (at != std::string_view::npos) cause.remove_prefix(at + lead_in.size());
    }
    Fail("invalid JSON: {}", ToValidUtf8(cause.substr(0, 200)));
  }

 private:
  bool Scalar(JsonScalar value) {
    handler_.OnScalar(std::move(value));
    return true;
  }
  bool Open(bool is_array) {
    CheckLimit(Limit::kNesting, ++depth_, "the nesting");
    handler_.OnOpen(is_array);
    return true;
  }
  bool Close() {
    --depth_;
    handler_.OnClose();
    return true;
  }

  JsonHandler& handler_;
  size_t depth_ = 0;
};

// What people who know JavaScript type, in their own words. The parser stopped at `rest`.
std::string_view SlipAt(std::string_view before, std::string_view rest) {
  if (rest.starts_with("//") || rest.starts_with("/*") || rest.starts_with('#')) {
    return R"(JSON has no comments; put the text in a "note" key)";
  }
  if ((rest.starts_with('}') || rest.starts_with(']')) && Trim(before).ends_with(',')) {
    return "JSON allows no trailing comma; remove the one before this bracket";
  }
  return "";
}

}  // namespace

void JsonHandler::Parse(std::string_view json, size_t first_line) {
  json_ = json;
  position_ = counted_to_ = json.data();
  line_ = first_line;
  SaxAdapter adapter(*this);
  try {
    nlohmann::json::sax_parse(TrackingIterator(position_, &position_),
                              TrackingIterator(position_ + json.size(), &position_), &adapter);
    // nlohmann takes a NUL for the end of the input, and would ignore what follows it.
    if (!json.empty() && *position_ == '\0') Fail("invalid JSON: a NUL byte");
  } catch (const InputError& error) {
    const std::string_view before = json_.substr(0, position_ - json_.data());
    std::string cause = error.what();
    // In a string they are text, and the fault is another.
    const bool is_syntax =
        cause.starts_with("invalid JSON") && cause.find("invalid string") == std::string::npos;
    if (const auto slip = SlipAt(before, json_.substr(before.size())); is_syntax && !slip.empty()) {
      cause = fmt::format("invalid JSON: {}", slip);
    }
    Fail("line {}, column {}: {}", Line(), before.size() - before.rfind('\n'), cause);
  }
}

size_t JsonHandler::Line() {
  line_ += std::count(counted_to_, position_, '\n');
  counted_to_ = position_;
  return line_;
}

}  // namespace stackproof
