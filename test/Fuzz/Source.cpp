// Go source, through the parser and the checker.

#include "lib/Frontend/Frontend.h"
#include "test/Fuzz/Fuzzer.h"

static gomlir::SourceTexts makeTexts(llvm::StringRef text) {
  gomlir::SourceTexts texts;
  texts.push_back(llvm::MemoryBuffer::getMemBufferCopy(text, "p.go"));
  return texts;
}

void gomlir::fuzz(llvm::StringRef input) {
  const load::Package package{.id = "p", .path = "p"};
  Frontend frontend(package, {.isPartial = true});
  const bool isValid = frontend.parse(makeTexts(input)) && frontend.check();
  llvm::consumeError(frontend.takeErrors({.showSource = true}));
  if (!isValid)
    return;

  // Importers must be able to read what is left of a valid package.
  Frontend importer(package);
  importer.parse(makeTexts(frontend.extractInterfaces().front()));
  if (llvm::Error error = importer.takeErrors({}))
    llvm::report_fatal_error(std::move(error));
}
