// Declarations, variables, pointers and structs.

#include "dialects/Go/IR/Debug.h"
#include "lib/Conversion/GoToGoSSA/Patterns.h"

using namespace mlir;

namespace gomlir::lowering::to_gossa {

static void lowerType(go::TypeOp, Emitter &) {}

/// Other packages count on the descriptors, whether this one uses them or not.
static void lowerMethodSet(go::MethodSetOp op, Emitter &e) {
  e.data.descriptor(op.getType());
}

static void lowerGlobal(go::GlobalOp op, Emitter &e) {
  const go::Layout &layout = e.layout(op.getType());
  auto global =
      e.create<gossa::GlobalOp>(op.getSymName(), layout.size, layout.align,
                                convertLinkage(op.getLinkage()));
  global.setSymVisibilityAttr(op.getSymVisibilityAttr());
  global.setLinkNameAttr(op.getLinkNameAttr());
  global.setConstant(op.getConstant());
  if (!op.getInit())
    return global.setPrivate();

  Bytes bytes;
  e.data.encode(bytes, 0, op.getType(), op.getInitAttr());
  bytes.storeIn(global);
  if (layout.hasPointers() && !op.getConstant() &&
      op.getLinkage() != go::Linkage::Imported)
    e.data.addRecord("go_roots",
                     {op.getSymNameAttr(), e.data.shape(op.getType())});
}

static Value lowerAlloc(go::AllocOp op, Emitter &e) {
  return e.slot(op.getType().getElementType());
}

static Value lowerAddressOf(go::AddressOfOp op, Emitter &e) {
  return e.address(e.data.variable(op.getGlobalAttr().getAttr()));
}

static void lowerNilCheck(go::NilCheckOp op, Emitter &e) {
  e.create<gossa::CheckNilOp>(e.scalar(op.getValue()));
}

/// Whether the loaded value is only copied elsewhere before memory can change,
/// so that it needs no copy of its own.
static bool isCopiedAtOnce(go::LoadOp op, Emitter &e) {
  OpOperand *use = go::soleUse(op);
  if (!use)
    return go::realUses(op).empty();
  Operation *user = use->getOwner();
  auto field = dyn_cast<go::FieldOp>(user);
  if (field ? e.layout(field.getType()).livesInMemory
            : !isa<go::StoreOp, go::CmpOp, go::StructOp, go::ReturnOp>(user))
    return false;
  return followsWithoutWrites(op, user);
}

static Parts lowerLoad(go::LoadOp op, Emitter &e) {
  Value address = e.scalar(op.getAddress());
  if (e.layout(op.getType()).livesInMemory) {
    if (!isCopiedAtOnce(op, e))
      return e.load(op.getType(), address);
    go::forgetValue(op);
  }
  return e.view(op.getType(), address);
}

static void lowerStore(go::StoreOp op, Emitter &e) {
  e.store(op.getValue(), e.scalar(op.getAddress()));
}

static Value lowerFieldAddr(go::FieldAddrOp op, Emitter &e) {
  Type record = go::elementType(op.getBase().getType());
  return e.field(e.scalar(op.getBase()),
                 e.layout(record).offsets[op.getIndex()]);
}

static Parts lowerStruct(go::StructOp op, Emitter &e) {
  const go::Layout &layout = e.layout(op.getType());
  if (!layout.livesInMemory)
    return e.parts(op.getFields());
  Value address = e.slot(op.getType());
  for (auto [field, offset] : llvm::zip_equal(op.getFields(), layout.offsets))
    e.store(field, e.field(address, offset));
  return {address};
}

static Parts lowerField(go::FieldOp op, Emitter &e) {
  Type type = op.getValue().getType();
  Parts parts = e.parts(op.getValue());
  if (const go::Layout &layout = e.layout(type); layout.livesInMemory)
    return e.view(op.getType(),
                  e.field(parts.front(), layout.offsets[op.getIndex()]));
  size_t start = 0;
  for (go::FieldAttr field :
       go::getAs<go::StructType>(type).getFields().take_front(op.getIndex()))
    start += e.countParts(field.getType());
  return Parts(ArrayRef(parts).slice(start, e.countParts(op.getType())));
}

static Value lowerUnsafeAdd(go::UnsafeAddOp op, Emitter &e) {
  Value base = e.scalar(op.getBase());
  return e.create<gossa::OffsetOp>(base, e.widen(op.getOffset()), 1,
                                   /*unsafe=*/true);
}

static void lowerKeepAlive(go::KeepAliveOp op, Emitter &e) {
  for (Value part : e.parts(op.getValue()))
    if (part.getType() == e.ptrType)
      e.create<gossa::KeepAliveOp>(part);
}

static Value lowerAtomicLoad(go::AtomicLoadOp op, Emitter &e) {
  return e.create<gossa::AtomicLoadOp>(e.partTypes(op.getType()).front(),
                                       e.scalar(op.getAddress()));
}

static void lowerAtomicStore(go::AtomicStoreOp op, Emitter &e) {
  Parts operands = e.parts(op->getOperands());
  e.create<gossa::AtomicStoreOp>(operands[0], operands[1]);
}

static Value lowerAtomicUpdate(go::AtomicUpdateOp op, Emitter &e) {
  Parts operands = e.parts(op->getOperands());
  return e.create<gossa::AtomicUpdateOp>(
      static_cast<gossa::AtomicKind>(op.getKind()), operands[0], operands[1]);
}

static Value lowerAtomicCas(go::AtomicCasOp op, Emitter &e) {
  Parts operands = e.parts(op->getOperands());
  return e.create<gossa::AtomicCasOp>(operands[0], operands[1], operands[2]);
}

void addMemoryLowerings(Lowerings &lowerings) {
  lowerings.add(lowerType);
  lowerings.add(lowerMethodSet);
  lowerings.add(lowerGlobal);
  lowerings.add(lowerAlloc, [](go::AllocOp op) { return op.getStack(); });
  lowerings.add(lowerAddressOf);
  lowerings.add(lowerNilCheck);
  lowerings.add(lowerLoad);
  lowerings.add(lowerStore);
  lowerings.add(lowerFieldAddr);
  lowerings.add(lowerStruct);
  lowerings.add(lowerField);
  lowerings.add(lowerUnsafeAdd);
  lowerings.add(lowerKeepAlive);
  lowerings.add(lowerAtomicLoad);
  lowerings.add(lowerAtomicStore);
  lowerings.add(lowerAtomicUpdate);
  lowerings.add(lowerAtomicCas);
}

} // namespace gomlir::lowering::to_gossa
