// The checker proper. Its methods are spread over a file for each construct.
//
// Declarations, of this package and of its imports alike, are resolved when
// first needed. Naming a defined type does not need its underlying type, which
// is why every type can be complete and canonical from the moment it is made.

#ifndef GOMLIR_LIB_CHECK_CHECKER_H
#define GOMLIR_LIB_CHECK_CHECKER_H

#include "lib/Check/Check.h"
#include "lib/Check/Cycles.h"
#include "lib/Check/InstanceGraph.h"
#include "lib/Check/Limits.h"
#include "lib/Check/Operand.h"
#include "lib/Check/Relations.h"
#include "lib/Check/Scope.h"
#include "lib/Syntax/Printer.h"
#include "lib/Syntax/Walk.h"

#include "llvm/Support/SaveAndRestore.h"

#include <deque>
#include <functional>

namespace gomlir::sema {

using llvm::cast;
using llvm::dyn_cast;
using llvm::isa;
using llvm::StringRef;
using syntax::Expr;
using syntax::ExprText;
using syntax::Ident;
using syntax::Stmt;
using syntax::unparen;
using ExprList = syntax::List<Expr>;

struct TermSet;

/// Where an error points.
struct Place {
  Place(Pos pos) : pos(pos) {}
  Place(const syntax::Node *node) : pos(syntax::getStartPos(node)) {}
  Place(const Operand &operand) : Place(operand.expr) {}
  Place(const Object *object) : pos(object->pos) {}

  Pos pos;
};

/// The function or function literal whose body is being checked.
struct FunctionState {
  const Signature *signature = nullptr;
  llvm::SmallVector<Var *, 2> results;
  /// The variables that must be used.
  llvm::SmallVector<Var *, 16> locals;
};

/// What the meaning of a piece of code depends on.
struct Environment {
  FileScope *file = nullptr;
  /// Null at package level.
  ScopeRef scope{};
  /// The package-level declaration that the code belongs to.
  PendingDecl *owner = nullptr;
  FunctionState *function = nullptr;
  /// Those of the enclosing function declaration.
  TypeParamList typeParams;
  std::optional<unsigned> iota;
  /// Counts calls and receives, which keep `len` from being constant.
  unsigned numEffects = 0;
  /// If valid, errors go here: to a constant that repeats another's expression.
  Pos errorPos;
  /// Some declaration is unfinished, so not every question can be answered.
  bool isInDeclaration = false;
  /// Whether mentions of objects count towards declaration cycles.
  bool recordsReferences = false;
};

class Checker final : public Resolver {
public:
  Checker(Context &context, Importer &importer, DiagnosticEngine &diags,
          CheckOptions options);

  const Package *run(llvm::ArrayRef<const syntax::File *> files);

  void resolve(const Object *object) override;
  const Type *resolveUnderlying(const TypeName *name) override;
  void resolveConstraints(const TypeName *name) override;
  void checkBody(const Func *func) override;
  void load(const Package *package) override;
  Limits &getLimits() override { return limits; }

private:
  /// Opens a block for as long as it lives.
  class Block {
  public:
    explicit Block(Checker &checker) : current(checker.env.scope) {
      ScopeRef inner = llvm::makeIntrusiveRefCnt<Scope>();
      inner->parent = std::move(current);
      current = std::move(inner);
    }
    Block(const Block &) = delete;
    Block &operator=(const Block &) = delete;
    ~Block() { current = ScopeRef(current->parent); }

  private:
    ScopeRef &current;
  };

  //===--- Check.cpp: errors, names and postponed work ---===//

  static bool isTainted(const Type *type) { return type->hasInvalid; }
  static bool isTainted(const Operand &x) {
    return !x || (x.type && x.type->hasInvalid);
  }
  template <typename T>
  static bool isTainted(const T &) {
    return false;
  }

  /// Reports an error, unless it is about the outcome of an earlier one.
  template <typename... Args>
  Report &error(Place place, const Diagnostic<Args...> &diagnostic,
                const std::type_identity_t<Args> &...args) {
    return report(place.pos, diagnostic(args...), (isTainted(args) || ...));
  }
  /// Like `error`, for returning an invalid operand.
  template <typename... Args>
  Operand fail(Place place, const Diagnostic<Args...> &diagnostic,
               const std::type_identity_t<Args> &...args) {
    error(place, diagnostic, args...);
    return {};
  }
  Report &report(Pos pos, std::string message, bool isConsequence);
  bool hasFailed() const { return diags.hasErrors() || !cycles.empty(); }
  bool requireVersion(Place place, unsigned version,
                      const llvm::Twine &feature);

  /// Imported code is known to be right, so it is only interpreted.
  bool isImported() const { return env.file->package->isImported; }
  /// Runs a check of our own code as soon as no declaration is unfinished.
  template <typename Action>
  void later(Action action) {
    if (isImported())
      return;
    if (env.isInDeclaration)
      postponed.emplace_back(env, std::move(action));
    else
      action();
  }
  void runPostponed();

  template <typename T>
  T *createObject(const Ident *name) {
    T *object = context.create<T>();
    object->name = name->name;
    object->pos = name->pos;
    object->package = env.file->package;
    annotate(name).object = object;
    return object;
  }
  void declare(Object *object);
  void reportRedeclared(const Object *object, const Object *earlier);
  Object *lookup(Name name);
  ExprInfo &annotate(const Expr *expr);
  void record(const Operand &x);
  const Type *basic(BasicKind kind) const { return context.basic(kind); }
  const Type *invalidType() const { return basic(BasicKind::Invalid); }
  MemberName memberNameOf(const Ident *name) const {
    return memberName(name->name, env.file->package);
  }

  //===--- Collect.cpp: the package block ---===//

  void collect(Package &package);
  void collectDecl(const syntax::Decl *decl, const syntax::ConstDecl *&source);
  void collectVars(const syntax::VarDecl *decl);
  void collectFunc(const syntax::FuncDecl *decl);
  PendingDecl &createPending(Object *object);
  PendingDecl &addToPackage(Object *object, bool isVisible = true);
  void attachMethods(Package &package);

  //===--- Imports.cpp: the file blocks ---===//

  void collectImport(const syntax::ImportDecl *decl);
  Package *importPackage(const syntax::ImportDecl *decl);
  void checkImportConflicts(const FileScope &file);
  void checkImportsUsed(const FileScope &file);

  //===--- Decls.cpp: constants and variables ---===//

  Environment environmentOf(PendingDecl &pending) const;
  bool hasUsableType(const Object *object) const;
  void noteCycle(PendingDecl &pending);
  llvm::SmallVector<Const *> createConsts(const syntax::ConstDecl *decl,
                                          const syntax::ConstDecl *&source);
  void checkInitCount(syntax::List<Ident> names, ExprList values,
                      bool isRepeated);
  void resolveConst(Const *constant);
  void resolveVar(Var *var);
  void declareLocal(Var *var);
  void checkLocalDecls(const syntax::DeclStmt *stmt);
  void checkLocalVars(const syntax::VarDecl *decl);

  //===--- FuncDecls.cpp: functions and methods ---===//

  void resolveFunc(Func *func);
  void resolveReceiver(Func *func);
  const Type *resolveGenericReceiver(Func *func, const syntax::IndexExpr *base);
  void checkReceiverBase(const Expr *expr, const Type *base);
  void checkFuncBody(const syntax::Field *receiver,
                     const syntax::FuncType *type, const Signature *signature,
                     const syntax::BlockStmt *body);
  Var *declareParam(const syntax::Field *field, const Type *type);
  llvm::SmallVector<Var *, 2> declareParams(const syntax::FuncType *type,
                                            const Signature *signature);

  //===--- TypeDecls.cpp: defined types, aliases and type parameters ---===//

  TypeName *createTypeName(const syntax::TypeDecl *decl);
  void prepareTypeName(TypeName *name);
  void resolveTypeName(TypeName *name);
  void completeTypeName(TypeName *name);
  void checkLocalType(const syntax::TypeDecl *decl);
  unsigned ordinalOf(const syntax::TypeDecl *decl);
  TypeParamList declareTypeParams(syntax::List<syntax::Field> fields,
                                  const TypeName *owner);
  void checkConstraints(syntax::List<syntax::Field> fields,
                        TypeParamList params);
  void requireFinite(const Type *type, const TypeName *holder);
  void checkMethodNames(const TypeName *name);

  //===--- TypeExprs.cpp, Interfaces.cpp ---===//

  const Type *checkType(const Expr *expr);
  /// Like `checkType`, where a mere constraint will not do.
  const Type *checkVarType(const Expr *expr);
  void requireVarType(const Expr *expr, const Type *type);
  /// The result may be generic.
  Operand checkTypeOperand(const Expr *expr);
  Operand evaluateType(const Expr *expr);
  const Type *checkArrayType(const syntax::ArrayType *expr);
  const Type *checkMapType(const syntax::MapType *expr);
  const Type *checkStructType(const syntax::StructType *expr);
  void checkEmbeddedField(const Expr *expr, const Type *type);
  const Signature *checkSignature(const syntax::FuncType *expr);
  const Signature *checkFuncType(const syntax::FuncType *expr);
  const Type *checkInterfaceType(const syntax::InterfaceType *expr);
  const Type *checkTypeElement(const Expr *expr);
  const Type *resolveEmbedded(const Type *type);
  Term checkTerm(const Expr *expr);
  TermSet checkUnion(ExprList exprs);

  //===--- Exprs.cpp, Selectors.cpp, Indexing.cpp, CompositeLits.cpp ---===//

  /// Checks anything at all. `elided` is the type of a bare `{...}`.
  Operand evaluate(const Expr *expr, const Type *elided = nullptr);
  Operand dispatch(const Expr *expr, const Type *elided);
  /// Checks a single value. A generic function is inferred from `target`.
  Operand checkExpr(const Expr *expr, const Type *target = nullptr);
  Operand checkExprOrType(const Expr *expr);
  Operand requireValue(Operand x);
  Operand requireSingle(Operand x);
  Operand requireInstantiated(Operand x, const Type *target = nullptr);
  /// One operand for each result if `x` is a call with several.
  Operands spread(Operand x);
  /// Looks at expressions that an error has made pointless, to mark what they
  /// use.
  void use(ExprList exprs);
  Operand checkIdent(const Ident *name, bool wantsType);
  Operand operandFor(Object *object, const Expr *expr, bool wantsType);
  void noteReference(const Object *object, bool wantsType);
  Operand checkBasicLit(const syntax::BasicLit *lit);
  Operand checkFuncLit(const syntax::FuncLit *lit);
  Operand checkAssertion(const syntax::AssertExpr *expr);
  bool requireInterface(const Operand &x);
  void checkAssertable(Place place, const Operand &x, const Type *type);

  Operand checkSelector(const syntax::SelectorExpr *expr, bool wantsType);
  Operand checkQualified(const syntax::SelectorExpr *expr, PkgName *name,
                         bool wantsType);
  Operand reportMissingMember(const syntax::SelectorExpr *expr,
                              const Type *type, const Member &member);

  Operand checkIndexExpr(const syntax::IndexExpr *expr);
  Operand checkSliceExpr(const syntax::SliceExpr *expr);
  bool requireIndex(Operand &x, StringRef what, bool mayBeNegative = false);
  /// Returns a constant index, which must be below any `limit`.
  std::optional<int64_t> checkIndex(const Expr *expr,
                                    std::optional<uint64_t> limit = {});

  Operand checkCompositeLit(const syntax::CompositeLit *lit,
                            const Type *elided);
  Operand checkElement(const Expr *expr, const Type *type, StringRef what);
  void checkKeyedFields(const syntax::CompositeLit *lit, const Type *type,
                        const StructType *structure);
  void checkPositionalFields(const syntax::CompositeLit *lit, const Type *type,
                             const StructType *structure);
  int64_t checkIndexedElements(ExprList elements, const Type *elem,
                               std::optional<uint64_t> length);
  void checkMapElements(ExprList elements, const MapType *map);
  void useElements(ExprList elements);

  //===--- Operators.cpp, Conversions.cpp ---===//

  Operand checkUnary(const syntax::UnaryExpr *expr);
  Operand checkAddress(const syntax::UnaryExpr *expr);
  Operand checkDeref(const syntax::UnaryExpr *expr);
  const Type *channelElement(const Operand &x, ChanDir use);
  /// `whole` is null in `x op= y`.
  Operand checkBinary(syntax::BinaryOp op, Operand x, Operand y,
                      const Expr *whole);
  Operand checkComparison(syntax::BinaryOp op, Operand x, Operand y);
  Operand checkShift(syntax::BinaryOp op, Operand x, Operand y,
                     const Expr *whole);
  bool checkShiftCount(Operand &count);
  /// Converts an untyped operand to suit the other.
  bool matchOperands(Operand &x, Operand &y);
  Operand checkOverflow(Operand x, const Expr *expr);

  /// Gives an untyped operand the type that it takes beside `target`, if any.
  bool tryConvertUntyped(Operand &x, const Type *target);
  bool convertUntyped(Operand &x, const Type *target, StringRef what);
  void settleType(const Expr *expr, const Type *type);
  Operand checkConversion(const syntax::CallExpr *call, const Type *type);
  Operand convert(Operand x, const Type *type);

  //===--- Calls.cpp, Generics.cpp, Builtins.cpp, Unsafe.cpp ---===//

  Operand checkCall(const syntax::CallExpr *call);
  Operands checkArguments(ExprList args);
  std::optional<llvm::SmallVector<const Type *>>
  matchParams(const syntax::CallExpr *call, const Signature *signature,
              const Operands &args);
  const Signature *applyArguments(const syntax::CallExpr *call, Operand callee,
                                  const Signature *signature, Operands &args);

  std::optional<TypeList> checkTypeArgs(const syntax::IndexExpr *expr,
                                        TypeParamList params, bool mayOmit);
  Operand instantiateType(const syntax::IndexExpr *expr,
                          const Operand &generic);
  Operand applyTypeArgs(const syntax::IndexExpr *expr, Operand generic);
  Operand instantiateFunc(Operand generic, TypeList args);
  Operand inferFromTarget(const Operand &generic, const Type *target);
  bool inferFromArguments(const syntax::CallExpr *call, Operand &callee,
                          TypeList params, Operands &args);
  void verifyInstance(const Expr *expr, Substitution substitution,
                      unsigned numImplicit);

  Operand checkBuiltin(const syntax::CallExpr *call, const Builtin *builtin);
  Operand applyBuiltin(const syntax::CallExpr *call, const Builtin *builtin,
                       Operands &args);
  Operand checkAppend(const syntax::CallExpr *call, Operands &args);
  Operand checkLength(const Builtin *builtin, Operand x);
  Operand checkComplex(Operand x, Operand y);
  Operand checkComplexPart(const Builtin *builtin, Operand x);
  Operand checkCopy(const Operand &to, Operand from);
  Operand checkDelete(const Builtin *builtin, const Operand &map, Operand key);
  Operand checkMake(const syntax::CallExpr *call);
  Operand checkMinMax(const Builtin *builtin, Operands &args);
  Operand checkNew(const Expr *arg);
  Operand rejectArgument(const Builtin *builtin, const Operand &x);
  Operand applyUnsafe(const Builtin *builtin, Operands &args);
  Operand checkOffsetof(const Expr *arg);
  Operand layoutConstant(const Operand &x, int64_t value);

  //===--- Assignments.cpp ---===//

  /// Requires `x` to suit a variable of `type`, or of its own type if null.
  bool assign(Operand &x, const Type *type, StringRef what);
  void initVar(Var *var, Operand x, StringRef what);
  void initVars(llvm::ArrayRef<Var *> vars, ExprList values, Place place);
  /// Empty after an error.
  Operands checkValues(ExprList values, TypeList targets, Place place);
  /// Null for `_`.
  const Type *checkAssignee(const Expr *expr);
  Operand evaluateAssignee(const Expr *expr);
  void checkAssign(const syntax::AssignStmt *stmt);
  void checkDefine(const syntax::AssignStmt *stmt);
  void checkOpAssign(const Expr *lhs, syntax::BinaryOp op, const Expr *rhs);
  void checkReturn(const syntax::ReturnStmt *stmt);

  //===--- Stmts.cpp, Switches.cpp ---===//

  void checkStmt(const Stmt *stmt);
  void checkStmts(syntax::List<Stmt> stmts);
  void checkBlock(syntax::List<Stmt> stmts);
  void checkExprStmt(const Expr *expr);
  void checkSuspendedCall(const Expr *expr, StringRef keyword);
  void checkSend(const syntax::SendStmt *stmt);
  void checkCondition(const Expr *expr, StringRef keyword);
  void checkIf(const syntax::IfStmt *stmt);
  void checkFor(const syntax::ForStmt *stmt);
  void checkRange(const syntax::RangeStmt *stmt);
  std::optional<llvm::SmallVector<const Type *, 2>>
  rangeTypes(const Operand &x);
  void checkSwitch(const syntax::SwitchStmt *stmt);
  void checkCase(const Expr *expr, const Operand &tag, ConstantSet &seen);
  void checkTypeSwitch(const syntax::TypeSwitchStmt *stmt);
  const Type *checkTypeCase(const Expr *expr, const Operand &x);
  void checkSelect(const syntax::SelectStmt *stmt);
  void checkOneDefault(const syntax::Node *clause, const syntax::Node *&first);

  //===--- Directives.cpp ---===//

  void applyLinknames(const FileScope &file);
  void checkEmbed(const Var *var);
  void checkFuncDirectives(const Func *func);

  Context &context;
  Importer &importer;
  DiagnosticEngine &diags;
  CheckOptions options;

  Environment env;
  /// The declarations that are underway, outermost first.
  std::vector<PendingDecl *> path;
  /// Declarations that turned out to need themselves.
  std::vector<Cycle> cycles;
  std::deque<std::pair<Environment, std::function<void()>>> postponed;
  InstanceGraph instances;
  Limits limits{context, diags};

  /// Takes the notes of an error that was not worth reporting.
  Report discarded;

  std::deque<FileScope> fileScopes;
  llvm::DenseMap<const syntax::TypeDecl *, unsigned> ordinals;
  llvm::SpecificBumpPtrAllocator<PendingDecl> pendingDecls;
  llvm::SpecificBumpPtrAllocator<Selection> selections;
};

} // namespace gomlir::sema

#endif // GOMLIR_LIB_CHECK_CHECKER_H
