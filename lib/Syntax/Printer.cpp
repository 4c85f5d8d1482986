// Prints expressions for messages.

#include "lib/Syntax/Printer.h"

#include "llvm/ADT/StringExtras.h"

using llvm::StringRef;

namespace gomlir::syntax {

namespace {
class ExprPrinter {
public:
  explicit ExprPrinter(llvm::raw_ostream &os) : os(os) {}

  /// Prints text, expressions and lists of expressions. Null prints nothing.
  template <typename... Parts>
  void print(const Parts &...parts) {
    (printPart(parts), ...);
  }

private:
  void printPart(StringRef text) { os << text; }

  void printPart(List<Expr> exprs) {
    llvm::interleaveComma(exprs, os, [&](const Expr *e) { printPart(e); });
  }

  void printPart(const Expr *expr) {
    if (!expr)
      return;
    switch (expr->kind) {
#define EXPR(Class)                                                            \
  case NodeKind::Class:                                                        \
    return visit(*llvm::cast<Class>(expr));
#include "lib/Syntax/Nodes.def"
    default:
      llvm_unreachable("not an expression");
    }
  }

  void printFields(List<Field> fields, StringRef separator) {
    for (auto [index, field] : llvm::enumerate(fields)) {
      bool isLast = index + 1 == fields.size();
      if (!isLast && field->name && fields[index + 1]->type == field->type) {
        print(field->name, ", ");
        continue;
      }
      print(field->name, field->name ? " " : "", field->type,
            field->tag ? " " : "", field->tag, isLast ? "" : separator);
    }
  }

  void printSignature(const FuncType &type) {
    print("(");
    printFields(type.params, ", ");
    print(")");
    if (type.results.empty())
      return;
    bool isBare = type.results.size() == 1 && !type.results.front()->name;
    print(isBare ? " " : " (");
    printFields(type.results, ", ");
    print(isBare ? "" : ")");
  }

  void visit(const BadExpr &) { print("<bad expression>"); }
  void visit(const Ident &e) { print(e.name.str()); }
  void visit(const BasicLit &e) {
    auto [firstLine, rest] = e.text.split('\n');
    print(firstLine, rest.empty() ? "" : "…`");
  }
  void visit(const CompositeLit &e) {
    print(e.type, e.elements.empty() ? "{}" : "{…}");
  }
  void visit(const KeyValueExpr &e) { print(e.key, ": ", e.value); }
  void visit(const FuncLit &e) {
    print(e.type, e.body->stmts.empty() ? " {}" : " {…}");
  }
  void visit(const ParenExpr &e) { print("(", e.operand, ")"); }
  void visit(const SelectorExpr &e) { print(e.operand, ".", e.selector); }
  void visit(const IndexExpr &e) { print(e.operand, "[", e.indices, "]"); }
  void visit(const SliceExpr &e) {
    print(e.operand, "[", e.low, ":", e.high, e.max ? ":" : "", e.max, "]");
  }
  void visit(const AssertExpr &e) { print(e.operand, ".(", e.type, ")"); }
  void visit(const TypeSwitchGuard &e) {
    print(e.binding, e.binding ? " := " : "", e.operand, ".(type)");
  }
  void visit(const UnaryExpr &e) { print(getSpelling(e.op), e.operand); }
  void visit(const BinaryExpr &e) {
    print(e.lhs, " ", getSpelling(e.op), " ", e.rhs);
  }
  void visit(const CallExpr &e) {
    print(e.callee, "(", e.args, e.hasDots ? "...)" : ")");
  }
  void visit(const ArrayType &e) {
    print(e.length ? "[" : "[...", e.length, "]", e.element);
  }
  void visit(const SliceType &e) { print("[]", e.element); }
  void visit(const DotsType &e) { print("...", e.element); }
  void visit(const StructType &e) {
    print("struct{");
    printFields(e.fields, "; ");
    print("}");
  }
  void visit(const InterfaceType &e) {
    print("interface{");
    llvm::ListSeparator separator("; ");
    for (const Field *element : e.elements) {
      print(StringRef(separator), element->name);
      if (element->name)
        printSignature(*llvm::cast<FuncType>(element->type));
      else
        print(element->type);
    }
    print("}");
  }
  void visit(const FuncType &e) {
    print("func");
    printSignature(e);
  }
  void visit(const MapType &e) { print("map[", e.key, "]", e.element); }
  void visit(const ChanType &e) {
    print(e.direction == ChanDirection::Recv ? "<-chan" : "chan",
          e.direction == ChanDirection::Send ? "<- " : " ", e.element);
  }

  llvm::raw_ostream &os;
};
} // namespace

void printExpr(llvm::raw_ostream &os, const Expr *expr) {
  ExprPrinter(os).print(expr);
}

std::string toString(const Expr *expr) {
  std::string text;
  llvm::raw_string_ostream os(text);
  printExpr(os, expr);
  return text;
}

} // namespace gomlir::syntax
