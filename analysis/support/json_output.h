// Shared by everything that writes JSON.
#pragma once

#include <cmath>
#include <nlohmann/json.hpp>
#include <optional>
#include <string>

#include "analysis/support/number.h"

namespace stackproof {

// Keeps keys in the order in which they were set.
using Json = nlohmann::ordered_json;

// An integer where that is exact, so that large totals keep every digit.
inline Json JsonNumber(const Exact& number) {
  const std::optional<Sum> whole = number.AsWhole();
  if (whole && *whole >= 0 && *whole <= UINT64_MAX) return static_cast<uint64_t>(*whole);
  if (whole && *whole < 0 && *whole >= INT64_MIN) return static_cast<int64_t>(*whole);
  return static_cast<Real>(number);
}

inline Json OrNull(const std::optional<Exact>& number) {
  return number ? JsonNumber(*number) : Json();
}

// File names need not be UTF-8, and must not make us throw.
inline std::string Serialize(const Json& json, int indent = 2) {
  return json.dump(indent, ' ', false, Json::error_handler_t::replace);
}

// NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE, for our Json: each field is a key of its own name.
#define STACKPROOF_JSON_FIELDS(Type, ...)                                      \
  inline void to_json(Json& nlohmann_json_j, const Type& nlohmann_json_t) {    \
    NLOHMANN_JSON_EXPAND(NLOHMANN_JSON_PASTE(NLOHMANN_JSON_TO, __VA_ARGS__))   \
  }                                                                            \
  inline void from_json(const Json& nlohmann_json_j, Type& nlohmann_json_t) {  \
    NLOHMANN_JSON_EXPAND(NLOHMANN_JSON_PASTE(NLOHMANN_JSON_FROM, __VA_ARGS__)) \
  }

}  // namespace stackproof
