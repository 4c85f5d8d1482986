// Initial values, from the attributes of `go.global` to bytes.

#include "lib/Conversion/Support/StaticData.h"

using namespace mlir;

namespace gomlir::lowering {

StringAttr StaticData::nameConstant() {
  StringAttr symbol;
  do
    symbol = builder.getStringAttr("go:constant." + Twine(numConstants++));
  while (!symbols.insert(symbol).second);
  return symbol;
}

StringAttr StaticData::constant(Type type, Attribute value) {
  Bytes bytes;
  bytes.reserve(layout(type).size);
  encode(bytes, 0, type, value);
  StringAttr symbol = nameConstant();
  defineConstant(symbol, bytes, layout(type).align, gossa::Linkage::Internal);
  return symbol;
}

/// A symbol for each string of a long table would cost more than all the rest.
void StaticData::encodeString(Bytes &bytes, int64_t offset, StringRef text) {
  static constexpr size_t longTable = 256;
  static constexpr int64_t poolSize = 1 << 14;
  bytes.putInteger(offset + wordSize, text.size());
  if (text.empty())
    return;
  if (bytes.getNumAddresses() < longTable || std::ssize(text) > poolSize)
    return bytes.putAddress(offset, string(text));
  if (!poolName)
    poolName = nameConstant();
  bytes.putAddress(offset, poolName, pool.size());
  pool.putText(pool.size(), text);
  if (pool.size() > poolSize)
    finishPool();
}

void StaticData::finishPool() {
  if (poolName)
    defineConstant(std::exchange(poolName, {}), std::exchange(pool, {}), 1,
                   gossa::Linkage::Internal);
}

void StaticData::encodeInterface(Bytes &bytes, int64_t offset, Type type,
                                 go::BoxedAttr boxed) {
  Type dynamicType = boxed.getDynamicType();
  bytes.putAddress(offset, table(dynamicType, type, boxed.getMethods()));
  const go::Layout &value = layout(dynamicType);
  if (value.isPointerShaped())
    return encode(bytes, offset + wordSize, dynamicType, boxed.getValue());
  bytes.putAddress(offset + wordSize,
                   value.size == 0 ? zeroBase()
                                   : constant(dynamicType, boxed.getValue()));
}

void StaticData::encodeElements(Bytes &bytes, int64_t offset,
                                go::ArrayType type, Attribute value) {
  if (auto text = dyn_cast<StringAttr>(value))
    return bytes.putText(offset, text);
  if (auto dense = dyn_cast<DenseArrayAttr>(value)) {
    ArrayRef<char> raw = dense.getRawData();
    return bytes.putText(offset, StringRef(raw.data(), raw.size()));
  }
  Type element = type.getElementType();
  for (Attribute item : cast<ArrayAttr>(value)) {
    encode(bytes, offset, element, item);
    offset += layout(element).size;
  }
}

void StaticData::encode(Bytes &bytes, int64_t offset, Type type,
                        Attribute value) {
  if (isa<go::ZeroAttr>(value))
    return;
  int64_t size = layout(type).size;
  if (auto array = go::getAs<go::ArrayType>(type))
    return encodeElements(bytes, offset, array, value);
  if (auto boxed = dyn_cast<go::BoxedAttr>(value))
    return encodeInterface(bytes, offset, type, boxed);
  if (auto integer = dyn_cast<IntegerAttr>(value))
    return bytes.putInteger(offset, integer.getValue().getZExtValue(), size);
  if (auto real = dyn_cast<FloatAttr>(value))
    return bytes.putInteger(
        offset, real.getValue().bitcastToAPInt().getZExtValue(), size);

  if (auto text = dyn_cast<StringAttr>(value))
    return encodeString(bytes, offset, text);

  if (auto reference = dyn_cast<FlatSymbolRefAttr>(value)) {
    StringAttr symbol = reference.getAttr();
    if (go::isA<go::FuncType>(type))
      return bytes.putAddress(offset, funcValue(symbol));
    Variable target = variables.lookup(symbol);
    bytes.putAddress(offset, target.slab ? target.slab : variable(symbol),
                     target.offset);
    if (go::isA<go::SliceType>(type)) {
      auto array = go::getAs<go::ArrayType>(target.type);
      bytes.putInteger(offset + wordSize, array.getLength());
      bytes.putInteger(offset + 2 * wordSize, array.getLength());
    }
    return;
  }

  auto items = cast<ArrayAttr>(value);
  if (auto complex = go::getAs<ComplexType>(type)) {
    encode(bytes, offset, complex.getElementType(), items[0]);
    return encode(bytes, offset + size / 2, complex.getElementType(), items[1]);
  }
  for (auto [item, field, fieldOffset] :
       llvm::zip(items, go::getAs<go::StructType>(type).getFields(),
                 layout(type).offsets))
    encode(bytes, offset + fieldOffset, field.getType(), item);
}

} // namespace gomlir::lowering
