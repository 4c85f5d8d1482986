// Calls, also those that `go` and `defer` postpone.

#include "lib/IRGen/Function.h"
#include "lib/IRGen/Intrinsics.h"

using namespace gomlir::syntax;
using llvm::cast;
using llvm::dyn_cast;
using mlir::Value;

namespace gomlir::irgen {

static Values valuesOf(llvm::ArrayRef<Operand> operands) {
  Values values;
  for (const Operand &operand : operands)
    values.push_back(operand.value);
  return values;
}

Call Emitter::bindMethod(Place receiver, const sema::Member &method) {
  Call call;
  call.results.assign(cast<sema::Signature>(method.type)->results);
  Place owner = ownerOf(receiver, method);
  if (!method.method) {
    call.kind = Call::Kind::Interface;
    call.index = method.index;
    call.operands = {{read(owner), owner.type}};
    return call;
  }

  call.kind = Call::Kind::Declared;
  call.func = method.method;
  call.typeArgs.assign(cast<sema::NamedType>(method.owner)->typeArgs);
  bool isPointer = owner.type != method.owner;
  if (isPointer == method.method->hasPointerReceiver)
    call.operands = {{read(owner), owner.type}};
  else if (isPointer)
    call.operands = {{read(dereferenceImplicitly(owner)), method.owner}};
  else
    call.operands = {{materialize(owner), context.pointerTo(method.owner)}};
  return call;
}

Values Emitter::emitCall(const Call &call) {
  if (call.kind == Call::Kind::Builtin)
    return emitBuiltin(call);
  Values operands = valuesOf(call.operands);
  if (const Intrinsic *intrinsic =
          call.func ? findIntrinsic(*call.func) : nullptr)
    return emitIntrinsic(*this, *intrinsic, operands, call.results);

  llvm::SmallVector<mlir::Type> results = module.types.translate(call.results);
  mlir::Operation *op = nullptr;
  if (call.kind == Call::Kind::Declared)
    op = make<go::CallOp>(
        results, symbolOf(module.functionFor(call.func, call.typeArgs)),
        operands);
  else if (call.kind == Call::Kind::Interface)
    op = make<go::IfaceCallOp>(results, operands.front(), call.index,
                               mlir::ValueRange(operands).drop_front());
  else
    op = make<go::CallIndirectOp>(results, operands.front(),
                                  mlir::ValueRange(operands).drop_front());
  for (const Operand &pointer : call.keptAlive)
    make<go::KeepAliveOp>(pointer.value,
                          call.func->hasDirective("uintptrescapes"));
  return op->getResults();
}

Call FunctionGen::prepareCallee(const Expr *callee) {
  callee = unparen(callee);
  const auto *selector = dyn_cast<SelectorExpr>(callee);
  const sema::Selection *selection =
      selector ? sema::selectionOf(selector) : nullptr;
  if (selection && selection->isMethod() && !selection->isMethodExpr) {
    auto position = at(selector);
    return bindMethod(emitPlace(selector->operand), methodOf(selector));
  }

  Call call;
  call.results.assign(typeOf(callee)->as<sema::Signature>()->results);
  if (sema::FuncInstance instance = sema::funcInstanceOf(callee);
      instance.func) {
    call.kind = Call::Kind::Declared;
    call.func = instance.func;
    for (GoType arg : instance.typeArgs)
      call.typeArgs.push_back(instantiate(arg));
  } else {
    call.operands = {emitOperand(callee)};
  }
  return call;
}

/// Whether the callee may use a `uintptr` argument as the pointer that it was
/// converted from: see rule (4) of `unsafe.Pointer`.
static bool keepsPointersAlive(const sema::Func *func) {
  return func && (!func->decl->body || func->hasDirective("uintptrkeepalive") ||
                  func->hasDirective("uintptrescapes"));
}

Value FunctionGen::emitArgument(const Expr *expr, GoType type, Call &call) {
  const auto *conversion = dyn_cast<CallExpr>(unparen(expr));
  if (!conversion || !isConversion(conversion) ||
      !sema::isBasicKind(type, sema::BasicKind::Uintptr) ||
      !keepsPointersAlive(call.func) ||
      !sema::isBasicKind(typeOf(conversion->args.front()),
                         sema::BasicKind::UnsafePointer))
    return emitAs(expr, type);
  call.keptAlive.push_back(emitOperand(conversion->args.front()));
  return convert(call.keptAlive.back(), type);
}

void FunctionGen::prepareArguments(const CallExpr *expr, Call &call) {
  const auto *signature = typeOf(unparen(expr->callee))->as<sema::Signature>();
  bool isPacked = signature->variadic && !expr->hasDots;
  size_t fixed = signature->params.size() - (isPacked ? 1 : 0);
  auto typeAt = [&](size_t index) {
    return index < fixed ? signature->params[index]
                         : elementOf(signature->params.back());
  };

  Values args;
  if (expr->args.size() == 1 &&
      llvm::isa_and_present<sema::TupleType>(sema::typeOf(expr->args[0]))) {
    for (Operand operand : emitTuple(expr->args.front()))
      args.push_back(convert(operand, typeAt(args.size())));
  } else {
    for (const Expr *arg : expr->args)
      args.push_back(emitArgument(arg, typeAt(args.size()), call));
  }
  for (size_t index = 0; index < fixed; ++index)
    call.operands.push_back({args[index], typeAt(index)});
  if (!isPacked)
    return;

  GoType sliceType = signature->params.back();
  llvm::ArrayRef<Value> rest = llvm::ArrayRef(args).drop_front(fixed);
  if (rest.empty())
    return call.operands.push_back({zero(sliceType), sliceType});
  Value array = spill(zero(context.arrayOf(typeAt(fixed), std::ssize(rest))));
  for (int64_t index = 0; index < std::ssize(rest); ++index)
    store(rest[index], elementAddress(array, integer(index)));
  call.operands.push_back({sliceWhole(array, sliceType), sliceType});
}

Call FunctionGen::prepareCall(const CallExpr *expr) {
  if (const sema::Builtin *builtin = sema::builtinOf(expr))
    return prepareBuiltin(expr, builtin->id);
  Call call = prepareCallee(expr->callee);
  prepareArguments(expr, call);
  return call;
}

/// The address of the code of a function, or of one in an interface.
Value FunctionGen::emitCodeAddress(const Expr *expr) {
  if (sema::FuncInstance instance = sema::funcInstanceOf(expr); instance.func)
    return make<go::CodeAddressOp>(symbolOf(functionFor(instance)));
  // An interface's second word is the function value, which points to the
  // address.
  GoType word = context.pointerTo(basic(sema::BasicKind::Uintptr));
  Value interface = spill(emitAs(expr, context.anyType()));
  Value words = retype(
      retype(interface, translate(basic(sema::BasicKind::UnsafePointer))),
      translate(context.pointerTo(context.arrayOf(word, 2))));
  return read(dereference({load(elementAddress(words, integer(1))), word}));
}

Values FunctionGen::emitCallExpr(const CallExpr *expr) {
  if (const sema::Builtin *builtin = sema::builtinOf(expr)) {
    if (std::optional<Value> answer = emitTypeQuery(expr, builtin->id))
      return {*answer};
  } else if (const sema::Func *func = sema::funcInstanceOf(expr->callee).func;
             func && givesCodeAddress(*func)) {
    return {emitCodeAddress(expr->args.front())};
  }
  return emitCall(prepareCall(expr));
}

/// Makes a function of a call that no function value could make.
Values FunctionGen::wrapCall(Call call, llvm::StringRef keyword) {
  llvm::SmallVector<GoType> params;
  Values values{nullptr};
  auto operands = llvm::concat<Operand>(call.operands, call.keptAlive);
  for (const Operand &operand : operands) {
    params.push_back(operand.type);
    values.push_back(operand.value);
  }
  go::FuncOp wrapper = addNested("." + keyword + "wrap", pos,
                                 module.types.translate(params), {});
  wrapper.setWrapper(true);

  Emitter inner(module);
  for (auto [operand, param] :
       llvm::zip(operands, inner.beginFunction(wrapper, nestedLinkage())))
    operand.value = param;
  inner.emitCall(call);
  if (inner.isLive())
    inner.make<go::ReturnOp>(mlir::ValueRange());

  values.front() =
      make<go::ClosureOp>(translate(context.signatureOf(params, {})),
                          symbolOf(wrapper), mlir::ValueRange());
  return values;
}

Values FunctionGen::postponeCall(const Expr *expr, llvm::StringRef keyword) {
  hoistOperands(unparen(expr));
  Call call = prepareCall(cast<CallExpr>(unparen(expr)));
  if (call.kind == Call::Kind::Value)
    return valuesOf(call.operands);
  if (call.kind == Call::Kind::Interface)
    make<go::NilCheckOp>(call.operands.front().value);
  if (call.kind != Call::Kind::Declared || !call.keptAlive.empty())
    return wrapCall(std::move(call), keyword);

  Values values{make<go::ClosureOp>(
      translate(module.signatureOf(call.func, call.typeArgs)),
      symbolOf(module.functionFor(call.func, call.typeArgs)),
      mlir::ValueRange())};
  llvm::append_range(values, valuesOf(call.operands));
  return values;
}

} // namespace gomlir::irgen
