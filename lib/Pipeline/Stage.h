// The named points of the pipeline, and what a user can change about it.

#ifndef GOMLIR_LIB_PIPELINE_STAGE_H
#define GOMLIR_LIB_PIPELINE_STAGE_H

#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace gomlir {

enum class Stage : uint8_t {
  Go,
  Flat,
  Inlined,
  Optimized,
  GoRT,
  GoSSA,
  LLVMDialect,
  LLVMIR
};

std::optional<Stage> parseStage(llvm::StringRef name);

/// Changes to the default pipeline.
class CustomPasses {
public:
  struct Addition {
    Stage stage;
    /// As for `--pass-pipeline`, within `builtin.module`.
    std::string pipeline;
  };

  /// Runs registered passes when the IR has reached `stage`. Gives a text that
  /// changes whenever the pipeline or a file of rewrites in it does.
  llvm::Expected<std::string> add(Stage stage, llvm::StringRef pipeline);

  /// Switches off an optional pass of the default pipeline.
  llvm::Error disable(llvm::StringRef pass);

  const std::vector<Addition> &getAdditions() const { return additions; }
  bool isEnabled(llvm::StringRef pass) const;

private:
  std::vector<Addition> additions;
  std::vector<std::string> disabled;
};

/// Registers the passes of a shared library that defines
/// `mlirGetPassPluginInfo`.
llvm::Error loadPassPlugin(llvm::StringRef path);

} // namespace gomlir

#endif // GOMLIR_LIB_PIPELINE_STAGE_H
