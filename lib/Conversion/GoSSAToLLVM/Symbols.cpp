#include "lib/Conversion/GoSSAToLLVM/Symbols.h"

#include "lib/Support/LLVMAttributes.h"

#include "llvm/ADT/MapVector.h"
#include "llvm/IR/Attributes.h"

using namespace mlir;

namespace gomlir::lowering::to_llvm {

using LLVM::LLVMDialect;
using LLVM::ModRefInfo;

static LLVM::Linkage convertLinkage(gossa::Linkage linkage) {
  switch (linkage) {
  case gossa::Linkage::External:
    return LLVM::Linkage::External;
  case gossa::Linkage::Internal:
    return LLVM::Linkage::Internal;
  case gossa::Linkage::Shared:
    return LLVM::Linkage::LinkonceODR;
  case gossa::Linkage::Retained:
    return LLVM::Linkage::WeakODR;
  case gossa::Linkage::Imported:
    return LLVM::Linkage::AvailableExternally;
  }
  llvm_unreachable("unknown linkage");
}

template <typename Op>
static LLVM::Linkage getLinkage(Op op) {
  return op.isDeclaration() ? LLVM::Linkage::External
                            : convertLinkage(op.getLinkage());
}

LLVM::ConstantRangeAttr getRange(Type type, Attribute bits) {
  auto count = dyn_cast_or_null<IntegerAttr>(bits);
  if (!count || !type.isInteger(64) || count.getValue().uge(64))
    return nullptr;
  return LLVM::ConstantRangeAttr::get(
      type.getContext(), APInt::getZero(64),
      APInt::getOneBitSet(64, count.getValue().getZExtValue()));
}

Symbols::Symbols(ModuleOp module, Arch arch)
    : arch(arch), ptrType(LLVM::LLVMPointerType::get(module.getContext())),
      module(module) {}

LLVM::LLVMFunctionType Symbols::functionType(TypeRange params,
                                             TypeRange results) const {
  auto convertAll = [&](TypeRange types) {
    return llvm::map_to_vector(types, [&](Type type) {
      return isa<gossa::PtrType>(type) ? ptrType : type;
    });
  };
  MLIRContext *context = ptrType.getContext();
  Type result = LLVM::LLVMVoidType::get(context);
  if (results.size() == 1)
    result = convertAll(results).front();
  else if (!results.empty())
    result = LLVM::LLVMStructType::getLiteral(context, convertAll(results));
  return LLVM::LLVMFunctionType::get(result, convertAll(params));
}

ArrayAttr Symbols::getAttributes(TypeRange types, bool hasClosure) const {
  SmallVector<StringRef> names(types.size());
  for (auto [name, type] : llvm::zip_equal(names, types)) {
    if (type.isInteger() && type.getIntOrFloatBitWidth() < 32)
      name = LLVMDialect::getZExtAttrName();
    else if (type.isInteger(32) && arch == Arch::RISCV64)
      name = LLVMDialect::getSExtAttrName();
  }
  if (hasClosure)
    names.back() = LLVMDialect::getNestAttrName();
  if (llvm::all_of(names, [](StringRef name) { return name.empty(); }))
    return nullptr;

  Builder builder(ptrType.getContext());
  return builder.getArrayAttr(
      llvm::map_to_vector(names, [&](StringRef name) -> Attribute {
        if (name.empty())
          return builder.getDictionaryAttr({});
        return builder.getDictionaryAttr(
            builder.getNamedAttr(name, builder.getUnitAttr()));
      }));
}

LLVM::LLVMFuncOp Symbols::convertFunction(gossa::FuncOp op, StringAttr name) {
  OpBuilder builder(op);
  auto type = functionType(op.getArgumentTypes(), op.getResultTypes());
  auto function = LLVM::LLVMFuncOp::create(builder, op.getLoc(), name, type,
                                           getLinkage(op), /*dsoLocal=*/true);
  setConvention(function, type, op.getClosure());
  UnitAttr unit = builder.getUnitAttr();
  for (unsigned i = 0; i < op.getNumArguments(); ++i) {
    if (op.getArgAttr(i, gossa::GoSSADialect::lentAttrName)) {
      function.setArgAttr(i, LLVMDialect::getNoAliasAttrName(), unit);
      function.setArgAttr(i, LLVMDialect::getNoCaptureAttrName(), unit);
    }
    if (op.getArgAttr(i, gossa::GoSSADialect::textAttrName)) {
      function.setArgAttr(i, LLVMDialect::getNoAliasAttrName(), unit);
      function.setArgAttr(i, LLVMDialect::getReadonlyAttrName(), unit);
    }
    if (auto range =
            getRange(type.getParamType(i),
                     op.getArgAttr(i, gossa::GoSSADialect::bitsAttrName)))
      function.setArgAttr(i, LLVMDialect::getRangeAttrName(), range);
  }
  if (op.getNosplit())
    function.setPassthroughAttr(builder.getStrArrayAttr({noSplitAttribute}));

  // Recovery counts frames.
  function.setNoInline(op.getNoinline() ||
                       llvm::any_of(op.getOps(), [](Operation &inner) {
                         return isa<gort::RecoverOp, gossa::CatchOp>(inner);
                       }));
  function.getBody().takeBody(op.getBody());
  return function;
}

static void setMemoryEffects(LLVM::LLVMFuncOp function, ModRefInfo arguments,
                             ModRefInfo hidden) {
  ModRefInfo none = ModRefInfo::NoModRef;
  function.setMemoryEffectsAttr(LLVM::MemoryEffectsAttr::get(
      function.getContext(), none, arguments, hidden, none, none, none));
  function.setWillReturn(true);
}

/// Lets LLVM treat the function as it does `calloc`.
static void describeAllocator(LLVM::LLVMFuncOp function) {
  static constexpr uint64_t sizeIsFirstArgument = UINT32_MAX;
  Builder builder(function);
  auto kind = llvm::AllocFnKind::Alloc | llvm::AllocFnKind::Zeroed;
  auto pair = [&](StringRef key, StringRef value) {
    return builder.getStrArrayAttr({key, value});
  };
  function.setPassthroughAttr(builder.getArrayAttr(
      {pair("allockind", std::to_string(llvm::to_underlying(kind))),
       pair("allocsize", std::to_string(sizeIsFirstArgument)),
       pair("alloc-family", "gort")}));
  setMemoryEffects(function, ModRefInfo::Ref, ModRefInfo::ModRef);
  for (StringRef name :
       {LLVMDialect::getNoAliasAttrName(), LLVMDialect::getNonNullAttrName()})
    function.setResultAttr(0, name, builder.getUnitAttr());
}

Operation *Symbols::entryPoint(gort::EntryPointInterface op) {
  auto type = functionType(op->getOperandTypes(), op->getResultTypes());
  return external(op.getEntrySymbol(), type, [&](LLVM::LLVMFuncOp function) {
    function.setNoUnwind(op.getExits() == gort::Exits::Returns);
    if (op.getExits() == gort::Exits::Panics)
      function.setPassthroughAttr(
          Builder(function).getStrArrayAttr({"cold", "noreturn"}));
    else if (isa<gort::NewOp>(op))
      describeAllocator(function);
    else if (isMemoryEffectFree(op))
      setMemoryEffects(function, ModRefInfo::NoModRef, ModRefInfo::NoModRef);
    else if (hasSingleEffect<MemoryEffects::Read>(op))
      setMemoryEffects(function, ModRefInfo::Ref, ModRefInfo::NoModRef);
  });
}

Operation *Symbols::external(StringRef name, LLVM::LLVMFunctionType type,
                             function_ref<void(LLVM::LLVMFuncOp)> describe) {
  Operation *&known = byLinkName[StringAttr::get(module.getContext(), name)];
  if (known)
    return known;
  auto builder = OpBuilder::atBlockEnd(module.getBody());
  auto function =
      LLVM::LLVMFuncOp::create(builder, builder.getUnknownLoc(), name, type,
                               LLVM::Linkage::External, /*dsoLocal=*/true);
  setConvention(function, type, /*hasClosure=*/false);
  if (describe)
    describe(function);
  return known = function;
}

Value Symbols::address(OpBuilder &builder, Location loc,
                       Operation *symbol) const {
  return LLVM::AddressOfOp::create(builder, loc, ptrType,
                                   SymbolTable::getSymbolName(symbol));
}

LLVM::GlobalOp Symbols::declareGlobal(gossa::GlobalOp op, StringAttr name) {
  OpBuilder builder(op);
  auto global = LLVM::GlobalOp::create(
      builder, op.getLoc(), getBytesType(op.getContext(), op.getSize()),
      op.getConstant(),
      op.getAnonymous() ? LLVM::Linkage::Private : getLinkage(op), name,
      /*value=*/nullptr, op.getAlignment(), /*addrSpace=*/0, /*dsoLocal=*/true);
  global.setSectionAttr(op.getSectionAttr());
  if (op.getAnonymous())
    global.setUnnamedAddr(LLVM::UnnamedAddr::Global);
  return global;
}

namespace {
enum class Strength : uint8_t { Declared, Replaceable, Unique };
} // namespace

static Strength getStrength(SymbolOpInterface op) {
  if (op.isDeclaration())
    return Strength::Declared;
  auto function = dyn_cast<gossa::FuncOp>(*op);
  gossa::Linkage linkage = function ? function.getLinkage()
                                    : cast<gossa::GlobalOp>(*op).getLinkage();
  return llvm::is_contained(
             {gossa::Linkage::External, gossa::Linkage::Internal}, linkage)
             ? Strength::Unique
             : Strength::Replaceable;
}

LogicalResult Symbols::convert() {
  llvm::MapVector<StringAttr, SymbolOpInterface> chosen;
  SmallVector<Operation *> replaced;
  for (auto op : module.getOps<SymbolOpInterface>()) {
    auto name = op->getAttrOfType<StringAttr>("link_name");
    name = name ? name : op.getNameAttr();
    linkNames[op.getNameAttr()] = name;
    if (!isa<gossa::FuncOp, gossa::GlobalOp>(op)) {
      byLinkName[name] = op;
      continue;
    }
    replaced.push_back(op);
    SymbolOpInterface &best = chosen[name];
    Strength strength = getStrength(op);
    if (best && std::min(strength, getStrength(best)) == Strength::Unique) {
      InFlightDiagnostic error = emitError(op.getLoc(), "symbol ")
                                 << name << " is defined twice";
      error.attachNote(best.getLoc()) << "the other definition";
      return error;
    }
    if (!best || strength > getStrength(best))
      best = op;
  }

  for (auto [name, op] : chosen) {
    if (auto function = dyn_cast<gossa::FuncOp>(*op))
      byLinkName[name] = convertFunction(function, name);
    else
      byLinkName[name] = declareGlobal(cast<gossa::GlobalOp>(*op), name);
  }
  for (auto [name, op] : chosen)
    if (auto global = dyn_cast<gossa::GlobalOp>(*op))
      if (!global.isDeclaration())
        initialize(cast<LLVM::GlobalOp>(byLinkName[name]), global);
  for (Operation *op : replaced)
    op->erase();
  return success();
}

} // namespace gomlir::lowering::to_llvm
