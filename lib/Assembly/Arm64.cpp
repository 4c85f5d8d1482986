// On ARM64 a frame begins one word above SP. A function keeps its return
// address at SP, and its caller's frame pointer one word below.

#include "lib/Assembly/Machine.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/Endian.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/MathExtras.h"

using llvm::formatv;
using llvm::StringRef;
namespace endian = llvm::support::endian;

namespace gomlir::assembly {

static bool disarmStackCheck(Symbol &function) {
  constexpr uint32_t loadLimit = 0xf9400b90; // ldr x16, [x28, 16]
  constexpr uint32_t loadZero = 0xd2800010;  // mov x16, 0
  if (endian::read32le(function.bytes.data()) != loadLimit)
    return false;
  endian::write32le(function.bytes.data(), loadZero);
  return true;
}

static bool addRelocation(const Relocation &relocation, StringRef target,
                          StringRef /*label*/, Directives &directives) {
  auto addPair = [&](StringRef second) {
    addElfRelocation(directives, relocation.offset,
                     "R_AARCH64_ADR_PREL_PG_HI21", target);
    addElfRelocation(directives, relocation.offset + 4,
                     "R_AARCH64_" + second + "_ABS_LO12_NC", target);
    return true;
  };
  switch (relocation.type) {
  case RelocationType::Address:
    addElfRelocation(directives, relocation.offset, "R_AARCH64_ABS64", target);
    return relocation.size == 8;
  case RelocationType::Arm64Call:
    addElfRelocation(directives, relocation.offset, "R_AARCH64_CALL26", target);
    return true;
  case RelocationType::Arm64Address:
    return addPair("ADD");
  case RelocationType::Arm64Access8:
    return addPair("LDST8");
  case RelocationType::Arm64Access16:
    return addPair("LDST16");
  case RelocationType::Arm64Access32:
    return addPair("LDST32");
  case RelocationType::Arm64Access64:
    return addPair("LDST64");
  default:
    return false;
  }
}

static std::string describeFrame(int64_t size) {
  if (size == 0)
    return ".cfi_def_cfa_offset 0\n.cfi_restore x30";
  return formatv(".cfi_def_cfa_offset {0}\n.cfi_offset x30, -{0}", size);
}

static void writeConstant(llvm::raw_ostream &os, uint64_t value) {
  os << formatv("mov x10, {0}\n", value & 0xffff);
  for (unsigned shift = 16; shift < 64; shift += 16)
    if (uint64_t part = (value >> shift) & 0xffff)
      os << formatv("movk x10, {0}, lsl {1}\n", part, shift);
}

static void writeEntry(llvm::raw_ostream &os, StringRef callee,
                       FrameShape frame, StackCheck check) {
  writeConstant(os, check.getExcess());
  os << "ldr x9, [x28]\nsub x10, sp, x10\ncmp x10, x9\nb.hi 1f\nadr x9, 1f\n";
  writeConstant(os, check.getDescription());
  os << "b gort_morestack\n1:\n";

  // x0 is the frame's address. x28 stays as it is: a call into Go may come back
  // on another thread.
  static constexpr llvm::StringLiteral saved[][2] = {
      {"x29", "x30"}, {"x19", "x20"}, {"x21", "x22"}, {"x23", "x24"},
      {"x25", "x26"}, {"x27", "x0"},  {"d8", "d9"},   {"d10", "d11"},
      {"d12", "d13"}, {"d14", "d15"}};
  constexpr uint64_t savedSize = 16 * std::size(saved);
  os << formatv("sub sp, sp, {0}\n.cfi_def_cfa_offset {0}\n", savedSize);
  for (auto [index, pair] : llvm::enumerate(saved)) {
    os << formatv("stp {0}, {1}, [sp, {2}]\n", pair[0], pair[1], 16 * index);
    for (auto [half, name] : llvm::enumerate(pair))
      if (name != "x0")
        os << formatv(".cfi_rel_offset {0}, {1}\n", name,
                      (16 * index) + (8 * half));
  }
  uint64_t size = llvm::alignTo(8 + frame.getSize(), 16);
  os << formatv("mov x29, sp\nsub sp, sp, {0}\n.cfi_adjust_cfa_offset {0}\n",
                size);
  for (uint64_t at = 0; at < frame.params; at += 8)
    os << formatv("ldr x9, [x0, {0}]\nstr x9, [sp, {0}+8]\n", at);
  os << formatv("bl {0}\nadd x9, sp, {1}\n", callee, size);
  for (auto [index, pair] : llvm::enumerate(saved))
    os << formatv("ldp {0}, {1}, [x9, {2}]\n", pair[0], pair[1], 16 * index);
  for (uint64_t at = frame.params; at < frame.getSize(); at += 8)
    os << formatv("ldr x9, [sp, {0}+8]\nstr x9, [x0, {0}]\n", at);
  os << formatv("add sp, sp, {0}\nret\n", size + savedSize);
}

static void writeExit(llvm::raw_ostream &os, StringRef callee,
                      std::optional<unsigned> words) {
  os << "add x0, sp, 8\n";
  for (unsigned word = 0; word < words.value_or(0); ++word)
    os << formatv("ldr x{0}, [sp, {1}]\n", word, 8 + (8 * word));
  os << "stp x29, x30, [sp, -32]!\n"
        ".cfi_def_cfa_offset 32\n"
        ".cfi_offset x29, -32\n"
        ".cfi_offset x30, -24\n"
        "mov x29, sp\n"
     << "bl " << callee << "\nldp x29, x30, [sp], 32\nret\n";
}

const Machine arm64 = {.instructionUnit = 4,
                       .functionAlignment = 16,
                       .disarmStackCheck = disarmStackCheck,
                       .addRelocation = addRelocation,
                       .describeFrame = describeFrame,
                       .writeEntry = writeEntry,
                       .writeExit = writeExit};

} // namespace gomlir::assembly
