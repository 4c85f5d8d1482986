// What the checker asks of imported packages, and when.

#include "lib/Check/Check.h"
#include "lib/Check/Info.h"
#include "lib/Syntax/Interface.h"
#include "lib/Syntax/Parse.h"

#include <gmock/gmock.h>

#include <map>

namespace gomlir::sema {
namespace {

using llvm::cast;
using llvm::StringRef;
using testing::ElementsAre;

/// One compilation, whose imports are the interfaces of `packages`.
struct Compilation : Importer {
  explicit Compilation(std::map<StringRef, StringRef> packages)
      : packages(std::move(packages)) {}

  llvm::Expected<PackageDescription> resolve(StringRef,
                                             StringRef path) override {
    return PackageDescription{path.str(), path.str()};
  }

  llvm::Expected<std::vector<const syntax::File *>>
  load(StringRef path) override {
    loaded.push_back(path.str());
    if (!packages.contains(path))
      return llvm::createStringError("it is gone");
    SourceFile &source = sources.addText(path, packages[path]);
    return parse(syntax::extractInterface(
        source, *syntax::parseFile(source, trees, diags)));
  }

  std::vector<const syntax::File *> parse(StringRef text) {
    return {syntax::parseFile(sources.addText("file.go", text), trees, diags)};
  }

  const Package *check(StringRef path) {
    return checkPackage(context, parse(packages[path]), {path.str()}, *this,
                        diags);
  }

  const Object *find(StringRef path, StringRef name) {
    return context.lookup(&context.packageAt(path), Name::get(name));
  }

  /// The type that a function's first statement declares.
  const TypeName *firstLocalType(StringRef path, StringRef name) {
    const auto *func = cast<Func>(find(path, name));
    context.ensureBodyChecked(func);
    const auto *stmt = cast<syntax::DeclStmt>(func->decl->body->stmts.front());
    return cast<TypeName>(
        objectOf(cast<syntax::TypeDecl>(stmt->decls.front())->name));
  }

  std::map<StringRef, StringRef> packages;
  std::vector<std::string> loaded;
  SourceManager sources;
  syntax::AstContext trees;
  DiagnosticEngine diags{sources};
  Context context;
};

TEST(Import, LoadsOnlyWhatIsNeeded) {
  Compilation compilation(
      {{"a", R"(package a; import "b"; var X = b.Used)"},
       {"b",
        R"(package b; import ("c"; "d"); var Used, Unused = c.F(), d.F())"},
       {"c", "package c; func F() float32 { return 1 }"}});
  ASSERT_TRUE(compilation.check("a"));
  EXPECT_EQ(compilation.find("a", "X")->type->str(), "float32");
  EXPECT_THAT(compilation.loaded, ElementsAre("b", "c"));
}

TEST(Import, ReportsAnUnreadablePackage) {
  Compilation compilation({{"a", R"(package a; import "b"; var X = b.Y)"}});
  ASSERT_FALSE(compilation.check("a"));
  EXPECT_EQ(compilation.diags.getReports().front().message,
            "could not load package b: it is gone");
}

TEST(Import, LocalTypesKeepTheirOrdinals) {
  std::map<StringRef, StringRef> packages{
      {"a", R"(package a; import "b"; var X = b.G[int])"},
      {"b",
       "package b; func F() { type t int }; func G[T any]() { type t int }"}};
  Compilation own(packages), importer(packages);
  ASSERT_TRUE(own.check("b") && importer.check("a"));
  EXPECT_EQ(own.firstLocalType("b", "G")->ordinal,
            importer.firstLocalType("b", "G")->ordinal);
  EXPECT_NE(own.firstLocalType("b", "G")->ordinal,
            own.firstLocalType("b", "F")->ordinal);
  EXPECT_EQ(importer.firstLocalType("b", "G")->numImplicitTypeParams, 1U);
}

} // namespace
} // namespace gomlir::sema
