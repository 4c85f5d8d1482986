// Matches calls of packages sync and context.
//
//   if (auto call = matchSyncCall(op); call && call->kind == SyncKind::Lock)
//     use(call->args[0]);
//   if (matchPattern(op, m_SyncCall(SyncKind::Unlock, &mutex)))
//     use(mutex);

#ifndef GOMLIR_DIALECTS_GO_ANALYSIS_SYNCCALLS_H
#define GOMLIR_DIALECTS_GO_ANALYSIS_SYNCCALLS_H

#include "dialects/Go/IR/GoOps.h"

#include <optional>

namespace gomlir::go {

enum class SyncKind : uint8_t {
  // Of a Mutex, an RWMutex or a Locker.
  Lock,
  TryLock,
  Unlock,
  // Of an RWMutex.
  RLock,
  TryRLock,
  RUnlock,
  RLocker,

  WaitGroupAdd,
  WaitGroupDone,
  WaitGroupGo,
  WaitGroupWait,
  OnceDo,
  NewCond,
  CondBroadcast,
  CondSignal,
  CondWait,

  /// `Background` and `TODO`.
  ContextBackground,
  /// With or without a cause.
  ContextWithCancel,
  /// `WithDeadline` and `WithTimeout`, with or without a cause.
  ContextWithDeadline,
  ContextWithValue,
  ContextWithoutCancel,
  ContextAfterFunc,
  ContextCause,
  // Of the interface Context.
  ContextDeadline,
  ContextDone,
  ContextErr,
  ContextValue,
  /// A call of a `CancelFunc` or a `CancelCauseFunc`, which is the receiver.
  ContextCancel,
};

/// The enumerator's name.
llvm::StringRef stringifySyncKind(SyncKind kind);

struct SyncCall {
  SyncKind kind;
  /// The receiver, if there is one, and then the arguments.
  llvm::SmallVector<mlir::Value> args;
};

/// Matches a call, a `go.defer` or a `go.go`, by what the op itself names. It
/// does not follow method values, nor see a call that has been inlined.
std::optional<SyncCall> matchSyncCall(mlir::Operation *op);

/// What the function with this symbol is.
std::optional<SyncKind> matchSyncFunction(llvm::StringRef symbol);

/// Whether the function with this symbol has another goroutine call its last
/// argument.
bool handsToGoroutine(llvm::StringRef symbol);

/// A pattern for `mlir::matchPattern`.
struct SyncCallMatcher {
  bool match(mlir::Operation *op) const;

  SyncKind kind;
  mlir::Value *receiver;
};

/// Binds `receiver`, unless it is null, to the first of the call's `args`.
inline SyncCallMatcher m_SyncCall(SyncKind kind,
                                  mlir::Value *receiver = nullptr) {
  return {kind, receiver};
}

} // namespace gomlir::go

#endif // GOMLIR_DIALECTS_GO_ANALYSIS_SYNCCALLS_H
