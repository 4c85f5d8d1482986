// What the check knows of a flat module before it runs any of it.

#ifndef GOMLIR_DIALECTS_GO_ANALYSIS_CONCURRENCY_PROGRAM_H
#define GOMLIR_DIALECTS_GO_ANALYSIS_CONCURRENCY_PROGRAM_H

#include "dialects/Go/Analysis/Methods.h"
#include "dialects/Go/Analysis/SyncCalls.h"
#include "mlir/Analysis/CFGLoopInfo.h"
#include "mlir/IR/Dominance.h"

#include <memory>

namespace gomlir::go::concurrency {

/// How a call is simulated.
enum class Model : uint8_t {
  /// By running the body.
  None,
  /// It may do anything with its arguments, and its results are opaque.
  Unknown,
  /// Likewise, but its results are inputs of the program.
  Input,
  /// It only reads its arguments.
  Harmless,
  /// The program or the test fails.
  Halt,
  /// What `matchSyncFunction` knows.
  Sync,
  Atomic,
  Sleep,
  Gosched,
  Goexit,
  After,
  Tick,
  NewTimer,
  NewTicker,
  AfterFunc,
  StopTimer,
  ResetTimer,
  NewError,
  ErrorIs,
  Random,
  Processors,
  /// The first frame of a goroutine.
  Start,
};

/// Whether a function or a method of this name can be taken not to return.
bool isHaltName(llvm::StringRef name);

struct Function {
  /// Null outside loops.
  mlir::CFGLoop *getLoop(mlir::Block *block);

  FuncOp op;
  Model model = Model::None;
  SyncKind syncKind{};
  /// It, or a function that it names, uses goroutines, channels or locks.
  bool synchronizes = false;
  /// It is called by name or, if it is a literal, on the spot.
  bool hasCallers = false;
  /// It may wait for another goroutine in a way that is not simulated.
  bool hidesOrder = false;
  /// The functions and variables that it names.
  llvm::SmallVector<mlir::Operation *, 0> uses;
  /// Empty until it is first entered.
  llvm::DenseMap<mlir::Value, unsigned> registers;

private:
  std::unique_ptr<mlir::CFGLoopInfo> loops;
};

class Program {
public:
  explicit Program(mlir::ModuleOp module);

  mlir::ModuleOp getModule() const { return module; }
  /// Whether a symbol is of the package that is being checked.
  bool isOwn(llvm::StringRef symbol) const {
    return symbol.starts_with(prefix);
  }
  /// Whether other packages can name one of its symbols.
  bool isExported(llvm::StringRef symbol) const;

  mlir::Operation *lookup(mlir::FlatSymbolRefAttr name) const {
    return symbols.lookup(name.getAttr());
  }
  Function &getFunction(mlir::Operation *op) { return *functions.at(op); }
  /// The package's function of this name, or null if it defines none.
  Function *findOwn(llvm::StringRef name) const;
  const MethodIndex &getMethods() const { return methods; }

  /// Whether the op uses goroutines, channels or locks, or names a function
  /// that does.
  bool synchronizes(mlir::Operation *op);
  /// Whether deferring the function may stop a panic.
  bool recovers(FuncOp function);
  /// Whether the variable keeps its initial value.
  bool isReadOnly(GlobalOp global) const;
  /// The package's variables that a function can get to by name.
  llvm::ArrayRef<GlobalOp> getGlobals(FuncOp function);

private:
  void classify(Function &function) const;
  void scan(Function &function);

  mlir::ModuleOp module;
  std::string prefix;
  mlir::SymbolTable symbols;
  MethodIndex methods;
  llvm::DenseMap<mlir::Operation *, std::unique_ptr<Function>> functions;
  llvm::DenseSet<mlir::Operation *> writtenGlobals;
  llvm::DenseMap<mlir::Operation *, std::vector<GlobalOp>> globals;
};

} // namespace gomlir::go::concurrency

#endif // GOMLIR_DIALECTS_GO_ANALYSIS_CONCURRENCY_PROGRAM_H
