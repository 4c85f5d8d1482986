// `gomlir compile`: one package, with GCC's flags.

#include "lib/Driver/Builder.h"
#include "lib/Driver/Commands.h"
#include "lib/Driver/Program.h"
#include "lib/Support/Error.h"
#include "lib/Support/Files.h"
#include "lib/Syntax/Parse.h"
#include "lib/Syntax/Printer.h"

#include "llvm/Support/Path.h"

using gomlir::codegen::OutputKind;
using llvm::Error;
using llvm::Expected;
using llvm::StringRef;

namespace gomlir::driver {

namespace {
struct CompileOptions {
  std::vector<std::string> files;
  std::string output;
  std::string packagePath;
  bool emitsObject = false;
  bool emitsText = false;
  bool emitsLLVM = false;
  bool isSyntaxOnly = false;
  bool dumpsTokens = false;
  bool dumpsAst = false;

  bool links() const {
    return !emitsObject && !emitsText && !emitsLLVM && !isSyntaxOnly;
  }
  /// With the extension of such a file.
  std::pair<OutputKind, StringRef> getOutputKind() const {
    if (emitsLLVM && emitsObject && !emitsText)
      return {OutputKind::Bitcode, ".bc"};
    if (emitsLLVM)
      return {OutputKind::LLVMText, ".ll"};
    if (emitsText)
      return {OutputKind::Assembly, ".s"};
    return {OutputKind::Object, ".o"};
  }
};
} // namespace

static Expected<CompileOptions> parseFlags(Session &session,
                                           Arguments arguments) {
  CompileOptions options;
  std::vector<std::string> &includes = session.options.load.includeFolders;
  FlagSet flags("compile [FLAGS] FILE.go...");
  flags.add("c", "write an object file", options.emitsObject);
  flags.add("S", "write assembly", options.emitsText);
  flags.add("emit-llvm", "write LLVM IR: bitcode with -c, else text",
            options.emitsLLVM);
  flags.add("o FILE", "write to FILE; - is standard output", options.output);
  flags.add("I DIR", "look for import \"a/b\" in DIR/a/b first",
            [&](StringRef folder) {
              includes.push_back(folder.str());
              return Error::success();
            });
  flags.add("fgo-pkgpath PATH", "the import path; by default the name",
            options.packagePath);
  flags.add("fsyntax-only", "only check the package", options.isSyntaxOnly);
  flags.add("dump-tokens", "print the tokens", options.dumpsTokens);
  flags.add("dump-ast", "print the syntax trees", options.dumpsAst);
  session.addCompilerFlags(flags);
  if (Error error = flags.parseDefaults(session.env.get("GOMLIRFLAGS")))
    return error;

  while (!arguments.empty()) {
    StringRef next = arguments.front();
    if (!FlagSet::isFlag(next))
      options.files.push_back(arguments.consume_front());
    else if (next.starts_with("-I") && !flags.defines(next))
      includes.push_back(arguments.consume_front().substr(2));
    else if (Error error = flags.parseOne(arguments))
      return error;
  }
  if (options.files.empty())
    return flags.refuse("no input files");
  if (llvm::is_contained(options.files, options.output))
    return flags.refuse("the output " + options.output + " is also an input");
  return options;
}

static Error dump(const Session &session, const CompileOptions &options) {
  SourceManager sources;
  DiagnosticEngine diags(sources);
  syntax::AstContext trees;
  for (StringRef path : options.files) {
    Expected<SourceFile &> source = sources.addFile(path);
    if (!source)
      return source.takeError();
    if (options.dumpsTokens)
      syntax::dumpTokens(llvm::outs(), *source, diags);
    else if (const syntax::File *file =
                 syntax::parseFile(*source, trees, diags))
      syntax::dumpAst(llvm::outs(), file, sources);
  }
  llvm::outs().flush();
  diags.print(llvm::errs(), session.options.style);
  return diags.hasErrors() ? llvm::make_error<FormattedError>("")
                           : Error::success();
}

static Error link(const Session &session, load::Loader &loader,
                  const load::Package &package, StringRef output) {
  if (!package.isCommand())
    return llvm::createStringError("only package main can be linked; use -c");
  if (Error error = loader.addRuntime(package))
    return error;
  Builder builder(session);
  if (Error error = builder.build(&package))
    return error;
  return linkProgram(
      session,
      {loader.getGraph(), builder, package, builder.getResult(package).key},
      output.empty() ? "a.out" : output);
}

Error runCompile(Session &session, Arguments arguments) {
  Expected<CompileOptions> options = parseFlags(session, arguments);
  if (!options)
    return options.takeError();
  if (options->dumpsTokens || options->dumpsAst)
    return dump(session, *options);

  load::Loader loader = session.createLoader();
  Expected<const load::Package &> package =
      loader.loadFiles(options->files, options->packagePath);
  if (!package)
    return package.takeError();
  Expected<SourceTexts> texts = readSources(session, *package);
  if (!texts)
    return texts.takeError();

  // Imports are read from their source, so a wrong program compiles none.
  Frontend frontend(*package, {.isPartial = !options->links()});
  if (options->isSyntaxOnly || options->links()) {
    if (Error error = checkOnly(session, frontend, std::move(*texts)))
      return error;
    return options->links() ? link(session, loader, *package, options->output)
                            : Error::success();
  }
  Compilation compilation(session, package->path);
  if (Error error = compilation.translate(frontend, std::move(*texts)))
    return error;
  Builder builder(session);
  if (Error error = builder.build(getImports(*package)))
    return error;
  if (Error error = compilation.optimize(builder.getSummariesFor(*package)))
    return error;

  auto [kind, extension] = options->getOutputKind();
  Expected<std::string> code = compilation.emit(kind);
  if (!code)
    return code.takeError();
  if (options->output.empty())
    options->output =
        (llvm::sys::path::stem(options->files.front()) + extension).str();
  return writeFile(options->output, *code);
}

} // namespace gomlir::driver
