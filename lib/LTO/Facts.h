// What ThinLTO's summary of a package does not say: which of its references are
// needed only on a condition. Selectors are described in docs/abi.md.

#ifndef GOMLIR_LIB_LTO_FACTS_H
#define GOMLIR_LIB_LTO_FACTS_H

#include "lib/Support/LLVMAttributes.h"

#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/SmallVector.h"
#include "llvm/IR/GlobalValue.h"
#include "llvm/Support/StringSaver.h"

#include <memory>

namespace gomlir::lto {

using GUID = llvm::GlobalValue::GUID;

struct SymbolFacts {
  struct Method {
    llvm::StringRef selector;
    GUID symbol;
    /// Empty if no other package could name the symbol.
    llvm::StringRef name;
  };

  /// Of a descriptor or an itab: what it holds only for the sake of a method.
  llvm::SmallVector<Method, 0> methods;
  /// Of a function: what it calls through interfaces.
  llvm::SmallVector<llvm::StringRef, 0> selectors;
  /// The records of tables that live as long as the symbol does.
  llvm::SmallVector<GUID, 0> records;
  /// Whether it can call any exported method, through reflect.
  bool reflects = false;
  /// Whether assembly refers to it.
  bool isRoot = false;
};

/// Writes the facts of a package as the metadata of a module of their own.
std::unique_ptr<llvm::Module> writeFacts(llvm::Module &package);

/// The facts of all packages of a program.
class Facts {
public:
  void read(const llvm::Module &written);

  llvm::DenseMap<GUID, SymbolFacts> symbols;

private:
  llvm::BumpPtrAllocator allocator;
  llvm::UniqueStringSaver strings{allocator};
};

} // namespace gomlir::lto

#endif // GOMLIR_LIB_LTO_FACTS_H
