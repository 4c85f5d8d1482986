// Inline forms of gort_frame_enter, gort_frame_leave and gort_frame_catch.

#include "lib/CodeGen/Stages.h"
#include "lib/CodeGen/ThreadState.h"
#include "runtime/Stack/Layout.h"

#include "llvm/ADT/SetVector.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/Local.h"

using namespace llvm;

namespace gomlir::codegen {

static Value *field(IRBuilderBase &builder, Value *base, unsigned offset) {
  return builder.CreateInBoundsPtrAdd(base, builder.getInt64(offset));
}

/// The address of the running goroutine's newest frame.
static Value *newestFrame(IRBuilderBase &builder) {
  Value *context =
      loadThreadState(builder, GORT_THREAD_CONTEXT, builder.getPtrTy());
  return field(builder, context, GORT_CONTEXT_FRAME);
}

static void expandEnter(IRBuilderBase &builder, CallInst &call) {
  Value *frame = call.getArgOperand(0);
  Value *newest = newestFrame(builder);
  builder.CreateStore(ConstantPointerNull::get(builder.getPtrTy()),
                      field(builder, frame, GORT_FRAME_HEAD));
  builder.CreateStore(builder.CreateLoad(builder.getPtrTy(), newest),
                      field(builder, frame, GORT_FRAME_LINK));
  markUntraced(*builder.CreateStore(frame, newest));
}

static void expandLeave(IRBuilderBase &builder, CallInst &call) {
  Value *link = field(builder, call.getArgOperand(0), GORT_FRAME_LINK);
  Value *older = builder.CreateLoad(builder.getPtrTy(), link);
  markUntraced(*builder.CreateStore(older, newestFrame(builder)));
}

static void
expandCalls(Module &module, StringRef callee,
            function_ref<void(IRBuilderBase &, CallInst &)> expand) {
  Function *function = module.getFunction(callee);
  if (!function)
    return;
  for (User *user : make_early_inc_range(function->users())) {
    auto *call = dyn_cast<CallInst>(user);
    if (!call)
      continue;
    IRBuilder<> builder(call);
    expand(builder, *call);
    call->eraseFromParent();
  }
}

PreservedAnalyses ExpandDeferFramesPass::run(Module &module,
                                             ModuleAnalysisManager &) {
  expandCalls(module, "gort_frame_enter", expandEnter);
  expandCalls(module, "gort_frame_leave", expandLeave);

  // The runtime jumps straight to the pad of the frame that recovered. `resume`
  // was there only to tell the optimiser that a panic may pass the function by.
  SetVector<Function *> catchers;
  expandCalls(module, "gort_frame_catch",
              [&](IRBuilderBase &builder, CallInst &call) {
                call.replaceAllUsesWith(builder.getTrue());
                catchers.insert(call.getFunction());
              });
  for (Function *function : catchers) {
    for (BasicBlock &block : *function)
      if (auto *resume = dyn_cast<ResumeInst>(block.getTerminator()))
        changeToUnreachable(resume);
    removeUnreachableBlocks(*function);
  }
  return PreservedAnalyses::none();
}

} // namespace gomlir::codegen
