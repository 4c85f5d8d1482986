// Package initialisation: data where that is possible, and `PATH.init` for the
// rest.

#include "lib/IRGen/Embed.h"
#include "lib/IRGen/StaticData.h"

using namespace gomlir::syntax;
using llvm::dyn_cast;
using mlir::Value;

namespace gomlir::irgen {

/// Several of LLVM's passes take more than linear time in the length of a
/// block.
static constexpr ptrdiff_t maxInitOps = 1000;

/// Moves the code so far to a function of its own, if there is much. Nothing
/// that follows may use its values.
void FunctionGen::splitLongInit() {
  auto &ops = builder.getInsertionBlock()->getOperations();
  auto start = std::next(ops.begin(), nameCounts.lookup(".part"));
  if (std::distance(start, ops.end()) < maxInitOps)
    return;
  go::FuncOp part = addNested(".part", pos, {}, {});
  part.setNoinline(true);
  Emitter inner(module);
  inner.beginFunction(part, go::Linkage::Internal);
  auto &moved = part.front().getOperations();
  moved.splice(moved.end(), ops, start, ops.end());
  inner.make<go::ReturnOp>(mlir::ValueRange());
  make<go::CallOp>(mlir::TypeRange(), symbolOf(part), mlir::ValueRange());
}

void FunctionGen::emitFixups(StaticData &data) {
  for (const StaticData::Fixup &fixup : data.takeFixups()) {
    auto position = at(fixup.value);
    splitLongInit();
    if (hasCallOrReceive(fixup.value))
      data.forgetVariables();
    if (!fixup.global) {
      evaluate(fixup.value);
      continue;
    }
    Place part = Place::at(addressOf(fixup.global), fixup.globalType);
    for (int64_t index : fixup.path)
      part = partOf(part, index);

    const auto *literal = dyn_cast<CompositeLit>(unparen(fixup.value));
    Value value = literal && part.type->as<sema::MapType>()
                      ? emitMapLiteral(literal, part.type, data)
                      : evaluateAs(fixup.value, part.type);
    store(value, part.handle);
  }
}

/// Gives `var` the value that `-X` has for it, if any.
static void applyStringValue(ModuleGen &module, const sema::Var *var) {
  static constexpr Diagnostic<Name, std::string> notString{
      "cannot set {0} with -X: its type is {1}, not string"};
  auto value = module.options.stringValues.find(var->name.str());
  if (value == module.options.stringValues.end() || var->name.isBlank() ||
      !var->linkname.value_or("").empty())
    return;
  if (!llvm::isa<sema::BasicType>(var->type) ||
      !sema::isBasicKind(var->type, sema::BasicKind::String)) {
    module.diags.emit(var->pos, notString, var->name, var->type->str());
    return;
  }
  module.globalFor(var).setInitAttr(
      mlir::StringAttr::get(module.op.getContext(), value->second));
}

void FunctionGen::emitInitializer(const sema::Initializer &initializer,
                                  StaticData &data) {
  const sema::Var *first = initializer.lhs.front();
  moveTo(first->pos);
  module.captures.analyze(initializer.rhs);

  if (initializer.lhs.size() > 1) {
    splitLongInit();
    data.forgetVariables();
    for (auto [var, operand] :
         llvm::zip_equal(initializer.lhs, emitTuple(initializer.rhs))) {
      if (var->name.isBlank())
        continue;
      Value value = convert(operand, var->type);
      store(value, emitVariable(var).handle);
    }
    return;
  }

  if (first->name.isBlank()) {
    if (!data.isStatic(initializer.rhs, first->type)) {
      splitLongInit();
      data.forgetVariables();
      evaluate(initializer.rhs);
    }
    return;
  }

  go::GlobalOp global = module.globalFor(first);
  bool isStatic = data.isStatic(initializer.rhs, first->type);
  data.initialize(global, first->type, initializer.rhs);
  // As with gc, any other initialiser runs and overwrites the value.
  if (sema::constantOf(initializer.rhs))
    applyStringValue(module, first);
  emitFixups(data);
  if (isStatic)
    data.rememberVariable(first, global);
}

void FunctionGen::emitPackageInit() {
  beginFunction(function, linkage);
  for (const sema::Object *object : module.package.objects) {
    const auto *var = dyn_cast<sema::Var>(object);
    if (!var || !var->decl->values.empty())
      continue;
    if (var->decl->hasDirective("embed") && !var->name.isBlank())
      embedFiles(*this, var);
    applyStringValue(module, var);
  }

  StaticData data(*this, StaticData::Use::Once);
  for (const sema::Initializer &initializer : module.package.initOrder)
    emitInitializer(initializer, data);

  moveTo(Pos());
  for (const sema::Object *object : module.package.objects)
    if (const auto *func = dyn_cast<sema::Func>(object);
        func && isInitFunction(func))
      emitCall({.kind = Call::Kind::Declared, .func = func});
  make<go::ReturnOp>(mlir::ValueRange());
}

} // namespace gomlir::irgen
