// On x86-64 a frame lies just above the return address.

#include "lib/Assembly/Machine.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/Endian.h"
#include "llvm/Support/FormatVariadic.h"

using llvm::formatv;
using llvm::StringLiteral;
using llvm::StringRef;

namespace gomlir::assembly {

/// The check loads the goroutine into r14, and compares SP with its third word.
/// In the same room, `lea` can point r14 at zeros that follow the function.
static bool disarmStackCheck(Symbol &function) {
  constexpr StringLiteral load = "\x64\x4c\x8b\x34\x25";
  constexpr size_t loadSize = 9;
  constexpr size_t goroutineSize = 24;
  if (!StringRef(function.bytes).starts_with(load) ||
      function.relocations.front().type != RelocationType::ThreadLocal)
    return false;
  // A two-byte nop, and then the `lea`.
  function.bytes.replace(0, load.size(), "\x66\x90\x4c\x8d\x35");
  llvm::support::endian::write32le(&function.bytes[load.size()],
                                   function.size - loadSize);
  function.relocations.erase(function.relocations.begin());
  function.size += goroutineSize;
  return true;
}

static bool addRelocation(const Relocation &relocation, StringRef target,
                          StringRef /*label*/, Directives &directives) {
  switch (relocation.type) {
  case RelocationType::Address:
    addElfRelocation(directives, relocation.offset,
                     relocation.size == 8 ? "R_X86_64_64" : "R_X86_64_32S",
                     target);
    return relocation.size >= 4;
  case RelocationType::Call:
  case RelocationType::PcRelative:
    // Go counts from the end of the field, and ELF from its start.
    addElfRelocation(directives, relocation.offset, "R_X86_64_PC32",
                     target + "-4");
    return relocation.size == 4;
  default:
    return false;
  }
}

static std::string describeFrame(int64_t size) {
  return formatv(".cfi_def_cfa_offset {0}", size + 8);
}

static void writeEntry(llvm::raw_ostream &os, StringRef callee,
                       FrameShape frame, StackCheck check) {
  os << formatv("leaq -{0}(%rsp), %r11\n"
                "movq gort_thread@gottpoff(%rip), %rax\n"
                "cmpq %fs:(%rax), %r11\n"
                "ja 1f\n"
                "leaq 1f(%rip), %r11\n"
                "movabsq ${1}, %rax\n"
                "jmp gort_morestack\n"
                "1:\n",
                check.getExcess(), check.getDescription());

  static constexpr StringLiteral saved[] = {"%rbp", "%rbx", "%r12",
                                            "%r13", "%r14", "%r15"};
  for (StringRef name : saved) {
    os << formatv(
        "pushq {0}\n.cfi_adjust_cfa_offset 8\n.cfi_rel_offset {0}, 0\n", name);
    if (name == "%rbp")
      os << "movq %rsp, %rbp\n";
  }
  // The frame's address is kept above the copy.
  uint64_t size = frame.getSize();
  os << formatv("pushq %rdi\nsubq ${0}, %rsp\n.cfi_adjust_cfa_offset {0}+8\n",
                size);
  for (uint64_t at = 0; at < frame.params; at += 8)
    os << formatv("movq {0}(%rdi), %rax\nmovq %rax, {0}(%rsp)\n", at);
  os << formatv("call {0}\nmovq {1}(%rsp), %rdi\n", callee, size);
  for (uint64_t at = frame.params; at < size; at += 8)
    os << formatv("movq {0}(%rsp), %rax\nmovq %rax, {0}(%rdi)\n", at);
  os << formatv("addq ${0}, %rsp\n.cfi_adjust_cfa_offset -{0}\n", size + 8);
  for (StringRef name : llvm::reverse(saved))
    os << formatv("popq {0}\n.cfi_adjust_cfa_offset -8\n", name);
  os << "ret\n";
}

static void writeExit(llvm::raw_ostream &os, StringRef callee,
                      std::optional<unsigned> words) {
  static constexpr StringLiteral arguments[] = {"%rdi", "%rsi", "%rdx"};
  os << "pushq %rbp\n"
        "movq %rsp, %rbp\n"
        ".cfi_def_cfa %rbp, 16\n"
        ".cfi_offset %rbp, -16\n"
        "andq $-16, %rsp\n"
        "leaq 16(%rbp), %rdi\n";
  for (unsigned word = 0; word < words.value_or(0); ++word)
    os << formatv("movq {0}(%rbp), {1}\n", 16 + (8 * word), arguments[word]);
  os << "call " << callee << "\nleave\nret\n";
}

const Machine amd64 = {.instructionUnit = 1,
                       .functionAlignment = 32,
                       .disarmStackCheck = disarmStackCheck,
                       .addRelocation = addRelocation,
                       .describeFrame = describeFrame,
                       .writeEntry = writeEntry,
                       .writeExit = writeExit};

} // namespace gomlir::assembly
