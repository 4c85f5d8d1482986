// Finds what is dead in a frame during each call, for runtime/Stack/FrameMap.h.
// Each kind of storage is analysed at the last point where its uses are known,
// and the findings travel with the call.

#ifndef GOMLIR_LIB_CODEGEN_FRAMEMAPS_H
#define GOMLIR_LIB_CODEGEN_FRAMEMAPS_H

#include "llvm/ADT/BitVector.h"
#include "llvm/ADT/DenseMap.h"

#include <memory>
#include <vector>

namespace llvm {
class AsmPrinter;
class AsmPrinterHandler;
class MachineFunctionPass;
class MachineInstr;
} // namespace llvm

namespace gomlir::codegen {

/// For the calls of one module, the frame objects that are dead.
///
/// A call holds the number of its set as its CFI type. Copies of the call keep
/// that, calls that differ in it are not merged, and only a module that asks
/// for control-flow integrity gives it another meaning.
class DeadObjects {
public:
  /// By frame index; it may be shorter than the frame's list of objects.
  const llvm::BitVector &get(const llvm::MachineInstr &call) const;
  void add(llvm::MachineInstr &call, const llvm::BitVector &objects);

private:
  std::vector<llvm::BitVector> sets{1};
  llvm::DenseMap<llvm::BitVector, uint32_t> numbers;
};

/// Adds the variables that are outside their lifetimes, just after instruction
/// selection. It removes the markers, so no two variables share a place.
llvm::MachineFunctionPass *createDeadVariablesPass(DeadObjects &dead);

/// Adds the spill slots that will not be read, after register allocation.
llvm::MachineFunctionPass *createDeadSpillsPass(DeadObjects &dead);

/// Finds the dead registers in the final code, and writes the maps.
std::unique_ptr<llvm::AsmPrinterHandler>
createFrameMapWriter(llvm::AsmPrinter &printer, const DeadObjects &dead);

} // namespace gomlir::codegen

#endif // GOMLIR_LIB_CODEGEN_FRAMEMAPS_H
