// What differs between the targets. All of it is text for LLVM's assembler.

#ifndef GOMLIR_LIB_ASSEMBLY_MACHINE_H
#define GOMLIR_LIB_ASSEMBLY_MACHINE_H

#include "lib/Assembly/GoObject.h"
#include "runtime/Stack/Layout.h"

#include "llvm/Support/raw_ostream.h"

#include <map>

namespace gomlir::assembly {

/// By offset, the lines that go before a symbol's byte.
using Directives = std::multimap<uint32_t, std::string>;

/// The sizes, in whole words, of the two parts of a frame of Go's convention.
struct FrameShape {
  uint64_t params = 0;
  uint64_t results = 0;

  uint64_t getSize() const { return params + results; }
};

/// The check that makes room for an assembly function and all that it calls.
struct StackCheck {
  /// The part of the room that may not lie in the slack.
  uint64_t getExcess() const { return size - GORT_SMALL_FRAME; }
  /// What gort_morestack is told.
  uint64_t getDescription() const { return size << 32 | GORT_NO_PREEMPTION; }

  /// At least GORT_SMALL_FRAME.
  uint64_t size;
};

struct Machine {
  /// Instructions are a multiple of this long.
  unsigned instructionUnit;
  unsigned functionAlignment;

  /// Makes the stack check that `function` begins with always pass, for it
  /// would look for a goroutine of gc's. Fails if it is not as expected.
  bool (*disarmStackCheck)(Symbol &function);
  /// Fails for a type that is not supported. `target` is spelled already, with
  /// the addend. `label` is one that nothing else uses.
  bool (*addRelocation)(const Relocation &relocation, llvm::StringRef target,
                        llvm::StringRef label, Directives &directives);
  /// The call frame information for a frame of this size.
  std::string (*describeFrame)(int64_t size);

  /// The body of a function of our convention, which takes the address of a
  /// frame and calls the assembly function `callee` on a copy of it.
  void (*writeEntry)(llvm::raw_ostream &os, llvm::StringRef callee,
                     FrameShape frame, StackCheck check);
  /// The body of a function of Go's convention, which calls `callee` of ours
  /// with the address of its frame or, if `words` is set, with that many words
  /// from it.
  void (*writeExit)(llvm::raw_ostream &os, llvm::StringRef callee,
                    std::optional<unsigned> words);
};

extern const Machine amd64;
extern const Machine arm64;
extern const Machine riscv64;

inline const Machine &getMachine(llvm::StringRef arch) {
  return arch == "amd64" ? amd64 : arch == "arm64" ? arm64 : riscv64;
}

inline void addElfRelocation(Directives &directives, uint32_t offset,
                             const llvm::Twine &type,
                             const llvm::Twine &target) {
  directives.emplace(offset, (".reloc ., " + type + ", " + target).str());
}

} // namespace gomlir::assembly

#endif // GOMLIR_LIB_ASSEMBLY_MACHINE_H
