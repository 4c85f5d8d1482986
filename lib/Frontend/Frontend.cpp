#include "lib/Frontend/Frontend.h"

#include "lib/Check/Branches.h"
#include "lib/Support/Error.h"
#include "lib/Support/Files.h"
#include "lib/Support/Process.h"
#include "lib/Syntax/Interface.h"
#include "lib/Syntax/Parse.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/Process.h"

using llvm::Expected;
using llvm::StringRef;

namespace gomlir {

Expected<SourceTexts> readSources(const load::Package &package) {
  SourceTexts texts;
  for (StringRef path : package.files)
    if (llvm::Error error = package.read(path).moveInto(texts.emplace_back()))
      return error;
  return texts;
}

DiagnosticStyle getDefaultDiagnosticStyle() {
  return {.showSource = llvm::sys::Process::StandardErrIsDisplayed(),
          .useColor = llvm::sys::Process::StandardErrHasColors() &&
                      getEnvironmentVariable("NO_COLOR").empty(),
          .workingDirectory = getWorkingDirectory()};
}

Frontend::Frontend(const load::Package &package, FrontendOptions options,
                   ImportReader readImport)
    : package(package), options(std::move(options)),
      readImport(std::move(readImport)) {
  known[package.path] = &package;
}

bool Frontend::parse(SourceTexts texts) {
  for (std::unique_ptr<llvm::MemoryBuffer> &text : texts) {
    StringRef path = text->getBufferIdentifier();
    SourceFile &source = sources.addBuffer(path, std::move(text));
    if (const syntax::File *file = syntax::parseFile(source, trees, diags)) {
      sourceFiles.push_back(&source);
      files.push_back(file);
    }
  }
  if (files.size() == texts.size() && !syntax::hasSyntaxErrors(diags))
    return true;
  for (const syntax::File *file : files)
    sema::checkIntactFunctions(file, diags);
  return false;
}

const sema::Package *Frontend::check() {
  sema::CheckOptions checkOptions{
      .path = package.path,
      .goVersion = package.goVersion,
      .allowMissingBodies = options.isPartial || package.isStandard ||
                            !package.assemblyFiles.empty(),
      .requireMain = !options.isPartial && package.isCommand()};
  return sema::checkPackage(context, files, checkOptions, *this, diags);
}

std::vector<std::string> Frontend::extractInterfaces() {
  std::vector<std::string> interfaces;
  for (auto [source, file] : llvm::zip_equal(sourceFiles, files))
    interfaces.push_back(syntax::extractInterface(*source, *file));
  return interfaces;
}

llvm::Error Frontend::takeErrors(const DiagnosticStyle &style) const {
  if (!diags.hasErrors())
    return llvm::Error::success();
  std::string text;
  llvm::raw_string_ostream os(text);
  diags.print(os, style);
  return llvm::make_error<FormattedError>(std::move(text));
}

Expected<sema::PackageDescription> Frontend::resolve(StringRef from,
                                                     StringRef path) {
  const auto &imports = known.at(from)->imports;
  auto entry = imports.find(path);
  if (entry == imports.end())
    return llvm::createStringError("no such package");
  const load::Package &import = *entry->second;
  if (!import.error.empty())
    return llvm::createStringError(StringRef(import.error).split('\n').first);
  if (import.isCommand())
    return llvm::createStringError("it is a program, not a package");
  known[import.path] = &import;
  return sema::PackageDescription{import.path, import.name, import.goVersion};
}

Expected<std::vector<const syntax::File *>>
Frontend::load(StringRef canonicalPath) {
  Expected<SourceTexts> texts = readImport(*known.at(canonicalPath));
  if (!texts)
    return texts.takeError();

  size_t errorsBefore = diags.getErrorCount();
  std::vector<const syntax::File *> parsed;
  for (std::unique_ptr<llvm::MemoryBuffer> &text : *texts) {
    StringRef path = text->getBufferIdentifier();
    parsed.push_back(syntax::parseFile(sources.addBuffer(path, std::move(text)),
                                       trees, diags));
  }
  if (diags.getErrorCount() != errorsBefore)
    return llvm::createStringError("it has syntax errors");
  return parsed;
}

} // namespace gomlir
