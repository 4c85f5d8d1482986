#include "lib/CodeGen/Tables.h"

#include "llvm/BinaryFormat/ELF.h"
#include "llvm/CodeGen/MachineFunction.h"
#include "llvm/MC/MCContext.h"
#include "llvm/MC/MCExpr.h"
#include "llvm/MC/MCSectionELF.h"
#include "llvm/MC/MCStreamer.h"
#include "llvm/MC/MCSymbolELF.h"

using namespace llvm;

namespace gomlir::codegen {

MCSection *getSectionBesideFunction(AsmPrinter &printer, StringRef name) {
  const Comdat *comdat = printer.MF->getFunction().getComdat();
  unsigned flags =
      ELF::SHF_ALLOC | ELF::SHF_LINK_ORDER | (comdat ? ELF::SHF_GROUP : 0);
  return printer.OutContext.getELFSection(
      name, ELF::SHT_PROGBITS, flags, /*EntrySize=*/0,
      comdat ? comdat->getName() : "", /*IsComdat=*/comdat != nullptr,
      MCSection::NonUniqueID,
      static_cast<const MCSymbolELF *>(printer.CurrentFnSym));
}

void emitRelative(AsmPrinter &printer, const MCSymbol *target) {
  MCContext &context = printer.OutContext;
  MCSymbol *here = context.createTempSymbol();
  printer.OutStreamer->emitLabel(here);
  printer.OutStreamer->emitValue(
      MCBinaryExpr::createSub(MCSymbolRefExpr::create(target, context),
                              MCSymbolRefExpr::create(here, context), context),
      4);
}

} // namespace gomlir::codegen
