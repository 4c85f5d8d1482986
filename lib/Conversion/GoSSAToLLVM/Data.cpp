// The initial values of globals, from bytes and relocations to constants.

#include "dialects/Go/IR/Layout.h"
#include "lib/Conversion/GoSSAToLLVM/Symbols.h"
#include "lib/Conversion/GoSSAToLLVM/Translation.h"

using namespace mlir;

namespace gomlir::lowering::to_llvm {

Type getBytesType(MLIRContext *context, uint64_t size) {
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
        LLVM::ZeroAttr::get(context), go::wordSize);
  return known;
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
  static constexpr size_t maxFields = 8;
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
      Type type = getBytesType(context, text.size());
      chunks.push_back(
          {type, LLVM::ConstantOp::create(builder, loc, type,
                                          builder.getStringAttr(text))});
      end += text.size();
    }
    if (end != limit)
      chunks.push_back({getBytesType(context, limit - end), nullptr});
    end = limit;
  };

  // A long table has few symbols and addends, so they share their ops. LLVM
  // would build each address twice if its index were narrower than a word.
  DenseMap<Attribute, Value> bases;
  DenseMap<int64_t, Value> indices;
  auto getTarget = [&](gossa::RelocationAttr relocation) -> Value {
    Value &base = bases[relocation.getSymbol()];
    if (!base)
      base = address(builder, loc, resolve(relocation.getSymbol().getAttr()));
    int64_t addend = relocation.getAddend();
    if (addend == 0)
      return base;
    Value &index = indices[addend];
    if (!index)
      index =
          LLVM::ConstantOp::create(builder, loc, builder.getI64Type(), addend);
    return LLVM::GEPOp::create(builder, loc, ptrType, builder.getI8Type(), base,
                               index);
  };

  if (relocations) {
    describeMethods(global, relocations);
    for (auto relocation : relocations.getAsRange<gossa::RelocationAttr>()) {
      addBytesUpTo(relocation.getOffset());
      Value value = getTarget(relocation);
      if (relocation.getWidth() != go::wordSize)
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

} // namespace gomlir::lowering::to_llvm
