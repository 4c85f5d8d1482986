// AddressSanitizer is LLVM's pass. Its MemorySanitizer would not do, since that
// passes state between functions in thread-local storage. Go's own variables
// are always initialised, so it is enough to watch memory.

#include "lib/CodeGen/Stages.h"

#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/MDBuilder.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Instrumentation/AddressSanitizer.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"
#include "llvm/Transforms/Utils/PromoteMemToReg.h"

using namespace llvm;

namespace gomlir::codegen {
namespace {

/// Chooses what AddressSanitizer looks at.
struct PrepareAddressChecksPass : PassInfoMixin<PrepareAddressChecksPass> {
  PreservedAnalyses run(Module &module, ModuleAnalysisManager &);
};

/// Removes the calls that would clear a thread's stack before each panic.
struct FinishAddressChecksPass : PassInfoMixin<FinishAddressChecksPass> {
  PreservedAnalyses run(Module &module, ModuleAnalysisManager &);
};

/// A store initialises memory, a copy takes the state of its source, and any
/// other load of what C has left uninitialised is an error.
struct WatchMemoryPass : PassInfoMixin<WatchMemoryPass> {
  PreservedAnalyses run(Function &function, FunctionAnalysisManager &);
};

class MemoryWatcher {
public:
  explicit MemoryWatcher(Function &function)
      : builder(function.getContext()), module(*function.getParent()) {}

  void watch(Instruction &instruction);

private:
  Value *getShadow(Value *address);
  IntegerType *getShadowType(Type *type) {
    return builder.getIntNTy(
        module.getDataLayout().getTypeStoreSizeInBits(type));
  }
  void call(StringRef name, ArrayRef<Value *> arguments);
  void watchLoad(LoadInst &load);
  void watchStore(Value *address, Value *value);

  IRBuilder<> builder;
  Module &module;
  /// Of the loads that are only copies.
  DenseMap<Value *, Value *> shadows;
};

} // namespace

PreservedAnalyses PrepareAddressChecksPass::run(Module &module,
                                                ModuleAnalysisManager &) {
  for (Function &function : module)
    if (!function.isDeclaration())
      function.addFnAttr(Attribute::SanitizeAddress);
  // Otherwise an access beyond the object would be undefined, and might go.
  if (Function *allocator = module.getFunction("gort_new"))
    for (Attribute::AttrKind kind :
         {Attribute::AllocKind, Attribute::AllocSize})
      allocator->removeFnAttr(kind);

  GlobalValue::SanitizerMetadata exempt;
  exempt.NoAddress = true;
  for (GlobalVariable &variable : module.globals())
    if (variable.isConstant() || variable.hasSection())
      variable.setSanitizerMetadata(exempt);
  return PreservedAnalyses::none();
}

PreservedAnalyses FinishAddressChecksPass::run(Module &module,
                                               ModuleAnalysisManager &) {
  if (Function *hook = module.getFunction("__asan_handle_no_return"))
    for (User *call : make_early_inc_range(hook->users()))
      cast<Instruction>(call)->eraseFromParent();
  return PreservedAnalyses::none();
}

/// As in MemorySanitizer's layout for x86-64.
Value *MemoryWatcher::getShadow(Value *address) {
  constexpr uint64_t shadowMask = 0x500000000000;
  return builder.CreateIntToPtr(
      builder.CreateXor(builder.CreatePtrToInt(address, builder.getInt64Ty()),
                        shadowMask),
      builder.getPtrTy());
}

void MemoryWatcher::call(StringRef name, ArrayRef<Value *> arguments) {
  auto *type = FunctionType::get(
      builder.getVoidTy(),
      map_to_vector(arguments, [](Value *each) { return each->getType(); }),
      /*isVarArg=*/false);
  CallInst *made =
      builder.CreateCall(module.getOrInsertFunction(name, type), arguments);
  made->setDoesNotThrow();
  made->setCannotMerge();
}

/// Whether it is a variable that will live in a register.
static bool isRegister(Value *address) {
  auto *variable = dyn_cast<AllocaInst>(address);
  return variable && isAllocaPromotable(variable);
}

void MemoryWatcher::watchLoad(LoadInst &load) {
  Value *address = load.getPointerOperand();
  if (isRegister(address))
    return;
  IntegerType *type = getShadowType(load.getType());
  Value *shadow = builder.CreateAlignedLoad(type, getShadow(address), Align(1));
  if (all_of(load.users(), [&](User *user) {
        auto *store = dyn_cast<StoreInst>(user);
        return store && store->getPointerOperand() != &load &&
               !isRegister(store->getPointerOperand());
      })) {
    shadows[&load] = shadow;
    return;
  }
  builder.SetInsertPoint(SplitBlockAndInsertIfThen(
      builder.CreateIsNotNull(shadow), load.getIterator(),
      /*Unreachable=*/false,
      MDBuilder(module.getContext()).createUnlikelyBranchWeights()));
  call("__msan_check_mem_is_initialized",
       {address, builder.getInt64(type->getBitWidth() / 8)});
}

void MemoryWatcher::watchStore(Value *address, Value *value) {
  if (!isRegister(address))
    builder.CreateAlignedStore(
        shadows.lookup_or(
            value, Constant::getNullValue(getShadowType(value->getType()))),
        getShadow(address), Align(1));
}

void MemoryWatcher::watch(Instruction &instruction) {
  builder.SetInsertPoint(&instruction);
  auto getLength = [&](MemIntrinsic *each) {
    return builder.CreateZExt(each->getLength(), builder.getInt64Ty());
  };
  if (auto *load = dyn_cast<LoadInst>(&instruction)) {
    watchLoad(*load);
  } else if (auto *store = dyn_cast<StoreInst>(&instruction)) {
    watchStore(store->getPointerOperand(), store->getValueOperand());
  } else if (auto *update = dyn_cast<AtomicRMWInst>(&instruction)) {
    watchStore(update->getPointerOperand(), update);
  } else if (auto *copy = dyn_cast<MemTransferInst>(&instruction)) {
    call("__msan_copy_shadow",
         {copy->getDest(), copy->getSource(), getLength(copy)});
  } else if (auto *fill = dyn_cast<MemSetInst>(&instruction)) {
    call("__msan_unpoison", {fill->getDest(), getLength(fill)});
  } else if (auto *variable = dyn_cast<AllocaInst>(&instruction);
             variable && !isRegister(variable)) {
    // The runtime or assembly may be the one that writes it.
    builder.SetInsertPointPastAllocas(variable->getFunction());
    builder.CreateMemSet(getShadow(variable), builder.getInt8(0),
                         *variable->getAllocationSize(module.getDataLayout()),
                         Align(1));
  }
}

PreservedAnalyses WatchMemoryPass::run(Function &function,
                                       FunctionAnalysisManager &) {
  // A load comes before the stores of its value.
  SmallVector<Instruction *, 0> originals;
  for (BasicBlock *block : ReversePostOrderTraversal<Function *>(&function))
    append_range(originals, make_pointer_range(*block));
  MemoryWatcher watcher(function);
  for (Instruction *instruction : originals)
    watcher.watch(*instruction);
  return PreservedAnalyses::none();
}

void addEarlySanitizerPasses(ModulePassManager &passes, Sanitizer sanitizer) {
  if (sanitizer == Sanitizer::Address)
    passes.addPass(PrepareAddressChecksPass());
  // The optimiser would make loads of copies, padding and all.
  if (sanitizer == Sanitizer::Memory)
    passes.addPass(createModuleToFunctionPassAdaptor(WatchMemoryPass()));
}

void addLateSanitizerPasses(ModulePassManager &passes, Sanitizer sanitizer) {
  if (sanitizer != Sanitizer::Address)
    return;
  // It makes calls of the copies that need write barriers.
  passes.addPass(AddressSanitizerPass(
      {.UseAfterReturn = AsanDetectStackUseAfterReturnMode::Never},
      /*UseGlobalGC=*/false, /*UseOdrIndicator=*/false, AsanDtorKind::None));
  passes.addPass(FinishAddressChecksPass());
}

} // namespace gomlir::codegen
