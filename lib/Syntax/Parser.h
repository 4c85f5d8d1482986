// A recursive-descent parser with one token of lookahead. Grammar rules in the
// comments are those of the Go specification.

#ifndef GOMLIR_LIB_SYNTAX_PARSER_H
#define GOMLIR_LIB_SYNTAX_PARSER_H

#include "lib/Syntax/Ast.h"
#include "lib/Syntax/Lexer.h"
#include "lib/Syntax/Parse.h"

#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/ADT/SmallVector.h"

#include <initializer_list>

namespace gomlir::syntax {

class Parser {
public:
  Parser(SourceFile &source, AstContext &context, DiagnosticEngine &diags);

  const File *parseFile(ParseMode mode);

private:
  template <typename T>
  using Vector = llvm::SmallVector<const T *, 4>;

  //===--- Parser.cpp: tokens, errors and nesting ------------------------===//

  bool at(Tok kind) const { return token.kind == kind; }
  bool at(BinaryOp op) const { return at(Tok::Binary) && token.op == op; }
  /// Moves on, and returns the position of the token left behind.
  Pos advance();
  bool consume(Tok kind);
  void expect(Tok kind);

  /// Reports at most one error for each line, since the rest tend to follow
  /// from the first.
  void syntaxError(Pos pos, const llvm::Twine &message);
  /// Reports the current token as unexpected; `detail` follows its name.
  void unexpected(const llvm::Twine &detail);
  void expected(const llvm::Twine &what) { unexpected(", expected " + what); }
  /// Skips to one of `stops` or, in a function, to a statement's keyword.
  void skipTo(std::initializer_list<Tok> stops);
  const Expr *makeBadExpr() { return create<BadExpr>(token.pos); }

  /// Parses elements until `close`, whose position it returns. A separator may
  /// follow the last. `parseElement` returns whether more may follow.
  Pos parseList(llvm::StringRef what, Tok separator, Tok close,
                llvm::function_ref<bool()> parseElement);

  template <typename T>
  T *create(Pos pos) {
    return context.create<T>(pos);
  }

  /// One level of the tree, held while its children are parsed.
  class Nesting {
  public:
    explicit Nesting(Parser &parser);
    Nesting(const Nesting &) = delete;
    Nesting &operator=(const Nesting &) = delete;
    ~Nesting();

    /// Notes that what was parsed at this level has been given a new parent, as
    /// happens along `a + b + c`.
    void wrap();

  private:
    Parser &parser;
    unsigned outerDeepest;
  };
  void checkDepth();

  //===--- ParseDecl.cpp --------------------------------------------------===//

  /// Parses what follows `import`, `const`, `type` or `var`.
  void parseGenericDecl(Vector<Decl> &decls);
  Decl *parseImportSpec();
  Decl *parseConstSpec(unsigned iota);
  Decl *parseTypeSpec();
  void parseArrayOrTypeParams(TypeDecl &decl);
  Field *splitTypeParam(const Expr *expr, bool mustBeParam);
  Decl *parseVarSpec();
  Decl *parseFuncDecl();
  bool consumeAssign();

  //===--- ParseDirective.cpp --------------------------------------------===//

  void collectDirectives();
  /// Attaches the directives seen since the last declaration or statement.
  void attachDirectives(Decl &decl);
  /// Reports those directives instead.
  void rejectDirectives();

  //===--- ParseExpr.cpp --------------------------------------------------===//

  const Ident *makeIdent(Pos pos, llvm::StringRef spelling);
  const Ident *parseIdent();
  List<Ident> parseIdentList(const Ident *first);
  BasicLit *parseOptionalLiteral();
  const Expr *parseExpr() { return parseBinaryExpr(nullptr, 0); }
  /// Parses an expression that brackets enclose.
  const Expr *parseEnclosedExpr();
  Vector<Expr> parseExprList();
  /// `first`, if not null, is an identifier that begins the expression.
  const Expr *parseBinaryExpr(const Ident *first, unsigned minPrecedence);
  const Expr *makeBinary(Pos pos, BinaryOp op, const Expr *lhs,
                         const Expr *rhs);
  const Expr *makeUnary(Pos pos, UnaryOp op, const Expr *operand);
  bool atExprStart() const;
  const Expr *parseUnaryExpr();
  const Expr *prependArrow(Pos arrow, const Expr *type);
  const Expr *parsePrimaryExpr(const Ident *first = nullptr);
  const Expr *parseOperand();
  const Expr *parseSelectorOrAssertion(const Expr *operand);
  const Expr *parseIndexOrSlice(const Expr *operand);
  const Expr *parseCall(const Expr *callee);
  bool startsCompositeLit(const Expr *type) const;
  const Expr *parseCompositeLit(const Expr *type);

  //===--- ParseType.cpp --------------------------------------------------===//

  enum class ParamKind : uint8_t { Params, Results, TypeParams, TypeArgs };

  const Expr *parseType();
  const Expr *parseOptionalType();
  const Expr *parseTypeName(const Ident *first);
  const Expr *makeInstance(Pos pos, const Expr *type, List<Expr> args);
  /// Parses what follows the first type argument; returns whether a comma did.
  bool parseMoreTypeArgs(Vector<Expr> &args);
  /// Parses what follows `[`, or follows `length` if that is not null.
  const Expr *parseArrayOrSliceType(Pos lbracket, const Expr *length = nullptr);
  void parseArrayFieldOrInstance(Field &field, const Ident *name);
  const Expr *parseChanType();
  const Expr *parseStructType();
  void parseFieldDecl(Vector<Field> &fields);
  const Expr *parseEmbeddedField();
  const Expr *parseInterfaceType();
  const Field *parseInterfaceElement();
  const Expr *parseTypeTerm();
  const Expr *parseUnion(const Expr *first);
  /// Type parameters go to `typeParams`. If that is null, they are an error
  /// about `what`.
  const FuncType *parseSignature(llvm::StringRef what,
                                 List<Field> *typeParams = nullptr);
  /// Parses what follows the opening bracket, or follows `first`.
  List<Field> parseParams(ParamKind kind, Field *first = nullptr);
  Field *parseParam(bool inBrackets, const Ident *name);
  void distributeParamTypes(llvm::ArrayRef<Field *> params, ParamKind kind,
                            Pos close);
  void checkVariadic(llvm::ArrayRef<Field *> params, ParamKind kind);

  //===--- ParseStmt.cpp --------------------------------------------------===//

  /// What stands between `if`, `for` or `switch` and the block.
  struct Header {
    const Stmt *init = nullptr;
    const Expr *condition = nullptr;
    const Stmt *post = nullptr;
    RangeStmt *range = nullptr;
  };

  const BlockStmt *parseFuncBody();
  const BlockStmt *parseBlock(llvm::StringRef after);
  List<Stmt> parseStmtList();
  const Stmt *parseOptionalStmt();
  const Stmt *parseLabeledStmt(const Ident *label);
  /// `keyword` is that of the statement whose header this is, or Eof.
  Stmt *parseSimpleStmt(Tok keyword = Tok::Eof);
  Stmt *finishSimpleStmt(List<Expr> lhs, Tok keyword);
  Stmt *parseAssignment(List<Expr> lhs, Tok keyword);
  Stmt *makeExprStmt(const Expr *expr);
  RangeStmt *parseRangeClause(List<Expr> lhs, bool isDefine);
  const Stmt *parseBranchStmt(BranchKind kind);
  template <typename CallStmt>
  const Stmt *parseCallStmt();
  Header parseHeader();
  void parseForClauses(Header &header);
  const Expr *toCondition(const Stmt *stmt);
  const Stmt *parseIfStmt();
  const Stmt *parseForStmt();
  const Stmt *parseSwitchStmt();
  template <typename Clause>
  List<Clause> parseClauses(llvm::StringRef keyword, Pos &rbrace);

  SourceFile &source;
  AstContext &context;
  DiagnosticEngine &diags;
  size_t errorsBefore;
  Lexer lexer;
  Token token;

  unsigned lastErrorLine = 0;
  unsigned depth = 0;
  unsigned blockDepth = 0;
  /// The depth of the deepest node below the current level.
  unsigned deepest = 0;
  bool inFunction = false;
  /// Directly in a statement's header, where `T {` starts the block.
  bool inHeader = false;

  File *file = nullptr;
  llvm::SmallVector<Directive> directives;
  llvm::SmallVector<Linkname> linknames;
};

} // namespace gomlir::syntax

#endif // GOMLIR_LIB_SYNTAX_PARSER_H
