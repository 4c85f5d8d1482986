// The check at a function's entry, before its prologue:
//
//   f:      if (sp - excess <= limit) goto grow
//   resume: ...
//   grow:   jump to gort_morestack, with `resume` and the frame's description
//
// `excess` is the part of the frame that may not lie in the slack. The check is
// inline assembly because LLVM does not install its targets' opcodes.

#include "lib/CodeGen/SlowPath.h"
#include "lib/CodeGen/Stages.h"
#include "lib/CodeGen/ThreadState.h"
#include "runtime/Stack/Layout.h"

#include "llvm/CodeGen/MachineFrameInfo.h"
#include "llvm/CodeGen/MachineFunctionPass.h"
#include "llvm/CodeGen/MachineInstrBuilder.h"
#include "llvm/CodeGen/TargetInstrInfo.h"
#include "llvm/CodeGen/TargetSubtargetInfo.h"
#include "llvm/IR/InlineAsm.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Target/TargetMachine.h"

using namespace llvm;

namespace gomlir::codegen {
namespace {

class StackCheckPass : public MachineFunctionPass {
public:
  StackCheckPass() : MachineFunctionPass(id) {}

  StringRef getPassName() const override { return "Go stack checks"; }
  void getAnalysisUsage(AnalysisUsage &usage) const override {
    usage.setPreservesCFG();
    MachineFunctionPass::getAnalysisUsage(usage);
  }
  bool runOnMachineFunction(MachineFunction &function) override;

private:
  static inline char id = 0;
};

} // namespace

constexpr uint64_t stackAlignment = 16;
/// What gort_morestack_small stands for.
constexpr uint64_t smallDescription = uint64_t(GORT_SMALL_FRAME) << 32;
/// As in gc. It also keeps every size within a signed 32-bit immediate.
constexpr uint64_t maxFrameSize = uint64_t(1) << 30;
/// In a longer function, a conditional branch may not reach the end.
constexpr unsigned maxNearInstructions = 16 * 1024;

static_assert(GORT_THREAD_LIMIT == 0);

static SlowPath getAmd64Check(const Module &module, uint64_t excess,
                              uint64_t description) {
  auto [setup, limit] = addressThreadState(module, GORT_THREAD_LIMIT, "%rax");
  SlowPath text = {setup, "jbe ", "ja ",
                   module.getPICLevel() == PICLevel::NotPIC
                       ? "movl $$2f, %r11d\n\t"
                       : "leaq 2f(%rip), %r11\n\t"};
  if (excess)
    text.test += formatv("leaq -{0}(%rsp), %r11\n\t", excess);
  text.test += "cmpq " + limit + (excess ? ", %r11" : ", %rsp");
  text.body +=
      description == smallDescription
          ? "jmp gort_morestack_small"
          : formatv("movabsq $${0:x}, %rax\n\tjmp gort_morestack", description)
                .str();
  return text;
}

static std::string moveOnArm64(uint64_t value) {
  std::string text = formatv("mov x10, {0}\n\t", value & 0xffff);
  for (unsigned shift = 16; shift < 64; shift += 16)
    if (uint64_t part = (value >> shift) & 0xffff)
      text += formatv("movk x10, {0}, lsl {1}\n\t", part, shift);
  return text;
}

static SlowPath getArm64Check(uint64_t excess, uint64_t description) {
  SlowPath text = {"ldr x9, [x28]\n\t", "b.ls ", "b.hi ", "adr x9, 2f\n\t"};
  if (excess == 0)
    text.test += "cmp sp, x9";
  else if (isUInt<12>(excess))
    text.test += formatv("sub x10, sp, {0}\n\tcmp x10, x9", excess);
  else
    text.test += moveOnArm64(excess) + "sub x10, sp, x10\n\tcmp x10, x9";
  text.body += description == smallDescription
                   ? "b gort_morestack_small"
                   : moveOnArm64(description) + "b gort_morestack";
  return text;
}

static SlowPath getRiscv64Check(uint64_t excess, uint64_t description) {
  SlowPath text = {"ld t3, (x27)", "bleu sp, t3, ", "bgtu sp, t3, ",
                   "lla t3, 2f\n\t"};
  if (excess) {
    text.test += formatv("\n\tli t4, -{0}\n\tadd t4, t4, sp", excess);
    text.ifNeeded = "bleu t4, t3, ";
    text.ifNotNeeded = "bgtu t4, t3, ";
  }
  text.body +=
      description == smallDescription
          ? "tail gort_morestack_small"
          : formatv("li t4, {0:x}\n\ttail gort_morestack", description).str();
  return text;
}

/// The most that the function itself puts on the stack.
static uint64_t getFrameSize(const MachineFrameInfo &frame) {
  // Where arguments are pushed, they are not part of the fixed frame.
  uint64_t size = frame.getStackSize() + frame.getMaxCallFrameSize();
  if (frame.getMaxAlign() > stackAlignment)
    size += frame.getMaxAlign().value();
  // RISC-V's vectors have up to 65,536 bits, and their sizes count 64. As
  // much again is for padding.
  constexpr uint64_t maxScale = 1024;
  for (int index = 0; index < frame.getObjectIndexEnd(); ++index)
    if (!frame.isDeadObjectIndex(index) && frame.hasScalableStackID(index))
      size += 2 * maxScale * std::max<uint64_t>(frame.getObjectSize(index), 8);
  return size;
}

/// The size of the arguments that the function reads from its caller's frame.
static uint64_t getStackArgumentsSize(const MachineFrameInfo &frame) {
  int64_t end = 0;
  for (int index = frame.getObjectIndexBegin(); index < 0; ++index)
    if (!frame.isDeadObjectIndex(index))
      end = std::max(end,
                     frame.getObjectOffset(index) + frame.getObjectSize(index));
  return alignTo(end, stackAlignment);
}

bool StackCheckPass::runOnMachineFunction(MachineFunction &function) {
  const MachineFrameInfo &frame = function.getFrameInfo();
  const Function &source = function.getFunction();
  uint64_t frameSize = getFrameSize(frame);
  if (frame.hasVarSizedObjects() || frameSize >= maxFrameSize) {
    source.getContext().emitError(source.getName() +
                                  (frame.hasVarSizedObjects()
                                       ? ": stack frame has no fixed size"
                                       : ": stack frame too large (>1GB)"));
    return false;
  }
  if (frameSize <= GORT_SMALL_FRAME &&
      !source.hasFnAttribute(stackCheckAttribute))
    return false;

  frameSize = std::max<uint64_t>(frameSize, GORT_SMALL_FRAME);
  uint64_t argumentsSize = getStackArgumentsSize(frame);
  uint64_t description = (frameSize + argumentsSize) << 32 | argumentsSize;
  if (source.hasFnAttribute(noSplitAttribute))
    description |= GORT_NO_PREEMPTION;

  const Triple &triple = function.getTarget().getTargetTriple();
  const uint64_t excess = frameSize - GORT_SMALL_FRAME;
  const SlowPath check =
      triple.isX86() ? getAmd64Check(*source.getParent(), excess, description)
      : triple.isAArch64() ? getArm64Check(excess, description)
                           : getRiscv64Check(excess, description);
  std::string text = check.assemble(
      triple.isX86() || function.getInstructionCount() < maxNearInstructions);

  MachineBasicBlock &entry = function.front();
  const TargetInstrInfo &instructions = *function.getSubtarget().getInstrInfo();
  BuildMI(entry, entry.begin(), DebugLoc(),
          instructions.get(TargetOpcode::INLINEASM))
      .addExternalSymbol(function.createExternalSymbolName(text))
      .addImm(InlineAsm::Extra_HasSideEffects | InlineAsm::Extra_MayLoad |
              InlineAsm::Extra_MayStore);
  return true;
}

MachineFunctionPass *createStackCheckPass() { return new StackCheckPass; }

} // namespace gomlir::codegen
