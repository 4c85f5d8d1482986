// The contents of a global, as bytes and relocations.

#ifndef GOMLIR_LIB_CONVERSION_SUPPORT_BYTES_H
#define GOMLIR_LIB_CONVERSION_SUPPORT_BYTES_H

#include "dialects/Go/IR/Layout.h"
#include "dialects/GoSSA/IR/GoSSAOps.h"

#include <map>
#include <string>

namespace gomlir::lowering {

/// What is not written is zero.
class Bytes {
public:
  /// The end of what has been written or reserved.
  int64_t size() const { return end; }
  size_t getNumAddresses() const { return relocations.size(); }

  /// Adds room at the end, and gives its offset.
  int64_t reserve(int64_t size, int64_t alignment = 1);

  void putText(int64_t offset, llvm::StringRef text);
  void putInteger(int64_t offset, uint64_t value, int64_t width = go::wordSize);
  void putAddress(int64_t offset, mlir::StringAttr symbol, int64_t addend = 0,
                  int64_t width = go::wordSize);
  /// An address that only a call of a method needs.
  void putMethod(int64_t offset, mlir::StringAttr symbol,
                 mlir::StringAttr selector, int64_t width);

  void storeIn(gossa::GlobalOp global) const;

private:
  std::string text;
  std::map<int64_t, gossa::RelocationAttr> relocations;
  int64_t end = 0;
};

} // namespace gomlir::lowering

#endif // GOMLIR_LIB_CONVERSION_SUPPORT_BYTES_H
