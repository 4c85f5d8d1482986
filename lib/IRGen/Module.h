// The module being built: its symbols, and the work that using them causes.

#ifndef GOMLIR_LIB_IRGEN_MODULE_H
#define GOMLIR_LIB_IRGEN_MODULE_H

#include "dialects/Go/IR/GoOps.h"
#include "dialects/Go/IR/Layout.h"
#include "lib/IRGen/Captures.h"
#include "lib/IRGen/IRGen.h"
#include "lib/IRGen/Scopes.h"
#include "lib/IRGen/Types.h"

#include <deque>
#include <functional>

namespace gomlir::irgen {

class Emitter;

/// Everything is declared on first use. What the module must also define is
/// queued, so that no function's translation waits for another's.
class ModuleGen {
public:
  ModuleGen(mlir::ModuleOp op, sema::Context &context,
            const sema::Package &package, const Options &options,
            DiagnosticEngine &diags)
      : op(op), context(context), package(package), options(options),
        diags(diags), types(op, package), builder(op.getContext()) {}

  void generate();

  /// An invalid position stands for code that has no source.
  mlir::Location locate(Pos pos);
  bool isDebugged() const { return options.description != Description::None; }
  const go::Layout &layoutOf(GoType type) {
    return layouts.of(types.translate(type));
  }

  // Module.cpp

  /// A declared function or method, or its instance.
  go::FuncOp functionFor(const sema::Func *func, sema::TypeList typeArgs = {});
  /// The signature of `functionFor`, in which a receiver is a parameter.
  const sema::Signature *signatureOf(const sema::Func *func,
                                     sema::TypeList typeArgs);
  const sema::Signature *withReceiver(GoType receiver, GoType signature);
  go::FuncOp addFunction(llvm::StringRef symbol, Pos pos,
                         mlir::TypeRange params, mlir::TypeRange results);

  go::GlobalOp globalFor(const sema::Var *var);
  go::GlobalOp addGlobal(llvm::StringRef symbol, Pos pos, GoType type);

  // MethodSets.cpp

  /// Notes that the program may need the descriptor of `type`.
  void needDescriptor(GoType type);
  /// The functions with which `type` implements `interface`.
  mlir::ArrayAttr methodTable(GoType type, GoType interface);

  // Wrappers.cpp

  /// The function whose first parameter is exactly a `receiver`.
  go::FuncOp methodFor(GoType receiver, const sema::Member &method);
  /// The function of a method value, which captures a `receiver`.
  go::FuncOp boundMethodFor(GoType receiver, const sema::Member &method);

  mlir::ModuleOp op;
  sema::Context &context;
  const sema::Package &package;
  const Options &options;
  DiagnosticEngine &diags;
  TypeTranslator types;
  Captures captures;
  VariableScopes scopes;

private:
  void defineFunction(go::FuncOp function, const sema::Func *func,
                      sema::TypeList typeArgs);
  void addMethodSet(GoType type, go::Linkage linkage);
  go::FuncOp wrapperFor(const std::string &symbol,
                        const sema::Signature *signature,
                        std::function<void(Emitter &, go::FuncOp)> emitBody);
  void finishQueuedWork();
  void listDebugTypes();

  mlir::OpBuilder builder;
  go::Layouts layouts;
  std::deque<std::function<void()>> queue;
  /// By declaration and tuple of type arguments.
  llvm::DenseMap<std::pair<const sema::Func *, GoType>, go::FuncOp> functions;
  llvm::StringMap<go::FuncOp> wrappers;
  llvm::DenseMap<const sema::Var *, go::GlobalOp> globals;
  llvm::SetVector<GoType> described;
  llvm::DenseMap<std::pair<GoType, GoType>, mlir::ArrayAttr> methodTables;
  unsigned initFunctions = 0;
  mlir::StringAttr lastFile;
};

template <typename Op>
mlir::FlatSymbolRefAttr symbolOf(Op op) {
  return mlir::FlatSymbolRefAttr::get(op.getSymNameAttr());
}

inline bool isInitFunction(const sema::Func *func) {
  return !func->receiver && func->name == "init";
}

} // namespace gomlir::irgen

#endif // GOMLIR_LIB_IRGEN_MODULE_H
