// `gomlir compile`: one package, with GCC's flags.

#include "lib/Driver/Commands.h"
#include "lib/Driver/LinkCommand.h"
#include "lib/Driver/Program.h"
#include "lib/Driver/SeparateCompilation.h"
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
  LinkInputs inputs;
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

static bool isLinkerInput(StringRef path) {
  return path.ends_with(".o") || path.ends_with(".a") || path.ends_with(".so");
}

static Expected<CompileOptions> parseFlags(Session &session,
                                           Arguments arguments) {
  CompileOptions options;
  FlagSet flags("compile [FLAGS] FILE.go...");
  flags.add("c", "write an object file", options.emitsObject);
  flags.add("S", "write assembly", options.emitsText);
  flags.add("emit-llvm", "write LLVM IR: bitcode with -c, else text",
            options.emitsLLVM);
  flags.add("o FILE", "write to FILE; - is standard output", options.output);
  flags.add("importpath PATH", "the import path; by default the name",
            options.packagePath);
  flags.add("fgo-pkgpath PATH", "", options.packagePath);
  flags.add("fsyntax-only", "only check the package", options.isSyntaxOnly);
  flags.add("dump-tokens", "print the tokens", options.dumpsTokens);
  flags.add("dump-ast", "print the syntax trees", options.dumpsAst);
  addGccFlags(flags, session, options.inputs);
  Expected<std::vector<std::string>> files =
      parseGccArguments(flags, session, options.inputs, arguments);
  if (!files)
    return files.takeError();

  for (const std::string &file : *files)
    (isLinkerInput(file) ? options.inputs.files : options.files)
        .push_back(file);
  if (options.files.empty())
    return flags.refuse(files->empty() ? "no input files"
                                       : "no Go files; use gomlir link");
  if (llvm::is_contained(*files, options.output))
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

/// Builds a program of source alone, all of it with the flags.
static Error buildProgram(const Session &session,
                          const CompileOptions &options) {
  load::Loader loader = session.createLoader();
  Expected<const load::Package &> package = loader.loadFiles(options.files);
  if (!package)
    return package.takeError();
  if (Error error = loader.addRuntime(*package))
    return error;
  Builder builder(session);
  if (Error error = builder.build(&*package))
    return error;
  return linkProgram(
      session,
      {loader.getGraph(), builder, *package, builder.getResult(*package).key},
      options.output.empty() ? "a.out" : options.output);
}

Error runCompile(Session &session, Arguments arguments) {
  Expected<CompileOptions> options = parseFlags(session, arguments);
  if (!options)
    return options.takeError();
  if (options->dumpsTokens || options->dumpsAst)
    return dump(session, *options);

  PackageObjects objects(session);
  std::vector<std::string> &linkInputs = session.options.linkInputs;
  if (Error error = readInputs(options->inputs, objects).moveInto(linkInputs))
    return error;
  Expected<Session> library = objects.createLibrarySession();
  if (!library)
    return library.takeError();
  load::Loader loader = library->createLoader();
  Expected<const load::Package &> package =
      loader.loadFiles(options->files, options->packagePath);
  if (!package)
    return package.takeError();
  if (Error error = objects.takeErrors())
    return error;

  // A function without a body may be in another file.
  const bool isAlone = objects.findAll(&*package).empty() && linkInputs.empty();
  SeparateCompilation compilation(session, *library, objects, *package,
                                  /*isPartial=*/!options->links() || !isAlone);
  if (options->isSyntaxOnly)
    return compilation.check();
  if (options->links() && isAlone)
    if (Error error = compilation.check())
      return error;
  if (options->links() && !package->isCommand())
    return llvm::createStringError("only package main can be linked; use -c");
  if (options->links() && isAlone)
    return buildProgram(session, *options);

  auto [kind, extension] = options->getOutputKind();
  Expected<std::string> code = compilation.emit(kind);
  if (!code)
    return code.takeError();
  std::string name =
      (llvm::sys::path::stem(options->files.front()) + extension).str();
  if (!options->links())
    return writeFile(options->output.empty() ? name : options->output, *code);
  if (Error error =
          objects.add(llvm::MemoryBuffer::getMemBufferCopy(*code, name))
              .takeError())
    return error;
  return linkObjects(session, objects, linkInputs, options->output);
}

} // namespace gomlir::driver
