// Attributes, COMDATs and the tables of docs/abi.md.

#include "lib/CodeGen/Stages.h"

#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/InlineAsm.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"
#include "llvm/Target/TargetMachine.h"
#include "llvm/Transforms/Utils/Local.h"
#include "llvm/Transforms/Utils/ModuleUtils.h"

using namespace llvm;

namespace gomlir::codegen {

constexpr StringLiteral rootsSection = "go_roots";
constexpr StringLiteral typeLinksSection = "go_typelinks";

static bool isRecord(const GlobalVariable &variable) {
  return is_contained({rootsSection, typeLinksSection}, variable.getSection());
}

/// Two calls that were merged would have the line of neither.
static void keepCallsApart(Function &function) {
  for (Instruction &instruction : instructions(function))
    if (auto *call = dyn_cast<CallBase>(&instruction);
        call && !isa<IntrinsicInst>(call))
      call->setCannotMerge();
}

/// A memory fault is a panic without an edge to the landing pad. Whatever a
/// function returns after recovering must therefore be up to date in its frame.
static void keepResultsInMemory(Function &function) {
  SmallPtrSet<const Value *, 4> results;
  for (BasicBlock &block : function)
    if (isa<ReturnInst>(block.getTerminator()))
      for (Instruction &instruction : block)
        if (auto *load = dyn_cast<LoadInst>(&instruction))
          if (const Value *object =
                  getUnderlyingObject(load->getPointerOperand());
              isa<AllocaInst>(object))
            results.insert(object);
  for (Instruction &instruction : instructions(function))
    if (auto *store = dyn_cast<StoreInst>(&instruction);
        store &&
        results.contains(getUnderlyingObject(store->getPointerOperand())))
      store->setVolatile(true);
}

/// Whether `value` is a function that calls `recover`.
static bool recovers(const Value *value) {
  const auto *function = dyn_cast<Function>(value);
  return function && any_of(instructions(*function), [](const Instruction &i) {
           const auto *call = dyn_cast<CallInst>(&i);
           return call && call->getCalledOperand()->getName() == "gort_recover";
         });
}

/// With no call after a `defer`, LLVM would drop both the record and the
/// landing pad, and a fault could not be recovered from. An empty instruction
/// that may unwind keeps them. It hinders optimisation, so other defers go
/// without.
static void keepRecoveryReachable(Function &function) {
  auto found =
      find_if(function, [](BasicBlock &block) { return block.isLandingPad(); });
  if (found == function.end() || !found->phis().empty())
    return;
  BasicBlock *pad = &*found;
  // The pad's one call is of gort_frame_catch.
  auto frameCatch = find_if(*pad, IsaPred<CallInst>);
  if (frameCatch == pad->end())
    return;
  Value *frame = frameCatch->getOperand(0);

  bool defersRecovery = false;
  SmallVector<StoreInst *> pushes;
  for (Instruction &instruction : instructions(function)) {
    if (auto *store = dyn_cast<StoreInst>(&instruction)) {
      Value *stored = store->getValueOperand();
      defersRecovery = defersRecovery || recovers(stored);
      if (store->getPointerOperand() == frame && !isa<LoadInst>(stored))
        pushes.push_back(store);
    }
  }
  if (!defersRecovery)
    return;

  auto *type = FunctionType::get(Type::getVoidTy(function.getContext()), false);
  InlineAsm *barrier =
      InlineAsm::get(type, "", "~{memory}", /*hasSideEffects=*/true,
                     /*isAlignStack=*/false, InlineAsm::AD_ATT,
                     /*canThrow=*/true);
  for (StoreInst *push : pushes)
    changeToInvokeAndSplitBasicBlock(
        CallInst::Create(barrier, "", std::next(push->getIterator())), pad);
}

static void addFunctionAttributes(Module &module,
                                  const TargetMachine &machine) {
  AttrBuilder attributes(module.getContext());
  attributes.addAttribute("target-cpu", machine.getTargetCPU());
  attributes.addAttribute("target-features", machine.getTargetFeatureString());
  if (module.getTargetTriple().isX86())
    attributes.addAttribute("tune-cpu", "generic");
  // Tracebacks follow frame pointers and must find every frame. Recovery reads
  // the unwind tables.
  attributes.addAttribute("frame-pointer", "non-leaf");
  attributes.addAttribute("disable-tail-calls", "true");
  attributes.addUWTableAttr(UWTableKind::Default);
  for (Function &function : module)
    if (!function.isDeclaration()) {
      function.addFnAttrs(attributes);
      keepCallsApart(function);
      if (function.hasPersonalityFn()) {
        keepResultsInMemory(function);
        keepRecoveryReachable(function);
      }
    }

  // The collector may scan a stack during a system call. Only a frame without
  // pointers may go on changing meanwhile.
  if (Function *enterSyscall = module.getFunction("runtime.entersyscall"))
    for (User *user : enterSyscall->users())
      if (auto *call = dyn_cast<CallBase>(user))
        call->getFunction()->addFnAttr(Attribute::NoInline);
}

/// cgo tests this variable to make values escape, which is settled by now.
static void foldCgoAlwaysFalse(Module &module) {
  GlobalVariable *flag = module.getNamedGlobal("runtime.cgoAlwaysFalse");
  if (!flag)
    return;
  for (User *user : make_early_inc_range(flag->users()))
    if (auto *load = dyn_cast<LoadInst>(user)) {
      load->replaceAllUsesWith(Constant::getNullValue(load->getType()));
      load->eraseFromParent();
    }
}

GlobalObject *getSubject(GlobalVariable &record) {
  if (!isRecord(record))
    return nullptr;
  Constant *first = record.getInitializer();
  while (first->getType()->isAggregateType())
    first = first->getAggregateElement(0U);
  return dyn_cast<GlobalObject>(first->stripPointerCastsAndAliases());
}

/// Makes the linker keep `record` exactly if it keeps `subject`.
static void associate(GlobalVariable &record, GlobalObject &subject) {
  record.setLinkage(GlobalValue::PrivateLinkage);
  record.setComdat(subject.getComdat());
  record.setMetadata(
      LLVMContext::MD_associated,
      MDNode::get(record.getContext(), ValueAsMetadata::get(&subject)));
}

/// Go's symbols and the runtime's stay within the program or library. Any other
/// is C's, and may come from a shared library.
static void hideSymbols(Module &module) {
  module.setPICLevel(PICLevel::BigPIC);
  for (GlobalValue &value : module.global_values()) {
    const StringRef name = value.getName();
    if (value.hasLocalLinkage() || name.starts_with("llvm."))
      continue;
    if (!value.isDeclaration() || name.find_first_of(".:") != StringRef::npos ||
        name.starts_with("gort_") || name.starts_with("go_"))
      value.setVisibility(GlobalValue::HiddenVisibility);
    else
      value.setDSOLocal(false);
  }
}

Conventions::Conventions(Module &module, const TargetMachine &machine)
    : module(module) {
  addFunctionAttributes(module, machine);
  foldCgoAlwaysFalse(module);
  if (machine.isPositionIndependent())
    hideSymbols(module);
  else
    for (GlobalValue &value : module.global_values())
      if (!value.hasExternalWeakLinkage())
        value.setDSOLocal(true);
  for (GlobalObject &object : module.global_objects())
    if (object.isWeakForLinker() && !object.isDeclarationForLinker() &&
        !object.hasComdat())
      object.setComdat(module.getOrInsertComdat(object.getName()));

  SmallVector<GlobalValue *> associated;
  SmallVector<GlobalValue *> retained;
  for (GlobalVariable &record : make_early_inc_range(module.globals())) {
    if (!isRecord(record))
      continue;
    GlobalObject *subject = getSubject(record);
    if (!subject || subject->isDeclarationForLinker()) {
      retained.push_back(&record);
    } else if (record.getSection() == typeLinksSection && record.use_empty()) {
      linkedTypes.emplace_back(subject);
      record.eraseFromParent();
    } else {
      associate(record, *subject);
      // Listing the subject keeps the back end from merging it with other
      // variables, which would cut it off from its record.
      associated.append({&record, subject});
    }
  }
  appendToCompilerUsed(module, associated);
  appendToUsed(module, retained);
}

/// LLVM gives internal functions `fastcc`, which on RISC-V passes arguments in
/// the registers that a stack check uses.
static void restoreCallingConvention(Function &function) {
  if (function.getCallingConv() != CallingConv::Fast)
    return;
  function.setCallingConv(CallingConv::C);
  for (User *user : function.users())
    if (auto *call = dyn_cast<CallBase>(user))
      call->setCallingConv(CallingConv::C);
}

void Conventions::finish() {
  for (Function &function : module)
    restoreCallingConvention(function);

  SmallVector<GlobalValue *> records;
  for (Value *value : linkedTypes) {
    auto *descriptor = cast_or_null<GlobalObject>(value);
    if (!descriptor)
      continue;
    auto *record =
        new GlobalVariable(module, descriptor->getType(), /*isConstant=*/true,
                           GlobalValue::PrivateLinkage, descriptor, "typelink");
    record->setSection(typeLinksSection);
    associate(*record, *descriptor);
    records.push_back(record);
  }
  appendToCompilerUsed(module, records);
}

} // namespace gomlir::codegen
