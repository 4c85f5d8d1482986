#include "lib/Conversion/GoSSAToLLVM/Translation.h"

#include "dialects/GoSSA/IR/GoSSATypes.h"
#include "lib/Support/LLVMAttributes.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/Target/LLVMIR/LLVMTranslationInterface.h"
#include "mlir/Target/LLVMIR/ModuleTranslation.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/BinaryFormat/Dwarf.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/InstrTypes.h"
#include "llvm/IR/MDBuilder.h"

using namespace mlir;

namespace gomlir::lowering::to_llvm {

using Instructions = ArrayRef<llvm::Instruction *>;

static LogicalResult addRange(Instructions loads, Attribute value) {
  auto range = dyn_cast<LLVM::ConstantRangeAttr>(value);
  if (!range)
    return failure();
  for (llvm::Instruction *load : loads)
    load->setMetadata(llvm::LLVMContext::MD_range,
                      llvm::MDBuilder(load->getContext())
                          .createRange(range.getLower(), range.getUpper()));
  return success();
}

static LogicalResult addSelector(Instructions instructions, Attribute value) {
  auto selector = dyn_cast<StringAttr>(value);
  if (!selector)
    return failure();
  for (llvm::Instruction *instruction : instructions)
    if (auto *call = dyn_cast<llvm::CallBase>(instruction))
      call->addFnAttr(llvm::Attribute::get(
          call->getContext(), selectorAttribute, selector.getValue()));
  return success();
}

static LogicalResult addMethods(llvm::GlobalValue *table, Attribute value) {
  auto pairs = dyn_cast<ArrayAttr>(value);
  if (!pairs || pairs.size() % 2 != 0 ||
      !llvm::all_of(pairs, llvm::IsaPred<StringAttr>))
    return failure();
  llvm::LLVMContext &context = table->getContext();
  SmallVector<llvm::Metadata *> texts;
  for (StringRef text : pairs.getAsValueRange<StringAttr>())
    texts.push_back(llvm::MDString::get(context, text));
  cast<llvm::GlobalObject>(table)->setMetadata(
      "go.methods", llvm::MDNode::get(context, texts));
  return success();
}

/// Gives a type's node, after completing it if it is a typedef.
static llvm::Metadata *complete(LLVM::DITypeAttr type,
                                LLVM::ModuleTranslation &translation) {
  constexpr unsigned baseTypeOperand = 5;
  auto whole = dyn_cast<LLVM::DIDerivedTypeAttr>(type);
  if (!whole || whole.getTag() != llvm::dwarf::DW_TAG_typedef ||
      !whole.getBaseType())
    return translation.translateDebugInfo(type);
  auto *node = cast<llvm::DIDerivedType>(translation.translateDebugInfo(
      LLVM::DIDerivedTypeAttr::get(type.getContext(), whole.getTag(),
                                   whole.getName(), nullptr, 0, 0, 0,
                                   std::nullopt, nullptr)));
  node->replaceOperandWith(baseTypeOperand,
                           translation.translateDebugInfo(whole.getBaseType()));
  assert(node->getBaseType() && "LLVM has moved the operand");
  return node;
}

static LogicalResult addRetained(Attribute value,
                                 LLVM::ModuleTranslation &translation) {
  auto nodes = dyn_cast<ArrayAttr>(value);
  if (!nodes || nodes.empty() || !isa<LLVM::DICompileUnitAttr>(nodes[0]))
    return failure();
  auto *unit = cast_if_present<llvm::DICompileUnit>(
      translation.translateDebugInfo(cast<LLVM::DINodeAttr>(nodes[0])));
  if (!unit)
    return success();
  SetVector<llvm::Metadata *> types;
  llvm::MapVector<llvm::DISubprogram *, SmallVector<llvm::Metadata *>> locals;
  for (Attribute node : llvm::drop_begin(nodes)) {
    if (auto type = dyn_cast<LLVM::DITypeAttr>(node)) {
      types.insert(complete(type, translation));
    } else if (auto local = dyn_cast<LLVM::DILocalVariableAttr>(node)) {
      auto *variable =
          cast<llvm::DILocalVariable>(translation.translateDebugInfo(local));
      locals[variable->getScope()->getSubprogram()].push_back(variable);
    } else {
      return failure();
    }
  }
  llvm::LLVMContext &context = unit->getContext();
  unit->replaceRetainedTypes(llvm::MDTuple::get(context, types.getArrayRef()));
  for (auto &[subprogram, variables] : locals)
    subprogram->replaceRetainedNodes(llvm::MDTuple::get(context, variables));
  return success();
}

namespace {

struct Translation : LLVMTranslationDialectInterface {
  explicit Translation(Dialect *dialect)
      : LLVMTranslationDialectInterface(dialect) {}

  LogicalResult
  amendOperation(Operation *op, Instructions instructions,
                 NamedAttribute attribute,
                 LLVM::ModuleTranslation &translation) const override {
    StringAttr name = attribute.getName();
    LogicalResult added = failure();
    if (name == rangeAttrName && isa<LLVM::LoadOp>(op))
      added = addRange(instructions, attribute.getValue());
    else if (name == gossa::GoSSADialect::selectorAttrName &&
             isa<LLVM::CallOp, LLVM::InvokeOp>(op))
      added = addSelector(instructions, attribute.getValue());
    else if (name == methodsAttrName && isa<LLVM::GlobalOp>(op))
      added = addMethods(translation.lookupGlobal(op), attribute.getValue());
    else if (name == retainedAttrName && isa<ModuleOp>(op))
      added = addRetained(attribute.getValue(), translation);
    return succeeded(added)
               ? added
               : op->emitOpError("cannot have the attribute ") << name;
  }
};

} // namespace

void registerTranslation(DialectRegistry &registry) {
  registry.addExtension(+[](MLIRContext *, gossa::GoSSADialect *dialect) {
    dialect->addInterfaces<Translation>();
  });
}

} // namespace gomlir::lowering::to_llvm
