// A shape is the part of a type descriptor that says how large a value is and
// where its pointers are.

#ifndef GOMLIR_LIB_CONVERSION_SUPPORT_SHAPES_H
#define GOMLIR_LIB_CONVERSION_SUPPORT_SHAPES_H

#include "lib/Conversion/Support/StaticData.h"

#include <string>

namespace gomlir::lowering {

/// One bit for each word that holds a pointer, up to the last such word.
std::string pointerMask(StaticData &data, mlir::Type type);

/// Begins a shape or a descriptor.
void putLayout(Bytes &bytes, const go::Layout &layout);

/// Appends a mask to the shape or descriptor `self`, and points that to it.
void putMask(Bytes &bytes, mlir::StringAttr self, llvm::StringRef mask);

} // namespace gomlir::lowering

#endif // GOMLIR_LIB_CONVERSION_SUPPORT_SHAPES_H
