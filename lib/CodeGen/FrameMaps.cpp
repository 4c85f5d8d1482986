// Writes the tables of runtime/Stack/FrameMap.h.

#include "lib/CodeGen/FrameMaps.h"

#include "lib/CodeGen/Stages.h"
#include "lib/CodeGen/Tables.h"
#include "runtime/Stack/FrameMap.h"

#include "llvm/BinaryFormat/ELF.h"
#include "llvm/CodeGen/AsmPrinter.h"
#include "llvm/CodeGen/AsmPrinterHandler.h"
#include "llvm/CodeGen/LiveRegUnits.h"
#include "llvm/CodeGen/MachineFrameInfo.h"
#include "llvm/CodeGen/MachineRegisterInfo.h"
#include "llvm/CodeGen/TargetFrameLowering.h"
#include "llvm/CodeGen/TargetSubtargetInfo.h"
#include "llvm/MC/MCContext.h"
#include "llvm/MC/MCSectionELF.h"
#include "llvm/MC/MCStreamer.h"

#include <map>

using namespace llvm;
using rt::table::DeadWords;

namespace gomlir::codegen {
namespace {

class FrameMapWriter : public AsmPrinterHandler {
public:
  FrameMapWriter(AsmPrinter &printer, const DeadObjects &dead)
      : printer(printer), dead(dead) {}

  void beginFunction(const MachineFunction *function) override;
  void beginInstruction(const MachineInstr *instruction) override {
    current = instruction;
  }
  void endInstruction() override;
  void endFunction(const MachineFunction *function) override;
  void endModule() override;

private:
  using Map = std::pair<uint32_t, std::vector<DeadWords>>;

  void addCall(const MachineInstr &call, uint32_t deadRegisters);

  AsmPrinter &printer;
  const DeadObjects &dead;
  std::map<Map, MCSymbol *> labels;

  // For the function that is being printed.
  const MachineInstr *current = nullptr;
  DenseMap<const BitVector *, std::vector<DeadWords>> wordsOfSets;
  DenseMap<const MachineInstr *, MCSymbol *> mapsOfCalls;
  SmallVector<std::pair<MCSymbol *, MCSymbol *>, 0> entries;
};

} // namespace

/// All that no live object covers, since padding holds stale words too.
static std::vector<DeadWords> findDeadWords(const MachineFunction &function,
                                            const BitVector &objects) {
  const MachineFrameInfo &frame = function.getFrameInfo();
  // The return address and the frame pointer come first, on every target but
  // ARM64, where they are objects.
  constexpr int64_t linkWords = 2;
  // Arguments for calls come last.
  int64_t bytes =
      static_cast<int64_t>(frame.getStackSize() - frame.getMaxCallFrameSize()) -
      function.getSubtarget().getFrameLowering()->getOffsetOfLocalArea();
  int64_t size = std::min<int64_t>(bytes / wordSize, UINT16_MAX);
  if (size <= linkWords)
    return {};

  BitVector isDead(size, true);
  isDead.reset(0, linkWords);
  for (int slot = frame.getObjectIndexBegin(); slot < frame.getObjectIndexEnd();
       ++slot) {
    if (frame.isDeadObjectIndex(slot) ||
        (slot >= 0 && slot < static_cast<int>(objects.size()) && objects[slot]))
      continue;
    int64_t bottom = -frame.getObjectOffset(slot);
    int64_t top = bottom - frame.getObjectSize(slot);
    isDead.reset(
        std::clamp<int64_t>(top / wordSize, 0, size),
        std::clamp<int64_t>(divideCeilSigned(bottom, wordSize), 0, size));
  }

  std::vector<DeadWords> ranges;
  for (unsigned word : isDead.set_bits()) {
    if (ranges.empty() || ranges.back().end != word)
      ranges.push_back({.begin = static_cast<uint16_t>(word)});
    ranges.back().end = word + 1;
  }
  return ranges;
}

void FrameMapWriter::addCall(const MachineInstr &call, uint32_t deadRegisters) {
  const BitVector &objects = dead.get(call);
  auto [words, isNewSet] = wordsOfSets.try_emplace(&objects);
  if (isNewSet)
    words->second = findDeadWords(*call.getMF(), objects);
  if (deadRegisters == 0 && words->second.empty())
    return;
  MCSymbol *&label = labels[{deadRegisters, words->second}];
  if (!label)
    label = printer.OutContext.createTempSymbol();
  mapsOfCalls[&call] = label;
}

void FrameMapWriter::beginFunction(const MachineFunction *function) {
  wordsOfSets.clear();
  mapsOfCalls.clear();
  entries.clear();
  const TargetRegisterInfo &registers =
      *function->getSubtarget().getRegisterInfo();
  // The objects of these frames have no fixed place.
  const MachineFrameInfo &frame = function->getFrameInfo();
  if (registers.hasStackRealignment(*function) ||
      any_of(seq(frame.getObjectIndexEnd()),
             [&](int slot) { return frame.hasScalableStackID(slot); }))
    return;

  // A register that the function does not save still has its caller's value.
  SmallVector<std::pair<MCRegister, uint32_t>> saved;
  for (const CalleeSavedInfo &info : frame.getCalleeSavedInfo()) {
    int64_t column = registers.getDwarfRegNum(info.getReg(), /*isEH=*/true);
    if (column >= 0 && column < 32 &&
        info.getReg() != registers.getRARegister() &&
        !function->getRegInfo().isReserved(info.getReg()))
      saved.emplace_back(info.getReg(), 1U << column);
  }

  for (const MachineBasicBlock &block : *function) {
    // Nearly all of these are failed checks, which would double the table.
    if (block.succ_empty() && !block.isReturnBlock())
      continue;
    LiveRegUnits live(registers);
    live.addLiveOuts(block);
    for (const MachineInstr &instruction : reverse(block)) {
      if (instruction.isCall()) {
        for (const MachineBasicBlock *successor : block.successors())
          if (successor->isEHPad())
            live.addLiveIns(*successor);
        uint32_t deadRegisters = 0;
        for (auto [name, bit] : saved)
          deadRegisters |= live.available(name) ? bit : 0;
        addCall(instruction, deadRegisters);
      }
      if (!instruction.isDebugInstr())
        live.stepBackward(instruction);
    }
  }
}

void FrameMapWriter::endInstruction() {
  MCSymbol *map = mapsOfCalls.lookup(current);
  if (!map)
    return;
  MCSymbol *returnAddress = printer.OutContext.createTempSymbol();
  printer.OutStreamer->emitLabel(returnAddress);
  entries.emplace_back(returnAddress, map);
}

void FrameMapWriter::endFunction(const MachineFunction *) {
  if (entries.empty())
    return;
  MCStreamer &out = *printer.OutStreamer;
  out.pushSection();
  out.switchSection(getSectionBesideFunction(printer, "go_frames"));
  out.emitValueToAlignment(Align(alignof(rt::table::FrameMapEntry)));
  for (auto [returnAddress, map] : entries) {
    emitRelative(printer, returnAddress);
    emitRelative(printer, map);
  }
  out.popSection();
}

void FrameMapWriter::endModule() {
  MCStreamer &out = *printer.OutStreamer;
  out.switchSection(printer.OutContext.getELFSection(
      ".rodata.go_frames", ELF::SHT_PROGBITS, ELF::SHF_ALLOC));
  out.emitValueToAlignment(Align(alignof(rt::table::FrameMap)));
  for (const auto &[map, label] : labels) {
    out.emitLabel(label);
    out.emitInt32(map.first);
    out.emitInt32(map.second.size());
    for (DeadWords range : map.second) {
      out.emitInt16(range.begin);
      out.emitInt16(range.end);
    }
  }
}

std::unique_ptr<AsmPrinterHandler>
createFrameMapWriter(AsmPrinter &printer, const DeadObjects &dead) {
  return std::make_unique<FrameMapWriter>(printer, dead);
}

} // namespace gomlir::codegen
