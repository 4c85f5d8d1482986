// The collector takes any word of a stack for a pointer, so a value that is
// dead can keep its object. That is harmless until a program calls runtime.GC
// and then expects a finalizer to run. Before such a call, these passes
// overwrite what is dead in the caller's frame and registers.

#include "lib/CodeGen/Stages.h"

#include "llvm/ADT/BitVector.h"
#include "llvm/ADT/DepthFirstIterator.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/Analysis/CaptureTracking.h"
#include "llvm/CodeGen/LiveRegUnits.h"
#include "llvm/CodeGen/MachineFrameInfo.h"
#include "llvm/CodeGen/MachineFunctionPass.h"
#include "llvm/CodeGen/MachineRegisterInfo.h"
#include "llvm/CodeGen/TargetInstrInfo.h"
#include "llvm/CodeGen/TargetLowering.h"
#include "llvm/CodeGen/TargetSubtargetInfo.h"
#include "llvm/IR/CFG.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"

#include <vector>

using namespace llvm;

namespace gomlir::codegen {

/// On a function whose every call collects garbage.
constexpr StringLiteral collectsAttribute = "go-collects";
/// On a function that calls one of those.
constexpr StringLiteral scrubAttribute = "go-scrub";

/// The instructions that use an address, or one computed from it.
static SetVector<Instruction *> findUsers(AllocaInst &variable) {
  SetVector<Instruction *> users;
  users.insert(&variable);
  for (size_t i = 0; i < users.size(); ++i)
    if (users[i]->getType()->isPointerTy() && !isa<LoadInst>(users[i]))
      for (User *user : users[i]->users())
        users.insert(cast<Instruction>(user));
  return users;
}

/// Whether a copy of the address may be kept where `findUsers` cannot see it.
static bool isCaptured(AllocaInst &variable) {
  struct Tracker : CaptureTracker {
    void tooManyUses() override { found = true; }
    Action captured(const Use *use, UseCaptureInfo info) override {
      // Neither KeepAlive nor growing a slice keeps the address.
      auto *call = dyn_cast<CallBase>(use->getUser());
      if (isa<ICmpInst, MemIntrinsic>(use->getUser()) ||
          (call && (call->isInlineAsm() ||
                    call->getCalledOperand()->getName() == "gort_grow_slice")))
        return Continue;
      found = true;
      return Stop;
    }
    bool found = false;
  } tracker;
  PointerMayBeCaptured(&variable, &tracker);
  return tracker.found;
}

/// Zeroes the variables that nothing can use once `call` has begun.
static void clearDeadVariables(CallBase &call) {
  df_iterator_default_set<BasicBlock *> laterBlocks;
  for (BasicBlock *successor : successors(call.getParent()))
    for ([[maybe_unused]] BasicBlock *block :
         depth_first_ext(successor, laterBlocks)) {
    }
  auto isLaterUse = [&](Instruction *user) {
    return !user->isLifetimeStartOrEnd() &&
           (laterBlocks.contains(user->getParent()) ||
            (user->getParent() == call.getParent() &&
             !user->comesBefore(&call)));
  };

  SmallVector<AllocaInst *> variables;
  for (Instruction &instruction : call.getFunction()->getEntryBlock())
    if (auto *variable = dyn_cast<AllocaInst>(&instruction))
      variables.push_back(variable);
  for (AllocaInst *variable : variables) {
    std::optional<TypeSize> size =
        variable->getAllocationSize(call.getDataLayout());
    SetVector<Instruction *> users = findUsers(*variable);
    if (!size || any_of(users, isLaterUse) || isCaptured(*variable))
      continue;
    // The variable must not share its place with one that is live.
    for (Instruction *user : users)
      if (user->isLifetimeStartOrEnd())
        user->eraseFromParent();
    IRBuilder<> builder(&call);
    builder.CreateMemSet(variable, builder.getInt8(0), size->getFixedValue(),
                         variable->getAlign(), /*isVolatile=*/true);
  }
}

static bool precedesEveryReturn(CallBase &call) {
  df_iterator_default_set<BasicBlock *> visited;
  visited.insert(call.getParent());
  return none_of(depth_first_ext(&call.getFunction()->getEntryBlock(), visited),
                 [](BasicBlock *block) {
                   return isa<ReturnInst>(block->getTerminator());
                 });
}

PreservedAnalyses ScrubVariablesPass::run(Module &module,
                                          ModuleAnalysisManager &) {
  SetVector<Function *> collectors;
  for (StringRef name :
       {"runtime.GC", "runtime/debug.FreeOSMemory", "gort_collect"})
    if (Function *function = module.getFunction(name))
      collectors.insert(function);

  for (size_t i = 0; i < collectors.size(); ++i) {
    Function *collector = collectors[i];
    collector->addFnAttr(collectsAttribute);
    for (User *user : collector->users()) {
      auto *call = dyn_cast<CallBase>(user);
      if (!call || call->getCalledOperand() != collector)
        continue;
      call->getFunction()->addFnAttr(scrubAttribute);
      clearDeadVariables(*call);
      if (precedesEveryReturn(*call))
        collectors.insert(call->getFunction());
    }
  }
  return collectors.empty() ? PreservedAnalyses::all()
                            : PreservedAnalyses::none();
}

namespace {

/// Which frame objects may be read before they are next written.
class SlotLiveness {
public:
  explicit SlotLiveness(MachineFunction &function)
      : instructions(*function.getSubtarget().getInstrInfo()),
        liveIn(function.getNumBlockIDs(),
               BitVector(function.getFrameInfo().getObjectIndexEnd())) {
    for (bool changed = true; changed;) {
      changed = false;
      for (MachineBasicBlock &block : reverse(function)) {
        BitVector live = getLiveBefore(block, block.begin());
        changed |= live != liveIn[block.getNumber()];
        liveIn[block.getNumber()] = live;
      }
    }
  }

  BitVector getLiveBefore(MachineBasicBlock &block,
                          MachineBasicBlock::iterator point) const {
    BitVector live(liveIn.front().size());
    BitVector liveInPads(live.size());
    for (MachineBasicBlock *successor : block.successors())
      (successor->isEHPad() ? liveInPads : live) |=
          liveIn[successor->getNumber()];
    for (MachineInstr &instruction : reverse(make_range(point, block.end()))) {
      int slot = -1;
      if (instructions.isStoreToStackSlot(instruction, slot) && slot >= 0)
        live.reset(slot);
      else if (!instruction.isDebugInstr())
        for (MachineOperand &operand : instruction.operands())
          if (operand.isFI() && operand.getIndex() >= 0)
            live.set(operand.getIndex());
    }
    return live |= liveInPads;
  }

private:
  const TargetInstrInfo &instructions;
  std::vector<BitVector> liveIn;
};

class ScrubSpillsPass : public MachineFunctionPass {
public:
  ScrubSpillsPass() : MachineFunctionPass(id) {}

  StringRef getPassName() const override { return "Go frame scrubbing"; }
  void getAnalysisUsage(AnalysisUsage &usage) const override {
    usage.setPreservesCFG();
    MachineFunctionPass::getAnalysisUsage(usage);
  }
  bool runOnMachineFunction(MachineFunction &function) override;

private:
  static inline char id = 0;
};

} // namespace

static bool isCollector(const MachineOperand &operand) {
  const auto *callee =
      operand.isGlobal() ? dyn_cast<Function>(operand.getGlobal()) : nullptr;
  return callee && callee->hasFnAttribute(collectsAttribute);
}

/// Overwrites with the frame pointer, which every target has at hand.
static void scrubBefore(MachineInstr &call, const BitVector &liveSlots) {
  MachineBasicBlock &block = *call.getParent();
  MachineFunction &function = *block.getParent();
  const TargetSubtargetInfo &target = function.getSubtarget();
  const TargetInstrInfo &instructions = *target.getInstrInfo();
  const Register filler = target.getRegisterInfo()->getFrameRegister(function);
  const TargetRegisterClass *words =
      target.getTargetLowering()->getRegClassFor(MVT::i64);

  const MachineFrameInfo &frame = function.getFrameInfo();
  for (int slot = 0; slot < frame.getObjectIndexEnd(); ++slot)
    if (!liveSlots[slot] && frame.isSpillSlotObjectIndex(slot) &&
        !frame.isDeadObjectIndex(slot) && frame.getObjectSize(slot) >= 8)
      instructions.storeRegToStackSlot(block, call, filler, /*isKill=*/false,
                                       slot, words, Register());

  LiveRegUnits live(*target.getRegisterInfo());
  live.addLiveOuts(block);
  for (MachineInstr &instruction :
       reverse(make_range(MachineBasicBlock::iterator(call), block.end())))
    if (!instruction.isDebugInstr())
      live.stepBackward(instruction);
  for (MachineBasicBlock *successor : block.successors())
    if (successor->isEHPad())
      live.addLiveIns(*successor);

  const MachineRegisterInfo &registers = function.getRegInfo();
  for (const MCPhysReg *saved = registers.getCalleeSavedRegs(); *saved; ++saved)
    if (words->contains(*saved) && live.available(*saved) &&
        !registers.isReserved(*saved) && registers.isPhysRegModified(*saved)) {
      instructions.copyPhysReg(block, call, call.getDebugLoc(), *saved, filler,
                               /*KillSrc=*/false);
      call.addOperand(MachineOperand::CreateReg(*saved, /*isDef=*/false,
                                                /*isImp=*/true));
    }
}

bool ScrubSpillsPass::runOnMachineFunction(MachineFunction &function) {
  if (!function.getFunction().hasFnAttribute(scrubAttribute))
    return false;
  const SlotLiveness slots(function);
  for (MachineBasicBlock &block : function)
    for (MachineInstr &instruction : block)
      if (instruction.isCall() && any_of(instruction.operands(), isCollector))
        scrubBefore(instruction, slots.getLiveBefore(block, instruction));
  return true;
}

MachineFunctionPass *createScrubSpillsPass() { return new ScrubSpillsPass; }

} // namespace gomlir::codegen
