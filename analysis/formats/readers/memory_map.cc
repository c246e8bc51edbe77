#include "analysis/formats/readers/memory_map.h"

#include "analysis/formats/readers/common/lines.h"
#include "analysis/formats/readers/common/values.h"
#include "analysis/support/match.h"

namespace stackproof {

AddressFrames::AddressFrames(const SymbolizedFile& file, std::string_view map,
                             ProfileBuilder& builder)
    : file_(file), builder_(builder) {
  static const RE2 kMapping(R"(\s*([0-9a-f]+)-([0-9a-f]+) ..x. ([0-9a-f]+) \S+ \d+\s+(\S.*))",
                            RE2::Latin1);
  if (file.has_symbol_section) builder.MarkInlining();
  while (!map.empty()) {
    Module module;
    std::string path;
    if (!FullMatch(TakeLine(map), kMapping, RE2::Hex(&module.start), RE2::Hex(&module.limit),
                   RE2::Hex(&module.file_offset), &path))
      continue;
    module.file = builder.String(Trim(path));
    by_limit_[module.limit] = builder.AddModule(module);
  }
}

ModuleId AddressFrames::ModuleAt(uint64_t address) const {
  const auto found = by_limit_.upper_bound(address);
  return found != by_limit_.end() &&
                 builder_.tables().modules[Index(found->second)].start <= address
             ? found->second
             : ModuleId{};
}

void AddressFrames::Append(uint64_t address, uint64_t key, std::vector<FrameId>& frames) {
  const auto names = file_.names.find(key);
  if (names == file_.names.end()) {
    const auto [known, is_new] = unnamed_.try_emplace(address);
    if (is_new) known->second = builder_.AddressFrame(address, ModuleAt(address));
    builder_.CountLoss(loss::kNoSymbol, kAddressLoss);
    return frames.push_back(known->second);
  }
  std::vector<FrameId>& known = named_[key];
  while (known.size() < names->second.size()) {
    known.push_back(builder_.Locate({.name = names->second[known.size()],
                                     .module = ModuleAt(address),
                                     .address = address,
                                     .is_inlined = !known.empty()}));
  }
  frames.insert(frames.end(), known.begin(), known.end());
}

}  // namespace stackproof
