// A clang-tidy plugin that confines all checks to the project's own code.
//
// Any check that asks for a node's parent makes clang-tidy load and index the
// whole of MLIR's headers, which takes several times as long as compiling the
// file. Nothing is reported in those headers anyway.

#include "clang-tidy/ClangTidyCheck.h"
#include "clang-tidy/ClangTidyModule.h"

using clang::ast_matchers::MatchFinder;

namespace {
class OwnCodeOnlyCheck : public clang::tidy::ClangTidyCheck {
public:
  using ClangTidyCheck::ClangTidyCheck;

  // The translation unit is matched before anything within it.
  void registerMatchers(MatchFinder *finder) override {
    finder->addMatcher(clang::ast_matchers::translationUnitDecl(), this);
  }

  void check(const MatchFinder::MatchResult &result) override {
    std::vector<clang::Decl *> scope;
    for (clang::Decl *decl :
         result.Context->getTranslationUnitDecl()->noload_decls())
      if (decl->getLocation().isValid() &&
          !result.SourceManager->isInSystemHeader(decl->getLocation()))
        scope.push_back(decl);
    result.Context->setTraversalScope(scope);
  }
};

class Module : public clang::tidy::ClangTidyModule {
public:
  void
  addCheckFactories(clang::tidy::ClangTidyCheckFactories &factories) override {
    factories.registerCheck<OwnCodeOnlyCheck>("gomlir-own-code-only");
  }
};
} // namespace

static clang::tidy::ClangTidyModuleRegistry::Add<Module>
    registration("gomlir", "Checks for gomlir's own code.");
