// Sorts out `//go:` comments, and checks where they stand.

#include "lib/Syntax/Directives.h"
#include "lib/Syntax/Parser.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

using llvm::StringRef;

namespace gomlir::syntax {

static constexpr Diagnostic<> misplacedDirective{
    "misplaced compiler directive"};

static bool isFuncDirective(StringRef verb) {
  static constexpr StringRef verbs[] = {
      "cgo_unsafe_args",  "nocheckptr",        "noescape",
      "noinline",         "nointerface",       "norace",
      "nosplit",          "nowritebarrier",    "nowritebarrierrec",
      "registerparams",   "systemstack",       "uintptrescapes",
      "uintptrkeepalive", "yeswritebarrierrec"};
  return llvm::is_contained(verbs, verb);
}

/// Verbs that mean nothing to a compiler, such as `generate`, may be anywhere.
static bool mayPrecede(const Directive &directive, const Decl *decl) {
  if (directive.verb == "embed")
    return llvm::isa_and_present<VarDecl>(decl);
  if (isFuncDirective(directive.verb))
    return llvm::isa_and_present<FuncDecl>(decl);
  return directive.verb != "build";
}

void Parser::collectDirectives() {
  static constexpr Diagnostic<> linknameUsage{
      "usage: //go:linkname localname [linkname]"};
  static constexpr Diagnostic<> ldflagUsage{"usage: //go:cgo_ldflag \"flag\""};
  static constexpr Diagnostic<> embedUsage{"usage: //go:embed pattern..."};

  for (const DirectiveComment &comment : lexer.getDirectiveComments()) {
    if (comment.isLineDirective())
      continue;
    StringRef text = comment.text.drop_front(StringRef("//go:").size());
    StringRef verb = text.take_until(llvm::isSpace);
    Directive directive{comment.pos + 2, verb,
                        text.drop_front(verb.size()).trim()};

    if (!comment.isFirstOnLine) {
      diags.emit(directive.pos, misplacedDirective);
    } else if (verb == "build" && !file->pos.isValid()) {
      file->goMinorVersion = getImpliedGoVersion(directive.arguments);
    } else if (verb == "linkname") {
      llvm::SmallVector<StringRef, 2> words;
      llvm::SplitString(directive.arguments, words);
      if (words.empty() || words.size() > 2)
        diags.emit(directive.pos, linknameUsage);
      else
        linknames.push_back({directive.pos, Name::get(words[0]),
                             words.size() == 2 ? words[1] : ""});
    } else if (verb == "embed" && (directive.arguments.empty() ||
                                   !parseEmbedPatterns(directive.arguments))) {
      diags.emit(directive.pos, embedUsage);
    } else if (verb == "cgo_ldflag" && !directive.arguments.starts_with("\"")) {
      diags.emit(directive.pos, ldflagUsage);
    } else {
      directives.push_back(directive);
    }
  }
  lexer.getDirectiveComments().clear();
}

void Parser::attachDirectives(Decl &decl) {
  for (const Directive &directive : directives)
    if (!mayPrecede(directive, &decl))
      diags.emit(directive.pos, misplacedDirective);
  decl.directives = context.copy(directives);
  directives.clear();
}

void Parser::rejectDirectives() {
  for (const Directive &directive : directives)
    if (!mayPrecede(directive, nullptr))
      diags.emit(directive.pos, misplacedDirective);
  directives.clear();
}

} // namespace gomlir::syntax
