// The syntax tree. Nodes live in an AstContext and are told apart with
// llvm::isa and llvm::dyn_cast. A pointer is non-null unless marked optional.
//
// A node's `pos` is the one that gc gives it, because line numbers in
// tracebacks must agree with gc's. It is the node's first token unless its
// comment names another; getStartPos() in Walk.h finds the first token.

#ifndef GOMLIR_LIB_SYNTAX_AST_H
#define GOMLIR_LIB_SYNTAX_AST_H

#include "lib/Support/Name.h"
#include "lib/Support/SourceManager.h"

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Allocator.h"
#include "llvm/Support/Casting.h"

#include <cstdint>

namespace gomlir::syntax {

#define NODE(Class) struct Class;
#include "lib/Syntax/Nodes.def"

enum class NodeKind : uint8_t {
#define NODE(Class) Class,
#include "lib/Syntax/Nodes.def"
};

struct Node {
  explicit Node(NodeKind kind) : kind(kind) {}

  const NodeKind kind;
  Pos pos;
  /// Belongs to the type checker, which keeps what it learns of the node here.
  mutable void *annotation = nullptr;
};

struct Expr : Node {
  using Node::Node;
  static bool classof(const Node *node) {
    return node->kind <= NodeKind::ChanType;
  }
};

struct Stmt : Node {
  using Node::Node;
  static bool classof(const Node *node) {
    return node->kind >= NodeKind::EmptyStmt &&
           node->kind <= NodeKind::SelectStmt;
  }
};

/// A `//go:verb arguments` comment. `pos` is just after the slashes.
struct Directive {
  Pos pos;
  /// Without the `go:`.
  llvm::StringRef verb;
  llvm::StringRef arguments;
};

/// One specification: `var (a int; b int)` is two declarations.
struct Decl : Node {
  using Node::Node;
  static bool classof(const Node *node) {
    return node->kind >= NodeKind::ImportDecl &&
           node->kind <= NodeKind::FuncDecl;
  }

  /// The directives that precede the declaration, such as `noinline` and
  /// `embed`. The parser has rejected misplaced ones.
  llvm::ArrayRef<Directive> directives;

  bool hasDirective(llvm::StringRef verb) const;
};

template <NodeKind Kind, typename Base>
struct NodeOf : Base {
  NodeOf() : Base(Kind) {}
  static bool classof(const Node *node) { return node->kind == Kind; }
};

template <typename T>
using List = llvm::ArrayRef<const T *>;

//===----------------------------------------------------------------------===//
// Expressions
//===----------------------------------------------------------------------===//

enum class UnaryOp : uint8_t {
  Plus,
  Neg,
  Not,
  Complement,
  /// `*x`: an indirection or a pointer type.
  Deref,
  Address,
  Recv,
  /// `~T` in a constraint.
  Tilde,
};

enum class BinaryOp : uint8_t {
  LogicalOr,
  LogicalAnd,
  Eq,
  Ne,
  Lt,
  Le,
  Gt,
  Ge,
  Add,
  Sub,
  /// Also a union of type terms.
  Or,
  Xor,
  Mul,
  Div,
  Rem,
  And,
  AndNot,
  Shl,
  Shr,
};

llvm::StringRef getSpelling(UnaryOp op);
llvm::StringRef getSpelling(BinaryOp op);
inline bool isComparison(BinaryOp op) {
  return op >= BinaryOp::Eq && op <= BinaryOp::Ge;
}
inline bool isShift(BinaryOp op) {
  return op == BinaryOp::Shl || op == BinaryOp::Shr;
}

/// Stands where a syntax error was reported.
struct BadExpr : NodeOf<NodeKind::BadExpr, Expr> {};

struct Ident : NodeOf<NodeKind::Ident, Expr> {
  Name name;
};

enum class LitKind : uint8_t { Int, Float, Imaginary, Rune, String };

/// Literals.h decodes the text.
struct BasicLit : NodeOf<NodeKind::BasicLit, Expr> {
  LitKind litKind = LitKind::Int;
  /// The literal is malformed, and that was reported.
  bool isBad = false;
  /// As written, with quotes, prefixes and underscores.
  llvm::StringRef text;
};

/// At the `{`.
struct CompositeLit : NodeOf<NodeKind::CompositeLit, Expr> {
  /// Optional.
  const Expr *type = nullptr;
  List<Expr> elements;
  Pos rbrace;
};

/// At the `:`.
struct KeyValueExpr : NodeOf<NodeKind::KeyValueExpr, Expr> {
  const Expr *key = nullptr;
  const Expr *value = nullptr;
};

struct FuncLit : NodeOf<NodeKind::FuncLit, Expr> {
  const FuncType *type = nullptr;
  const BlockStmt *body = nullptr;
};

struct ParenExpr : NodeOf<NodeKind::ParenExpr, Expr> {
  const Expr *operand = nullptr;
};

/// At the `.`.
struct SelectorExpr : NodeOf<NodeKind::SelectorExpr, Expr> {
  const Expr *operand = nullptr;
  const Ident *selector = nullptr;
};

/// An index or an instantiation, with at least one index. At the `[`.
struct IndexExpr : NodeOf<NodeKind::IndexExpr, Expr> {
  const Expr *operand = nullptr;
  List<Expr> indices;
};

/// At the `[`.
struct SliceExpr : NodeOf<NodeKind::SliceExpr, Expr> {
  const Expr *operand = nullptr;
  /// All optional, but `max` implies `high`.
  const Expr *low = nullptr;
  const Expr *high = nullptr;
  const Expr *max = nullptr;
};

/// `x.(T)`, at the `.`.
struct AssertExpr : NodeOf<NodeKind::AssertExpr, Expr> {
  const Expr *operand = nullptr;
  const Expr *type = nullptr;
};

/// `v := x.(type)`, at the `.`. Anywhere but in a TypeSwitchStmt it is an
/// error for the checker to report.
struct TypeSwitchGuard : NodeOf<NodeKind::TypeSwitchGuard, Expr> {
  /// Optional.
  const Ident *binding = nullptr;
  const Expr *operand = nullptr;
};

struct UnaryExpr : NodeOf<NodeKind::UnaryExpr, Expr> {
  UnaryOp op = UnaryOp::Plus;
  const Expr *operand = nullptr;
};

/// At the operator.
struct BinaryExpr : NodeOf<NodeKind::BinaryExpr, Expr> {
  BinaryOp op = BinaryOp::Add;
  const Expr *lhs = nullptr;
  const Expr *rhs = nullptr;
};

/// A call or a conversion, at the `(`.
struct CallExpr : NodeOf<NodeKind::CallExpr, Expr> {
  const Expr *callee = nullptr;
  List<Expr> args;
  /// The last argument is followed by `...`.
  bool hasDots = false;
  Pos rparen;
};

/// Strips parentheses.
const Expr *unparen(const Expr *expr);

//===----------------------------------------------------------------------===//
// Types
//===----------------------------------------------------------------------===//

/// One field, method, embedded element, parameter or type parameter. In
/// `a, b T` the two fields share one `type` node and one `tag`.
struct Field : NodeOf<NodeKind::Field, Node> {
  /// Optional.
  const Ident *name = nullptr;
  const Expr *type = nullptr;
  /// Optional.
  const BasicLit *tag = nullptr;
};

struct ArrayType : NodeOf<NodeKind::ArrayType, Expr> {
  /// Null in `[...]T`.
  const Expr *length = nullptr;
  const Expr *element = nullptr;
};

struct SliceType : NodeOf<NodeKind::SliceType, Expr> {
  const Expr *element = nullptr;
};

/// `...T`. The parser has reported it unless it is a last parameter's type.
struct DotsType : NodeOf<NodeKind::DotsType, Expr> {
  const Expr *element = nullptr;
};

struct StructType : NodeOf<NodeKind::StructType, Expr> {
  List<Field> fields;
};

struct InterfaceType : NodeOf<NodeKind::InterfaceType, Expr> {
  /// A method has a name and a FuncType; other elements have no name.
  List<Field> elements;
};

/// At the `(` or `[` that follows `func` or the name.
struct FuncType : NodeOf<NodeKind::FuncType, Expr> {
  List<Field> params;
  List<Field> results;
};

struct MapType : NodeOf<NodeKind::MapType, Expr> {
  const Expr *key = nullptr;
  const Expr *element = nullptr;
};

enum class ChanDirection : uint8_t { Both, Send, Recv };

struct ChanType : NodeOf<NodeKind::ChanType, Expr> {
  ChanDirection direction = ChanDirection::Both;
  const Expr *element = nullptr;
};

//===----------------------------------------------------------------------===//
// Statements
//===----------------------------------------------------------------------===//

struct EmptyStmt : NodeOf<NodeKind::EmptyStmt, Stmt> {};

/// At the `:`.
struct LabeledStmt : NodeOf<NodeKind::LabeledStmt, Stmt> {
  const Ident *label = nullptr;
  const Stmt *stmt = nullptr;
};

struct BlockStmt : NodeOf<NodeKind::BlockStmt, Stmt> {
  List<Stmt> stmts;
  Pos rbrace;
};

struct ExprStmt : NodeOf<NodeKind::ExprStmt, Stmt> {
  const Expr *expr = nullptr;
};

/// At the `<-`.
struct SendStmt : NodeOf<NodeKind::SendStmt, Stmt> {
  const Expr *chan = nullptr;
  const Expr *value = nullptr;
};

struct DeclStmt : NodeOf<NodeKind::DeclStmt, Stmt> {
  List<Decl> decls;
};

/// `a, b = c, d` or `a, b := c, d`, at the operator.
struct AssignStmt : NodeOf<NodeKind::AssignStmt, Stmt> {
  bool isDefine = false;
  List<Expr> lhs;
  List<Expr> rhs;
};

/// `a op= b`, at the operator.
struct OpAssignStmt : NodeOf<NodeKind::OpAssignStmt, Stmt> {
  BinaryOp op = BinaryOp::Add;
  const Expr *lhs = nullptr;
  const Expr *rhs = nullptr;
};

/// At the operator.
struct IncDecStmt : NodeOf<NodeKind::IncDecStmt, Stmt> {
  /// Add or Sub.
  BinaryOp op = BinaryOp::Add;
  const Expr *operand = nullptr;
};

enum class BranchKind : uint8_t { Break, Continue, Goto, Fallthrough };

/// The parser leaves labels and targets to the checker.
struct BranchStmt : NodeOf<NodeKind::BranchStmt, Stmt> {
  BranchKind branchKind = BranchKind::Break;
  /// Optional.
  const Ident *label = nullptr;
};

struct GoStmt : NodeOf<NodeKind::GoStmt, Stmt> {
  /// The checker requires a CallExpr.
  const Expr *call = nullptr;
};

struct DeferStmt : NodeOf<NodeKind::DeferStmt, Stmt> {
  /// The checker requires a CallExpr.
  const Expr *call = nullptr;
};

struct ReturnStmt : NodeOf<NodeKind::ReturnStmt, Stmt> {
  List<Expr> results;
};

struct IfStmt : NodeOf<NodeKind::IfStmt, Stmt> {
  /// Optional.
  const Stmt *init = nullptr;
  const Expr *condition = nullptr;
  const BlockStmt *thenBlock = nullptr;
  /// Optional: an IfStmt or a BlockStmt.
  const Stmt *elseStmt = nullptr;
};

struct ForStmt : NodeOf<NodeKind::ForStmt, Stmt> {
  /// All three are optional.
  const Stmt *init = nullptr;
  const Expr *condition = nullptr;
  const Stmt *post = nullptr;
  const BlockStmt *body = nullptr;
};

struct RangeStmt : NodeOf<NodeKind::RangeStmt, Stmt> {
  bool isDefine = false;
  /// Of any length; the checker limits it.
  List<Expr> lhs;
  const Expr *operand = nullptr;
  const BlockStmt *body = nullptr;
};

struct CaseClause : NodeOf<NodeKind::CaseClause, Node> {
  /// Empty for `default`.
  List<Expr> cases;
  Pos colon;
  List<Stmt> body;
};

struct SwitchStmt : NodeOf<NodeKind::SwitchStmt, Stmt> {
  /// Both are optional.
  const Stmt *init = nullptr;
  const Expr *tag = nullptr;
  List<CaseClause> clauses;
  Pos rbrace;
};

struct TypeSwitchStmt : NodeOf<NodeKind::TypeSwitchStmt, Stmt> {
  /// Optional.
  const Stmt *init = nullptr;
  const TypeSwitchGuard *guard = nullptr;
  List<CaseClause> clauses;
  Pos rbrace;
};

struct CommClause : NodeOf<NodeKind::CommClause, Node> {
  /// Any simple statement, or null for `default`.
  const Stmt *comm = nullptr;
  Pos colon;
  List<Stmt> body;
};

struct SelectStmt : NodeOf<NodeKind::SelectStmt, Stmt> {
  List<CommClause> clauses;
  Pos rbrace;
};

//===----------------------------------------------------------------------===//
// Declarations. Each is at the first token after its keyword.
//===----------------------------------------------------------------------===//

struct ImportDecl : NodeOf<NodeKind::ImportDecl, Decl> {
  /// Optional; may be `.` or `_`.
  const Ident *localName = nullptr;
  /// Null after a syntax error.
  const BasicLit *pathLit = nullptr;
  /// The decoded path.
  llvm::StringRef path;
};

struct ConstDecl : NodeOf<NodeKind::ConstDecl, Decl> {
  List<Ident> names;
  /// Optional.
  const Expr *type = nullptr;
  /// Empty where the group's previous list is repeated.
  List<Expr> values;
  /// The index in the group.
  unsigned iota = 0;
};

struct TypeDecl : NodeOf<NodeKind::TypeDecl, Decl> {
  const Ident *name = nullptr;
  List<Field> typeParams;
  bool isAlias = false;
  const Expr *type = nullptr;
};

struct VarDecl : NodeOf<NodeKind::VarDecl, Decl> {
  List<Ident> names;
  /// Optional.
  const Expr *type = nullptr;
  List<Expr> values;
};

struct FuncDecl : NodeOf<NodeKind::FuncDecl, Decl> {
  /// Optional.
  const Field *receiver = nullptr;
  const Ident *name = nullptr;
  List<Field> typeParams;
  const FuncType *type = nullptr;
  /// Optional. In a package's interface it is empty unless isGeneric().
  const BlockStmt *body = nullptr;

  /// Whether the function or its receiver has type parameters.
  bool isGeneric() const;
};

/// `//go:linkname local [target]`, which may stand anywhere in a file.
struct Linkname {
  Pos pos;
  Name local;
  /// Empty in the one-argument form.
  llvm::StringRef target;
};

struct File : NodeOf<NodeKind::File, Node> {
  const SourceFile *source = nullptr;
  const Ident *packageName = nullptr;
  List<ImportDecl> imports;
  /// The declarations other than imports.
  List<Decl> decls;
  llvm::ArrayRef<Linkname> linknames;
  /// N, if the `//go:build` line implies at least go1.N; otherwise -1.
  int goMinorVersion = -1;
  Pos eof;
};

/// Owns the nodes of any number of files. They also point into the files' text.
class AstContext {
public:
  template <typename T>
  T *create(Pos pos) {
    T *node = new (allocator) T();
    node->pos = pos;
    return node;
  }

  template <typename Range>
  auto copy(const Range &range) {
    auto elements = llvm::ArrayRef(range);
    return elements.empty() ? decltype(elements)()
                            : decltype(elements)(elements.copy(allocator));
  }

  llvm::StringRef copyString(llvm::StringRef text) {
    return text.copy(allocator);
  }

private:
  llvm::BumpPtrAllocator allocator;
};

} // namespace gomlir::syntax

#endif // GOMLIR_LIB_SYNTAX_AST_H
