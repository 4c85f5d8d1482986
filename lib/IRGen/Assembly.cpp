#include "lib/IRGen/Assembly.h"

#include "lib/Assembly/Unit.h"
#include "lib/IRGen/ArgumentFrame.h"
#include "lib/IRGen/Names.h"

using llvm::StringRef;
using mlir::Value;

namespace gomlir::irgen {

/// The name by which assembly knows the object.
static std::string getAssemblyName(const sema::Object &object,
                                   std::optional<StringRef> linkname) {
  return linkname.value_or("").empty() ? objectSymbol(object) : linkname->str();
}

static go::FuncOp addFrameFunction(ModuleGen &module, StringRef symbol,
                                   const ArgumentFrame &frame) {
  return module.addFunction(
      symbol, Pos(),
      module.types.translate(module.context.pointerTo(frame.type)), {});
}

void defineFromAssembly(ModuleGen &module, go::FuncOp function,
                        const sema::Func *func) {
  static constexpr Diagnostic<Name, uint64_t> tooLarge{
      "the parameters and results of assembly function {0} take more than {1} "
      "bytes"};
  assembly::Unit *unit = module.options.assembly;
  std::string name = getAssemblyName(*func, func->linkname);
  const assembly::Symbol *symbol =
      unit && !func->receiver ? unit->find(name) : nullptr;
  if (!symbol || symbol->section != assembly::Section::Text)
    return;
  ArgumentFrame frame(module.context, func->signature());
  if (frame.shape.getSize() > assembly::Unit::maxFrameSize) {
    module.diags.emit(func->pos, tooLarge, func->name,
                      assembly::Unit::maxFrameSize);
    return;
  }
  go::FuncOp entry =
      addFrameFunction(module, objectSymbol(*func) + ".entry", frame);
  entry.setNoescape(true);
  unit->addEntry(name, entry.getSymName(), frame.shape);

  // Tracebacks show the assembly function, under the same name.
  function.setWrapper(true);
  Emitter emitter(module);
  mlir::ValueRange params =
      emitter.beginFunction(function, go::Linkage::External);
  Value address = emitter.spill(emitter.zero(frame.type));
  for (auto [index, param] : llvm::enumerate(params))
    emitter.store(param, frame.getParam(emitter, address, index));
  emitter.make<go::CallOp>(mlir::TypeRange(), symbolOf(entry), address);
  if (!function.getNoescape())
    for (auto [param, type] : llvm::zip_equal(params, frame.signature->params))
      if (module.layoutOf(type).hasPointers())
        emitter.make<go::KeepAliveOp>(param, /*escapes=*/true);
  Values results;
  for (unsigned index = 0; index < function.getNumResults(); ++index)
    results.push_back(emitter.load(frame.getResult(emitter, address, index)));
  emitter.make<go::ReturnOp>(results);
}

bool isDefinedInAssembly(ModuleGen &module, const sema::Var *var) {
  static constexpr Diagnostic<Name> hasPointers{
      "{0} holds pointers, so assembly can define it only as RODATA or NOPTR"};
  assembly::Unit *unit = module.options.assembly;
  const assembly::Symbol *symbol =
      unit ? unit->find(getAssemblyName(*var, var->linkname)) : nullptr;
  if (symbol && symbol->section == assembly::Section::ScannedData &&
      module.layoutOf(var->type).hasPointers())
    module.diags.emit(var->pos, hasPointers, var->name);
  return symbol;
}

static void addExit(ModuleGen &module, StringRef name, const sema::Func *func) {
  assembly::Unit &unit = *module.options.assembly;
  ArgumentFrame frame(module.context, func->signature());
  go::FuncOp exit =
      addFrameFunction(module, unit.getLocalName(name) + ".exit", frame);
  exit.setWrapper(true);
  unit.addExit(name, exit.getSymName());

  Emitter emitter(module);
  Value address = emitter.beginFunction(exit, go::Linkage::External).front();
  Values args;
  for (unsigned index = 0; index < frame.signature->params.size(); ++index)
    args.push_back(emitter.load(frame.getParam(emitter, address, index)));
  go::FuncOp callee = module.functionFor(func);
  auto call =
      emitter.make<go::CallOp>(callee.getResultTypes(), symbolOf(callee), args);
  for (auto [index, result] : llvm::enumerate(call.getResults()))
    emitter.store(result, frame.getResult(emitter, address, index));
  emitter.make<go::ReturnOp>(mlir::ValueRange());
}

/// Looks in the package, and then in those that it imports.
static const sema::Object *findObject(ModuleGen &module, StringRef symbol) {
  llvm::SmallVector<const sema::Package *> packages{&module.package};
  llvm::append_range(packages, module.package.imports);
  for (const sema::Package *package : packages)
    if (StringRef name = symbol;
        name.consume_front(symbolPrefix(*package) + "."))
      return module.context.lookup(package, Name::get(name));
  return nullptr;
}

void addAssembly(ModuleGen &module) {
  // As with gc, it is an error only if the call can be reached. The linker
  // decides that, and prints the symbol.
  constexpr StringRef notDeclared =
      ", which assembly calls and neither its package nor an import declares";
  assembly::Unit &unit = *module.options.assembly;
  for (const auto &[name, isCalled] : unit.getUndefined()) {
    // A name of no package is that of a `.syso` file or of C.
    if (!StringRef(name).contains('.'))
      continue;
    const sema::Object *object = findObject(module, name);
    const auto *func = llvm::dyn_cast_if_present<sema::Func>(object);
    if (func && !func->isGeneric())
      addExit(module, name, func);
    else if (isCalled)
      unit.rename(name, name + notDeclared.str());
    else if (const auto *var = llvm::dyn_cast_if_present<sema::Var>(object))
      unit.rename(name, getAssemblyName(*var, var->linkname));
  }

  llvm::Expected<std::string> text = unit.translate();
  if (!text)
    module.diags.emit(Report{.message = llvm::toString(text.takeError())});
  else if (!text->empty())
    module.op->setAttr("llvm.module_asm",
                       mlir::Builder(module.op).getStrArrayAttr({*text}));
}

} // namespace gomlir::irgen
