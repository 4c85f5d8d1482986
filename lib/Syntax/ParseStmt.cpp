// Parses statements.

#include "lib/Syntax/Parser.h"

#include "llvm/Support/SaveAndRestore.h"

#include <type_traits>

using llvm::dyn_cast;
using llvm::dyn_cast_if_present;
using llvm::isa;
using llvm::SaveAndRestore;
using llvm::StringRef;

namespace gomlir::syntax {

const BlockStmt *Parser::parseFuncBody() {
  SaveAndRestore function(inFunction, true);
  SaveAndRestore enclosed(inHeader, false);
  return parseBlock("signature");
}

// Block = "{" StatementList "}" .
const BlockStmt *Parser::parseBlock(StringRef after) {
  auto *block = create<BlockStmt>(token.pos);
  if (!consume(Tok::LBrace)) {
    expected("{ after " + after);
    skipTo({Tok::Ident, Tok::RBrace});
  }
  block->stmts = parseStmtList();
  block->rbrace = token.pos;
  expect(Tok::RBrace);
  return block;
}

// StatementList = { Statement ";" } .
List<Stmt> Parser::parseStmtList() {
  llvm::SaveAndRestore nesting(blockDepth, blockDepth + 1);
  checkDepth();
  Vector<Stmt> stmts;
  while (const Stmt *stmt = parseOptionalStmt()) {
    rejectDirectives();
    stmts.push_back(stmt);
    if (consume(Tok::Semicolon) || at(Tok::RBrace))
      continue;
    unexpected(" at end of statement");
    skipTo({Tok::Semicolon, Tok::RBrace, Tok::Case, Tok::Default});
    consume(Tok::Semicolon);
  }
  return context.copy(stmts);
}

const Stmt *Parser::parseOptionalStmt() {
  Nesting nesting(*this);
  if (at(Tok::Var) || at(Tok::Const) || at(Tok::Type)) {
    auto *stmt = create<DeclStmt>(token.pos);
    Vector<Decl> decls;
    parseGenericDecl(decls);
    stmt->decls = context.copy(decls);
    return stmt;
  }

  rejectDirectives();
  if (atExprStart()) {
    Vector<Expr> lhs = parseExprList();
    if (lhs.size() == 1 && isa<Ident>(lhs.front()) && at(Tok::Colon))
      return parseLabeledStmt(llvm::cast<Ident>(lhs.front()));
    return finishSimpleStmt(lhs, Tok::Eof);
  }
  switch (token.kind) {
  case Tok::LBrace:
    return parseBlock("");
  case Tok::If:
    return parseIfStmt();
  case Tok::For:
    return parseForStmt();
  case Tok::Switch:
    return parseSwitchStmt();
  case Tok::Select: {
    auto *stmt = create<SelectStmt>(advance());
    stmt->clauses = parseClauses<CommClause>("select", stmt->rbrace);
    return stmt;
  }
  case Tok::Break:
    return parseBranchStmt(BranchKind::Break);
  case Tok::Continue:
    return parseBranchStmt(BranchKind::Continue);
  case Tok::Goto:
    return parseBranchStmt(BranchKind::Goto);
  case Tok::Fallthrough:
    return parseBranchStmt(BranchKind::Fallthrough);
  case Tok::Go:
    return parseCallStmt<GoStmt>();
  case Tok::Defer:
    return parseCallStmt<DeferStmt>();
  case Tok::Return: {
    auto *stmt = create<ReturnStmt>(advance());
    if (!at(Tok::Semicolon) && !at(Tok::RBrace))
      stmt->results = context.copy(parseExprList());
    return stmt;
  }
  case Tok::Semicolon:
    return create<EmptyStmt>(token.pos);
  default:
    return nullptr;
  }
}

// LabeledStmt = Label ":" Statement .
const Stmt *Parser::parseLabeledStmt(const Ident *label) {
  auto *stmt = create<LabeledStmt>(advance());
  stmt->label = label;
  stmt->stmt =
      at(Tok::RBrace) ? create<EmptyStmt>(token.pos) : parseOptionalStmt();
  if (stmt->stmt)
    return stmt;
  syntaxError(stmt->pos, "missing statement after label");
  return nullptr;
}

Stmt *Parser::makeExprStmt(const Expr *expr) {
  auto *stmt = create<ExprStmt>(expr->pos);
  stmt->expr = expr;
  return stmt;
}

// SimpleStmt = ExpressionStmt | SendStmt | IncDecStmt | Assignment
//            | ShortVarDecl .
Stmt *Parser::parseSimpleStmt(Tok keyword) {
  if (keyword == Tok::For && at(Tok::Range))
    return parseRangeClause({}, false);
  return finishSimpleStmt(parseExprList(), keyword);
}

Stmt *Parser::finishSimpleStmt(List<Expr> lhs, Tok keyword) {
  if (at(Tok::Assign) || at(Tok::Define))
    return parseAssignment(lhs, keyword);

  BinaryOp op = token.op;
  if (lhs.size() > 1) {
    expected(":= or = or comma");
    skipTo({Tok::Semicolon, Tok::RBrace});
  } else if (at(Tok::OpAssign)) {
    auto *stmt = create<OpAssignStmt>(advance());
    stmt->op = op;
    stmt->lhs = lhs.front();
    stmt->rhs = parseExpr();
    return stmt;
  } else if (at(Tok::IncDec)) {
    auto *stmt = create<IncDecStmt>(advance());
    stmt->op = op;
    stmt->operand = lhs.front();
    return stmt;
  } else if (at(Tok::Arrow)) {
    auto *stmt = create<SendStmt>(advance());
    stmt->chan = lhs.front();
    stmt->value = parseExpr();
    return stmt;
  }
  return makeExprStmt(lhs.front());
}

Stmt *Parser::parseAssignment(List<Expr> lhs, Tok keyword) {
  bool isDefine = at(Tok::Define);
  Pos pos = advance();
  if (keyword == Tok::For && at(Tok::Range))
    return parseRangeClause(lhs, isDefine);

  Vector<Expr> rhs = parseExprList();
  if (keyword == Tok::Switch && isDefine && lhs.size() == 1 &&
      rhs.size() == 1 && isa<Ident>(lhs[0]) && isa<TypeSwitchGuard>(rhs[0])) {
    auto *guard = create<TypeSwitchGuard>(rhs[0]->pos);
    guard->binding = llvm::cast<Ident>(lhs[0]);
    guard->operand = llvm::cast<TypeSwitchGuard>(rhs[0])->operand;
    return makeExprStmt(guard);
  }
  auto *stmt = create<AssignStmt>(pos);
  stmt->isDefine = isDefine;
  stmt->lhs = context.copy(lhs);
  stmt->rhs = context.copy(rhs);
  return stmt;
}

RangeStmt *Parser::parseRangeClause(List<Expr> lhs, bool isDefine) {
  auto *stmt = create<RangeStmt>(advance());
  stmt->isDefine = isDefine;
  stmt->lhs = context.copy(lhs);
  stmt->operand = parseExpr();
  return stmt;
}

const Stmt *Parser::parseBranchStmt(BranchKind kind) {
  auto *stmt = create<BranchStmt>(advance());
  stmt->branchKind = kind;
  if (kind == BranchKind::Goto ||
      (kind != BranchKind::Fallthrough && at(Tok::Ident)))
    stmt->label = parseIdent();
  return stmt;
}

template <typename CallStmt>
const Stmt *Parser::parseCallStmt() {
  static constexpr Diagnostic<StringRef> parenthesized{
      "expression in {0} must not be parenthesized"};
  StringRef keyword = token.text;
  auto *stmt = create<CallStmt>(advance());
  const Expr *call = parsePrimaryExpr();
  if (isa<ParenExpr>(call))
    diags.emit(call->pos, parenthesized, keyword);
  stmt->call = unparen(call);
  return stmt;
}

/// A header's parts are read as statements, since only the token after one
/// shows whether it was the condition.
const Expr *Parser::toCondition(const Stmt *stmt) {
  if (const auto *exprStmt = dyn_cast<ExprStmt>(stmt))
    return exprStmt->expr;
  StringRef what = "assignment";
  if (isa<SendStmt>(stmt))
    what = "send statement";
  else if (isa<IncDecStmt>(stmt))
    what = "increment statement";
  syntaxError(stmt->pos, "cannot use " + what + " as value");
  return create<BadExpr>(stmt->pos);
}

Parser::Header Parser::parseHeader() {
  SaveAndRestore bare(inHeader, true);
  Tok keyword = token.kind;
  advance();
  Header header;
  if (at(Tok::LBrace))
    return header;

  if (!at(Tok::Semicolon)) {
    if (consume(Tok::Var))
      syntaxError(token.pos, "var declaration not allowed in " +
                                 getSpelling(keyword) + " initializer");
    Stmt *first = parseSimpleStmt(keyword);
    header.range = dyn_cast<RangeStmt>(first);
    if (header.range)
      return header;
    if (at(Tok::LBrace)) {
      header.condition = toCondition(first);
      return header;
    }
    header.init = first;
  }

  Token separator = token;
  if (!consume(Tok::Semicolon)) {
    expect(Tok::LBrace);
    skipTo({Tok::LBrace, Tok::RBrace});
  }
  if (keyword == Tok::For)
    parseForClauses(header);
  else if (!at(Tok::LBrace))
    header.condition = toCondition(parseSimpleStmt(keyword));
  else if (keyword == Tok::If) {
    header.condition = create<BadExpr>(separator.pos);
    syntaxError(separator.pos,
                separator.text.empty()
                    ? "unexpected newline, expected { after if clause"
                    : "missing condition in if statement");
  }
  return header;
}

// ForClause = [ InitStmt ] ";" [ Condition ] ";" [ PostStmt ] .
void Parser::parseForClauses(Header &header) {
  if (at(Tok::LBrace))
    return expected("for loop condition");
  if (!at(Tok::Semicolon))
    header.condition = toCondition(parseSimpleStmt());
  expect(Tok::Semicolon);
  if (!at(Tok::LBrace))
    header.post = parseSimpleStmt();
  const auto *assign = dyn_cast_if_present<AssignStmt>(header.post);
  if (assign && assign->isDefine)
    syntaxError(assign->pos, "cannot declare in post statement of for loop");
}

// IfStmt = "if" [ SimpleStmt ";" ] Expression Block
//          [ "else" ( IfStmt | Block ) ] .
const Stmt *Parser::parseIfStmt() {
  Nesting nesting(*this);
  auto *stmt = create<IfStmt>(token.pos);
  Header header = parseHeader();
  if (!header.condition) {
    header.condition = makeBadExpr();
    syntaxError(token.pos, "missing condition in if statement");
  }
  stmt->init = header.init;
  stmt->condition = header.condition;
  stmt->thenBlock = parseBlock("if clause");
  if (!consume(Tok::Else))
    return stmt;

  if (at(Tok::If)) {
    stmt->elseStmt = parseIfStmt();
  } else if (at(Tok::LBrace)) {
    stmt->elseStmt = parseBlock("else");
  } else {
    syntaxError(token.pos, "else must be followed by if or statement block");
    skipTo({Tok::Ident, Tok::RBrace});
  }
  return stmt;
}

// ForStmt = "for" [ Condition | ForClause | RangeClause ] Block .
const Stmt *Parser::parseForStmt() {
  Pos pos = token.pos;
  Header header = parseHeader();
  const BlockStmt *body = parseBlock("for clause");
  if (header.range) {
    header.range->pos = pos;
    header.range->body = body;
    return header.range;
  }
  auto *stmt = create<ForStmt>(pos);
  stmt->init = header.init;
  stmt->condition = header.condition;
  stmt->post = header.post;
  stmt->body = body;
  return stmt;
}

// SwitchStmt = "switch" [ SimpleStmt ";" ] [ Expression | TypeSwitchGuard ]
//              "{" { CaseClause } "}" .
const Stmt *Parser::parseSwitchStmt() {
  Pos pos = token.pos;
  Header header = parseHeader();
  auto finish = [&](auto *stmt) {
    stmt->init = header.init;
    stmt->clauses = parseClauses<CaseClause>("switch", stmt->rbrace);
    return stmt;
  };
  if (const auto *guard =
          dyn_cast_if_present<TypeSwitchGuard>(header.condition)) {
    auto *stmt = create<TypeSwitchStmt>(pos);
    stmt->guard = guard;
    return finish(stmt);
  }
  auto *stmt = create<SwitchStmt>(pos);
  stmt->tag = header.condition;
  return finish(stmt);
}

// CaseClause = ( "case" ExpressionList | "default" ) ":" StatementList .
// CommClause = ( "case" SimpleStmt | "default" ) ":" StatementList .
template <typename Clause>
List<Clause> Parser::parseClauses(StringRef keyword, Pos &rbrace) {
  if (!consume(Tok::LBrace)) {
    syntaxError(token.pos, "missing { after " + keyword + " clause");
    skipTo({Tok::Case, Tok::Default, Tok::RBrace});
  }
  Vector<Clause> clauses;
  while (!at(Tok::RBrace) && !at(Tok::Eof)) {
    auto *clause = create<Clause>(token.pos);
    if (consume(Tok::Case)) {
      if constexpr (std::is_same_v<Clause, CaseClause>)
        clause->cases = context.copy(parseExprList());
      else
        clause->comm = parseSimpleStmt();
    } else if (!consume(Tok::Default)) {
      expected("case or default or }");
      skipTo({Tok::Colon, Tok::Case, Tok::Default, Tok::RBrace});
    }
    clause->colon = token.pos;
    expect(Tok::Colon);
    clause->body = parseStmtList();
    clauses.push_back(clause);
  }
  rbrace = token.pos;
  expect(Tok::RBrace);
  return context.copy(clauses);
}

} // namespace gomlir::syntax
