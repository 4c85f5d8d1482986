#include "lib/Conversion/Support/Shapes.h"

#include "runtime/Base/Types.h"
#include "llvm/ADT/StringExtras.h"

using namespace mlir;

namespace gomlir::lowering {

static void markPointers(StaticData &data, Type type, int64_t offset,
                         std::string &mask) {
  const go::Layout &layout = data.layout(type);
  if (!layout.hasPointers())
    return;
  if (auto array = go::getAs<go::ArrayType>(type)) {
    int64_t stride = data.layout(array.getElementType()).size;
    for (int64_t i = 0; i < array.getLength(); ++i)
      markPointers(data, array.getElementType(), offset + i * stride, mask);
  } else if (auto record = go::getAs<go::StructType>(type)) {
    for (auto [field, at] : llvm::zip(record.getFields(), layout.offsets))
      markPointers(data, field.getType(), offset + at, mask);
  } else {
    // Descriptors and itabs are never freed, so of an interface's two pointers
    // only the last is marked.
    int64_t word = (offset + layout.pointerBytes) / wordSize - 1;
    mask[word / 8] = static_cast<char>(mask[word / 8] | 1 << word % 8);
  }
}

std::string pointerMask(StaticData &data, Type type) {
  std::string mask(
      llvm::divideCeil(data.layout(type).pointerBytes, 8 * wordSize), 0);
  markPointers(data, type, 0, mask);
  return mask;
}

void putLayout(Bytes &bytes, const go::Layout &layout) {
  bytes.reserve(sizeof(rt::Type));
  bytes.putInteger(offsetof(rt::Type, size), layout.size);
  bytes.putInteger(offsetof(rt::Type, ptrBytes), layout.pointerBytes);
  bytes.putInteger(offsetof(rt::Type, align), layout.align, 1);
  bytes.putInteger(offsetof(rt::Type, fieldAlign), layout.align, 1);
}

void putMask(Bytes &bytes, StringAttr self, StringRef mask) {
  if (mask.empty())
    return;
  int64_t offset =
      bytes.reserve(llvm::alignToPowerOf2(mask.size(), wordSize), wordSize);
  bytes.putText(offset, mask);
  bytes.putAddress(offsetof(rt::Type, gcData), self, offset);
}

StringAttr StaticData::shape(Type type) {
  static constexpr size_t maxSpelledMask = 32;
  if (StringAttr known = shapes.lookup(type))
    return known;
  const go::Layout &layout = this->layout(type);
  std::string mask = pointerMask(*this, type);
  std::string suffix = mask.size() > maxSpelledMask
                           ? 'h' + digest(mask)
                           : llvm::toHex(mask, /*LowerCase=*/true);
  return shapes[type] = intern("go:shape." + Twine(layout.size) + "." +
                                   Twine(layout.align) + "." + suffix,
                               [&](StringAttr symbol) {
                                 Bytes bytes;
                                 putLayout(bytes, layout);
                                 putMask(bytes, symbol, mask);
                                 defineConstant(symbol, bytes, wordSize,
                                                gossa::Linkage::Shared);
                               });
}

} // namespace gomlir::lowering
