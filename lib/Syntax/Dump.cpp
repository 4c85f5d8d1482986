// The output of -dump-tokens and -dump-ast.

#include "lib/Syntax/Lexer.h"
#include "lib/Syntax/Parse.h"
#include "lib/Syntax/Printer.h"
#include "lib/Syntax/Walk.h"

#include "llvm/ADT/TypeSwitch.h"

using llvm::StringRef;

namespace gomlir::syntax {

void dumpTokens(llvm::raw_ostream &os, SourceFile &source,
                DiagnosticEngine &diags) {
  static constexpr StringRef kindNames[] = {
#define TOKEN(Kind, spelling) #Kind,
#include "lib/Syntax/Tokens.def"
  };
  Lexer lexer(source, diags);
  Token token;
  do {
    token = lexer.next();
    os << source.resolve(token.pos) << ": "
       << kindNames[static_cast<unsigned>(token.kind)];
    if (!token.text.empty())
      os << ' ' << token.text;
    os << '\n';
  } while (token.kind != Tok::Eof);
}

/// What a node holds besides its children.
static std::string getDetail(const Node *node) {
  static constexpr StringRef branches[] = {"break", "continue", "goto",
                                           "fallthrough"};
  static constexpr StringRef directions[] = {"", "send", "receive"};
  return llvm::TypeSwitch<const Node *, std::string>(node)
      .Case<Ident, BasicLit>([](const auto *n) { return toString(n); })
      .Case<UnaryExpr, BinaryExpr, OpAssignStmt, IncDecStmt>(
          [](const auto *n) { return getSpelling(n->op).str(); })
      .Case<AssignStmt, RangeStmt>(
          [](const auto *n) { return n->isDefine ? ":=" : "="; })
      .Case([](const CallExpr *n) { return n->hasDots ? "..." : ""; })
      .Case([](const TypeDecl *n) { return n->isAlias ? "=" : ""; })
      .Case([](const BranchStmt *n) {
        return branches[static_cast<unsigned>(n->branchKind)].str();
      })
      .Case([](const ChanType *n) {
        return directions[static_cast<unsigned>(n->direction)].str();
      })
      .Case([](const File *n) {
        return n->goMinorVersion < 0
                   ? ""
                   : "go1." + std::to_string(n->goMinorVersion);
      })
      .Default(std::string());
}

static void dumpNode(llvm::raw_ostream &os, const Node *node,
                     const SourceManager &sources, unsigned depth) {
  static constexpr StringRef kindNames[] = {
#define NODE(Class) #Class,
#include "lib/Syntax/Nodes.def"
  };
  LineColumn place = sources.resolve(node->pos);
  os.indent(2 * depth) << kindNames[static_cast<unsigned>(node->kind)] << " <"
                       << place.line << ':' << place.column << '>';
  if (std::string detail = getDetail(node); !detail.empty())
    os << ' ' << detail;
  if (const auto *decl = llvm::dyn_cast<Decl>(node))
    for (const Directive &directive : decl->directives)
      os << " go:" << directive.verb;
  os << '\n';
  forEachChild(node, [&](const Node *child) {
    dumpNode(os, child, sources, depth + 1);
  });
}

void dumpAst(llvm::raw_ostream &os, const Node *root,
             const SourceManager &sources) {
  dumpNode(os, root, sources, 0);
}

} // namespace gomlir::syntax
