// For vectors, until C++23 has append_range.
#pragma once

#include <vector>

namespace stackproof {

template <typename Item>
void Append(std::vector<Item>& to, const std::vector<Item>& more) {
  to.insert(to.end(), more.begin(), more.end());
}

}  // namespace stackproof
