#ifndef GOMLIR_CODEGEN_CODEGEN_H
#define GOMLIR_CODEGEN_CODEGEN_H

#include "lib/CodeGen/Target.h"

#include "llvm/Support/Error.h"

#include <cstdint>

namespace llvm {
class Module;
class raw_pwrite_stream;
} // namespace llvm

namespace gomlir::codegen {

enum class OutputKind : uint8_t { Object, Assembly, LLVMText, Bitcode };

struct Options {
  /// From 0 to 3.
  unsigned optLevel = 2;
  /// Whether to emit DWARF. Tracebacks do not need it.
  bool debugInfo = false;
  /// Whether to verify the IR before and after optimising it.
  bool verify = false;
  OutputKind output = OutputKind::Object;
};

/// Optimises a module that follows docs/abi.md, adds its safepoints and writes
/// it to `out`. Several threads may call this at once, each with an LLVMContext
/// of its own.
llvm::Error compile(llvm::Module &module, const Target &target,
                    const Options &options, llvm::raw_pwrite_stream &out);

} // namespace gomlir::codegen

#endif // GOMLIR_CODEGEN_CODEGEN_H
