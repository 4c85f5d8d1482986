// Many of LLVM's passes take more than linear time in the size of a function,
// the length of a run of stores and calls, the width of a switch or the number
// of loops. Generated code can be large enough for that to mean hours, so it
// makes do with what the go dialect's passes did.

#include "lib/CodeGen/Stages.h"

#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/Analysis/CFG.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/LowerSwitch.h"

using namespace llvm;

namespace gomlir::codegen {

constexpr size_t maxInstructions = 200'000;
constexpr size_t maxEffectsInARow = 10'000;
constexpr unsigned maxSuccessors = 5'000;
constexpr size_t maxLoops = 500;

static size_t countLoops(const Function &function) {
  SmallVector<std::pair<const BasicBlock *, const BasicBlock *>> edges;
  FindFunctionBackedges(function, edges);
  return DenseSet<const BasicBlock *>(from_range, make_second_range(edges))
      .size();
}

static bool isHuge(const Function &function) {
  size_t instructions = 0;
  size_t effects = 0;
  for (const BasicBlock &block : function) {
    // LLVM would join the other blocks to those before them.
    const BasicBlock *before = block.getSinglePredecessor();
    if (!before || !before->getSingleSuccessor())
      effects = 0;
    effects += count_if(block, IsaPred<StoreInst, CallInst>);
    instructions += block.size();
    if (instructions > maxInstructions || effects > maxEffectsInARow ||
        block.getTerminator()->getNumSuccessors() > maxSuccessors)
      return true;
  }
  return function.size() > maxLoops && countLoops(function) > maxLoops;
}

/// Unless it is optimised, a switch without a table tries each case in turn.
static bool endsInLongSearch(const BasicBlock &block) {
  constexpr unsigned maxComparisons = 64;
  constexpr uint64_t maxTableEntriesPerCase = 10;
  const auto *choice = dyn_cast<SwitchInst>(block.getTerminator());
  if (!choice || choice->getNumCases() <= maxComparisons)
    return false;
  auto [least, most] =
      std::ranges::minmax(map_to_vector(choice->cases(), [](const auto &each) {
        return each.getCaseValue()->getSExtValue();
      }));
  return static_cast<uint64_t>(most) - static_cast<uint64_t>(least) >=
         maxTableEntriesPerCase * choice->getNumCases();
}

PreservedAnalyses
SearchHugeSwitchesPass::run(Function &function,
                            FunctionAnalysisManager &analyses) {
  if (!function.hasOptNone() || none_of(function, endsInLongSearch))
    return PreservedAnalyses::all();
  return LowerSwitchPass().run(function, analyses);
}

void spareHugeFunctions(Module &module, const RemarkHandler &explain) {
  for (Function &function : module) {
    if (!isHuge(function))
      continue;
    for (Attribute::AttrKind kind :
         {Attribute::AlwaysInline, Attribute::MinSize,
          Attribute::OptimizeForSize})
      function.removeFnAttr(kind);
    function.addFnAttr(Attribute::NoInline);
    function.addFnAttr(Attribute::OptimizeNone);
    if (const DISubprogram *place = function.getSubprogram(); place && explain)
      explain({place->getFilename().str(), place->getLine(), /*column=*/1,
               "function is too large for LLVM to optimise"});
  }
}

} // namespace gomlir::codegen
