#include "dialects/Go/IR/TypeVerifier.h"

#include "dialects/Go/IR/GoOps.h"
#include "mlir/IR/BuiltinDialect.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;

namespace gomlir::go {

/// Far above what the type checker allows, and far below overflow.
static constexpr int64_t maxSize = int64_t(1) << 56;

LogicalResult TypeVerifier::verify(Operation *user, Type type) {
  if (verified.contains(type))
    return success();
  if (failed(verifyParts(user, type)))
    return failure();
  if (StringRef fault = findFault(type); !fault.empty())
    return user->emitOpError("uses ") << type << ", which " << fault;
  verified.insert(type);
  return success();
}

LogicalResult TypeVerifier::verifyValue(Operation *user, Type type) {
  if (auto iterator = dyn_cast<MapIteratorType>(type))
    return verify(user, MapType::get(type.getContext(), iterator.getKeyType(),
                                     iterator.getElementType()));
  if (isa<FrameType>(type) ||
      !isa<GoDialect, BuiltinDialect>(type.getDialect()))
    return success();
  return verify(user, type);
}

LogicalResult TypeVerifier::verifyAll(Operation *user, TypeRange types) {
  return success(llvm::all_of(
      types, [&](Type type) { return succeeded(verify(user, type)); }));
}

LogicalResult TypeVerifier::verifyParts(Operation *user, Type type) {
  auto verifyMembers = [&](auto members) {
    return success(llvm::all_of(members, [&](auto member) {
      return succeeded(verify(user, member.getType()));
    }));
  };
  return TypeSwitch<Type, LogicalResult>(type)
      .Case<PointerType, SliceType, ArrayType, ChanType>(
          [&](auto kind) { return verify(user, kind.getElementType()); })
      .Case([&](MapType map) {
        return verifyAll(user, {map.getKeyType(), map.getElementType()});
      })
      .Case([&](FuncType function) {
        return success(succeeded(verifyAll(user, function.getParams())) &&
                       succeeded(verifyAll(user, function.getResults())));
      })
      .Case([&](StructType kind) { return verifyMembers(kind.getFields()); })
      .Case(
          [&](InterfaceType kind) { return verifyMembers(kind.getMethods()); })
      .Default(success());
}

static bool isTooLong(ArrayType array, int64_t elementSize) {
  return elementSize != 0 && array.getLength() > maxSize / elementSize;
}

StringRef TypeVerifier::findFault(Type type) {
  if (!isValueType(type))
    return "is not the type of a Go variable";
  if (auto named = dyn_cast<NamedType>(type))
    return symbols.lookup<TypeOp>(named.getName()) ? "" : "is not declared";
  if (auto map = dyn_cast<MapType>(type))
    return isComparable(map.getKeyType()) ? "" : "cannot compare its keys";
  if (auto array = dyn_cast<ArrayType>(type)) {
    if (array.getLength() < 0)
      return "has a negative length";
    if (isTooLong(array, layouts.of(array.getElementType()).size))
      return "is too large";
  }
  if (isa<StructType>(type) && layouts.of(type).size > maxSize)
    return "is too large";
  if (auto function = dyn_cast<FuncType>(type);
      function && function.getVariadic() &&
      (function.getParams().empty() ||
       !isa<SliceType>(function.getParams().back())))
    return "is variadic but does not end in a slice";
  return "";
}

} // namespace gomlir::go
