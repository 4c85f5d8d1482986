#include "dialects/Go/IR/MemorySlot.h"

#include "dialects/Go/IR/Layout.h"
#include "dialects/Go/IR/Values.h"
#include "mlir/Interfaces/MemorySlotInterfaces.h"

using namespace mlir;

namespace gomlir::go {
namespace {

using Uses = SmallPtrSetImpl<OpOperand *>;
using Indices = SmallPtrSetImpl<Attribute>;
using Subslots = DenseMap<Attribute, MemorySlot>;

Type variableType(Operation *alloc) {
  return cast<AllocOp>(alloc).getType().getElementType();
}

struct PromotableAlloc
    : PromotableAllocationOpInterface::ExternalModel<PromotableAlloc, AllocOp> {
  SmallVector<MemorySlot> getPromotableSlots(Operation *op) const {
    if (Layouts().of(variableType(op)).livesInMemory)
      return {};
    return {MemorySlot{op->getResult(0), variableType(op)}};
  }

  Value getDefaultValue(Operation *op, const MemorySlot &slot,
                        OpBuilder &builder) const {
    return ZeroOp::create(builder, op->getLoc(), slot.elemType);
  }

  void handleBlockArgument(Operation *op, const MemorySlot &,
                           BlockArgument argument, OpBuilder &) const {
    argument.setLoc(namedLocation(cast<AllocOp>(op)));
  }

  std::optional<PromotableAllocationOpInterface>
  handlePromotionComplete(Operation *op, const MemorySlot &, Value zero,
                          OpBuilder &) const {
    if (zero && zero.use_empty())
      zero.getDefiningOp()->erase();
    op->erase();
    return std::nullopt;
  }
};

/// Whether the op uses the slot as an address and in no other way.
template <typename Access>
bool onlyAccesses(Access op, const MemorySlot &slot) {
  return op.getAddress() == slot.ptr &&
         llvm::count(op->getOperands(), slot.ptr) == 1;
}

template <typename Access>
struct PromotableAccess
    : PromotableMemOpInterface::ExternalModel<PromotableAccess<Access>,
                                              Access> {
  bool loadsFrom(Operation *op, const MemorySlot &slot) const {
    return isa<LoadOp>(op) && cast<Access>(op).getAddress() == slot.ptr;
  }

  bool storesTo(Operation *op, const MemorySlot &slot) const {
    return isa<StoreOp>(op) && cast<Access>(op).getAddress() == slot.ptr;
  }

  Value getStored(Operation *op, const MemorySlot &, OpBuilder &, Value,
                  const DataLayout &) const {
    return cast<StoreOp>(op).getValue();
  }

  bool canUsesBeRemoved(Operation *op, const MemorySlot &slot, const Uses &,
                        SmallVectorImpl<OpOperand *> &,
                        const DataLayout &) const {
    return onlyAccesses(cast<Access>(op), slot);
  }

  DeletionKind removeBlockingUses(Operation *op, const MemorySlot &,
                                  const Uses &, OpBuilder &, Value reaching,
                                  const DataLayout &) const {
    if (auto load = dyn_cast<LoadOp>(op))
      load.replaceAllUsesWith(reaching);
    return DeletionKind::Delete;
  }
};

struct PromotableNilCheck
    : PromotableOpInterface::ExternalModel<PromotableNilCheck, NilCheckOp> {
  bool canUsesBeRemoved(Operation *, const Uses &,
                        SmallVectorImpl<OpOperand *> &,
                        const DataLayout &) const {
    return true;
  }

  DeletionKind removeBlockingUses(Operation *, const Uses &,
                                  OpBuilder &) const {
    return DeletionKind::Delete;
  }
};

/// The indices of a struct's fields, as `go.field_addr` has them.
SmallVector<IntegerAttr> fieldIndices(Type type) {
  Builder builder(type.getContext());
  SmallVector<IntegerAttr> indices;
  for (size_t i = 0; i < getAs<StructType>(type).getFields().size(); ++i)
    indices.push_back(builder.getI32IntegerAttr(static_cast<int32_t>(i)));
  return indices;
}

struct DestructurableAlloc
    : DestructurableAllocationOpInterface::ExternalModel<DestructurableAlloc,
                                                         AllocOp> {
  SmallVector<DestructurableMemorySlot>
  getDestructurableSlots(Operation *op) const {
    Type type = variableType(op);
    auto record = getAs<StructType>(type);
    if (!record)
      return {};
    DestructurableMemorySlot slot{{op->getResult(0), type},
                                  DenseMap<Attribute, Type>()};
    for (auto [index, field] :
         llvm::zip(fieldIndices(type), record.getFields()))
      slot.subelementTypes[index] = field.getType();
    return {slot};
  }

  Subslots destructure(
      Operation *op, const DestructurableMemorySlot &slot, const Indices &used,
      OpBuilder &builder,
      SmallVectorImpl<DestructurableAllocationOpInterface> &created) const {
    builder.setInsertionPointAfter(op);
    Subslots subslots;
    for (IntegerAttr index : fieldIndices(slot.elemType)) {
      if (!used.contains(index))
        continue;
      Type type = slot.subelementTypes.lookup(index);
      Operation *field =
          createFieldVariable(builder, cast<AllocOp>(op), index.getInt());
      created.push_back(cast<DestructurableAllocationOpInterface>(field));
      subslots[index] = {field->getResult(0), type};
    }
    return subslots;
  }

  std::optional<DestructurableAllocationOpInterface>
  handleDestructuringComplete(Operation *op, const DestructurableMemorySlot &,
                              OpBuilder &) const {
    op->erase();
    return std::nullopt;
  }
};

struct DestructurableFieldAddr
    : DestructurableAccessorOpInterface::ExternalModel<DestructurableFieldAddr,
                                                       FieldAddrOp> {
  bool canRewire(Operation *op, const DestructurableMemorySlot &, Indices &used,
                 SmallVectorImpl<MemorySlot> &mustBeSafe,
                 const DataLayout &) const {
    auto field = cast<FieldAddrOp>(op);
    used.insert(field.getIndexAttr());
    mustBeSafe.push_back({field, field.getType().getElementType()});
    return true;
  }

  DeletionKind rewire(Operation *op, const DestructurableMemorySlot &,
                      Subslots &subslots, OpBuilder &,
                      const DataLayout &) const {
    auto field = cast<FieldAddrOp>(op);
    field.replaceAllUsesWith(subslots.at(field.getIndexAttr()).ptr);
    return DeletionKind::Delete;
  }
};

/// An access to a whole struct becomes an access to each field.
template <typename Access>
struct DestructurableAccess : DestructurableAccessorOpInterface::ExternalModel<
                                  DestructurableAccess<Access>, Access> {
  bool canRewire(Operation *op, const DestructurableMemorySlot &slot,
                 Indices &used, SmallVectorImpl<MemorySlot> &,
                 const DataLayout &) const {
    used.insert_range(fieldIndices(slot.elemType));
    return onlyAccesses(cast<Access>(op), slot);
  }

  DeletionKind rewire(Operation *op, const DestructurableMemorySlot &slot,
                      Subslots &subslots, OpBuilder &builder,
                      const DataLayout &) const {
    Location loc = op->getLoc();
    SmallVector<Value> loaded;
    for (IntegerAttr index : fieldIndices(slot.elemType)) {
      auto [address, type] = subslots.at(index);
      if (auto store = dyn_cast<StoreOp>(op))
        StoreOp::create(
            builder, loc,
            FieldOp::create(builder, loc, type, store.getValue(), index),
            address);
      else
        loaded.push_back(LoadOp::create(builder, loc, type, address));
    }
    if (isa<LoadOp>(op))
      op->replaceAllUsesWith(
          StructOp::create(builder, loc, slot.elemType, loaded));
    return DeletionKind::Delete;
  }
};

template <typename Access>
struct SafeAccess
    : SafeMemorySlotAccessOpInterface::ExternalModel<SafeAccess<Access>,
                                                     Access> {
  LogicalResult ensureOnlySafeAccesses(Operation *op, const MemorySlot &slot,
                                       SmallVectorImpl<MemorySlot> &mustBeSafe,
                                       const DataLayout &) const {
    if constexpr (std::is_same_v<Access, FieldAddrOp>) {
      Value field = op->getResult(0);
      mustBeSafe.push_back({field, elementType(field.getType())});
      return success();
    } else {
      return success(onlyAccesses(cast<Access>(op), slot));
    }
  }
};

} // namespace

void attachMemorySlotModels(MLIRContext &context) {
  AllocOp::attachInterface<PromotableAlloc, DestructurableAlloc>(context);
  LoadOp::attachInterface<PromotableAccess<LoadOp>,
                          DestructurableAccess<LoadOp>, SafeAccess<LoadOp>>(
      context);
  StoreOp::attachInterface<PromotableAccess<StoreOp>,
                           DestructurableAccess<StoreOp>, SafeAccess<StoreOp>>(
      context);
  FieldAddrOp::attachInterface<DestructurableFieldAddr,
                               SafeAccess<FieldAddrOp>>(context);
  NilCheckOp::attachInterface<PromotableNilCheck>(context);
}

} // namespace gomlir::go
