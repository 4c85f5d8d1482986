// Parses files and declarations.

#include "lib/Syntax/Literals.h"
#include "lib/Syntax/Parser.h"

#include "llvm/Support/SaveAndRestore.h"

using llvm::cast;
using llvm::dyn_cast;
using llvm::isa;

namespace gomlir::syntax {

// SourceFile = PackageClause ";" { ImportDecl ";" } { TopLevelDecl ";" } .
const File *Parser::parseFile(ParseMode mode) {
  file = create<File>(Pos());
  file->source = &source;
  advance();
  file->pos = token.pos;
  rejectDirectives();
  size_t errorsBeforeClause = diags.getErrorCount();
  if (!consume(Tok::Package)) {
    expected("package clause");
    return nullptr;
  }
  file->packageName = parseIdent();
  expect(Tok::Semicolon);
  if (diags.getErrorCount() != errorsBeforeClause)
    return nullptr;

  Vector<Decl> decls;
  bool followsImport = true;
  while (!at(Tok::Eof) && (mode == ParseMode::Whole || at(Tok::Import))) {
    if (at(Tok::Import) && !followsImport)
      syntaxError(token.pos, "imports must appear before other declarations");
    followsImport = at(Tok::Import);

    if (at(Tok::Func)) {
      decls.push_back(parseFuncDecl());
    } else if (at(Tok::Import) || at(Tok::Const) || at(Tok::Type) ||
               at(Tok::Var)) {
      parseGenericDecl(decls);
    } else {
      const auto *last =
          decls.empty() ? nullptr : dyn_cast<FuncDecl>(decls.back());
      bool isStrayBody = at(Tok::LBrace) && last && !last->body;
      syntaxError(token.pos,
                  isStrayBody
                      ? "unexpected semicolon or newline before {"
                      : "non-declaration statement outside function body");
    }
    rejectDirectives();
    if (!at(Tok::Eof) && !consume(Tok::Semicolon)) {
      unexpected(" after top level declaration");
      skipTo({Tok::Import, Tok::Const, Tok::Type, Tok::Var, Tok::Func});
    }
  }
  if (mode == ParseMode::Whole)
    rejectDirectives();

  Vector<ImportDecl> imports;
  for (const Decl *decl : decls)
    if (const auto *import = dyn_cast<ImportDecl>(decl))
      imports.push_back(import);
  llvm::erase_if(decls, llvm::IsaPred<ImportDecl>);
  file->imports = context.copy(imports);
  file->decls = context.copy(decls);
  file->linknames = context.copy(linknames);
  file->eof = token.pos;
  return file;
}

// Keyword ( Spec | "(" { Spec ";" } ")" ) .
void Parser::parseGenericDecl(Vector<Decl> &decls) {
  Tok keyword = token.kind;
  advance();
  auto parseSpec = [&](unsigned index) {
    switch (keyword) {
    case Tok::Import:
      return parseImportSpec();
    case Tok::Const:
      return parseConstSpec(index);
    case Tok::Type:
      return parseTypeSpec();
    default:
      return parseVarSpec();
    }
  };
  if (!at(Tok::LParen))
    return decls.push_back(parseSpec(0));

  rejectDirectives();
  advance();
  unsigned index = 0;
  parseList("grouped declaration", Tok::Semicolon, Tok::RParen, [&] {
    decls.push_back(parseSpec(index++));
    return true;
  });
}

/// Also accepts `:=`, with an error.
bool Parser::consumeAssign() {
  if (at(Tok::Define))
    expected("=");
  return consume(Tok::Assign) || consume(Tok::Define);
}

// ImportSpec = [ "." | PackageName ] ImportPath .
Decl *Parser::parseImportSpec() {
  auto *decl = create<ImportDecl>(token.pos);
  attachDirectives(*decl);
  if (at(Tok::Ident))
    decl->localName = parseIdent();
  else if (at(Tok::Dot))
    decl->localName = makeIdent(advance(), ".");

  const BasicLit *path = parseOptionalLiteral();
  if (!path) {
    syntaxError(token.pos, "missing import path");
    skipTo({Tok::Semicolon, Tok::RParen});
  } else if (path->litKind != LitKind::String) {
    syntaxError(path->pos, "import path must be a string");
  } else if (!path->isBad) {
    decl->pathLit = path;
    decl->path = context.copyString(decodeString(path->text));
  }
  return decl;
}

// ConstSpec = IdentifierList [ [ Type ] "=" ExpressionList ] .
Decl *Parser::parseConstSpec(unsigned iota) {
  auto *decl = create<ConstDecl>(token.pos);
  attachDirectives(*decl);
  decl->iota = iota;
  decl->names = parseIdentList(parseIdent());
  decl->type = parseOptionalType();
  if (consumeAssign())
    decl->values = context.copy(parseExprList());
  return decl;
}

// TypeSpec = identifier [ TypeParameters ] [ "=" ] Type .
Decl *Parser::parseTypeSpec() {
  auto *decl = create<TypeDecl>(token.pos);
  attachDirectives(*decl);
  decl->name = parseIdent();
  if (at(Tok::LBracket))
    parseArrayOrTypeParams(*decl);
  if (!decl->type) {
    decl->isAlias = consumeAssign();
    decl->type = parseOptionalType();
  }
  if (!decl->type) {
    decl->type = makeBadExpr();
    unexpected(" in type declaration");
    skipTo({Tok::Semicolon, Tok::RParen});
  }
  return decl;
}

/// After `type T`, a bracket opens an array type or type parameters. Whatever
/// reads as an expression is a length, unless it can only be a parameter.
void Parser::parseArrayOrTypeParams(TypeDecl &decl) {
  Pos lbracket = advance();
  if (!at(Tok::Ident)) {
    decl.type = parseArrayOrSliceType(lbracket);
    return;
  }

  const Ident *name = parseIdent();
  const Expr *expr = name;
  // No constant is indexed, so `P [` starts a slice or array constraint.
  if (!at(Tok::LBracket)) {
    llvm::SaveAndRestore enclosed(inHeader, false);
    expr = parseBinaryExpr(name, 0);
  }

  Field *first = splitTypeParam(expr, at(Tok::Comma));
  if (first && (first->type || !at(Tok::RBracket)))
    decl.typeParams = parseParams(ParamKind::TypeParams, first);
  else
    decl.type = parseArrayOrSliceType(lbracket, expr);
}

/// Whether `expr` holds something that no value expression can.
static bool mustBeType(const Expr *expr) {
  expr = unparen(expr);
  if (const auto *unary = dyn_cast<UnaryExpr>(expr))
    return unary->op == UnaryOp::Tilde || mustBeType(unary->operand);
  if (const auto *binary = dyn_cast<BinaryExpr>(expr))
    return mustBeType(binary->rhs) || mustBeType(binary->lhs);
  return expr->kind >= NodeKind::ArrayType;
}

/// Rereads `P`, `P * C`, `P(C)` or `P * C | D` as a name and a constraint.
Field *Parser::splitTypeParam(const Expr *expr, bool mustBeParam) {
  auto makeParam = [&](const Expr *name, const Expr *type) -> Field * {
    if (!isa<Ident>(name) || (type && !mustBeParam && !mustBeType(type)))
      return nullptr;
    auto *field = create<Field>(name->pos);
    field->name = cast<Ident>(name);
    field->type = type;
    return field;
  };

  if (const auto *call = dyn_cast<CallExpr>(expr)) {
    if (call->args.size() != 1 || call->hasDots)
      return nullptr;
    return makeParam(call->callee, unparen(call->args.front()));
  }
  const auto *binary = dyn_cast<BinaryExpr>(expr);
  if (!binary)
    return makeParam(expr, nullptr);
  if (binary->op == BinaryOp::Mul)
    return makeParam(binary->lhs,
                     makeUnary(binary->pos, UnaryOp::Deref, binary->rhs));
  if (binary->op != BinaryOp::Or)
    return nullptr;

  Field *field =
      splitTypeParam(binary->lhs, mustBeParam || mustBeType(binary->rhs));
  if (!field || !field->type)
    return nullptr;
  field->type = makeBinary(binary->pos, BinaryOp::Or, field->type, binary->rhs);
  return field;
}

// VarSpec = IdentifierList ( Type [ "=" ExpressionList ] | "=" ExpressionList )
Decl *Parser::parseVarSpec() {
  auto *decl = create<VarDecl>(token.pos);
  attachDirectives(*decl);
  decl->names = parseIdentList(parseIdent());
  if (!at(Tok::Assign) && !at(Tok::Define))
    decl->type = parseType();
  if (consumeAssign())
    decl->values = context.copy(parseExprList());
  return decl;
}

// FunctionDecl = "func" FunctionName [ TypeParameters ] Signature [ Body ] .
// MethodDecl   = "func" Receiver MethodName Signature [ Body ] .
Decl *Parser::parseFuncDecl() {
  static constexpr Diagnostic<> noReceiver{"method has no receiver"};
  static constexpr Diagnostic<> manyReceivers{"method has multiple receivers"};
  advance();
  auto *decl = create<FuncDecl>(token.pos);
  attachDirectives(*decl);

  bool isMethod = consume(Tok::LParen);
  if (isMethod) {
    List<Field> receivers = parseParams(ParamKind::Results);
    if (receivers.size() != 1)
      diags.emit(token.pos, receivers.empty() ? noReceiver : manyReceivers);
    else
      decl->receiver = receivers.front();
  }

  if (at(Tok::Ident)) {
    decl->name = parseIdent();
    decl->type =
        parseSignature("method", isMethod ? nullptr : &decl->typeParams);
  } else {
    decl->name = makeIdent(token.pos, "_");
    decl->type = create<FuncType>(token.pos);
    expected(isMethod ? "name" : "name or (");
    skipTo({Tok::LBrace, Tok::Semicolon});
  }
  if (at(Tok::LBrace))
    decl->body = parseFuncBody();
  return decl;
}

} // namespace gomlir::syntax
