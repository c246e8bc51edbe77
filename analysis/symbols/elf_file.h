// One ELF file's symbols and debug information. Only this file's source sees elfutils.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "analysis/support/file.h"

namespace stackproof {

struct SourceFrame {
  std::string name;  // Demangled.
  std::string system_name;
  std::string file;
  int64_t line = 0;
};

class ElfFile {
 public:
  // Null if it is no ELF file. In a build without elfutils, an InputError.
  static std::unique_ptr<ElfFile> Open(const fs::path& path);

  ElfFile() = default;
  ElfFile(const ElfFile&) = delete;
  ElfFile& operator=(const ElfFile&) = delete;
  virtual ~ElfFile() = default;

  // In hex; empty if it has none.
  virtual std::string build_id() const = 0;
  // Where this offset of the file is loaded, in the file's own addresses.
  virtual std::optional<uint64_t> AddressOfOffset(uint64_t offset) const = 0;
  // The function at that address, and then those that are inlined into it. Empty if unknown.
  virtual std::vector<SourceFrame> FramesAt(uint64_t address) = 0;
};

}  // namespace stackproof
