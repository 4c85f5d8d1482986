#include "dialects/GoSSA/IR/GoSSAOps.h"

#include "dialects/Go/IR/Branches.h"
#include "dialects/Go/IR/GoOps.h"
#include "dialects/Go/IR/Layout.h"
#include "mlir/IR/Builders.h"
#include "mlir/Interfaces/FunctionImplementation.h"

using namespace mlir;

namespace gomlir::gossa {

void FuncOp::build(OpBuilder &builder, OperationState &state, StringRef name,
                   FunctionType type, Linkage linkage) {
  auto &properties = state.getOrAddProperties<Properties>();
  properties.sym_name = builder.getStringAttr(name);
  properties.function_type = TypeAttr::get(type);
  properties.linkage = LinkageAttr::get(builder.getContext(), linkage);
  state.addRegion();
}

ParseResult FuncOp::parse(OpAsmParser &parser, OperationState &state) {
  const SMLoc position = parser.getCurrentLocation();
  StringRef keyword;
  if (succeeded(parser.parseOptionalKeyword(
          &keyword, {"internal", "shared", "retained", "imported"})))
    state.addAttribute(
        getLinkageAttrName(state.name),
        LinkageAttr::get(parser.getContext(),
                         symbolizeLinkage(keyword).value_or(Linkage{})));
  if (function_interface_impl::parseFunctionOp(
          parser, state, /*allowVariadic=*/false,
          getFunctionTypeAttrName(state.name),
          [](Builder &builder, ArrayRef<Type> params, ArrayRef<Type> results,
             function_interface_impl::VariadicFlag, std::string &) {
            return builder.getFunctionType(params, results);
          },
          getArgAttrsAttrName(state.name), getResAttrsAttrName(state.name)))
    return failure();
  return verifyInherentAttrs(state.name, state.attributes,
                             [&] { return parser.emitError(position); });
}

void FuncOp::print(OpAsmPrinter &printer) {
  if (getLinkage() != Linkage::External)
    printer << ' ' << stringifyLinkage(getLinkage());
  if (std::optional<StringRef> visibility = getSymVisibility())
    printer << ' ' << *visibility;
  printer << ' ';
  printer.printSymbolName(getSymName());
  function_interface_impl::printFunctionSignature(
      printer, *this, getArgumentTypes(), /*isVariadic=*/false,
      getResultTypes());
  function_interface_impl::printFunctionAttributes(
      printer, *this,
      {getSymVisibilityAttrName(), getFunctionTypeAttrName(),
       getArgAttrsAttrName(), getResAttrsAttrName(), getLinkageAttrName()});
  if (isExternal())
    return;
  printer << ' ';
  printer.printRegion(getBody(), /*printEntryBlockArgs=*/false);
}

void FuncOp::getAsmBlockArgumentNames(Region &region,
                                      OpAsmSetValueNameFn setName) {
  for (Block &block : region)
    for (BlockArgument argument : block.getArguments())
      if (auto named = dyn_cast<NameLoc>(argument.getLoc()))
        setName(argument, named.getName());
}

bool FuncOp::canDiscardOnUseEmpty() {
  return isExternal() || (!getLinkName() && getLinkage() != Linkage::External &&
                          getLinkage() != Linkage::Retained);
}

static LogicalResult verifyClosureIsLast(Operation *op, TypeRange types) {
  if (types.empty() || !isa<PtrType>(types.back()))
    return op->emitOpError("must take the closure last, as a pointer");
  return success();
}

LogicalResult FuncOp::verify() {
  if (!llvm::all_of(getArgumentTypes(), isScalar) ||
      !llvm::all_of(getResultTypes(), isScalar))
    return emitOpError("must take and give only scalars");
  if (!isExternal() && !isPublic())
    return emitOpError("has a body, and so must be public");
  if (failed(go::verifySwitchesHaveValues(getBody())))
    return failure();
  return getClosure() ? verifyClosureIsLast(*this, getArgumentTypes())
                      : success();
}

LogicalResult CallOp::verifySymbolUses(SymbolTableCollection &symbols) {
  auto callee = symbols.lookupNearestSymbolFrom<FuncOp>(*this, getCalleeAttr());
  if (!callee)
    return emitOpError("calls ") << getCalleeAttr() << ", which is no function";
  if (!llvm::equal(getOperandTypes(), callee.getArgumentTypes()) ||
      !llvm::equal(getResultTypes(), callee.getResultTypes()))
    return emitOpError("does not match the type ") << callee.getFunctionType();
  return success();
}

LogicalResult CallIndirectOp::verify() {
  return getClosure() ? verifyClosureIsLast(*this, getArgs().getTypes())
                      : success();
}

LogicalResult ReturnOp::verify() {
  if (!llvm::equal(getOperandTypes(), getParentOp().getResultTypes()))
    return emitOpError("does not match the function's results");
  return success();
}

SuccessorOperands CatchOp::getSuccessorOperands(unsigned index) {
  return SuccessorOperands(index == 0 ? getBodyArgsMutable()
                                      : getRecoveredArgsMutable());
}

void GlobalOp::build(OpBuilder &builder, OperationState &state, StringRef name,
                     int64_t size, int64_t alignment, Linkage linkage) {
  auto &properties = state.getOrAddProperties<Properties>();
  properties.sym_name = builder.getStringAttr(name);
  properties.size = builder.getI64IntegerAttr(size);
  properties.alignment = builder.getI64IntegerAttr(alignment);
  properties.linkage = LinkageAttr::get(builder.getContext(), linkage);
}

LogicalResult GlobalOp::verify() {
  if (getBytes().value_or("").size() > getSize())
    return emitOpError("has more bytes than its size");
  ArrayAttr relocations = getRelocationsAttr();
  if (!relocations)
    return success();
  int64_t end = 0;
  for (auto relocation : relocations.getAsRange<RelocationAttr>()) {
    if (relocation.getWidth() != 4 && relocation.getWidth() != 8)
      return emitOpError("has a relocation of neither 4 nor 8 bytes");
    if (relocation.getOffset() < end)
      return emitOpError("has relocations that overlap or are out of order");
    end = relocation.getOffset() + relocation.getWidth();
  }
  if (isDeclaration() || static_cast<uint64_t>(end) > getSize())
    return emitOpError("has a relocation outside its data");
  return success();
}

static LogicalResult verifyDeclared(Operation *op, FlatSymbolRefAttr symbol,
                                    SymbolTableCollection &symbols) {
  if (!isa_and_present<FuncOp, GlobalOp, go::FuncOp, go::GlobalOp>(
          symbols.lookupNearestSymbolFrom(op, symbol)))
    return op->emitOpError("refers to the undeclared symbol ") << symbol;
  return success();
}

LogicalResult GlobalOp::verifySymbolUses(SymbolTableCollection &symbols) {
  if (ArrayAttr relocations = getRelocationsAttr())
    for (auto relocation : relocations.getAsRange<RelocationAttr>())
      if (failed(verifyDeclared(*this, relocation.getSymbol(), symbols)))
        return failure();
  return success();
}

LogicalResult AddressOfOp::verifySymbolUses(SymbolTableCollection &symbols) {
  return verifyDeclared(*this, getSymbolAttr(), symbols);
}

LogicalResult DebugOp::verify() {
  if ((getAddress() || getIndirect()) &&
      !(getValue() && isa<PtrType>(getValue().getType())))
    return emitOpError("needs a pointer");
  if (getOffset() != 0 && !getSize())
    return emitOpError("needs a size with its offset");
  return success();
}

LogicalResult SlotOp::verify() {
  if (!isa<FunctionOpInterface>((*this)->getParentOp()))
    return emitOpError("must be directly within a function");
  return success();
}

LogicalResult AtomicUpdateOp::verify() {
  if (getKind() != AtomicKind::Swap && isa<PtrType>(getType()))
    return emitOpError("can only swap a pointer");
  return success();
}

static LogicalResult verifyParts(Operation *op, Type type, TypeRange parts) {
  if (!isa<go::FuncOp>(op->getParentOp()))
    return op->emitOpError("must be in the body of a go.func");
  Type pointer = PtrType::get(op->getContext());
  go::Layouts layouts;
  const go::Layout &layout = layouts.of(type);
  SmallVector<Type> scalars;
  if (layout.livesInMemory)
    scalars.push_back(pointer);
  for (go::Leaf leaf : layout.leaves)
    scalars.push_back(leaf.scalar ? leaf.scalar : pointer);
  if (!llvm::equal(parts, scalars))
    return op->emitOpError("needs the scalars (") << scalars << ") of " << type;
  return success();
}

LogicalResult SplitOp::verify() {
  return verifyParts(*this, getValue().getType(), getResultTypes());
}

LogicalResult JoinOp::verify() {
  return verifyParts(*this, getType(), getOperandTypes());
}

} // namespace gomlir::gossa
