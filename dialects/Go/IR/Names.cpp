// What the results of ops are called in text.

#include "dialects/Go/IR/Values.h"

using namespace mlir;

namespace gomlir::go {

static StringRef fieldName(Type type, unsigned index) {
  return fieldType(type, index)
             ? getAs<StructType>(type).getFields()[index].getName()
             : "";
}

/// The name of the variable or the field at an address, or nothing.
static StringRef nameAt(Value address) {
  if (auto variable = address.getDefiningOp<AllocOp>())
    return variable.getName().value_or("");
  if (auto global = address.getDefiningOp<AddressOfOp>())
    return global.getGlobal().rsplit('.').second;
  if (auto field = address.getDefiningOp<FieldAddrOp>())
    return fieldName(elementType(field.getBase().getType()), field.getIndex());
  return "";
}

static void nameAddress(Value address, OpAsmSetValueNameFn setName) {
  if (StringRef name = nameAt(address); !name.empty())
    setName(address, (name + ".addr").str());
}

/// Upstream cannot parse `%x#1` on the default edge of a `cf.switch`, so each
/// result gets a number of its own.
static void numberEach(ValueRange results, OpAsmSetValueNameFn setName) {
  for (Value result : results)
    setName(result, "");
}

void AllocOp::getAsmResultNames(OpAsmSetValueNameFn setName) {
  nameAddress(*this, setName);
}

void AddressOfOp::getAsmResultNames(OpAsmSetValueNameFn setName) {
  nameAddress(*this, setName);
}

void FieldAddrOp::getAsmResultNames(OpAsmSetValueNameFn setName) {
  nameAddress(*this, setName);
}

void LoadOp::getAsmResultNames(OpAsmSetValueNameFn setName) {
  setName(*this, nameAt(getAddress()));
}

void FieldOp::getAsmResultNames(OpAsmSetValueNameFn setName) {
  setName(*this, fieldName(getValue().getType(), getIndex()));
}

void DeferFrameOp::getAsmResultNames(OpAsmSetValueNameFn setName) {
  setName(*this, "frame");
}

void SelectOp::getAsmResultNames(OpAsmSetValueNameFn setName) {
  setName(getIndex(), "index");
  setName(getOk(), "ok");
  for (Value value : getReceived())
    setName(value, "received");
}

void CallOp::getAsmResultNames(OpAsmSetValueNameFn setName) {
  numberEach(getResults(), setName);
}

void CallIndirectOp::getAsmResultNames(OpAsmSetValueNameFn setName) {
  numberEach(getResults(), setName);
}

void IfaceCallOp::getAsmResultNames(OpAsmSetValueNameFn setName) {
  numberEach(getResults(), setName);
}

void IntrinsicOp::getAsmResultNames(OpAsmSetValueNameFn setName) {
  numberEach(getResults(), setName);
}

void IfOp::getAsmResultNames(OpAsmSetValueNameFn setName) {
  numberEach(getResults(), setName);
}

void BlockOp::getAsmResultNames(OpAsmSetValueNameFn setName) {
  numberEach(getResults(), setName);
}

} // namespace gomlir::go
