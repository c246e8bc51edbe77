#include "analysis/symbols/elf_file.h"

#include "analysis/support/error.h"

#ifdef STACKPROOF_HAS_ELFUTILS
#include <cxxabi.h>
#include <dwarf.h>
#include <elfutils/libdw.h>
#include <elfutils/libdwelf.h>
#include <fcntl.h>
#include <gelf.h>
#include <unistd.h>

#include <algorithm>
#include <cstdlib>
#include <map>
#include <utility>

#include "analysis/support/encoding.h"

namespace stackproof {
namespace {

std::string Demangled(const std::string& name) {
  if (!name.starts_with("_Z")) return name;
  const std::unique_ptr<char, decltype(&std::free)> plain(
      abi::__cxa_demangle(name.c_str(), nullptr, nullptr, nullptr), std::free);
  return plain ? plain.get() : name;
}

std::string TextOf(Dwarf_Die& entry, unsigned attribute) {
  Dwarf_Attribute value;
  const char* text = dwarf_formstring(dwarf_attr_integrate(&entry, attribute, &value));
  return text == nullptr ? "" : text;
}

Dwarf_Word NumberOf(Dwarf_Die& entry, unsigned attribute) {
  Dwarf_Attribute value;
  Dwarf_Word number = 0;
  return dwarf_formudata(dwarf_attr(&entry, attribute, &value), &number) == 0 ? number : 0;
}

// Things by the addresses that they cover.
template <typename Thing>
class RangeTable {
 public:
  void Add(uint64_t start, uint64_t end, const Thing& thing) {
    ranges_.try_emplace(start, end, thing);
  }

  void AddRangesOf(Dwarf_Die& entry) {
    Dwarf_Addr base = 0;
    Dwarf_Addr start = 0;
    Dwarf_Addr end = 0;
    for (ptrdiff_t at = 0; (at = dwarf_ranges(&entry, at, &base, &start, &end)) > 0;) {
      if (start != 0) Add(start, end, entry);  // The linker puts what it discarded at 0.
    }
  }

  Thing* Find(uint64_t address) {
    auto found = ranges_.upper_bound(address);
    if (found == ranges_.begin()) return nullptr;
    return address < (--found)->second.first ? &found->second.second : nullptr;
  }

 private:
  std::map<uint64_t, std::pair<uint64_t, Thing>> ranges_;
};

class LibdwFile final : public ElfFile {
 public:
  explicit LibdwFile(Elf* elf) : elf_(elf, elf_end) {}

  std::string build_id() const override {
    const void* bytes = nullptr;
    const ssize_t size = dwelf_elf_gnu_build_id(elf_.get(), &bytes);
    return size > 0 ? ToHex({static_cast<const char*>(bytes), static_cast<size_t>(size)}) : "";
  }

  std::optional<uint64_t> AddressOfOffset(uint64_t offset) const override {
    GElf_Phdr part;
    for (int i = 0; gelf_getphdr(elf_.get(), i, &part) != nullptr; ++i) {
      if (part.p_type == PT_LOAD && offset - part.p_offset < part.p_filesz)
        return offset - part.p_offset + part.p_vaddr;
    }
    return std::nullopt;
  }

  std::vector<SourceFrame> FramesAt(uint64_t address) override {
    if (!std::exchange(is_indexed_, true)) Index();
    std::vector<SourceFrame> frames = FromDebugInfo(address);
    if (const std::string* symbol = symbols_.Find(address)) {
      // A static function has its arguments only in the symbol table.
      if (frames.empty()) frames.emplace_back();
      if (frames.front().system_name.empty()) frames.front().system_name = *symbol;
    }
    for (SourceFrame& frame : frames) {
      if (!frame.system_name.empty()) frame.name = Demangled(frame.system_name);
    }
    return frames;
  }

 private:
  void Index() {
    for (Elf_Scn* section = nullptr; (section = elf_nextscn(elf_.get(), section)) != nullptr;) {
      GElf_Shdr header;
      if (gelf_getshdr(section, &header) == nullptr ||
          (header.sh_type != SHT_SYMTAB && header.sh_type != SHT_DYNSYM))
        continue;
      Elf_Data* data = elf_getdata(section, nullptr);
      GElf_Sym symbol;
      for (int i = 0; data != nullptr && gelf_getsym(data, i, &symbol) != nullptr; ++i) {
        const char* name = elf_strptr(elf_.get(), header.sh_link, symbol.st_name);
        const int kind = GELF_ST_TYPE(symbol.st_info);
        if ((kind != STT_FUNC && kind != STT_GNU_IFUNC) || symbol.st_size == 0 || name == nullptr)
          continue;
        const std::string_view text = name;
        symbols_.Add(symbol.st_value, symbol.st_value + symbol.st_size,
                     std::string(text.substr(0, text.find('@'))));
      }
    }
    dwarf_.reset(dwarf_begin_elf(elf_.get(), DWARF_C_READ, nullptr));
    Dwarf_Die unit;
    // Not .debug_aranges, which Clang does not write.
    for (Dwarf_CU* at = nullptr;
         dwarf_ && dwarf_get_units(dwarf_.get(), at, &at, nullptr, nullptr, &unit, nullptr) == 0;)
      units_.AddRangesOf(unit);
  }

  static int AddFunction(Dwarf_Die* function, void* table) {
    static_cast<RangeTable<Dwarf_Die>*>(table)->AddRangesOf(*function);
    return DWARF_CB_OK;
  }

  // The function and the inlined calls that hold the address, outermost first.
  std::vector<Dwarf_Die> ScopesAt(Dwarf_Die& unit, uint64_t address) {
    const auto [functions, is_new] = functions_.try_emplace(dwarf_dieoffset(&unit));
    if (is_new) dwarf_getfuncs(&unit, AddFunction, &functions->second, 0);
    const Dwarf_Die* function = functions->second.Find(address);
    if (function == nullptr) return {};
    std::vector<Dwarf_Die> scopes = {*function};
    Dwarf_Die inner = *function;
    for (bool has_next = dwarf_child(&inner, &inner) == 0; has_next;) {
      const bool holds_it = dwarf_haspc(&inner, address) > 0;
      if (holds_it && dwarf_tag(&inner) == DW_TAG_inlined_subroutine) scopes.push_back(inner);
      has_next = (holds_it ? dwarf_child(&inner, &inner) : dwarf_siblingof(&inner, &inner)) == 0;
    }
    return scopes;
  }

  std::vector<SourceFrame> FromDebugInfo(uint64_t address) {
    Dwarf_Die* unit = units_.Find(address);
    if (unit == nullptr) return {};
    Dwarf_Files* files = nullptr;
    dwarf_getsrcfiles(unit, &files, nullptr);
    std::vector<SourceFrame> frames;
    const auto place = [&](const char* file, int64_t line) {
      frames.back().file = file == nullptr ? "" : file;
      frames.back().line = line;
    };
    for (Dwarf_Die& scope : ScopesAt(*unit, address)) {
      // An inlined call says where its caller is.
      if (!frames.empty()) {
        place(dwarf_filesrc(files, NumberOf(scope, DW_AT_call_file), nullptr, nullptr),
              static_cast<int64_t>(NumberOf(scope, DW_AT_call_line)));
      }
      frames.push_back(
          {.name = TextOf(scope, DW_AT_name), .system_name = TextOf(scope, DW_AT_linkage_name)});
    }
    Dwarf_Line* row = dwarf_getsrc_die(unit, address);
    if (int line = 0; !frames.empty() && row != nullptr && dwarf_lineno(row, &line) == 0)
      place(dwarf_linesrc(row, nullptr, nullptr), line);
    return frames;
  }

  std::unique_ptr<Elf, decltype(&elf_end)> elf_;
  std::unique_ptr<Dwarf, decltype(&dwarf_end)> dwarf_{nullptr, dwarf_end};
  bool is_indexed_ = false;
  RangeTable<std::string> symbols_;
  RangeTable<Dwarf_Die> units_;
  std::map<Dwarf_Off, RangeTable<Dwarf_Die>> functions_;  // By unit.
};

}  // namespace

std::unique_ptr<ElfFile> ElfFile::Open(const fs::path& path) {
  if (!FileStartsWith(path, ELFMAG)) return nullptr;
  elf_version(EV_CURRENT);
  const int descriptor = open(path.c_str(), O_RDONLY | O_CLOEXEC);
  Elf* elf = elf_begin(descriptor, ELF_C_READ_MMAP, nullptr);
  // All is in memory then, so that a folder of many files takes no descriptor for each.
  const bool is_read =
      elf != nullptr && elf_kind(elf) == ELF_K_ELF && elf_cntl(elf, ELF_C_FDREAD) == 0;
  close(descriptor);
  auto file = std::make_unique<LibdwFile>(elf);
  if (!is_read) Fail("{}: is a damaged ELF file", path.string());
  return file;
}

}  // namespace stackproof

#else

std::unique_ptr<stackproof::ElfFile> stackproof::ElfFile::Open(const fs::path& path) {
  Fail("{}: this stackproof was built without elfutils, so it cannot read binaries", path.string());
}

#endif
