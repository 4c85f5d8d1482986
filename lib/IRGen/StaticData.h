// Turns expressions into the initial values of global variables.

#ifndef GOMLIR_LIB_IRGEN_STATICDATA_H
#define GOMLIR_LIB_IRGEN_STATICDATA_H

#include "lib/IRGen/Function.h"

namespace gomlir::irgen {

class StaticData {
public:
  /// A part of a global that code has yet to store.
  struct Fixup {
    go::GlobalOp global;
    GoType globalType;
    /// The indices of fields and elements that lead to the part.
    llvm::SmallVector<int64_t, 2> path;
    const syntax::Expr *value;
  };

  /// Decides whether the variable behind `&T{}` or `[]T{}` can be a global.
  enum class Use : uint8_t {
    /// It can, in code that runs once.
    Once,
    /// It cannot, as each evaluation makes a new one.
    Repeated,
    /// It can, as each evaluation copies it: see `Prototype`.
    Prototype,
  };

  enum class Form : uint8_t {
    Dynamic,
    Nil,
    Constant,
    Function,
    FunctionLiteral,
    VariableAddress,
    VariableCopy,
    Aggregate,
    PointerLiteral,
    SliceLiteral,
    Bytes,
    Boxed,
  };

  /// An expression without what makes no difference to its bits.
  struct Core {
    Form form;
    const syntax::Expr *expr = nullptr;
  };

  StaticData(FunctionGen &function, Use use) : function(function), use(use) {}

  bool runsOnce() const { return use == Use::Once; }
  Core classify(const syntax::Expr *expr, GoType type);
  /// Whether `expr`, assigned to a `type`, leaves nothing to fix up.
  bool isStatic(const syntax::Expr *expr, GoType type);

  /// Sets as much of the initial value as is known.
  void initialize(go::GlobalOp global, GoType type, const syntax::Expr *expr);
  /// A read-only array of values that are all static.
  go::GlobalOp addTable(GoType type, llvm::ArrayRef<Element> elements);

  /// Lets later initialisers copy the variable's initial value, until
  /// `forgetVariables` says that code may have changed it.
  void rememberVariable(const sema::Var *var, go::GlobalOp global) {
    knownVariables[var] = global.getInitAttr();
  }
  void forgetVariables() { knownVariables.clear(); }

  std::vector<Fixup> takeFixups() { return std::exchange(fixups, {}); }

private:
  Core classifyConversion(const syntax::CallExpr *call, GoType type);
  Core classifyLiteral(const syntax::CompositeLit *literal, GoType type,
                       bool isAddressed);
  bool areStatic(const syntax::CompositeLit *literal, GoType type);

  /// `where` says what is being built, for any fix-up.
  mlir::Attribute build(const syntax::Expr *expr, GoType type, Fixup &where);
  mlir::Attribute buildElements(llvm::ArrayRef<Element> elements, GoType type,
                                Fixup &where);
  mlir::Attribute addVariable(GoType type, const syntax::CompositeLit *literal);

  FunctionGen &function;
  Use use;
  std::vector<Fixup> fixups;
  llvm::DenseMap<const sema::Object *, mlir::Attribute> knownVariables;
};

} // namespace gomlir::irgen

#endif // GOMLIR_LIB_IRGEN_STATICDATA_H
