// On RISC-V a frame begins one word above SP, where a function keeps its return
// address. SP is aligned only to a word, and there is no frame pointer.

#include "lib/Assembly/Machine.h"

#include "llvm/Support/Endian.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/MathExtras.h"

using llvm::formatv;
using llvm::StringRef;
namespace endian = llvm::support::endian;

namespace gomlir::assembly {

static bool disarmStackCheck(Symbol &function) {
  constexpr uint32_t loadLimit = 0x010db303; // ld t1, 16(x27)
  constexpr uint32_t loadZero = 0x00000313;  // li t1, 0
  if (endian::read32le(function.bytes.data()) != loadLimit)
    return false;
  endian::write32le(function.bytes.data(), loadZero);
  return true;
}

static bool addRelocation(const Relocation &relocation, StringRef target,
                          StringRef label, Directives &directives) {
  auto addOne = [&](StringRef type) {
    addElfRelocation(directives, relocation.offset, type, target);
    return true;
  };
  // The second of a pair names the first, rather than the target.
  auto addPair = [&](StringRef second) {
    directives.emplace(relocation.offset, (label + ":").str());
    addElfRelocation(directives, relocation.offset + 4, second, label);
    return addOne("R_RISCV_PCREL_HI20");
  };
  switch (relocation.type) {
  case RelocationType::Address:
    return relocation.size == 8 && addOne("R_RISCV_64");
  case RelocationType::RiscvJump:
    return addOne("R_RISCV_JAL");
  case RelocationType::RiscvCall:
    return addOne("R_RISCV_CALL_PLT");
  case RelocationType::RiscvAddress:
    return addPair("R_RISCV_PCREL_LO12_I");
  case RelocationType::RiscvStore:
    return addPair("R_RISCV_PCREL_LO12_S");
  default:
    return false;
  }
}

static std::string describeFrame(int64_t size) {
  if (size == 0)
    return ".cfi_def_cfa_offset 0\n.cfi_restore ra";
  return formatv(".cfi_def_cfa_offset {0}\n.cfi_offset ra, -{0}", size);
}

/// Writes `integer` or `real` for each register that a call must preserve, from
/// the top of the frame down. x27 stays as it is: a call into Go may come back
/// on another thread.
static void writeForSaved(llvm::raw_ostream &os, uint64_t top,
                          const char *integer, const char *real) {
  os << formatv(integer, "ra", top -= 8);
  for (unsigned number = 0; number < 11; ++number)
    os << formatv(integer, formatv("s{0}", number), top -= 8);
  for (unsigned number = 0; number < 12; ++number)
    os << formatv(real, formatv("fs{0}", number), top -= 8);
}

/// LLVM's `call` takes no quoted name.
static void writeCall(llvm::raw_ostream &os, StringRef callee) {
  os << ".reloc ., R_RISCV_CALL_PLT, " << callee
     << "\n.option push\n.option norvc\nauipc ra, 0\njalr ra\n.option pop\n";
}

static void writeEntry(llvm::raw_ostream &os, StringRef callee,
                       FrameShape frame, StackCheck check) {
  os << formatv("ld t3, (x27)\n"
                "li t4, -{0}\n"
                "add t4, t4, sp\n"
                "bgtu t4, t3, 1f\n"
                "lla t3, 1f\n"
                "li t4, {1}\n"
                "tail gort_morestack\n"
                "1:\n",
                check.getExcess(), check.getDescription());

  // The frame's address is kept above the copy.
  constexpr uint64_t savedSize = uint64_t{24} * 8;
  uint64_t address = 8 + frame.getSize();
  uint64_t size = llvm::alignTo(address + 8 + savedSize, 16);
  os << formatv("addi sp, sp, -{0}\n.cfi_def_cfa_offset {0}\n", size);
  writeForSaved(os, size, "sd {0}, {1}(sp)\n.cfi_rel_offset {0}, {1}\n",
                "fsd {0}, {1}(sp)\n.cfi_rel_offset {0}, {1}\n");
  os << formatv("addi s0, sp, {0}\nsd a0, {1}(sp)\n", size, address);
  for (uint64_t at = 0; at < frame.params; at += 8)
    os << formatv("ld t0, {0}(a0)\nsd t0, {1}(sp)\n", at, at + 8);
  writeCall(os, callee);
  os << formatv("ld a0, {0}(sp)\n", address);
  for (uint64_t at = frame.params; at < frame.getSize(); at += 8)
    os << formatv("ld t0, {1}(sp)\nsd t0, {0}(a0)\n", at, at + 8);
  writeForSaved(os, size, "ld {0}, {1}(sp)\n", "fld {0}, {1}(sp)\n");
  os << formatv("addi sp, sp, {0}\nret\n", size);
}

static void writeExit(llvm::raw_ostream &os, StringRef callee,
                      std::optional<unsigned> words) {
  os << "addi a0, sp, 8\n";
  for (unsigned word = 0; word < words.value_or(0); ++word)
    os << formatv("ld a{0}, {1}(sp)\n", word, 8 + (8 * word));
  os << "addi sp, sp, -16\n"
        "sd ra, 8(sp)\n"
        "sd s0, 0(sp)\n"
        "addi s0, sp, 16\n"
        ".cfi_def_cfa s0, 0\n"
        ".cfi_offset ra, -8\n"
        ".cfi_offset s0, -16\n"
        "andi sp, sp, -16\n";
  writeCall(os, callee);
  os << "addi sp, s0, -16\n"
        "ld ra, 8(sp)\n"
        "ld s0, 0(sp)\n"
        "addi sp, sp, 16\n"
        "ret\n";
}

const Machine riscv64 = {.instructionUnit = 2,
                         .functionAlignment = 8,
                         .disarmStackCheck = disarmStackCheck,
                         .addRelocation = addRelocation,
                         .describeFrame = describeFrame,
                         .writeEntry = writeEntry,
                         .writeExit = writeExit};

} // namespace gomlir::assembly
