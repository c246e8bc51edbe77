// For JSON whose long lists are written as text, since a tree of them would take far more memory.
#pragma once

#include <nlohmann/json.hpp>
#include <string>

namespace stackproof {

// Appends an object, which must have a member, and leaves it open for more.
inline void OpenObject(const nlohmann::json& object, std::string& text) {
  text += object.dump();
  text.back() = ',';
}

// After items that each end in a comma, or after none.
inline void CloseList(std::string& text) {
  if (text.ends_with(',')) text.pop_back();
  text += ']';
}

}  // namespace stackproof
