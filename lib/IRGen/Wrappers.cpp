// Functions that adapt a receiver and pass a call on. Each module defines the
// ones that it uses.

#include "lib/IRGen/Emitter.h"
#include "lib/IRGen/Names.h"

using llvm::cast;
using mlir::Value;

namespace gomlir::irgen {

go::FuncOp
ModuleGen::wrapperFor(const std::string &symbol,
                      const sema::Signature *signature,
                      std::function<void(Emitter &, go::FuncOp)> emitBody) {
  if (go::FuncOp known = wrappers.lookup(symbol))
    return known;
  llvm::SmallVector<mlir::Type> params = types.translate(signature->params);
  go::FuncOp wrapper =
      addFunction(symbol, Pos(), params, types.translate(signature->results));
  wrapper.setWrapper(true);
  wrappers[symbol] = wrapper;
  queue.emplace_back([this, wrapper, emitBody = std::move(emitBody)] {
    Emitter emitter(*this);
    emitter.beginFunction(wrapper, go::Linkage::Shared);
    emitBody(emitter, wrapper);
  });
  return wrapper;
}

static void forwardCall(Emitter &emitter, Operand receiver,
                        const sema::Member &method, mlir::ValueRange args) {
  Call call = emitter.bindMethod(Place::holding(receiver), method);
  for (auto [arg, type] :
       llvm::zip_equal(args, cast<sema::Signature>(method.type)->params))
    call.operands.push_back({arg, type});
  emitter.make<go::ReturnOp>(emitter.emitCall(call));
}

static void panicIfNilReceiver(Emitter &emitter, Value pointer,
                               const sema::Member &method) {
  const auto *owner = cast<sema::NamedType>(method.owner);
  std::string text = llvm::formatv(
      "value method {0} called using nil *{1}{2} pointer",
      tracebackName(methodSymbol(owner, method.name)), owner->decl->name.str(),
      owner->typeArgs.empty() ? "" : "[...]");
  emitter.ifThen(emitter.make<go::IsNilOp>(pointer), [&] {
    emitter.make<go::PanicNilReceiverOp>(
        emitter.constant(sema::Constant::ofString(text),
                         emitter.basic(sema::BasicKind::String)));
  });
}

go::FuncOp ModuleGen::methodFor(GoType receiver, const sema::Member &method) {
  bool isOwn = method.method && method.path.empty();
  if (isOwn && method.method->hasPointerReceiver == (receiver != method.owner))
    return functionFor(method.method,
                       cast<sema::NamedType>(method.owner)->typeArgs);

  return wrapperFor(methodSymbol(receiver, method.name),
                    withReceiver(receiver, method.type),
                    [=](Emitter &emitter, go::FuncOp wrapper) {
                      mlir::ValueRange params = wrapper.getArguments();
                      if (isOwn)
                        panicIfNilReceiver(emitter, params.front(), method);
                      forwardCall(emitter, {params.front(), receiver}, method,
                                  params.drop_front());
                    });
}

go::FuncOp ModuleGen::boundMethodFor(GoType receiver,
                                     const sema::Member &method) {
  const auto *signature = cast<sema::Signature>(method.type);
  llvm::SmallVector<GoType> params(signature->params);
  params.push_back(receiver);
  go::FuncOp bound = wrapperFor(
      methodSymbol(receiver, method.name) + "-fm",
      context.signatureOf(params, signature->results),
      [=](Emitter &emitter, go::FuncOp wrapper) {
        mlir::ValueRange args = wrapper.getArguments();
        forwardCall(emitter, {args.back(), receiver}, method, args.drop_back());
      });
  bound.setCaptures(1);
  return bound;
}

} // namespace gomlir::irgen
