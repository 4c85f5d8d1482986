// The object files that Go's assembler writes. The format and its numbers are
// private to Go, and these are Go 1.26's.

#ifndef GOMLIR_LIB_ASSEMBLY_GOOBJECT_H
#define GOMLIR_LIB_ASSEMBLY_GOOBJECT_H

#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"

#include <string>
#include <vector>

namespace gomlir::assembly {

enum class RelocationType : uint16_t {
  Address = 1,
  Arm64Address = 3,
  Call = 7,
  Arm64Call = 9,
  PcRelative = 14,
  ThreadLocal = 15,
  Arm64Access8 = 37,
  Arm64Access16 = 38,
  Arm64Access32 = 39,
  Arm64Access64 = 40,
  RiscvJump = 59,
  RiscvCall = 61,
  RiscvAddress = 62,
  RiscvStore = 63,
};

struct Relocation {
  /// Whether this is a call or a jump.
  bool isBranch() const {
    using enum RelocationType;
    return type == Call || type == Arm64Call || type == RiscvJump ||
           type == RiscvCall;
  }

  uint32_t offset;
  uint8_t size;
  RelocationType type;
  int64_t addend;
  /// Empty for a thread-local variable.
  std::string target;
};

enum class Section : uint8_t {
  Text,
  ReadOnly,
  Data,
  /// Data that was declared without NOPTR.
  ScannedData,
};

/// From `offset` on, a function has moved the stack pointer down by `size`.
struct FrameChange {
  uint32_t offset;
  int64_t size;
};

struct Symbol {
  std::string name;
  Section section;
  /// Whether only its own file can refer to it.
  bool isStatic;
  bool allowsDuplicates;
  uint32_t size;
  /// Zero if the source asks for none.
  uint32_t alignment;
  /// Zeros make up the rest of the size.
  std::string bytes;
  /// In the order of their offsets.
  std::vector<Relocation> relocations;

  std::vector<FrameChange> frameChanges;
  /// Where a function is defined.
  std::string file;
  uint32_t line = 0;
};

/// The code and the data that an object defines. Static symbols get
/// `staticPrefix` before their names. Instructions are a multiple of
/// `instructionUnit` bytes long.
llvm::Expected<std::vector<Symbol>> readGoObject(llvm::StringRef object,
                                                 llvm::StringRef staticPrefix,
                                                 unsigned instructionUnit);

} // namespace gomlir::assembly

#endif // GOMLIR_LIB_ASSEMBLY_GOOBJECT_H
