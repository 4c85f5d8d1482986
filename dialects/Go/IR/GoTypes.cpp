#include "dialects/Go/IR/GoTypes.h"

#include "dialects/Go/IR/Syntax.h"
#include "mlir/IR/Builders.h"
#include "mlir/IR/DialectImplementation.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;
using namespace gomlir::go;
// NOLINTBEGIN(misc-unused-using-decls): the generated parsers use these.
using syntax::parseGoType;
using syntax::printGoType;
// NOLINTEND(misc-unused-using-decls)

namespace gomlir::go::detail {

/// The name alone is the identity, so that types can be recursive.
struct NamedTypeStorage : TypeStorage {
  using KeyTy = StringAttr;

  explicit NamedTypeStorage(StringAttr name) : name(name) {}

  bool operator==(KeyTy key) const { return name == key; }

  static NamedTypeStorage *construct(TypeStorageAllocator &allocator,
                                     KeyTy key) {
    return new (allocator.allocate<NamedTypeStorage>()) NamedTypeStorage(key);
  }

  LogicalResult mutate(TypeStorageAllocator &, Type type) {
    if (!underlying)
      underlying = type;
    return success(underlying == type);
  }

  StringAttr name;
  Type underlying;
};

} // namespace gomlir::go::detail

#include "dialects/Go/IR/GoEnums.cpp.inc"

#define GET_ATTRDEF_CLASSES
#include "dialects/Go/IR/GoAttributes.cpp.inc"

#define GET_TYPEDEF_CLASSES
#include "dialects/Go/IR/GoTypes.cpp.inc"

void GoDialect::registerAttributes() {
  addAttributes<
#define GET_ATTRDEF_LIST
#include "dialects/Go/IR/GoAttributes.cpp.inc"
      >();
}

void GoDialect::registerTypes() {
  addTypes<
#define GET_TYPEDEF_LIST
#include "dialects/Go/IR/GoTypes.cpp.inc"
      >();
}

StringAttr NamedType::getName() const { return getImpl()->name; }

Type NamedType::getUnderlying() const { return getImpl()->underlying; }

LogicalResult NamedType::bind(Type underlying) {
  return Base::mutate(underlying);
}

namespace gomlir::go {

Type underlying(Type type) {
  auto named = dyn_cast<NamedType>(type);
  return named && named.getUnderlying() ? named.getUnderlying() : type;
}

bool isValueType(Type type) {
  return isa<NamedType, PointerType, SliceType, StringType, InterfaceType,
             StructType, FuncType, ArrayType, MapType, ChanType,
             UnsafePointerType>(type) ||
         isBoolean(type) || isNumeric(type);
}

bool isBoolean(Type type) { return underlying(type).isSignlessInteger(1); }

bool isInteger(Type type) {
  if (auto sized = getAs<IntegerType>(type))
    return !sized.isSigned() &&
           llvm::is_contained({8U, 16U, 32U, 64U}, sized.getWidth());
  return isA<IntType, UintType, UintptrType>(type);
}

bool isIntegerOrBoolean(Type type) {
  return isInteger(type) || isBoolean(type);
}

bool isNumeric(Type type) {
  if (auto complex = getAs<ComplexType>(type))
    return isa<Float32Type, Float64Type>(complex.getElementType());
  return isInteger(type) || isA<Float32Type, Float64Type>(type);
}

bool isOrdered(Type type) {
  return isInteger(type) || isA<Float32Type, Float64Type, StringType>(type);
}

bool isComparable(Type type) {
  if (auto array = getAs<ArrayType>(type))
    return isComparable(array.getElementType());
  if (auto record = getAs<StructType>(type))
    return llvm::all_of(record.getFields(), [](FieldAttr field) {
      return isComparable(field.getType());
    });
  return !isA<SliceType, MapType, FuncType>(type);
}

bool isSigned(Type type) {
  if (auto sized = getAs<IntegerType>(type))
    return sized.isSignless() && sized.getWidth() > 1;
  return isA<IntType>(type);
}

unsigned bitWidth(Type type) {
  auto sized = getAs<IntegerType>(type);
  return sized ? sized.getWidth() : 64;
}

std::string predeclaredName(Type type) {
  if (isa<NamedType>(type) || !isValueType(type))
    return "";
  auto sized = [](StringRef kind, unsigned width) {
    return (kind + Twine(width)).str();
  };
  return TypeSwitch<Type, std::string>(type)
      .Case([&](IntegerType integer) {
        if (integer.getWidth() == 1)
          return std::string("bool");
        return sized(integer.isUnsigned() ? "uint" : "int", integer.getWidth());
      })
      .Case([&](FloatType real) { return sized("float", real.getWidth()); })
      .Case([](ComplexType complex) {
        return complex.getElementType().isF32() ? "complex64" : "complex128";
      })
      .Case([](IntType) { return "int"; })
      .Case([](UintType) { return "uint"; })
      .Case([](UintptrType) { return "uintptr"; })
      .Case([](StringType) { return "string"; })
      .Case([](UnsafePointerType) { return "unsafe.Pointer"; })
      .Default(std::string());
}

Type elementType(Type type) {
  return TypeSwitch<Type, Type>(underlying(type))
      .Case<PointerType, SliceType, ArrayType, MapType, ChanType,
            MapIteratorType>([](auto kind) { return kind.getElementType(); })
      .Default(Type());
}

Type elementPointerType(Type type) {
  Type element = elementType(type);
  return element ? PointerType::get(element) : Type();
}

Type keyType(Type type) {
  return TypeSwitch<Type, Type>(underlying(type))
      .Case<MapType, MapIteratorType>(
          [](auto kind) { return kind.getKeyType(); })
      .Default(Type());
}

} // namespace gomlir::go
