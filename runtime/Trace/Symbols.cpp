// Names for the code of the runtime and of libc, which CPU profiles show. They
// come from the symbol table in the program's file.

#include "runtime/Trace/Symbols.h"

#include "runtime/Base/Lock.h"
#include "runtime/Base/Syscall.h"
#include "runtime/Base/Vector.h"
#include "runtime/Trace/Location.h"

#include <elf.h>
#include <fcntl.h>
#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <cstring>
#include <span>
#include <utility>

namespace rt {

[[gnu::visibility("hidden")]] extern const char endOfText __asm__("etext");

namespace {
struct Symbol {
  uintptr_t entry;
  size_t size;
  const char *name;
};
} // namespace

bool isInProgramText(uintptr_t pc) {
  return reinterpret_cast<uintptr_t>(imageStart) < pc &&
         pc < reinterpret_cast<uintptr_t>(&endOfText);
}

/// Returns nothing if the file is hidden, or is that of an emulator or of a
/// program that has loaded the runtime as a library.
static std::span<const char> mapOwnFile() {
  const long file =
      systemCall(SYS_openat, AT_FDCWD, "/proc/self/exe", O_RDONLY | O_CLOEXEC);
  if (file < 0)
    return {};
  const long size = systemCall(SYS_lseek, file, 0, SEEK_END);
  const long address =
      systemCall(SYS_mmap, nullptr, size, PROT_READ, MAP_PRIVATE, file, 0);
  systemCall(SYS_close, file);
  if (isSyscallError(address))
    return {};
  auto *bytes = reinterpret_cast<char *>(address);
  if (std::memcmp(bytes, imageStart, sizeof(Elf64_Ehdr)) == 0)
    return {bytes, static_cast<size_t>(size)};
  unmapPages(bytes, size);
  return {};
}

template <typename T>
static std::span<const T> getArray(std::span<const char> file, size_t offset,
                                   size_t size) {
  if (offset + size > file.size())
    return {};
  return {reinterpret_cast<const T *>(file.data() + offset), size / sizeof(T)};
}

static void loadSymbols(Vector<Symbol> &symbols) {
  const auto &elfHeader = *reinterpret_cast<const Elf64_Ehdr *>(imageStart);
  const uintptr_t bias =
      elfHeader.e_type == ET_DYN ? reinterpret_cast<uintptr_t>(imageStart) : 0;
  const std::span file = mapOwnFile();
  const std::span sections = getArray<Elf64_Shdr>(
      file, elfHeader.e_shoff, elfHeader.e_shnum * sizeof(Elf64_Shdr));
  for (const Elf64_Shdr &section : sections) {
    if (section.sh_type != SHT_SYMTAB)
      continue;
    const char *names = file.data() + sections[section.sh_link].sh_offset;
    for (const Elf64_Sym &symbol :
         getArray<Elf64_Sym>(file, section.sh_offset, section.sh_size))
      if (ELF64_ST_TYPE(symbol.st_info) == STT_FUNC &&
          !Location::find(bias + symbol.st_value))
        symbols.push(
            {bias + symbol.st_value, symbol.st_size, names + symbol.st_name});
  }
}

std::string_view findNativeName(uintptr_t pc) {
  static constinit Mutex lock;
  static constinit Vector<Symbol> symbols;
  static bool isLoaded;
  LockGuard guard(lock);
  if (!std::exchange(isLoaded, true))
    loadSymbols(symbols);
  const Symbol *found = std::ranges::find_if(
      symbols, [&](const Symbol &each) { return pc - each.entry < each.size; });
  return found == symbols.end() ? "runtime.nativeCode" : found->name;
}

} // namespace rt
