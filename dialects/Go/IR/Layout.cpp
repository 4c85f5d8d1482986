#include "dialects/Go/IR/Layout.h"

#include "mlir/IR/TypeRange.h"

using namespace mlir;

namespace gomlir::go {

static constexpr size_t maxLeaves = 8;

/// `count` scalars in a row, of which the first `pointers` are pointers.
static Layout ofScalars(Type scalar, int64_t size, int count, int pointers) {
  Layout layout{size * count, size, size * pointers};
  for (int i = 0; i < count; ++i)
    layout.leaves.push_back({i * size, i < pointers ? Type() : scalar});
  return layout;
}

/// Whether the size is not zero. A slice's element may hold that slice, so its
/// layout cannot be asked for.
static bool takesRoom(Type type) {
  if (auto array = getAs<ArrayType>(type))
    return array.getLength() != 0 && takesRoom(array.getElementType());
  auto record = getAs<StructType>(type);
  return !record || llvm::any_of(record.getFields(), [](FieldAttr field) {
    return takesRoom(field.getType());
  });
}

/// A pointer and its lengths, which the address space bounds unless the
/// elements take no room.
static Layout ofSequence(Type word, int count, bool takesRoom) {
  Layout layout = ofScalars(word, wordSize, count, 1);
  for (Leaf &leaf : llvm::drop_begin(layout.leaves))
    leaf.lengthBits = takesRoom ? 62 : 63;
  return layout;
}

const Layout &Layouts::of(Type type) {
  if (auto found = layouts.find(type); found != layouts.end())
    return *found->second;
  auto layout = std::make_unique<Layout>(compute(underlying(type)));
  return *(layouts[type] = std::move(layout));
}

Layout Layouts::ofTuple(TypeRange types) {
  Layout layout;
  int64_t lastSize = 0;
  for (Type type : types) {
    const Layout &field = of(type);
    int64_t offset = llvm::alignToPowerOf2(layout.size, field.align);
    layout.offsets.push_back(offset);
    layout.size = offset + field.size;
    layout.align = std::max(layout.align, field.align);
    layout.livesInMemory |= field.livesInMemory;
    if (field.hasPointers())
      layout.pointerBytes = offset + field.pointerBytes;
    for (Leaf leaf : field.leaves)
      layout.leaves.push_back(
          {offset + leaf.offset, leaf.scalar, leaf.lengthBits});
    lastSize = field.size;
  }
  // The address of an empty last field must not be that of the next object.
  if (layout.size != 0 && lastSize == 0)
    ++layout.size;
  layout.size = llvm::alignToPowerOf2(layout.size, layout.align);
  layout.livesInMemory |= layout.leaves.size() > maxLeaves;
  if (layout.livesInMemory)
    layout.leaves.clear();
  return layout;
}

Layout Layouts::ofArray(ArrayType type) {
  const Layout &element = of(type.getElementType());
  if (type.getLength() == 1)
    return element;
  Layout layout{element.size * type.getLength(), element.align};
  layout.livesInMemory = layout.size != 0;
  if (layout.size != 0 && element.hasPointers())
    layout.pointerBytes = layout.size - element.size + element.pointerBytes;
  return layout;
}

Layout Layouts::compute(Type type) {
  MLIRContext *context = type.getContext();
  Type word = IntegerType::get(context, 64);
  if (isIntegerOrBoolean(type)) {
    unsigned width = bitWidth(type);
    return ofScalars(IntegerType::get(context, width), (width + 7) / 8, 1, 0);
  }
  if (auto real = dyn_cast<FloatType>(type))
    return ofScalars(real, real.getWidth() / 8, 1, 0);
  if (auto complex = dyn_cast<ComplexType>(type)) {
    Type part = complex.getElementType();
    return ofScalars(part, part.getIntOrFloatBitWidth() / 8, 2, 0);
  }
  if (isa<StringType>(type))
    return ofSequence(word, 2, /*takesRoom=*/true);
  if (auto slice = dyn_cast<SliceType>(type))
    return ofSequence(word, 3, takesRoom(slice.getElementType()));
  if (isa<InterfaceType>(type))
    return ofScalars(word, wordSize, 2, 2);
  if (auto array = dyn_cast<ArrayType>(type))
    return ofArray(array);
  if (auto record = dyn_cast<StructType>(type))
    return ofTuple(llvm::map_to_vector(
        record.getFields(), [](FieldAttr field) { return field.getType(); }));
  return ofScalars(word, wordSize, 1, 1);
}

} // namespace gomlir::go
