#include "dialects/Go/Analysis/SyncCalls.h"

#include "dialects/Go/Analysis/Methods.h"
#include "dialects/Go/IR/Values.h"
#include "llvm/ADT/StringSwitch.h"

using namespace mlir;

namespace gomlir::go {

using enum SyncKind;
using KindSwitch = llvm::StringSwitch<std::optional<SyncKind>>;

StringRef stringifySyncKind(SyncKind kind) {
  static constexpr StringRef names[] = {"Lock",
                                        "TryLock",
                                        "Unlock",
                                        "RLock",
                                        "TryRLock",
                                        "RUnlock",
                                        "RLocker",
                                        "WaitGroupAdd",
                                        "WaitGroupDone",
                                        "WaitGroupGo",
                                        "WaitGroupWait",
                                        "OnceDo",
                                        "NewCond",
                                        "CondBroadcast",
                                        "CondSignal",
                                        "CondWait",
                                        "ContextBackground",
                                        "ContextWithCancel",
                                        "ContextWithDeadline",
                                        "ContextWithValue",
                                        "ContextWithoutCancel",
                                        "ContextAfterFunc",
                                        "ContextCause",
                                        "ContextDeadline",
                                        "ContextDone",
                                        "ContextErr",
                                        "ContextValue",
                                        "ContextCancel"};
  static_assert(std::size(names) == llvm::to_underlying(ContextCancel) + 1);
  return names[llvm::to_underlying(kind)];
}

std::optional<SyncKind> matchSyncFunction(StringRef symbol) {
  if (symbol.consume_front("sync."))
    return KindSwitch(symbol)
        .Cases({"(*Mutex).Lock", "(*RWMutex).Lock"}, Lock)
        .Cases({"(*Mutex).TryLock", "(*RWMutex).TryLock"}, TryLock)
        .Cases({"(*Mutex).Unlock", "(*RWMutex).Unlock"}, Unlock)
        .Case("(*RWMutex).RLock", RLock)
        .Case("(*RWMutex).TryRLock", TryRLock)
        .Case("(*RWMutex).RUnlock", RUnlock)
        .Case("(*RWMutex).RLocker", RLocker)
        .Case("(*WaitGroup).Add", WaitGroupAdd)
        .Case("(*WaitGroup).Done", WaitGroupDone)
        .Case("(*WaitGroup).Go", WaitGroupGo)
        .Case("(*WaitGroup).Wait", WaitGroupWait)
        .Case("(*Once).Do", OnceDo)
        .Case("NewCond", NewCond)
        .Case("(*Cond).Broadcast", CondBroadcast)
        .Case("(*Cond).Signal", CondSignal)
        .Case("(*Cond).Wait", CondWait)
        .Default(std::nullopt);
  if (symbol.consume_front("context."))
    return KindSwitch(symbol)
        .Cases({"Background", "TODO"}, ContextBackground)
        .Cases({"WithCancel", "WithCancelCause"}, ContextWithCancel)
        .Cases({"WithDeadline", "WithDeadlineCause", "WithTimeout",
                "WithTimeoutCause"},
               ContextWithDeadline)
        .Case("WithValue", ContextWithValue)
        .Case("WithoutCancel", ContextWithoutCancel)
        .Case("AfterFunc", ContextAfterFunc)
        .Case("Cause", ContextCause)
        .Default(std::nullopt);
  return std::nullopt;
}

bool handsToGoroutine(StringRef symbol) {
  std::optional<SyncKind> kind = matchSyncFunction(symbol);
  return kind == WaitGroupGo || kind == ContextAfterFunc ||
         symbol == "time.AfterFunc";
}

static StringRef getTypeName(Value value) {
  auto named = dyn_cast<NamedType>(value.getType());
  return named ? named.getName().getValue() : "";
}

static std::optional<SyncKind> matchMethod(IfaceCallOp call) {
  KindSwitch method(getCalledMethod(call).getName());
  StringRef type = getTypeName(call.getReceiver());
  if (type == "sync.Locker")
    return method.Case("Lock", Lock).Case("Unlock", Unlock).Default({});
  if (type == "context.Context")
    return method.Case("Deadline", ContextDeadline)
        .Case("Done", ContextDone)
        .Case("Err", ContextErr)
        .Case("Value", ContextValue)
        .Default({});
  return std::nullopt;
}

static std::optional<SyncCall> withArgs(std::optional<SyncKind> kind,
                                        ValueRange args) {
  if (!kind)
    return std::nullopt;
  return SyncCall{*kind, args};
}

/// `defer` and `go` call an interface's method through a wrapper, which passes
/// on its parameters.
static std::optional<SyncKind> matchWrapper(ClosureOp closure) {
  if (!closure.getCallee().contains("wrap"))
    return std::nullopt;
  auto function = SymbolTable::lookupNearestSymbolFrom<FuncOp>(
      closure, closure.getCalleeAttr());
  if (!function || !function.getWrapper() || function.isExternal())
    return std::nullopt;
  for (IfaceCallOp call : function.getOps<IfaceCallOp>())
    if (llvm::equal(call->getOperands(), function.getArguments()))
      return matchMethod(call);
  return std::nullopt;
}

static std::optional<SyncCall> matchValue(Value callee, ValueRange args) {
  if (auto closure = stripConversions(callee).getDefiningOp<ClosureOp>()) {
    if (!closure.getCaptures().empty())
      return std::nullopt;
    std::optional<SyncKind> kind = matchSyncFunction(closure.getCallee());
    return withArgs(kind ? kind : matchWrapper(closure), args);
  }
  StringRef type = getTypeName(callee);
  if (type != "context.CancelFunc" && type != "context.CancelCauseFunc")
    return std::nullopt;
  SyncCall call{ContextCancel, {callee}};
  llvm::append_range(call.args, args);
  return call;
}

std::optional<SyncCall> matchSyncCall(Operation *op) {
  return TypeSwitch<Operation *, std::optional<SyncCall>>(op)
      .Case([](CallOp call) {
        return withArgs(matchSyncFunction(call.getCallee()), call.getArgs());
      })
      .Case([](IfaceCallOp call) {
        return withArgs(matchMethod(call), call->getOperands());
      })
      .Case<CallIndirectOp, DeferOp, GoOp>([](auto call) {
        return matchValue(call.getCallee(), call.getArgs());
      })
      .Default(std::nullopt);
}

bool SyncCallMatcher::match(Operation *op) const {
  std::optional<SyncCall> call = matchSyncCall(op);
  if (!call || call->kind != kind)
    return false;
  if (receiver)
    *receiver = call->args.empty() ? Value() : call->args.front();
  return true;
}

} // namespace gomlir::go
