#include "lib/IRGen/Emitter.h"

using mlir::Value;

namespace gomlir::irgen {

mlir::Location Emitter::location() {
  if (!located || locatedPos != pos) {
    located = module.locate(pos);
    locatedPos = pos;
  }
  return located;
}

mlir::ValueRange Emitter::beginFunction(go::FuncOp function,
                                        go::Linkage linkage) {
  // Definitions then read in the order of the source.
  mlir::Block *symbols = module.op.getBody();
  function->moveBefore(symbols, symbols->end());
  mlir::Block *entry = function.define(linkage);
  function.setStructured(true);
  builder.setInsertionPointToEnd(entry);
  return entry->getArguments();
}

Value Emitter::constant(const sema::Constant &value, GoType type) {
  return make<go::ConstantOp>(translate(type),
                              module.types.translateConstant(value, type));
}

Value Emitter::integer(int64_t value, GoType type) {
  return constant(sema::Constant::ofInt(value), type ? type : intType());
}

Value Emitter::boolean(bool value) {
  return constant(sema::Constant::ofBool(value), boolType());
}

Value Emitter::zero(GoType type) { return make<go::ZeroOp>(translate(type)); }

static Value nameVariable(go::AllocOp variable, Name name) {
  if (!name.empty())
    variable.setName(name.str());
  return variable;
}

Value Emitter::allocate(GoType type, Name name) {
  return nameVariable(make<go::AllocOp>(translate(type)), name);
}

Value Emitter::spill(Value value, Name name) {
  Value address = nameVariable(make<go::AllocOp>(value.getType()), name);
  store(value, address);
  return address;
}

Value Emitter::load(Value address) {
  return make<go::LoadOp>(go::elementType(address.getType()), address);
}

void Emitter::store(Value value, Value address) {
  make<go::StoreOp>(value, address);
}

Value Emitter::addressOf(go::GlobalOp global) {
  return make<go::AddressOfOp>(go::PointerType::get(global.getType()),
                               symbolOf(global));
}

Value Emitter::read(Place place) {
  return place.isAddress ? load(place.handle) : place.handle;
}

Value Emitter::materialize(Place place) {
  return place.isAddress ? place.handle : spill(place.handle);
}

Place Emitter::dereference(Operand pointer) {
  make<go::NilCheckOp>(pointer.value);
  GoType type = elementOf(pointer.type);
  return Place::at(retype(pointer.value, go::PointerType::get(translate(type))),
                   type);
}

Place Emitter::dereferenceImplicitly(Place place) {
  return place.type->as<sema::PointerType>()
             ? dereference({read(place), place.type})
             : place;
}

Place Emitter::fieldOf(Place structure, unsigned index) {
  GoType type = structure.type->as<sema::StructType>()->fields[index].type;
  if (structure.isAddress)
    return Place::at(
        make<go::FieldAddrOp>(go::PointerType::get(translate(type)),
                              structure.handle, index),
        type);
  return Place::holding(
      {make<go::FieldOp>(translate(type), structure.handle, index), type});
}

Value Emitter::elementAddress(Value base, Value index) {
  mlir::Type element = go::elementType(base.getType());
  if (go::isA<go::PointerType>(base.getType()))
    element = go::elementType(element);
  return make<go::IndexAddrOp>(go::PointerType::get(element), base, index);
}

Value Emitter::sliceWhole(Value arrayAddress, GoType sliceType) {
  Value slice =
      make<go::SliceOp>(translate(sliceType->underlying()), arrayAddress,
                        /*low=*/nullptr, /*high=*/nullptr, /*max=*/nullptr);
  return retype(slice, translate(sliceType));
}

Place Emitter::ownerOf(Place place, const sema::Member &member) {
  for (unsigned index : member.path)
    place = fieldOf(dereferenceImplicitly(place), index);
  return place;
}

bool Emitter::isLive() const {
  mlir::Block *block = builder.getInsertionBlock();
  return block->empty() ||
         !block->back().hasTrait<mlir::OpTrait::IsTerminator>();
}

void Emitter::fill(mlir::Region &region, Action emit) {
  mlir::OpBuilder::InsertionGuard guard(builder);
  builder.createBlock(&region);
  emit();
  if (isLive())
    make<go::YieldOp>(mlir::ValueRange());
}

void Emitter::ifThen(Value condition, Action emit) {
  fill(make<go::IfOp>(mlir::TypeRange(), condition).getThenRegion(), emit);
}

Value Emitter::choose(Value condition, mlir::Type type,
                      llvm::function_ref<Value()> ifTrue,
                      llvm::function_ref<Value()> ifFalse) {
  auto op = make<go::IfOp>(mlir::TypeRange(type), condition);
  fill(op.getThenRegion(), [&] { make<go::YieldOp>(ifTrue()); });
  fill(op.getElseRegion(), [&] { make<go::YieldOp>(ifFalse()); });
  return op.getResult(0);
}

mlir::StringAttr Emitter::newLabel(llvm::StringRef stem) {
  return builder.getStringAttr(stem + "." + llvm::Twine(labels++));
}

void Emitter::countTo(Operand count, mlir::StringAttr label,
                      llvm::function_ref<void(Value)> emit, Name name) {
  Pos start = pos;
  Value counter = spill(integer(0, count.type), name);
  auto loop = make<go::ForOp>(label);
  fill(loop.getCondition(), [&] {
    make<go::ConditionOp>(
        compare(go::Predicate::Lt, {load(counter), count.type}, count));
  });
  fill(loop.getBody(), [&] { emit(load(counter)); });
  moveTo(start);
  fill(loop.getPost(), [&] {
    Value index = load(counter);
    store(make<go::AddOp>(index, integer(1, count.type)), counter);
  });
}

} // namespace gomlir::irgen
