// The copy of /proc/self/maps that ends a legacy profile:
//
//   00400000-00403000 r-xp 00001000 08:01 1234   /app/work
#pragma once

#include <map>
#include <string_view>
#include <unordered_map>

#include "analysis/formats/readers/symbol_section.h"
#include "analysis/profile/builder.h"

namespace stackproof {

// Turns a legacy profile's addresses into frames.
class AddressFrames {
 public:
  // Lines of `map` that are no mapping of code are passed over.
  AddressFrames(const SymbolizedFile& file, std::string_view map, ProfileBuilder& builder);

  ModuleId ModuleAt(uint64_t address) const;
  // Appends the functions at `key` in the file's symbols, outermost first, or else the address.
  void Append(uint64_t address, uint64_t key, std::vector<FrameId>& frames);

 private:
  const SymbolizedFile& file_;
  ProfileBuilder& builder_;
  std::map<uint64_t, ModuleId> by_limit_;
  std::unordered_map<uint64_t, FrameId> unnamed_;
  std::unordered_map<uint64_t, std::vector<FrameId>> named_;
};

}  // namespace stackproof
