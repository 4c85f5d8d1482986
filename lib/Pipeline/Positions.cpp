#include "lib/Pipeline/Positions.h"

#include "mlir/IR/AsmState.h"
#include "mlir/IR/BuiltinDialect.h"
#include "mlir/IR/OpImplementation.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/Path.h"

using namespace mlir;

namespace gomlir {

static void printPosition(raw_ostream &os, FileLineColRange position) {
  StringRef file = llvm::sys::path::stem(position.getFilename().getValue());
  for (char c : file.trim("<>"))
    os << (llvm::isAlnum(c) ? c : '_');
  os << '_' << position.getStartLine() << '_' << position.getStartColumn();
}

namespace {

struct PositionAlias
    : OpAsmAttrInterface::ExternalModel<PositionAlias, FileLineColRange> {
  OpAsmAliasResult getAlias(Attribute position, raw_ostream &os) const {
    printPosition(os, cast<FileLineColRange>(position));
    return OpAsmAliasResult::FinalAlias;
  }
};

/// An inlined op has its own position, and that of the outermost call.
struct InlinedAlias
    : OpAsmAttrInterface::ExternalModel<InlinedAlias, CallSiteLoc> {
  OpAsmAliasResult getAlias(Attribute attribute, raw_ostream &os) const {
    auto site = cast<CallSiteLoc>(attribute);
    auto inner = site.getCallee()->findInstanceOf<FileLineColRange>();
    while (auto next = dyn_cast<CallSiteLoc>(site.getCaller()))
      site = next;
    auto outer = site.getCaller()->findInstanceOf<FileLineColRange>();
    if (!inner || !outer)
      return OpAsmAliasResult::NoAlias;
    printPosition(os, inner);
    printPosition(os << "_at_", outer);
    return OpAsmAliasResult::FinalAlias;
  }
};

} // namespace

void registerPositionAliases(DialectRegistry &registry) {
  registry.addExtension(+[](MLIRContext *context, BuiltinDialect *) {
    FileLineColRange::attachInterface<PositionAlias>(*context);
    CallSiteLoc::attachInterface<InlinedAlias>(*context);
  });
}

void printPositionsByDefault() {
  registerAsmPrinterCLOptions();
  static_cast<llvm::cl::opt<bool> *>(
      llvm::cl::getRegisteredOptions()["mlir-print-debuginfo"])
      ->setInitialValue(true);
}

} // namespace gomlir
