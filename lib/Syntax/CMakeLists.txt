gomlir_library(GomlirSyntax
  Ast.cpp
  Directives.cpp
  Dump.cpp
  Interface.cpp
  LexLiteral.cpp
  Lexer.cpp
  Literals.cpp
  ParseDecl.cpp
  ParseDirective.cpp
  ParseExpr.cpp
  ParseStmt.cpp
  ParseType.cpp
  Parser.cpp
  Printer.cpp
  Walk.cpp
  PCH support
  LINK GomlirSupport)
