#include "lib/Conversion/Support/Bytes.h"

#include "llvm/Support/Endian.h"

using namespace mlir;

namespace gomlir::lowering {

int64_t Bytes::reserve(int64_t size, int64_t alignment) {
  int64_t offset = llvm::alignToPowerOf2(end, alignment);
  end = offset + size;
  return offset;
}

void Bytes::putText(int64_t offset, StringRef added) {
  end = std::max<int64_t>(end, offset + added.size());
  added = added.rtrim('\0');
  if (added.empty())
    return;
  text.resize(std::max(text.size(), offset + added.size()));
  llvm::copy(added, text.begin() + offset);
}

void Bytes::putInteger(int64_t offset, uint64_t value, int64_t width) {
  char buffer[sizeof value];
  llvm::support::endian::write64le(buffer, value);
  putText(offset, StringRef(buffer, width));
}

void Bytes::putAddress(int64_t offset, StringAttr symbol, int64_t addend,
                       int64_t width) {
  end = std::max(end, offset + width);
  relocations[offset] = gossa::RelocationAttr::get(
      symbol.getContext(), offset, width, FlatSymbolRefAttr::get(symbol),
      addend, /*selector=*/nullptr);
}

void Bytes::putMethod(int64_t offset, StringAttr symbol, StringAttr selector,
                      int64_t width) {
  end = std::max(end, offset + width);
  relocations[offset] =
      gossa::RelocationAttr::get(symbol.getContext(), offset, width,
                                 FlatSymbolRefAttr::get(symbol), 0, selector);
}

void Bytes::storeIn(gossa::GlobalOp global) const {
  global.setBytes(text);
  if (!relocations.empty())
    global.setRelocationsAttr(ArrayAttr::get(
        global.getContext(),
        llvm::to_vector_of<Attribute>(llvm::make_second_range(relocations))));
}

} // namespace gomlir::lowering
