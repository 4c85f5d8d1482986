// The built-in functions, and those of package unsafe.

#include "lib/IRGen/Function.h"

using namespace gomlir::syntax;
using gomlir::sema::BuiltinId;
using llvm::cast;
using mlir::Value;

namespace gomlir::irgen {

/// Answers the calls that look at a type or at a variable rather than at a
/// value. The sizes are not constants in generic code.
std::optional<Value> FunctionGen::emitTypeQuery(const CallExpr *expr,
                                                BuiltinId id) {
  const Expr *arg = expr->args.empty() ? nullptr : expr->args.front();
  switch (id) {
  case BuiltinId::New: {
    GoType type = elementOf(typeOf(expr));
    return sema::modeOf(arg) == sema::Mode::TypeExpr ? spill(zero(type))
                                                     : emitNew(arg, type);
  }
  case BuiltinId::Sizeof:
    return integer(context.sizeOf(typeOf(arg)), typeOf(expr));
  case BuiltinId::Alignof:
    return integer(context.alignOf(typeOf(arg)), typeOf(expr));
  case BuiltinId::Offsetof: {
    const auto *selector = cast<SelectorExpr>(unparen(arg));
    const sema::Selection &field = *sema::selectionOf(selector);
    GoType type = typeOf(selector->operand);
    if (type->as<sema::PointerType>())
      type = elementOf(type);
    int64_t offset = 0;
    for (unsigned index : llvm::concat<const unsigned>(
             field.path, llvm::ArrayRef(field.index))) {
      const auto *structure = type->as<sema::StructType>();
      offset += context.offsetsOf(structure)[index];
      type = structure->fields[index].type;
    }
    return integer(offset, typeOf(expr));
  }
  default:
    return std::nullopt;
  }
}

/// The type that an argument is assigned to, given those before it, or null if
/// it keeps its own.
static GoType parameterType(sema::Context &context, const Call &call) {
  bool isFirst = call.operands.empty();
  switch (call.builtin) {
  case BuiltinId::Append:
    if (isFirst)
      return call.results[0];
    return call.isSpread ? nullptr : elementOf(call.results[0]);
  case BuiltinId::Delete:
    return isFirst ? nullptr : call.operands[0].type->as<sema::MapType>()->key;
  case BuiltinId::Max:
  case BuiltinId::Min:
    return call.results[0];
  case BuiltinId::Complex:
    return context.basic(context.sizeOf(call.results[0]) == 8
                             ? sema::BasicKind::Float32
                             : sema::BasicKind::Float64);
  case BuiltinId::Panic:
    return context.anyType();
  case BuiltinId::Add:
    return isFirst ? call.results[0] : nullptr;
  case BuiltinId::String:
    return isFirst ? context.pointerTo(context.basic(sema::BasicKind::Uint8))
                   : nullptr;
  default:
    return nullptr;
  }
}

Call FunctionGen::prepareBuiltin(const CallExpr *expr, BuiltinId id) {
  Call call{
      .kind = Call::Kind::Builtin, .builtin = id, .isSpread = expr->hasDots};
  if (sema::modeOf(expr) != sema::Mode::NoValue)
    call.results = {typeOf(expr)};
  if (id == BuiltinId::Make) {
    for (const Expr *size : expr->args.drop_front())
      call.operands.push_back(emitInteger(size));
    return call;
  }

  if (expr->args.size() == 1 &&
      llvm::isa_and_present<sema::TupleType>(sema::typeOf(expr->args[0]))) {
    for (Operand operand : emitTuple(expr->args.front())) {
      GoType type = parameterType(context, call);
      call.operands.push_back(type ? Operand{convert(operand, type), type}
                                   : operand);
    }
    return call;
  }

  bool takesLength =
      id == BuiltinId::Add || id == BuiltinId::Slice || id == BuiltinId::String;
  for (const Expr *arg : expr->args) {
    GoType type = parameterType(context, call);
    if (call.isSpread && isNil(arg))
      type = call.results[0];
    if (type)
      call.operands.push_back({emitAs(arg, type), type});
    else if (takesLength && !call.operands.empty())
      call.operands.push_back(emitInteger(arg));
    else
      call.operands.push_back(emitOperand(arg));
  }
  return call;
}

Value Emitter::emitMake(const Call &call) {
  GoType type = call.results[0];
  Value size = call.operands.empty() ? integer(0) : call.operands[0].value;
  if (type->as<sema::SliceType>())
    return make<go::SliceMakeOp>(translate(type), size,
                                 call.operands.back().value);
  module.needDescriptor(type);
  if (type->as<sema::MapType>())
    return make<go::MapMakeOp>(translate(type), size);
  return make<go::ChanMakeOp>(translate(type), size);
}

Value Emitter::emitLength(const Call &call) {
  const Operand &operand = call.operands[0];
  if (const sema::ArrayType *array = arrayOf(operand.type))
    return integer(array->length);
  if (call.builtin == BuiltinId::Len)
    return make<go::LenOp>(operand.value);
  return make<go::CapOp>(operand.value);
}

Values Emitter::emitBuiltin(const Call &call) {
  Values args;
  for (const Operand &operand : call.operands)
    args.push_back(operand.value);
  mlir::Type result =
      call.results.empty() ? nullptr : translate(call.results[0]);

  switch (call.builtin) {
  case BuiltinId::Append:
    if (args.size() == 1)
      return args;
    if (call.isSpread)
      return {make<go::AppendAllOp>(args[0], args[1])};
    return {make<go::AppendOp>(args[0], mlir::ValueRange(args).drop_front())};
  case BuiltinId::Cap:
  case BuiltinId::Len:
    return {emitLength(call)};
  case BuiltinId::Clear:
    if (call.operands[0].type->as<sema::MapType>())
      module.needDescriptor(call.operands[0].type);
    make<go::ClearOp>(args[0]);
    return {};
  case BuiltinId::Close:
    make<go::ChanCloseOp>(args[0]);
    return {};
  case BuiltinId::Complex:
    return {make<go::ComplexOp>(result, args[0], args[1])};
  case BuiltinId::Copy:
    return {make<go::CopyOp>(args[0], args[1])};
  case BuiltinId::Delete:
    module.needDescriptor(call.operands[0].type);
    make<go::MapDeleteOp>(args[0], args[1]);
    return {};
  case BuiltinId::Imag:
    return {make<go::ImagOp>(result, args[0])};
  case BuiltinId::Real:
    return {make<go::RealOp>(result, args[0])};
  case BuiltinId::Make:
    return {emitMake(call)};
  case BuiltinId::Max:
    for (Value next : llvm::drop_begin(args))
      args[0] = make<go::MaxOp>(args[0], next);
    return {args[0]};
  case BuiltinId::Min:
    for (Value next : llvm::drop_begin(args))
      args[0] = make<go::MinOp>(args[0], next);
    return {args[0]};
  case BuiltinId::Panic:
    make<go::PanicOp>(args[0]);
    return {};
  case BuiltinId::Print:
  case BuiltinId::Println:
    make<go::PrintOp>(args, call.builtin == BuiltinId::Println);
    return {};
  case BuiltinId::Recover:
    return {make<go::RecoverOp>(result)};
  case BuiltinId::Add:
    return {make<go::UnsafeAddOp>(args[0], args[1])};
  case BuiltinId::Slice:
  case BuiltinId::String:
    return {make<go::UnsafeSliceOp>(result, args[0], args[1])};
  case BuiltinId::SliceData:
  case BuiltinId::StringData:
    return {make<go::UnsafeDataOp>(result, args[0])};
  case BuiltinId::New:
  case BuiltinId::Alignof:
  case BuiltinId::Offsetof:
  case BuiltinId::Sizeof:
    break;
  }
  llvm_unreachable("answered by emitTypeQuery");
}

} // namespace gomlir::irgen
