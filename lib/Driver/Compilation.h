// One package on its way from a checked tree to machine code.

#ifndef GOMLIR_LIB_DRIVER_COMPILATION_H
#define GOMLIR_LIB_DRIVER_COMPILATION_H

#include "lib/Driver/Session.h"
#include "lib/Frontend/Frontend.h"

#include "llvm/Support/Error.h"

#include <functional>
#include <memory>
#include <string>
#include <vector>

namespace llvm {
class LLVMContext;
class Module;
} // namespace llvm

namespace mlir {
class ModuleOp;
} // namespace mlir

namespace gomlir {
struct PipelineOptions;
} // namespace gomlir

namespace gomlir::driver {

/// The summary of the package with an import path, or nothing.
using SummaryReader = std::function<llvm::StringRef(llvm::StringRef path)>;

/// Owns the contexts of one package, and belongs to one thread. Its steps come
/// in the order of their declarations. Failures are FormattedErrors, and a
/// crash names the package and the step.
class Compilation {
public:
  /// Custom passes apply if the flags select the package.
  Compilation(const Session &session, const load::Package &package);
  /// For what the command line names, to which they always apply.
  Compilation(const Session &session, llvm::StringRef packageName);
  Compilation(const Compilation &) = delete;
  Compilation &operator=(const Compilation &) = delete;
  ~Compilation();

  /// Parses, checks and translates Go.
  llvm::Error translate(Frontend &frontend, SourceTexts texts);
  /// Adds a package to a whole program, instead. They come in the order of
  /// their initialisation.
  llvm::Error include(Frontend &frontend, SourceTexts texts);
  /// Reads IR of any stage, instead.
  llvm::Error parseIR(std::unique_ptr<llvm::MemoryBuffer> text);

  mlir::ModuleOp getModule() const;
  PipelineOptions &getPipeline();
  /// The module's `go.package`, `go.imports` and `go.packages`.
  llvm::StringRef getPath() const;
  std::vector<std::string> getImports() const;
  std::vector<std::string> getPackages() const;

  llvm::Error optimize(SummaryReader readSummary,
                       Stage last = Stage::Optimized);
  std::string exportSummary();

  /// Lowers the IR to `stage` and prints it. It must have been optimised, up
  /// to that stage.
  llvm::Expected<std::string> print(Stage stage);
  /// Lowers the IR to LLVM's, instead.
  llvm::Expected<std::unique_ptr<llvm::Module>>
  lower(llvm::LLVMContext &context);
  /// Generates code, instead, from the LLVM IR as `amend` leaves it.
  llvm::Expected<std::string>
  emit(codegen::OutputKind kind,
       llvm::function_ref<void(llvm::Module &)> amend = nullptr);
  /// Generates an object into the cache, or with `-flto` a unit, and returns
  /// its key.
  llvm::Expected<cache::Digest> emitToCache();

  /// What was said without failing: warnings, remarks and times. Whatever is
  /// not taken is printed in the end.
  std::string takeMessages();
  bool hasWarnings() const;

private:
  struct State;
  std::unique_ptr<State> state;
};

/// Parses and checks Go, and no more.
llvm::Error checkOnly(const Session &session, Frontend &frontend,
                      SourceTexts texts);

} // namespace gomlir::driver

#endif // GOMLIR_LIB_DRIVER_COMPILATION_H
