#ifndef GOMLIR_LIB_CODEGEN_CODEGEN_H
#define GOMLIR_LIB_CODEGEN_CODEGEN_H

#include "lib/CodeGen/Target.h"

#include "llvm/Support/Error.h"

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

namespace llvm {
class Module;
class raw_pwrite_stream;
} // namespace llvm

namespace gomlir::codegen {

enum class OutputKind : uint8_t { Object, Assembly, LLVMText, Bitcode };

/// `Leak` needs no instrumentation, and `Address` includes it.
enum class Sanitizer : uint8_t { None, Leak, Address, Memory };

/// What the compiler made of a piece of Go.
struct Remark {
  std::string file;
  unsigned line;
  unsigned column;
  std::string message;

  auto operator<=>(const Remark &) const = default;
};

using RemarkHandler = std::function<void(Remark)>;

struct Options {
  /// From 0 to 3.
  unsigned optLevel = 2;
  /// Whether to emit DWARF. Tracebacks do not need it.
  bool debugInfo = false;
  /// Whether to verify the IR before and after optimising it.
  bool verify = false;
  OutputKind output = OutputKind::Object;
  /// If there is one, it hears of inlined calls, remaining checks and loops.
  RemarkHandler explain;
  /// How many threads `compileToObjects` may use.
  unsigned threads = 1;
  Sanitizer sanitizer = Sanitizer::None;
  /// Whether the code counts how often its edges are taken. A program writes
  /// the counts to `countsPath`, or to LLVM's default if that is empty.
  bool countsEdges = false;
  /// Otherwise, the indexed counts to optimise by, if any.
  std::string countsPath;
};

/// Optimises a module that follows docs/abi.md, adds its safepoints and writes
/// it to `out`. Several threads may call this at once, each with an LLVMContext
/// of its own.
llvm::Error compile(llvm::Module &module, const Target &target,
                    const Options &options, llvm::raw_pwrite_stream &out);

/// Likewise, but a large module becomes several objects, which are generated in
/// parallel. They do not depend on the number of threads.
llvm::Expected<std::vector<std::string>>
compileToObjects(llvm::Module &module, const Target &target,
                 const Options &options);

} // namespace gomlir::codegen

#endif // GOMLIR_LIB_CODEGEN_CODEGEN_H
