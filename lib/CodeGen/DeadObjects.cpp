// The analyses of frame objects for FrameMaps.h.

#include "lib/CodeGen/FrameMaps.h"

#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/CodeGen/MachineFrameInfo.h"
#include "llvm/CodeGen/MachineFunctionPass.h"
#include "llvm/CodeGen/TargetInstrInfo.h"
#include "llvm/CodeGen/TargetSubtargetInfo.h"

using namespace llvm;

namespace gomlir::codegen {

const BitVector &DeadObjects::get(const MachineInstr &call) const {
  return sets[call.getCFIType()];
}

void DeadObjects::add(MachineInstr &call, const BitVector &objects) {
  if (objects.none())
    return;
  BitVector all = get(call);
  all |= objects;
  auto [entry, isNew] = numbers.try_emplace(all, sets.size());
  if (isNew)
    sets.push_back(std::move(all));
  call.setCFIType(*call.getMF(), entry->second);
}

using CallVisitor = function_ref<void(MachineInstr &, const BitVector &live)>;

/// The lifetime of a `marked` variable is as its markers say. Any other holds
/// nothing until an instruction has named it.
static void stepForward(const MachineInstr &instruction,
                        const BitVector &marked, BitVector &live) {
  if (instruction.isDebugInstr())
    return;
  for (const MachineOperand &operand : instruction.operands())
    if (operand.isFI() && operand.getIndex() >= 0 &&
        marked[operand.getIndex()] == instruction.isLifetimeMarker())
      live[operand.getIndex()] =
          instruction.getOpcode() != TargetOpcode::LIFETIME_END;
}

/// Calls `visit` with the variables whose lifetimes may have begun, and not
/// ended, at each call.
static void forEachCallInLifetimes(MachineFunction &function,
                                   const BitVector &marked, CallVisitor visit) {
  std::vector<BitVector> liveOut(
      function.getNumBlockIDs(),
      BitVector(function.getFrameInfo().getObjectIndexEnd()));
  auto walk = [&](MachineBasicBlock &block, CallVisitor onCall) {
    BitVector live(liveOut.front().size());
    for (MachineBasicBlock *predecessor : block.predecessors())
      live |= liveOut[predecessor->getNumber()];
    for (MachineInstr &instruction : block) {
      stepForward(instruction, marked, live);
      if (instruction.isCall() && onCall)
        onCall(instruction, live);
    }
    return live;
  };

  ReversePostOrderTraversal<MachineFunction *> order(&function);
  for (bool changed = true; std::exchange(changed, false);)
    for (MachineBasicBlock *block : order)
      if (BitVector live = walk(*block, nullptr);
          live != liveOut[block->getNumber()]) {
        liveOut[block->getNumber()] = std::move(live);
        changed = true;
      }
  for (MachineBasicBlock *block : order)
    walk(*block, visit);
}

/// Calls `visit` with the objects that may be read after each call, before they
/// are next written whole.
static void forEachCallBeforeReads(MachineFunction &function,
                                   CallVisitor visit) {
  const TargetInstrInfo &instructions = *function.getSubtarget().getInstrInfo();
  const MachineFrameInfo &frame = function.getFrameInfo();
  std::vector<BitVector> liveIn(function.getNumBlockIDs(),
                                BitVector(frame.getObjectIndexEnd()));
  auto walk = [&](MachineBasicBlock &block, CallVisitor onCall) {
    BitVector live(liveIn.front().size());
    BitVector liveInPads(live.size());
    for (MachineBasicBlock *successor : block.successors())
      (successor->isEHPad() ? liveInPads : live) |=
          liveIn[successor->getNumber()];
    for (MachineInstr &instruction : reverse(block)) {
      if (instruction.isCall()) {
        live |= liveInPads;
        if (onCall)
          onCall(instruction, live);
      }
      // A slot that several values share is as large as the largest, but the
      // next value to be read from it is the one that this stores.
      if (int slot = -1;
          instructions.isStoreToStackSlot(instruction, slot) && slot >= 0)
        live.reset(slot);
      else if (!instruction.isDebugInstr())
        for (MachineOperand &operand : instruction.operands())
          if (operand.isFI() && operand.getIndex() >= 0)
            live.set(operand.getIndex());
    }
    return live |= liveInPads;
  };

  SmallVector<MachineBasicBlock *> order(post_order(&function));
  for (bool changed = true; std::exchange(changed, false);)
    for (MachineBasicBlock *block : order)
      if (BitVector live = walk(*block, nullptr);
          live != liveIn[block->getNumber()]) {
        liveIn[block->getNumber()] = std::move(live);
        changed = true;
      }
  for (MachineBasicBlock *block : order)
    walk(*block, visit);
}

/// A visitor that records which of the `candidates` are not live.
static auto recordIn(DeadObjects &dead, const BitVector &candidates) {
  return [&](MachineInstr &call, const BitVector &live) {
    dead.add(call, BitVector(candidates).reset(live));
  };
}

/// The analyses have a bit for each object at each block and call. Without
/// them, all of a frame counts as live.
static bool isAffordable(const MachineFunction &function) {
  constexpr uint64_t maxBits = uint64_t(1) << 28;
  return uint64_t{function.getInstructionCount()} *
             function.getFrameInfo().getNumObjects() <=
         maxBits;
}

static void findDeadVariables(MachineFunction &function, DeadObjects &dead) {
  BitVector marked(function.getFrameInfo().getObjectIndexEnd());
  SmallVector<MachineInstr *> markers;
  for (MachineBasicBlock &block : function)
    for (MachineInstr &instruction : block)
      if (instruction.isLifetimeMarker())
        markers.push_back(&instruction);
  for (MachineInstr *marker : markers)
    if (int slot = marker->getOperand(0).getIndex();
        slot >= 0 && marker->getOpcode() == TargetOpcode::LIFETIME_START)
      marked.set(slot);

  if (BitVector all(marked.size(), true);
      !all.empty() && isAffordable(function))
    forEachCallInLifetimes(function, marked, recordIn(dead, all));
  for (MachineInstr *marker : markers)
    marker->eraseFromParent();
}

static void findDeadSpills(MachineFunction &function, DeadObjects &dead) {
  const MachineFrameInfo &frame = function.getFrameInfo();
  BitVector spills(frame.getObjectIndexEnd());
  for (int slot = 0; slot < frame.getObjectIndexEnd(); ++slot)
    spills[slot] =
        frame.isSpillSlotObjectIndex(slot) && !frame.isDeadObjectIndex(slot);
  if (spills.any() && isAffordable(function))
    forEachCallBeforeReads(function, recordIn(dead, spills));
}

namespace {
template <void (*Find)(MachineFunction &, DeadObjects &)>
class DeadObjectsPass : public MachineFunctionPass {
public:
  explicit DeadObjectsPass(DeadObjects &dead)
      : MachineFunctionPass(id), dead(dead) {}

  StringRef getPassName() const override { return "Go dead frame objects"; }
  void getAnalysisUsage(AnalysisUsage &usage) const override {
    usage.setPreservesCFG();
    MachineFunctionPass::getAnalysisUsage(usage);
  }
  bool runOnMachineFunction(MachineFunction &function) override {
    Find(function, dead);
    return true;
  }

private:
  static inline char id = 0;
  DeadObjects &dead;
};
} // namespace

MachineFunctionPass *createDeadVariablesPass(DeadObjects &dead) {
  return new DeadObjectsPass<findDeadVariables>(dead);
}

MachineFunctionPass *createDeadSpillsPass(DeadObjects &dead) {
  return new DeadObjectsPass<findDeadSpills>(dead);
}

} // namespace gomlir::codegen
