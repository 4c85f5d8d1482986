#include "lib/IRGen/Types.h"

#include "dialects/Go/IR/GoOps.h"
#include "lib/IRGen/Names.h"

#include "llvm/ADT/SmallVectorExtras.h"

using llvm::cast;
using llvm::dyn_cast;

namespace gomlir::irgen {

GoType elementOf(GoType type) {
  return llvm::TypeSwitch<GoType, GoType>(type->underlying())
      .Case<sema::PointerType, sema::SliceType, sema::ArrayType, sema::MapType,
            sema::ChanType>([](const auto *kind) { return kind->elem; })
      .DefaultUnreachable("the type has no elements");
}

const sema::ArrayType *arrayOf(GoType type) {
  const auto *pointer = type->as<sema::PointerType>();
  return (pointer ? pointer->elem : type)->as<sema::ArrayType>();
}

static llvm::StringRef pathOf(const sema::Package *package) {
  return package ? llvm::StringRef(package->path) : "";
}

static go::ChanDirection translateDirection(sema::ChanDir direction) {
  if (direction == sema::ChanDir::Both)
    return go::ChanDirection::Both;
  return direction == sema::ChanDir::Send ? go::ChanDirection::Send
                                          : go::ChanDirection::Recv;
}

mlir::Type TypeTranslator::translateBasic(const sema::BasicType *type) {
  mlir::MLIRContext *context = builder.getContext();
  switch (type->basic) {
  case sema::BasicKind::Bool:
    return builder.getI1Type();
  case sema::BasicKind::Int:
    return go::IntType::get(context);
  case sema::BasicKind::Uint:
    return go::UintType::get(context);
  case sema::BasicKind::Uintptr:
    return go::UintptrType::get(context);
  case sema::BasicKind::Float32:
    return builder.getF32Type();
  case sema::BasicKind::Float64:
    return builder.getF64Type();
  case sema::BasicKind::Complex64:
    return mlir::ComplexType::get(builder.getF32Type());
  case sema::BasicKind::Complex128:
    return mlir::ComplexType::get(builder.getF64Type());
  case sema::BasicKind::String:
    return go::StringType::get(context);
  case sema::BasicKind::UnsafePointer:
    return go::UnsafePointerType::get(context);
  default:
    assert(type->size && "an untyped value was given no type");
    return mlir::IntegerType::get(context, type->size * 8,
                                  type->classes & sema::IsUnsigned
                                      ? mlir::IntegerType::Unsigned
                                      : mlir::IntegerType::Signless);
  }
}

go::MethodAttr TypeTranslator::translateMethod(sema::MemberName name,
                                               GoType signature) {
  return go::MethodAttr::get(builder.getContext(), name.text.str(),
                             pathOf(name.package), translate(signature));
}

mlir::Type TypeTranslator::translateLiteral(GoType type) {
  mlir::MLIRContext *context = builder.getContext();
  switch (type->kind) {
  case sema::TypeKind::Basic:
    return translateBasic(cast<sema::BasicType>(type));
  case sema::TypeKind::Pointer:
    return go::PointerType::get(translate(elementOf(type)));
  case sema::TypeKind::Slice:
    return go::SliceType::get(translate(elementOf(type)));
  case sema::TypeKind::Array:
    return go::ArrayType::get(context, cast<sema::ArrayType>(type)->length,
                              translate(elementOf(type)));
  case sema::TypeKind::Map: {
    mlir::Type key = translate(cast<sema::MapType>(type)->key);
    return go::MapType::get(context, key, translate(elementOf(type)));
  }
  case sema::TypeKind::Chan:
    return go::ChanType::get(
        context, translateDirection(cast<sema::ChanType>(type)->dir),
        translate(elementOf(type)));
  case sema::TypeKind::Signature: {
    const auto *signature = cast<sema::Signature>(type);
    llvm::SmallVector<mlir::Type> params = translate(signature->params);
    return go::FuncType::get(context, params, translate(signature->results),
                             signature->variadic);
  }
  case sema::TypeKind::Struct: {
    llvm::SmallVector<go::FieldAttr> fields;
    for (const sema::Field &field : cast<sema::StructType>(type)->fields)
      fields.push_back(go::FieldAttr::get(
          context, field.name.text.str(), pathOf(field.name.package),
          translate(field.type), field.tag, field.embedded));
    return go::StructType::get(context, fields);
  }
  case sema::TypeKind::Interface: {
    llvm::SmallVector<go::MethodAttr> methods;
    for (const auto &method : cast<sema::InterfaceType>(type)->methods)
      methods.push_back(translateMethod(method.name, method.signature));
    return go::InterfaceType::get(context, methods);
  }
  case sema::TypeKind::Named:
  case sema::TypeKind::Tuple:
  case sema::TypeKind::TypeParam:
    break;
  }
  llvm_unreachable("not the type of a value");
}

mlir::Type TypeTranslator::declare(const sema::NamedType *type) {
  mlir::StringAttr symbol = builder.getStringAttr(typeSymbol(type));
  auto named = go::NamedType::get(builder.getContext(), symbol);
  // The underlying type may refer to the name.
  cache[type] = named;
  mlir::Type underlying = translate(type->underlying());
  [[maybe_unused]] llvm::LogicalResult bound = named.bind(underlying);
  assert(succeeded(bound) && "two types have one symbol");

  if (lastDeclaration)
    builder.setInsertionPointAfter(lastDeclaration);
  else
    builder.setInsertionPointToStart(module.getBody());
  lastDeclaration = go::TypeOp::create(
      builder, builder.getUnknownLoc(), symbol.getValue(), underlying,
      typeDisplayName(type), pathOf(type->decl->package));
  if (type->decl->package == &package && type->typeArgs.empty())
    ownTypes.push_back(type);
  return named;
}

mlir::Type TypeTranslator::translate(GoType type) {
  if (mlir::Type known = cache.lookup(type))
    return known;
  if (const auto *named = dyn_cast<sema::NamedType>(type))
    return declare(named);
  mlir::Type translated = translateLiteral(type);
  cache[type] = translated;
  return translated;
}

llvm::SmallVector<mlir::Type> TypeTranslator::translate(sema::TypeList types) {
  return llvm::map_to_vector(types,
                             [&](GoType type) { return translate(type); });
}

mlir::Attribute
TypeTranslator::translateConstant(const sema::Constant &constant, GoType type) {
  const auto *basic = type->as<sema::BasicType>();
  if (basic->classes & sema::IsBoolean)
    return builder.getBoolAttr(constant.boolValue());
  if (basic->classes & sema::IsString)
    return builder.getStringAttr(constant.stringValue());
  if (basic->classes & sema::IsInteger) {
    unsigned bits = basic->size * 8;
    return builder.getIntegerAttr(builder.getIntegerType(bits),
                                  constant.toInt().intValue(bits));
  }
  bool isComplex = basic->classes & sema::IsComplex;
  auto part = [&](const sema::Rational &number) {
    return basic->size == (isComplex ? 8 : 4)
               ? builder.getF32FloatAttr(number.toFloat())
               : builder.getF64FloatAttr(number.toDouble());
  };
  if (isComplex)
    return builder.getArrayAttr({part(constant.real()), part(constant.imag())});
  return part(constant.real());
}

} // namespace gomlir::irgen
