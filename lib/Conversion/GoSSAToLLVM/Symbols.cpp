#include "lib/Conversion/GoSSAToLLVM/Symbols.h"

#include "lib/Conversion/GoSSAToLLVM/Translation.h"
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
    function.setPassthroughAttr(builder.getStrArrayAttr({"go-nosplit"}));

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

static Type getBytesType(MLIRContext *context, int64_t size) {
  return LLVM::LLVMArrayType::get(IntegerType::get(context, 8), size);
}

Operation *Symbols::zeros(int64_t size) {
  // Constant data takes room in the file, so large data is left writable.
  static constexpr int64_t maxConstantSize = 1024;
  MLIRContext *context = module.getContext();
  auto name = StringAttr::get(context, "go:zeros." + Twine(size));
  Operation *&known = byLinkName[name];
  auto builder = OpBuilder::atBlockEnd(module.getBody());
  if (!known)
    known = LLVM::GlobalOp::create(
        builder, builder.getUnknownLoc(), getBytesType(context, size),
        size <= maxConstantSize, LLVM::Linkage::Internal, name,
        LLVM::ZeroAttr::get(context), wordSize);
  return known;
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

/// A piece of a global's data, whose value is null if it is all zero.
struct Chunk {
  Type type;
  Value value;
};

} // namespace

/// Makes a packed struct. It nests, since LLVM builds a new constant for each
/// insertion.
static Value pack(OpBuilder &builder, Location loc, ArrayRef<Chunk> chunks) {
  static constexpr size_t maxFields = 32;
  if (chunks.size() > maxFields) {
    SmallVector<Chunk> groups;
    for (; !chunks.empty();
         chunks = chunks.drop_front(std::min(maxFields, chunks.size()))) {
      Value group = pack(builder, loc, chunks.take_front(maxFields));
      groups.push_back({group.getType(), group});
    }
    return pack(builder, loc, groups);
  }

  auto type = LLVM::LLVMStructType::getLiteral(
      loc.getContext(),
      llvm::map_to_vector(chunks, [](Chunk chunk) { return chunk.type; }),
      /*isPacked=*/true);
  Value result = LLVM::ZeroOp::create(builder, loc, type);
  for (auto [index, chunk] : llvm::enumerate(chunks))
    if (chunk.value)
      result = LLVM::InsertValueOp::create(builder, loc, result, chunk.value,
                                           static_cast<int64_t>(index));
  return result;
}

/// In 32 bits, and in the form that LLVM turns into a relative relocation.
static Value getDistance(OpBuilder &builder, Location loc, Value from,
                         Value to) {
  auto asInteger = [&](Value address) -> Value {
    return LLVM::PtrToIntOp::create(builder, loc, builder.getI64Type(),
                                    address);
  };
  Value start = asInteger(from);
  return LLVM::TruncOp::create(
      builder, loc, builder.getI32Type(),
      LLVM::SubOp::create(builder, loc, asInteger(to), start));
}

void Symbols::describeMethods(LLVM::GlobalOp global, ArrayAttr relocations) {
  auto all = relocations.getAsRange<gossa::RelocationAttr>();
  auto isForMethod = [](gossa::RelocationAttr each) -> bool {
    return each.getSelector() != nullptr;
  };
  if (llvm::none_of(all, isForMethod))
    return;
  // A symbol may be there for another reason too.
  DenseSet<Attribute> needed;
  for (gossa::RelocationAttr relocation : all)
    if (!isForMethod(relocation))
      needed.insert(relocation.getSymbol());
  SmallVector<Attribute> pairs;
  for (gossa::RelocationAttr relocation : all)
    if (!needed.contains(relocation.getSymbol()))
      llvm::append_values(pairs, relocation.getSelector(),
                          SymbolTable::getSymbolName(
                              resolve(relocation.getSymbol().getAttr())));
  global->setDiscardableAttr(methodsAttrName,
                             ArrayAttr::get(global.getContext(), pairs));
}

void Symbols::initialize(LLVM::GlobalOp global, gossa::GlobalOp op) {
  static constexpr size_t maxSpelledZeros = 256;
  MLIRContext *context = op.getContext();
  StringRef bytes = op.getBytesAttr();
  ArrayAttr relocations = op.getRelocationsAttr();
  if (!relocations && bytes.empty())
    return global.setValueAttr(LLVM::ZeroAttr::get(context));
  if (!relocations && op.getSize() - bytes.size() <= maxSpelledZeros)
    return global.setValueAttr(StringAttr::get(
        context, bytes + std::string(op.getSize() - bytes.size(), 0)));

  OpBuilder builder(context);
  Location loc = builder.getUnknownLoc();
  builder.createBlock(&global.getInitializerRegion());
  SmallVector<Chunk> chunks;
  uint64_t end = 0;
  auto addBytesUpTo = [&](uint64_t limit) {
    std::string text = bytes.slice(end, limit).rtrim('\0').str();
    if (!text.empty()) {
      if (limit - end - text.size() <= maxSpelledZeros)
        text.resize(limit - end);
      Type type = getBytesType(context, static_cast<int64_t>(text.size()));
      chunks.push_back(
          {type, LLVM::ConstantOp::create(builder, loc, type,
                                          builder.getStringAttr(text))});
      end += text.size();
    }
    if (end != limit)
      chunks.push_back(
          {getBytesType(context, static_cast<int64_t>(limit - end)), nullptr});
    end = limit;
  };

  if (relocations) {
    describeMethods(global, relocations);
    for (auto relocation : relocations.getAsRange<gossa::RelocationAttr>()) {
      addBytesUpTo(relocation.getOffset());
      Value value =
          address(builder, loc, resolve(relocation.getSymbol().getAttr()));
      if (auto addend = static_cast<int32_t>(relocation.getAddend()))
        value = LLVM::GEPOp::create(builder, loc, ptrType, builder.getI8Type(),
                                    value, LLVM::GEPArg(addend));
      if (relocation.getWidth() != wordSize)
        value = getDistance(builder, loc, address(builder, loc, global), value);
      chunks.push_back({value.getType(), value});
      end += relocation.getWidth();
    }
  }
  addBytesUpTo(op.getSize());
  Value value = pack(builder, loc, chunks);
  global.setGlobalType(value.getType());
  LLVM::ReturnOp::create(builder, loc, value);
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
