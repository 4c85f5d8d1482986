// Translates the body of one function.
//
// The specification orders calls, receives and logical operators, but not the
// reading of variables between them. Programs rely on gc's choice, as in
// `return v, decode(&v)`: all of the former come first. So a statement first
// *hoists* its expressions, which evaluates those parts and keeps their values,
// and then emits the expressions, which picks the values up.

#ifndef GOMLIR_LIB_IRGEN_FUNCTION_H
#define GOMLIR_LIB_IRGEN_FUNCTION_H

#include "lib/IRGen/Emitter.h"

#include "llvm/Support/SaveAndRestore.h"

namespace gomlir::irgen {

using Exprs = syntax::List<syntax::Expr>;
using Stmts = syntax::List<syntax::Stmt>;

/// An element of a struct, array or slice literal.
struct Element {
  int64_t index;
  GoType type;
  const syntax::Expr *value;
  /// It is evaluated, but the field stays zero.
  bool isBlank = false;
};

/// The elements, in source order, of a literal of this type.
llvm::SmallVector<Element> elementsOf(const syntax::CompositeLit *literal,
                                      GoType type);

/// The value of a condition that is constant, or that is decided by constants
/// before anything else in it is evaluated.
std::optional<bool> constantCondition(const syntax::Expr *expr);

/// `expr` if it is this unary operation, perhaps in parentheses, or else null.
const syntax::UnaryExpr *asUnary(const syntax::Expr *expr, syntax::UnaryOp op);

/// Whether evaluating `expr` calls a function or receives from a channel.
bool hasCallOrReceive(const syntax::Expr *expr);

/// Whether the loop is `for b.Loop()`.
bool isBenchmarkLoop(const syntax::ForStmt *loop);

inline bool isConversion(const syntax::CallExpr *call) {
  return sema::modeOf(call->callee) == sema::Mode::TypeExpr;
}

inline bool isNil(const syntax::Expr *expr) {
  return sema::modeOf(expr) == sema::Mode::Nil;
}

class StaticData;

class FunctionGen : public Emitter {
public:
  FunctionGen(ModuleGen &module, go::FuncOp function, go::Linkage linkage,
              sema::Substitution substitution)
      : Emitter(module), function(function), linkage(linkage),
        substitution(substitution) {}

  void emitDeclared(const syntax::FuncDecl *decl);
  void emitPackageInit();

  /// These apply the instance's type arguments.
  GoType instantiate(GoType type) {
    return type->hasTypeParams ? context.substitute(type, substitution) : type;
  }
  GoType typeOf(const syntax::Expr *expr) {
    return instantiate(sema::typeOf(expr));
  }
  GoType typeOf(const sema::Var *var) { return instantiate(var->type); }
  go::FuncOp functionFor(const sema::FuncInstance &instance);

  /// Translates a function literal, and gives its function.
  go::FuncOp defineLiteral(const syntax::FuncLit *literal);
  /// A variable without a name in the source, for this function's use.
  go::GlobalOp addData(GoType type);
  /// The array behind a slice literal.
  GoType backingArrayOf(const syntax::CompositeLit *literal, GoType sliceType);

private:
  /// Where `break` and `continue` of a statement go.
  struct JumpTarget {
    mlir::StringAttr label;
    /// If set, `continue` leaves this block inside the loop's body.
    mlir::StringAttr iteration;
  };

  /// What the body of a range-over-func loop has beyond other functions.
  struct RangeBody {
    const syntax::RangeStmt *loop;
    mlir::Value state;
    /// The jumps and returns that leave the loop for somewhere beyond its end.
    llvm::SmallVector<const syntax::Stmt *> exits;
  };

  /// Sets the position for as long as it lives.
  [[nodiscard]] llvm::SaveAndRestore<Pos> at(const syntax::Node *node) {
    return {pos, node->pos};
  }

  // Function.cpp
  void emitBody(const syntax::Field *receiver, const syntax::FuncType *type,
                const syntax::BlockStmt *body);
  void emitReturn(const syntax::ReturnStmt *stmt);
  void leaveFunction(const syntax::Stmt *stmt);
  void returnResultVariables();
  void declare(const sema::Var *var, mlir::Value value, unsigned parameter = 0);
  void bind(const sema::Var *var, mlir::Value address, unsigned parameter = 0);
  llvm::SmallVector<unsigned, 4> scopeOf(const sema::Var *var);
  bool isShared(const sema::Var *var);
  go::FuncOp addNested(const llvm::Twine &suffix, Pos start,
                       mlir::TypeRange params, mlir::TypeRange results);
  go::Linkage nestedLinkage() const;
  FunctionGen &namingScope();
  go::FuncOp addClosure(const llvm::Twine &suffix, Pos start,
                        const sema::Signature *signature,
                        const syntax::BlockStmt *body, mlir::TypeRange extra);
  Values emitCaptures(const syntax::BlockStmt *body);
  void bindCaptures(const syntax::BlockStmt *body, mlir::ValueRange params);

  // Order.cpp
  void hoist(const syntax::Expr *expr);
  void hoist(Exprs exprs);
  void hoistOperands(const syntax::Expr *expr);
  bool isOrdered(const syntax::Expr *expr);
  /// Hoists and emits an expression that stands alone.
  Operand evaluate(const syntax::Expr *expr);
  mlir::Value evaluateAs(const syntax::Expr *expr, GoType type);
  mlir::Value evaluateCondition(const syntax::Expr *expr);
  void evaluateNow(const syntax::Expr *expr);
  void pinOperands(const syntax::Expr *target);

  // Expressions.cpp
  Values emitValues(const syntax::Expr *expr);
  mlir::Value emit(const syntax::Expr *expr);
  Operand emitOperand(const syntax::Expr *expr);
  mlir::Value emitAs(const syntax::Expr *expr, GoType type);
  Operand emitInteger(const syntax::Expr *expr);
  /// The values of a call, or the two of a comma-ok expression.
  Operands emitTuple(const syntax::Expr *expr);
  /// One value for each type, from as many expressions or from one.
  Values emitList(Exprs exprs, sema::TypeList types);
  mlir::Value emitComputed(const syntax::Expr *expr);
  Place emitPlace(const syntax::Expr *expr);
  Place emitVariable(const sema::Var *var);
  Place emitIndex(const syntax::IndexExpr *expr);
  std::pair<mlir::Value, mlir::Value>
  emitMapAndKey(const syntax::IndexExpr *expr);
  mlir::Value emitSlice(const syntax::SliceExpr *expr);
  mlir::Value emitMethodValue(const syntax::SelectorExpr *expr);
  sema::Member methodOf(const syntax::SelectorExpr *expr);
  const syntax::IndexExpr *asMapIndex(const syntax::Expr *expr);

  // Operators.cpp
  mlir::Value emitUnary(const syntax::UnaryExpr *expr);
  mlir::Value emitBinary(const syntax::BinaryExpr *expr);
  mlir::Value emitLogical(const syntax::BinaryExpr *expr);
  mlir::Value emitComparison(const syntax::BinaryExpr *expr);
  void emitStringParts(const syntax::Expr *expr, GoType type, Values &parts);
  const syntax::BinaryExpr *asFusableProduct(syntax::BinaryOp op,
                                             const syntax::Expr *expr);
  /// The operands that `op` takes from its right side: one, the factors of a
  /// fused product, or the parts of a string.
  Values emitRightSide(syntax::BinaryOp op, const syntax::Expr *rhs,
                       GoType type);
  mlir::Value applyOperator(syntax::BinaryOp op, mlir::Value lhs,
                            mlir::ValueRange rhs);

  // Conversions.cpp
  mlir::Value emitConversion(const syntax::CallExpr *call);
  mlir::Value emitAssertion(const syntax::AssertExpr *expr);
  Operands emitTestedAssertion(const syntax::AssertExpr *expr);

  // Literals.cpp
  mlir::Value emitComposite(const syntax::CompositeLit *literal, GoType type);
  mlir::Value emitNewComposite(const syntax::CompositeLit *literal, GoType type,
                               Name name = {});
  mlir::Value emitStructValue(const syntax::CompositeLit *literal, GoType type);
  void storeElements(llvm::ArrayRef<Element> elements, Place zeroed);
  mlir::Value emitMapLiteral(const syntax::CompositeLit *literal, GoType type,
                             StaticData &data);
  const syntax::CompositeLit *asLiteralInMemory(const syntax::Expr *expr,
                                                GoType type);
  mlir::Value emitNew(const syntax::Expr *expr, GoType type, Name name = {});
  Place partOf(Place aggregate, int64_t index);

  // Calls.cpp
  Values emitCallExpr(const syntax::CallExpr *expr);
  Call prepareCall(const syntax::CallExpr *expr);
  Call prepareCallee(const syntax::Expr *callee);
  void prepareArguments(const syntax::CallExpr *expr, Call &call);
  mlir::Value emitArgument(const syntax::Expr *expr, GoType type, Call &call);
  mlir::Value emitCodeAddress(const syntax::Expr *expr);
  /// A function value, and its arguments, for `go` or `defer`.
  Values postponeCall(const syntax::Expr *expr, llvm::StringRef keyword);
  Values wrapCall(Call call, llvm::StringRef keyword);

  // Builtins.cpp
  Call prepareBuiltin(const syntax::CallExpr *expr, sema::BuiltinId id);
  std::optional<mlir::Value> emitTypeQuery(const syntax::CallExpr *expr,
                                           sema::BuiltinId id);

  // Assignments.cpp
  void emitAssignment(Exprs lhs, Exprs rhs);
  void emitSingleAssignment(const syntax::Expr *lhs, const syntax::Expr *rhs);
  bool emitAppendToMap(const syntax::IndexExpr *lhs, const syntax::Expr *rhs);
  void emitUpdate(const syntax::Expr *lhs, syntax::BinaryOp op,
                  const syntax::Expr *rhs);
  void emitVarDecl(const syntax::VarDecl *decl);
  /// Evaluates the operands of the targets, and then assigns to each.
  void assignAll(Exprs targets, llvm::ArrayRef<Operand> operands);
  void assign(const syntax::Expr *target, Operand operand);
  mlir::Value emitTargetAddress(const syntax::Expr *target);

  // Statements.cpp
  void emitStatements(Stmts stmts);
  void emitLabeledStatements(Stmts stmts);
  void emitStatement(const syntax::Stmt *stmt);
  void emitIf(const syntax::IfStmt *stmt);
  void emitIfChain(const syntax::IfStmt *first);
  void emitBranch(const syntax::BranchStmt *stmt);
  mlir::StringAttr addJumpTarget(const syntax::Stmt *stmt,
                                 llvm::StringRef stem);

  // Loops.cpp
  void emitFor(const syntax::ForStmt *loop);
  void emitForWithFreshVars(const syntax::ForStmt *loop,
                            llvm::ArrayRef<const sema::Var *> vars);
  void emitRange(const syntax::RangeStmt *loop);
  void emitIteration(const syntax::RangeStmt *loop,
                     llvm::ArrayRef<Operand> values);
  void emitRangeOverArray(const syntax::RangeStmt *loop);
  void emitRangeOverElements(const syntax::RangeStmt *loop, mlir::Value base,
                             mlir::Value length);
  void emitRangeOverString(const syntax::RangeStmt *loop, mlir::Value string);
  void emitRangeOverMap(const syntax::RangeStmt *loop, Operand map);
  void emitRangeOverChan(const syntax::RangeStmt *loop, Operand chan);

  // Benchmarks.cpp
  void observe(mlir::Value value);
  void emitObservedCall(const syntax::CallExpr *expr);
  void observeTargets(const syntax::Stmt *stmt);

  // RangeFunc.cpp
  void emitRangeOverFunc(const syntax::RangeStmt *loop, Operand iterator);
  void emitRangeBody(const sema::Signature *signature);
  void finishIteration(int64_t state);
  void leaveRangeBody(const syntax::Stmt *exit);

  // Switches.cpp
  using CaseValues = std::vector<llvm::SmallVector<int64_t, 1>>;
  using Chooser = llvm::function_ref<void(mlir::Value matches, size_t clause)>;
  void emitSwitch(const syntax::SwitchStmt *stmt);
  void emitTypeSwitch(const syntax::TypeSwitchStmt *stmt);
  void emitSelect(const syntax::SelectStmt *stmt);
  void dispatch(mlir::StringAttr label, mlir::Value selector,
                const CaseValues &cases,
                llvm::function_ref<void(size_t)> emitClause);
  void dispatchByTests(const syntax::Stmt *stmt,
                       syntax::List<syntax::CaseClause> clauses,
                       llvm::function_ref<void(Chooser)> emitTests,
                       llvm::function_ref<void(size_t)> emitClause);
  struct StringCase;
  void searchStrings(Operand tag, llvm::ArrayRef<StringCase> cases,
                     bool isLengthKnown, Chooser choose);

  // Initialization.cpp
  void emitInitializer(const sema::Initializer &initializer, StaticData &data);
  void emitFixups(StaticData &data);
  void splitLongInit();

  go::FuncOp function;
  go::Linkage linkage;
  sema::Substitution substitution;
  /// Null for a declared function.
  FunctionGen *parent = nullptr;
  RangeBody *rangeBody = nullptr;

  llvm::DenseMap<const sema::Var *, mlir::Value> variables;
  llvm::ArrayRef<const sema::Var *> captured;
  llvm::SmallVector<const sema::Var *, 2> results;
  /// Whether a `return` must leave its values in the variables of `results`.
  bool hasResultVariables = false;
  bool isInBenchmarkLoop = false;
  mlir::Value deferFrame;
  mlir::StringAttr deferScope;
  llvm::DenseMap<const syntax::Stmt *, JumpTarget> jumpTargets;

  /// What has been evaluated ahead of its use, which takes it out.
  llvm::DenseMap<const syntax::Expr *, Values> evaluated;
  llvm::DenseMap<const syntax::Expr *, mlir::Value> pinnedAddresses;

  /// How many nested functions and variables have been named, by their stem.
  llvm::StringMap<unsigned> nameCounts;
};

} // namespace gomlir::irgen

#endif // GOMLIR_LIB_IRGEN_FUNCTION_H
