// `for` statements, but for those that range over a function.

#include "lib/IRGen/Function.h"

using namespace gomlir::syntax;
using mlir::Value;

namespace gomlir::irgen {

void FunctionGen::emitFor(const ForStmt *loop) {
  emitStatement(loop->init);
  if (!isLive())
    return;

  llvm::SaveAndRestore observes(isInBenchmarkLoop,
                                isInBenchmarkLoop || isBenchmarkLoop(loop));
  // Whether iterations share a variable shows only if something points to it.
  llvm::SmallVector<const sema::Var *> fresh;
  const auto *init = llvm::dyn_cast_if_present<AssignStmt>(loop->init);
  if (init && sema::hasPerIterationVars(loop))
    for (const Expr *name : init->lhs)
      if (const sema::Var *var = declaredVar(name); var && isShared(var))
        fresh.push_back(var);
  if (!fresh.empty())
    return emitForWithFreshVars(loop, fresh);

  auto op = make<go::ForOp>(addJumpTarget(loop, "for"));
  if (loop->condition)
    fill(op.getCondition(),
         [&] { make<go::ConditionOp>(evaluateCondition(loop->condition)); });
  fill(op.getBody(), [&] { emitStatement(loop->body); });
  if (loop->post)
    fill(op.getPost(), [&] { emitStatement(loop->post); });
}

/// Only values pass from one iteration to the next, so that a variable whose
/// address stays within its iteration need not escape:
///
///     for first := true; ; first = false {
///         v := carried
///         if !first { post }
///         if !condition { break }
///         body
///         carried = v
///     }
void FunctionGen::emitForWithFreshVars(const ForStmt *loop,
                                       llvm::ArrayRef<const sema::Var *> vars) {
  Values carried;
  for (const sema::Var *var : vars) {
    carried.push_back(variables.at(var));
    // A debugger shows the variable of each iteration instead.
    for (auto *user : llvm::make_early_inc_range(carried.back().getUsers()))
      if (llvm::isa<go::DebugOp>(user))
        user->erase();
  }
  Value hasRun = spill(boolean(false));
  mlir::StringAttr label = addJumpTarget(loop, "for");
  mlir::StringAttr iteration = newLabel("iteration");
  jumpTargets[loop].iteration = iteration;

  fill(make<go::ForOp>(label).getBody(), [&] {
    for (auto [var, previous] : llvm::zip_equal(vars, carried))
      declare(var, load(previous));
    if (loop->post) {
      ifThen(load(hasRun), [&] { emitStatement(loop->post); });
      store(boolean(true), hasRun);
    }
    if (loop->condition)
      ifThen(make<go::NotOp>(evaluateCondition(loop->condition)),
             [&] { make<go::BreakOp>(label, mlir::ValueRange()); });
    fill(make<go::BlockOp>(mlir::TypeRange(), iteration).getBody(),
         [&] { emitStatement(loop->body); });
    for (auto [var, next] : llvm::zip_equal(vars, carried))
      store(load(variables.at(var)), next);
  });
}

static bool usesElement(const RangeStmt *loop) {
  return loop->lhs.size() == 2 && !isBlank(loop->lhs[1]);
}

/// The hidden counter goes by the name of the variable that shows it.
static Name getCounterName(const RangeStmt *loop) {
  const auto *key =
      loop->lhs.empty() ? nullptr : llvm::dyn_cast<Ident>(loop->lhs[0]);
  return key && !key->name.isBlank() ? key->name : Name();
}

void FunctionGen::emitIteration(const RangeStmt *loop,
                                llvm::ArrayRef<Operand> values) {
  if (loop->isDefine && !sema::hasPerIterationVars(loop)) {
    for (auto [name, operand] : llvm::zip_first(loop->lhs, values))
      if (!isBlank(name))
        store(operand.value, variables.at(declaredVar(name)));
  } else {
    assignAll(loop->lhs, values);
  }
  emitStatement(loop->body);
}

/// `base` is a slice or a pointer to an array; it is not needed unless the loop
/// uses the elements.
void FunctionGen::emitRangeOverElements(const RangeStmt *loop, Value base,
                                        Value length) {
  GoType type = typeOf(loop->operand);
  bool isPointer = type->as<sema::PointerType>();
  countTo(
      {length, intType()}, addJumpTarget(loop, "range"),
      [&](Value index) {
        Operand element;
        if (usesElement(loop)) {
          if (isPointer)
            make<go::NilCheckOp>(base);
          element = {load(elementAddress(base, index)),
                     elementOf(isPointer ? elementOf(type) : type)};
        }
        emitIteration(loop, {{index, intType()}, element});
      },
      getCounterName(loop));
}

/// Unless it uses the elements, a loop evaluates the array only where `len` of
/// it would not be constant.
void FunctionGen::emitRangeOverArray(const RangeStmt *loop) {
  GoType type = typeOf(loop->operand);
  Value base;
  if (usesElement(loop)) {
    hoist(loop->operand);
    base = type->as<sema::PointerType>() ? emit(loop->operand)
                                         : emitNew(loop->operand, type);
  } else if (hasCallOrReceive(loop->operand)) {
    hoist(loop->operand);
    emitPlace(loop->operand);
  }
  emitRangeOverElements(loop, base, integer(arrayOf(type)->length));
}

void FunctionGen::emitRangeOverString(const RangeStmt *loop, Value string) {
  Value length = make<go::LenOp>(string);
  Value cursor = spill(integer(0));
  auto op = make<go::ForOp>(addJumpTarget(loop, "range"));
  fill(op.getCondition(), [&] {
    make<go::ConditionOp>(compare(go::Predicate::Lt, {load(cursor), intType()},
                                  {length, intType()}));
  });
  fill(op.getBody(), [&] {
    Value index = load(cursor);
    auto decoded = make<go::StringDecodeOp>(string, index);
    store(decoded.getNext(), cursor);
    emitIteration(loop, {{index, intType()},
                         {decoded.getRune(), basic(sema::BasicKind::Int32)}});
  });
}

void FunctionGen::emitRangeOverMap(const RangeStmt *loop, Operand map) {
  const auto *type = map.type->as<sema::MapType>();
  module.needDescriptor(map.type);
  Value iterator = make<go::MapRangeOp>(
      go::MapIteratorType::get(builder.getContext(), translate(type->key),
                               translate(type->elem)),
      map.value);
  auto op = make<go::ForOp>(addJumpTarget(loop, "range"));
  fill(op.getCondition(),
       [&] { make<go::ConditionOp>(make<go::MapMoreOp>(iterator)); });
  fill(op.getBody(), [&] {
    auto entry = make<go::MapEntryOp>(iterator);
    emitIteration(
        loop, {{entry.getKey(), type->key}, {entry.getValue(), type->elem}});
  });
  fill(op.getPost(), [&] { make<go::MapNextOp>(iterator); });
}

void FunctionGen::emitRangeOverChan(const RangeStmt *loop, Operand chan) {
  mlir::StringAttr label = addJumpTarget(loop, "range");
  fill(make<go::ForOp>(label).getBody(), [&] {
    auto received = make<go::ChanRecvOp>(chan.value);
    ifThen(make<go::NotOp>(received.getOk()),
           [&] { make<go::BreakOp>(label, mlir::ValueRange()); });
    emitIteration(loop, Operand{received.getValue(), elementOf(chan.type)});
  });
}

void FunctionGen::emitRange(const RangeStmt *loop) {
  if (loop->isDefine && !sema::hasPerIterationVars(loop))
    for (const Expr *name : loop->lhs)
      if (!isBlank(name))
        declare(declaredVar(name), zero(typeOf(declaredVar(name))));

  if (arrayOf(typeOf(loop->operand)))
    return emitRangeOverArray(loop);
  Operand operand = evaluate(loop->operand);
  switch (operand.type->underlying()->kind) {
  case sema::TypeKind::Slice:
    return emitRangeOverElements(loop, operand.value,
                                 make<go::LenOp>(operand.value));
  case sema::TypeKind::Map:
    return emitRangeOverMap(loop, operand);
  case sema::TypeKind::Chan:
    return emitRangeOverChan(loop, operand);
  case sema::TypeKind::Signature:
    return emitRangeOverFunc(loop, operand);
  default:
    if (isString(operand.type))
      return emitRangeOverString(loop, operand.value);
    countTo(
        operand, addJumpTarget(loop, "range"),
        [&](Value index) { emitIteration(loop, Operand{index, operand.type}); },
        getCounterName(loop));
  }
}

} // namespace gomlir::irgen
