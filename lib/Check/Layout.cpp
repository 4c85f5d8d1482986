#include "lib/Check/Layout.h"

#include "llvm/Support/MathExtras.h"

#include <algorithm>

using llvm::cast;

namespace gomlir::sema {

static constexpr int64_t wordSize = 8;
static constexpr int64_t overflowed = -1;

static int64_t add(int64_t a, int64_t b) {
  int64_t sum = 0;
  return a < 0 || b < 0 || llvm::AddOverflow(a, b, sum) ? overflowed : sum;
}

static int64_t alignUp(int64_t offset, int64_t align) {
  int64_t end = add(offset, align - 1);
  return end < 0 ? overflowed : end - end % align;
}

llvm::SmallVector<int64_t> Layouts::offsetsOf(const StructType *type) {
  llvm::SmallVector<int64_t> offsets;
  int64_t end = 0;
  for (const Field &field : type->fields) {
    Layout layout = layoutOf(field.type);
    offsets.push_back(alignUp(end, layout.align));
    end = add(offsets.back(), layout.size);
  }
  return offsets;
}

Layouts::Layout Layouts::layoutOf(const Type *type) {
  type = type->underlying();
  if (!llvm::isa<ArrayType, StructType>(type))
    return computeLayout(type);
  // The empty entry ends the recursion in a type that wrongly contains itself.
  if (auto [entry, isNew] = cache.try_emplace(type); !isNew)
    return entry->second;
  Layout layout = computeLayout(type);
  return cache[type] = layout;
}

Layouts::Layout Layouts::computeLayout(const Type *type) {
  switch (type->kind) {
  case TypeKind::Basic: {
    const BasicType *basic = cast<BasicType>(type)->defaultType;
    int64_t part = basic->classes & IsComplex ? basic->size / 2 : basic->size;
    return {basic->size, std::clamp<int64_t>(part, 1, wordSize)};
  }
  case TypeKind::Slice:
    return {3 * wordSize, wordSize};
  case TypeKind::Interface:
    return {2 * wordSize, wordSize};
  case TypeKind::Array: {
    const auto *array = cast<ArrayType>(type);
    Layout elem = layoutOf(array->elem);
    int64_t size = 0;
    if (array->length &&
        (elem.size < 0 || llvm::MulOverflow(elem.size, array->length, size)))
      size = overflowed;
    return {size, elem.align};
  }
  case TypeKind::Struct: {
    const auto *structure = cast<StructType>(type);
    if (structure->fields.empty())
      return {};
    int64_t align = 1;
    for (const Field &field : structure->fields)
      align = std::max(align, alignOf(field.type));
    int64_t offset = offsetsOf(structure).back();
    int64_t size = sizeOf(structure->fields.back().type);
    // Padding keeps the address of an empty last field inside the struct.
    if (size == 0 && offset > 0)
      size = 1;
    return {alignUp(add(offset, size), align), align};
  }
  default:
    return {wordSize, wordSize};
  }
}

} // namespace gomlir::sema
