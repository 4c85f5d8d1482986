// What can be told about a value from its type and its defining op.

#ifndef GOMLIR_DIALECTS_GO_IR_VALUES_H
#define GOMLIR_DIALECTS_GO_IR_VALUES_H

#include "dialects/Go/IR/GoOps.h"
#include "llvm/ADT/APSInt.h"

#include <optional>

namespace gomlir::go {

/// The location for a block's argument that stands for the variable.
mlir::Location namedLocation(AllocOp variable);

/// Creates a variable to take the place of one field of a struct variable.
AllocOp createFieldVariable(mlir::OpBuilder &builder, AllocOp variable,
                            unsigned index);

/// Whether `go.constant` can give the type this value.
bool isConstantOf(mlir::Attribute value, mlir::Type type);

/// The value of an integer or boolean constant, with its type's signedness.
std::optional<llvm::APSInt> constantInteger(mlir::Value value);

/// The value of an integer constant that is a valid length.
std::optional<int64_t> constantLength(mlir::Value value);

std::optional<llvm::StringRef> constantString(mlir::Value value);

/// Whether the result may be one of the parts, as it is if all others are
/// empty. A part that is a constant does not count.
bool mayGivePart(StringConcatOp concat);

/// Looks through conversions that keep a pointer, function or other reference.
mlir::Value stripConversions(mlir::Value value);

/// The value that an op gives back, such as a field that was just put in a
/// struct. Null if there is none.
mlir::Value findEarlierValue(mlir::Operation *op);

/// Whether the value is not nil, wherever it is used.
bool isNeverNil(mlir::Value value);

/// Whether comparing or hashing a value of the type may panic.
bool holdsInterface(mlir::Type type);

/// The type of a struct's field, or null if there is no such field.
mlir::Type fieldType(mlir::Type type, unsigned index);

/// Whether every method of one interface is a method of the other.
bool includesMethods(InterfaceType type, InterfaceType subset);

} // namespace gomlir::go

#endif // GOMLIR_DIALECTS_GO_IR_VALUES_H
