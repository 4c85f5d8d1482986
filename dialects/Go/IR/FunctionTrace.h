// Names a function if the compiler crashes.

#ifndef GOMLIR_DIALECTS_GO_IR_FUNCTIONTRACE_H
#define GOMLIR_DIALECTS_GO_IR_FUNCTIONTRACE_H

#include "mlir/IR/PatternMatch.h"
#include "mlir/Interfaces/FunctionInterfaces.h"
#include "llvm/Support/PrettyStackTrace.h"

namespace gomlir::go {

/// While it lives, a crash of this thread names the function at or around an
/// op. As the listener of a rewrite it follows the ops that are matched.
class FunctionTrace : public llvm::PrettyStackTraceEntry,
                      public mlir::RewriterBase::Listener {
public:
  FunctionTrace() = default;
  explicit FunctionTrace(mlir::Operation *op) { moveTo(op); }

  void print(llvm::raw_ostream &os) const override {
    if (name)
      os << "in function " << name.getValue() << '\n';
    else
      os << "outside any function\n";
  }

  void notifyPatternBegin(const mlir::Pattern &, mlir::Operation *op) override {
    if (op->getParentOp() != function)
      moveTo(op);
  }

private:
  void moveTo(mlir::Operation *op) {
    function = op;
    while (function && !mlir::isa<mlir::FunctionOpInterface>(function))
      function = function->getParentOp();
    // The op may be gone by the time of a crash, but its name lasts.
    name = function ? mlir::SymbolTable::getSymbolName(function) : nullptr;
  }

  mlir::Operation *function = nullptr;
  mlir::StringAttr name;
};

} // namespace gomlir::go

#endif // GOMLIR_DIALECTS_GO_IR_FUNCTIONTRACE_H
