// Writes to memory, and which of them may overwrite a pointer that the
// collector has yet to see.

#ifndef GOMLIR_LIB_CODEGEN_WRITES_H
#define GOMLIR_LIB_CODEGEN_WRITES_H

#include "llvm/IR/Instruction.h"

#include <optional>

namespace gomlir::codegen {

/// An address, as a constant distance from some other.
struct Address {
  llvm::Value *base;
  int64_t offset;

  static Address of(llvm::Value *pointer, const llvm::DataLayout &layout);
};

struct Write {
  llvm::Instruction *instruction;
  llvm::Value *target;
  Address address;
  /// Unknown for a length that varies, and for the lanes that a mask picks.
  std::optional<int64_t> size;

  static std::optional<Write> of(llvm::Instruction &instruction);

  bool mayOverlap(const Write &other) const {
    return address.base != other.address.base || !size || !other.size ||
           (address.offset < other.address.offset + *other.size &&
            other.address.offset < address.offset + *size);
  }
};

bool mayBeSafepoint(const llvm::Instruction &instruction);
bool isAllocation(const llvm::Value *value);

/// The alias tag that `markUntraced` gives.
llvm::MDNode *getUntracedTag(llvm::LLVMContext &context);
bool needsBarrier(const Write &write, const llvm::MDNode *untracedTag);

} // namespace gomlir::codegen

#endif // GOMLIR_LIB_CODEGEN_WRITES_H
