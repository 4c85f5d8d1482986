#include "lib/CodeGen/ThreadState.h"

#include "llvm/IR/InlineAsm.h"
#include "llvm/IR/Module.h"

using namespace llvm;

gomlir::codegen::ThreadStateOperand
gomlir::codegen::addressThreadState(const Module &module, unsigned offset,
                                    StringRef scratch) {
  if (module.getPICLevel() == PICLevel::NotPIC)
    return {"", "%fs:gort_thread@tpoff" + (offset ? "+" + utostr(offset) : "")};
  return {("movq gort_thread@gottpoff(%rip), " + scratch + "\n\t").str(),
          ("%fs:" + Twine(offset) + "(" + scratch + ")").str()};
}

// An ordinary thread-local would not do: LLVM keeps its address across calls.
Value *gomlir::codegen::loadThreadState(IRBuilderBase &builder, unsigned offset,
                                        Type *type) {
  const Module &module = *builder.GetInsertBlock()->getModule();
  const Triple &triple = module.getTargetTriple();
  if (triple.isX86()) {
    auto [setup, operand] = addressThreadState(module, offset, "$0");
    std::string text = setup + "movq " + operand + ", $0";
    return builder.CreateCall(InlineAsm::get(FunctionType::get(type, false),
                                             text, "=r",
                                             /*hasSideEffects=*/true));
  }

  LLVMContext &context = builder.getContext();
  Metadata *name = MDString::get(context, triple.isAArch64() ? "x28" : "x27");
  Value *state = builder.CreateIntrinsic(
      Intrinsic::read_volatile_register, builder.getInt64Ty(),
      MetadataAsValue::get(context, MDNode::get(context, name)));
  Value *address =
      builder.CreatePtrAdd(builder.CreateIntToPtr(state, builder.getPtrTy()),
                           builder.getInt64(offset));
  return builder.CreateLoad(type, address, /*isVolatile=*/true);
}
