#include "lib/Conversion/GoSSAToLLVM/Translation.h"

#include "dialects/GoSSA/IR/GoSSATypes.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/Target/LLVMIR/LLVMTranslationInterface.h"
#include "llvm/IR/Instruction.h"
#include "llvm/IR/MDBuilder.h"

using namespace mlir;

namespace gomlir::lowering::to_llvm {
namespace {

struct Translation : LLVMTranslationDialectInterface {
  explicit Translation(Dialect *dialect)
      : LLVMTranslationDialectInterface(dialect) {}

  LogicalResult amendOperation(Operation *op,
                               ArrayRef<llvm::Instruction *> instructions,
                               NamedAttribute attribute,
                               LLVM::ModuleTranslation &) const override {
    auto range = dyn_cast<LLVM::ConstantRangeAttr>(attribute.getValue());
    if (attribute.getName() != rangeAttrName || !range ||
        !isa<LLVM::LoadOp>(op))
      return op->emitOpError("cannot have the attribute ")
             << attribute.getName();
    for (llvm::Instruction *load : instructions)
      load->setMetadata(llvm::LLVMContext::MD_range,
                        llvm::MDBuilder(load->getContext())
                            .createRange(range.getLower(), range.getUpper()));
    return success();
  }
};

} // namespace

void registerTranslation(DialectRegistry &registry) {
  registry.addExtension(+[](MLIRContext *, gossa::GoSSADialect *dialect) {
    dialect->addInterfaces<Translation>();
  });
}

} // namespace gomlir::lowering::to_llvm
