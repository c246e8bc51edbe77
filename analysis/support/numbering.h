#pragma once

#include <boost/unordered/unordered_flat_map.hpp>
#include <cstddef>
#include <vector>

namespace stackproof {

// Numbers keys from 0 in the order of their first use, which is how every format's tables are
// kept free of duplicates and of unused entries.
template <typename Key, typename Map = boost::unordered_flat_map<Key, uint32_t>>
class Numbering {
 public:
  size_t operator()(const Key& key) {
    const auto [entry, is_new] = numbers_.try_emplace(key, keys_.size());
    if (is_new) keys_.push_back(key);
    return entry->second;
  }

  // Each at the position of its number.
  const std::vector<Key>& keys() const { return keys_; }

 private:
  Map numbers_;
  std::vector<Key> keys_;
};

}  // namespace stackproof
