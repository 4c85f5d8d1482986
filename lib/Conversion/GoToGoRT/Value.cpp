// Allocation, the operators that need the runtime, and `print`.

#include "lib/Conversion/GoToGoRT/Patterns.h"

using namespace mlir;

namespace gomlir::lowering::to_gort {

/// The store that gives a new variable its first value, if that is zero.
static go::StoreOp findZeroStore(go::AllocOp op) {
  Operation *next = op->getNextNode();
  while (isa<go::ZeroOp, go::DebugOp>(next))
    next = next->getNextNode();
  auto store = dyn_cast<go::StoreOp>(next);
  if (store && store.getAddress() == op &&
      store.getValue().getDefiningOp<go::ZeroOp>())
    return store;
  return nullptr;
}

static Value lowerAlloc(go::AllocOp op, Emitter &e) {
  if (go::StoreOp store = findZeroStore(op))
    e.rewriter.eraseOp(store);
  return e.storage(op.getType().getElementType(), /*onStack=*/false);
}

static Value lowerClosure(go::ClosureOp op, Emitter &e) {
  StringAttr function = op.getCalleeAttr().getAttr();
  if (op.getCaptures().empty())
    return e.address(e.data.funcValue(function));
  Type type = e.data.closure(op.getCaptures().getTypes());
  Value closure = e.storage(type, op.getStack());
  e.storeScalar(e.address(function), closure);
  for (auto [capture, offset] : llvm::zip_equal(
           op.getCaptures(), llvm::drop_begin(e.layout(type).offsets)))
    e.store(capture, e.field(closure, offset));
  return closure;
}

static bool isEquality(go::CmpOp op) {
  return op.getPredicate() == go::Predicate::Eq ||
         op.getPredicate() == go::Predicate::Ne;
}

static bool needsRuntime(go::CmpOp op) {
  return isEquality(op) ? holds<go::InterfaceType>(op.getLhs().getType())
                        : isOn<go::StringType>(op);
}

static Parts lowerComplexDiv(go::DivOp op, Emitter &e) {
  Parts operands = e.parts(op->getOperands());
  Parts x = e.resizeFloats(operands, e.rewriter.getF64Type());
  auto call = e.create<gort::ComplexDivOp>(x[0], x[1], x[2], x[3]);
  return e.resizeFloats(call.getResults(), operands[0].getType());
}

static void printText(Emitter &e, StringRef text) {
  Parts string = e.string(text);
  e.create<gort::PrintStringOp>(string[0], string[1]);
}

static void printValue(Emitter &e, Value value) {
  Type type = go::underlying(value.getType());
  Parts parts = e.parts(value);
  if (go::isBoolean(type)) {
    e.create<gort::PrintBoolOp>(parts[0]);
  } else if (go::isSigned(type)) {
    e.create<gort::PrintIntOp>(e.widen(value));
  } else if (go::isInteger(type)) {
    e.create<gort::PrintUintOp>(e.widen(value));
  } else if (type.isF32()) {
    e.create<gort::PrintFloat32Op>(parts[0]);
  } else if (type.isF64()) {
    e.create<gort::PrintFloat64Op>(parts[0]);
  } else if (isa<ComplexType>(type) && parts[0].getType().isF32()) {
    e.create<gort::PrintComplex64Op>(parts[0], parts[1]);
  } else if (isa<ComplexType>(type)) {
    e.create<gort::PrintComplex128Op>(parts[0], parts[1]);
  } else if (isa<go::StringType>(type)) {
    e.create<gort::PrintStringOp>(parts[0], parts[1]);
  } else if (isa<go::InterfaceType>(type)) {
    printText(e, "(");
    e.create<gort::PrintPointerOp>(parts[0]);
    printText(e, ",");
    e.create<gort::PrintPointerOp>(parts[1]);
    printText(e, ")");
  } else if (isa<go::SliceType>(type)) {
    printText(e, "[");
    e.create<gort::PrintIntOp>(parts[1]);
    printText(e, "/");
    e.create<gort::PrintIntOp>(parts[2]);
    printText(e, "]");
    e.create<gort::PrintPointerOp>(parts[0]);
  } else {
    e.create<gort::PrintPointerOp>(parts[0]);
  }
}

static void lowerPrint(go::PrintOp op, Emitter &e) {
  e.create<gort::PrintLockOp>();
  llvm::interleave(
      op.getArgs(), [&](Value value) { printValue(e, value); },
      [&] {
        if (op.getLine())
          printText(e, " ");
      });
  if (op.getLine())
    printText(e, "\n");
  e.create<gort::PrintUnlockOp>();
}

void addValueLowerings(Lowerings &lowerings) {
  lowerings.add(lowerAlloc, [](go::AllocOp op) { return !op.getStack(); });
  lowerings.add(lowerClosure);
  lowerings.add(lowerCmp, needsRuntime);
  lowerings.add(lowerComplexDiv, isOn<ComplexType>);
  lowerings.add(lowerPrint);
}

} // namespace gomlir::lowering::to_gort
