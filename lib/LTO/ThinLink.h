// Link-time optimisation, from the parts of LLVM's ThinLTO. `llvm::lto::LTO`
// would do its own search for dead symbols, which keeps every method of a type.
//
// A unit is a package as LLVM's optimiser would receive it. The optimiser runs
// once, after the link, and only on what the program can reach.

#ifndef GOMLIR_LIB_LTO_THINLINK_H
#define GOMLIR_LIB_LTO_THINLINK_H

#include "lib/CodeGen/Target.h"

#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/MemoryBufferRef.h"

#include <memory>
#include <string>

namespace llvm {
class LLVMContext;
class Module;
} // namespace llvm

namespace gomlir::lto {

/// Gives bitcode with a summary.
std::string writeUnit(llvm::Module &package, const codegen::Target &target);

class ThinLink {
public:
  /// The units need names of their own, and must outlast the link. `roots` are
  /// the symbols that the rest of the program refers to.
  static llvm::Expected<ThinLink>
  create(llvm::ArrayRef<llvm::MemoryBufferRef> units,
         llvm::ArrayRef<std::string> roots, const codegen::Target &target);
  ThinLink(ThinLink &&) noexcept;
  ~ThinLink();

  /// Gives what is live of a unit, with what it may inline of others, ready for
  /// `codegen::compile`. Several threads may call this at once.
  llvm::Expected<std::unique_ptr<llvm::Module>>
  load(size_t unit, llvm::LLVMContext &context) const;

private:
  struct State;
  explicit ThinLink(std::unique_ptr<State> state);

  std::unique_ptr<State> state;
};

} // namespace gomlir::lto

#endif // GOMLIR_LIB_LTO_THINLINK_H
