#include "lib/Syntax/Walk.h"

#include <tuple>

using llvm::cast;

namespace gomlir::syntax {

// Each overload lists a node's children in source order.
#define CHILDREN(Class, ...)                                                   \
  static auto getChildren([[maybe_unused]] const Class &n) {                   \
    return std::make_tuple(__VA_ARGS__);                                       \
  }
CHILDREN(BadExpr)
CHILDREN(Ident)
CHILDREN(BasicLit)
CHILDREN(CompositeLit, n.type, n.elements)
CHILDREN(KeyValueExpr, n.key, n.value)
CHILDREN(FuncLit, n.type, n.body)
CHILDREN(ParenExpr, n.operand)
CHILDREN(SelectorExpr, n.operand, n.selector)
CHILDREN(IndexExpr, n.operand, n.indices)
CHILDREN(SliceExpr, n.operand, n.low, n.high, n.max)
CHILDREN(AssertExpr, n.operand, n.type)
CHILDREN(TypeSwitchGuard, n.binding, n.operand)
CHILDREN(UnaryExpr, n.operand)
CHILDREN(BinaryExpr, n.lhs, n.rhs)
CHILDREN(CallExpr, n.callee, n.args)
CHILDREN(ArrayType, n.length, n.element)
CHILDREN(SliceType, n.element)
CHILDREN(DotsType, n.element)
CHILDREN(StructType, n.fields)
CHILDREN(InterfaceType, n.elements)
CHILDREN(FuncType, n.params, n.results)
CHILDREN(MapType, n.key, n.element)
CHILDREN(ChanType, n.element)
CHILDREN(EmptyStmt)
CHILDREN(LabeledStmt, n.label, n.stmt)
CHILDREN(BlockStmt, n.stmts)
CHILDREN(ExprStmt, n.expr)
CHILDREN(SendStmt, n.chan, n.value)
CHILDREN(DeclStmt, n.decls)
CHILDREN(AssignStmt, n.lhs, n.rhs)
CHILDREN(OpAssignStmt, n.lhs, n.rhs)
CHILDREN(IncDecStmt, n.operand)
CHILDREN(BranchStmt, n.label)
CHILDREN(GoStmt, n.call)
CHILDREN(DeferStmt, n.call)
CHILDREN(ReturnStmt, n.results)
CHILDREN(IfStmt, n.init, n.condition, n.thenBlock, n.elseStmt)
CHILDREN(ForStmt, n.init, n.condition, n.post, n.body)
CHILDREN(RangeStmt, n.lhs, n.operand, n.body)
CHILDREN(SwitchStmt, n.init, n.tag, n.clauses)
CHILDREN(TypeSwitchStmt, n.init, n.guard, n.clauses)
CHILDREN(SelectStmt, n.clauses)
CHILDREN(ImportDecl, n.localName, n.pathLit)
CHILDREN(ConstDecl, n.names, n.type, n.values)
CHILDREN(TypeDecl, n.name, n.typeParams, n.type)
CHILDREN(VarDecl, n.names, n.type, n.values)
CHILDREN(FuncDecl, n.receiver, n.name, n.typeParams, n.type, n.body)
CHILDREN(Field, n.name, n.type, n.tag)
CHILDREN(CaseClause, n.cases, n.body)
CHILDREN(CommClause, n.comm, n.body)
CHILDREN(File, n.packageName, n.imports, n.decls)
#undef CHILDREN

using Visitor = llvm::function_ref<void(const Node *)>;

static void visitChild(const Node *child, Visitor visit) {
  if (child)
    visit(child);
}

template <typename T>
static void visitChild(List<T> children, Visitor visit) {
  for (const T *child : children)
    visit(child);
}

void forEachChild(const Node *node, Visitor visit) {
  auto visitAll = [&](auto... children) { (visitChild(children, visit), ...); };
  switch (node->kind) {
#define NODE(Class)                                                            \
  case NodeKind::Class:                                                        \
    return std::apply(visitAll, getChildren(*cast<Class>(node)));
#include "lib/Syntax/Nodes.def"
  }
}

void walk(const Node *root, llvm::function_ref<bool(const Node *)> visit) {
  if (visit(root))
    forEachChild(root, [&](const Node *child) { walk(child, visit); });
}

/// The child that precedes the node's own position, if any.
static const Node *getLeadingChild(const Node *node) {
  switch (node->kind) {
#define LEADING(Class, child)                                                  \
  case NodeKind::Class:                                                        \
    return cast<Class>(node)->child;
    LEADING(CompositeLit, type)
    LEADING(KeyValueExpr, key)
    LEADING(SelectorExpr, operand)
    LEADING(IndexExpr, operand)
    LEADING(SliceExpr, operand)
    LEADING(AssertExpr, operand)
    LEADING(BinaryExpr, lhs)
    LEADING(CallExpr, callee)
    LEADING(LabeledStmt, label)
    LEADING(ExprStmt, expr)
    LEADING(SendStmt, chan)
    LEADING(AssignStmt, lhs.front())
    LEADING(OpAssignStmt, lhs)
    LEADING(IncDecStmt, operand)
#undef LEADING
  case NodeKind::TypeSwitchGuard: {
    const auto *guard = cast<TypeSwitchGuard>(node);
    return guard->binding ? guard->binding : guard->operand;
  }
  default:
    return nullptr;
  }
}

Pos getStartPos(const Node *node) {
  while (const Node *child = getLeadingChild(node))
    node = child;
  return node->pos;
}

Pos getEndPos(const Node *node) {
  switch (node->kind) {
#define BRACED(Class)                                                          \
  case NodeKind::Class:                                                        \
    return cast<Class>(node)->rbrace;
    BRACED(CompositeLit)
    BRACED(BlockStmt)
    BRACED(SwitchStmt)
    BRACED(TypeSwitchStmt)
    BRACED(SelectStmt)
#undef BRACED
  default:
    const Node *last = nullptr;
    forEachChild(node, [&](const Node *child) { last = child; });
    return last ? getEndPos(last) : node->pos;
  }
}

} // namespace gomlir::syntax
