// The stages of `compile`. Optimize.cpp and Emit.cpp put the passes in order.

#ifndef GOMLIR_LIB_CODEGEN_STAGES_H
#define GOMLIR_LIB_CODEGEN_STAGES_H

#include "lib/CodeGen/CodeGen.h"
#include "lib/Support/LLVMAttributes.h"

#include "llvm/ADT/SmallVector.h"
#include "llvm/IR/PassManager.h"
#include "llvm/IR/ValueHandle.h"

#include <memory>

namespace llvm {
class AsmPrinter;
class AsmPrinterHandler;
struct DiagnosticHandler;
class FunctionPass;
class GlobalObject;
class GlobalVariable;
class Instruction;
class MachineFunctionPass;
class TargetMachine;
} // namespace llvm

namespace gomlir::codegen {

inline constexpr int64_t wordSize = 8;

/// On a function that checks its stack however small its frame is.
inline constexpr llvm::StringLiteral stackCheckAttribute = "go-stack-check";

/// On a loop that runs only if the guard of its fast version fails.
inline constexpr llvm::StringLiteral fallbackLoopAttribute = "go.loop.fallback";
/// On the panic of a check that only such a loop has.
inline constexpr llvm::StringLiteral fallbackCheckAttribute = "go-fallback";

std::unique_ptr<llvm::TargetMachine> createTargetMachine(const Target &target,
                                                         unsigned optLevel);

/// If `record` belongs to one of the tables of docs/abi.md, the symbol whose
/// address begins it; otherwise null.
llvm::GlobalObject *getSubject(llvm::GlobalVariable &record);

/// Gives a module's symbols the attributes and sections that the runtime and
/// the linker rely on. Optimisation goes between the two steps.
class Conventions {
public:
  Conventions(llvm::Module &module, const llvm::TargetMachine &machine);
  void finish();

private:
  llvm::Module &module;
  /// Descriptors whose `go_typelinks` records are withheld meanwhile, so that
  /// the unused ones can be deleted.
  llvm::SmallVector<llvm::WeakVH, 0> linkedTypes;
};

/// Passes on what LLVM's optimiser says while it lives, in the terms of Go.
class Explainer {
public:
  Explainer(llvm::Module &module, const RemarkHandler &handler);
  Explainer(const Explainer &) = delete;
  Explainer &operator=(const Explainer &) = delete;
  /// Also reports the checks that remain.
  ~Explainer();

private:
  llvm::Module &module;
  const RemarkHandler &handler;
  std::unique_ptr<llvm::DiagnosticHandler> original;
};

/// Marks as `optnone` the functions that would take too long to optimise.
void spareHugeFunctions(llvm::Module &module, const RemarkHandler &explain);

/// Gives those a binary search in place of a long, sparse switch.
struct SearchHugeSwitchesPass : llvm::PassInfoMixin<SearchHugeSwitchesPass> {
  llvm::PreservedAnalyses run(llvm::Function &function,
                              llvm::FunctionAnalysisManager &analyses);
  static bool isRequired() { return true; }
};

/// Runs LLVM's optimiser and then the passes below, which would hinder it.
void optimize(llvm::Module &module, llvm::TargetMachine &machine,
              const Options &options);

/// Adds the passes of a sanitizer that precede all others, or that follow them.
void addEarlySanitizerPasses(llvm::ModulePassManager &passes,
                             Sanitizer sanitizer);
void addLateSanitizerPasses(llvm::ModulePassManager &passes,
                            Sanitizer sanitizer);

/// Gives loops a fast version without checks, just before the vectoriser.
struct VersionLoopsPass : llvm::PassInfoMixin<VersionLoopsPass> {
  llvm::PreservedAnalyses run(llvm::Function &function,
                              llvm::FunctionAnalysisManager &analyses);
};

/// Turns the selects that decide what a switch fetches next into branches.
struct PredictDispatchPass : llvm::PassInfoMixin<PredictDispatchPass> {
  llvm::PreservedAnalyses run(llvm::Function &function,
                              llvm::FunctionAnalysisManager &analyses);
};

/// Says that a load or a store is of memory that holds no pointer into the
/// heap, so that what is made of it needs no write barrier.
void markUntraced(llvm::Instruction &access);

/// Does so for numbers, and for each `memmove` and `memset` whose target is not
/// declared to be aligned to a word. It runs before optimisation, while types
/// still tell.
struct MarkUntracedPass : llvm::PassInfoMixin<MarkUntracedPass> {
  llvm::PreservedAnalyses run(llvm::Function &function,
                              llvm::FunctionAnalysisManager &);
  static bool isRequired() { return true; }
};

/// Has the pointers that a function overwrites logged, while the collector
/// marks. No safepoint may be added afterwards.
struct WriteBarriersPass : llvm::PassInfoMixin<WriteBarriersPass> {
  llvm::PreservedAnalyses run(llvm::Function &function,
                              llvm::FunctionAnalysisManager &);
  static bool isRequired() { return true; }
};

/// Puts the allocator's fast path (runtime/Heap/Layout.h) in front of calls of
/// `gort_new` whose size and shape are constant. The path reads the thread's
/// state, so no later pass may add a safepoint.
struct ExpandAllocationsPass : llvm::PassInfoMixin<ExpandAllocationsPass> {
  llvm::PreservedAnalyses run(llvm::Function &function,
                              llvm::FunctionAnalysisManager &analyses);
};

/// Expands the runtime calls that link and unlink defer frames.
struct ExpandDeferFramesPass : llvm::PassInfoMixin<ExpandDeferFramesPass> {
  llvm::PreservedAnalyses run(llvm::Module &module,
                              llvm::ModuleAnalysisManager &);
};

/// Bounds the time that a goroutine can run without noticing a request to
/// yield: marks the functions that check their stacks, and makes loops poll.
struct SafepointsPass : llvm::PassInfoMixin<SafepointsPass> {
  explicit SafepointsPass(bool analyzeLoops) : analyzeLoops(analyzeLoops) {}
  llvm::PreservedAnalyses run(llvm::Module &module,
                              llvm::ModuleAnalysisManager &analyses);

  /// Whether to spare the loops that are sure to end soon.
  bool analyzeLoops;
};

/// Ends the lifetime of each variable that a loop makes at the loop's header.
/// It runs before optimisation, while the loops are still those of the Go.
struct EndLifetimesPass : llvm::PassInfoMixin<EndLifetimesPass> {
  llvm::PreservedAnalyses run(llvm::Function &function,
                              llvm::FunctionAnalysisManager &analyses);
};

/// Zeroes a frame's dead variables before a call that forces a collection.
struct ScrubVariablesPass : llvm::PassInfoMixin<ScrubVariablesPass> {
  llvm::PreservedAnalyses run(llvm::Module &module,
                              llvm::ModuleAnalysisManager &);
};

/// Generates machine code, with the additions below.
llvm::Error emitMachineCode(llvm::Module &module, llvm::TargetMachine &machine,
                            const Options &options,
                            llvm::raw_pwrite_stream &out);

/// Generates objects that together hold a module: one, unless it is large.
llvm::Expected<std::vector<std::string>>
emitInParts(llvm::Module &module, const Target &target, const Options &options);

/// Keeps a pointer into each object whose address LLVM has moved outside it. No
/// later pass on IR may compute addresses.
llvm::FunctionPass *createHoldBasesPass();

/// Bounds the length of blocks, just before instruction selection.
llvm::FunctionPass *createSplitBlocksPass();

/// Puts the stack check before the prologue, once the frame's size is known.
llvm::MachineFunctionPass *createStackCheckPass();

/// Writes the records of runtime/Trace/Table.h.
std::unique_ptr<llvm::AsmPrinterHandler>
createFunctionTableWriter(llvm::AsmPrinter &printer);

} // namespace gomlir::codegen

#endif // GOMLIR_LIB_CODEGEN_STAGES_H
