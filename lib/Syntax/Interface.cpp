#include "lib/Syntax/Interface.h"

#include "lib/Syntax/Lexer.h"

using llvm::StringRef;

namespace gomlir::syntax {

namespace {
/// Copies pieces of a text, in order, to the places they had in it.
class Excerpt {
public:
  explicit Excerpt(StringRef original) : copied(original.begin()) {}

  void keep(StringRef piece) {
    if (piece.empty())
      return;
    StringRef gap(copied, piece.begin() - copied);
    text.append(gap.count('\n'), '\n');
    text.append(gap.size() - (gap.rfind('\n') + 1), ' ');
    text += piece;
    copied = piece.end();
  }

  std::string take() { return std::move(text); }

private:
  std::string text;
  const char *copied;
};
} // namespace

std::string extractInterface(SourceFile &source, const File &file) {
  llvm::SmallVector<const BlockStmt *> bodies;
  for (const Decl *decl : llvm::reverse(file.decls))
    if (const auto *func = llvm::dyn_cast<FuncDecl>(decl))
      if (func->body && !func->isGeneric())
        bodies.push_back(func->body);

  SourceManager noSources;
  DiagnosticEngine noErrors(noSources);
  Lexer lexer(source, noErrors);
  StringRef original = source.getText();
  // With its byte order mark, so that the first line's columns hold.
  Excerpt excerpt(original);
  if (original.starts_with(byteOrderMark))
    excerpt.keep(original.take_front(byteOrderMark.size()));

  Token token;
  do {
    token = lexer.next();
    bool isInBody = !bodies.empty() && token.pos > bodies.back()->pos;
    for (const DirectiveComment &comment : lexer.getDirectiveComments())
      if (!isInBody || comment.isLineDirective() ||
          comment.text.starts_with("//go:linkname"))
        excerpt.keep(comment.text);
    lexer.getDirectiveComments().clear();

    if (isInBody && token.pos < bodies.back()->rbrace)
      continue;
    if (isInBody)
      bodies.pop_back();
    excerpt.keep(token.text);
  } while (token.kind != Tok::Eof);
  return excerpt.take();
}

} // namespace gomlir::syntax
