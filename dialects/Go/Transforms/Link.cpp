#include "dialects/Go/Transforms/Link.h"

#include "dialects/Go/IR/GoOps.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;

namespace gomlir::go {
namespace {

/// Of two ops for one symbol, the stronger stays.
enum class Strength : uint8_t { Declared, Imported, Shared, Retained, Unique };

Strength strengthOf(Linkage linkage) {
  switch (linkage) {
  case Linkage::Imported:
    return Strength::Imported;
  case Linkage::Shared:
    return Strength::Shared;
  case Linkage::Retained:
    return Strength::Retained;
  case Linkage::External:
  case Linkage::Internal:
    return Strength::Unique;
  }
  llvm_unreachable("unknown linkage");
}

struct Claim {
  /// A symbol's name, or the type of a method set.
  Attribute key;
  /// What all ops with that key must agree on.
  Type type;
  Strength strength = Strength::Declared;
};

Claim claimOf(Operation *op) {
  return TypeSwitch<Operation *, Claim>(op)
      .Case([](TypeOp type) {
        return Claim{type.getSymNameAttr(), type.getUnderlying()};
      })
      .Case([](MethodSetOp set) {
        return Claim{set.getTypeAttr(), set.getType(),
                     strengthOf(set.getLinkage())};
      })
      .Case([](GlobalOp global) {
        return Claim{global.getSymNameAttr(), global.getType(),
                     global.getInitAttr() ? strengthOf(global.getLinkage())
                                          : Strength::Declared};
      })
      .Case([](FuncOp function) {
        return Claim{function.getSymNameAttr(), function.getFunctionType(),
                     function.isExternal() ? Strength::Declared
                                           : strengthOf(function.getLinkage())};
      })
      .Default(Claim());
}

class Linker {
public:
  explicit Linker(ModuleOp program) : body(*program.getBody()) {
    for (Operation &op : body)
      chosen[claimOf(&op).key] = &op;
  }

  LogicalResult add(Operation *op) {
    Claim claim = claimOf(op);
    if (!claim.key)
      return op->emitOpError("cannot be linked: it is not of the go dialect");
    Operation *&known = chosen[claim.key];
    if (known) {
      Claim earlier = claimOf(known);
      if (earlier.type != claim.type)
        return conflict(op, known, "has two types");
      if (std::min(earlier.strength, claim.strength) == Strength::Unique)
        return conflict(op, known, "is defined twice");
      if (claim.strength <= earlier.strength)
        return success();
      known->erase();
    }
    known = op;
    // In text, a type must come before its uses.
    op->moveBefore(&body, isa<TypeOp>(op) ? body.begin() : body.end());
    return success();
  }

private:
  static LogicalResult conflict(Operation *op, Operation *known,
                                StringRef problem) {
    InFlightDiagnostic error = emitError(op->getLoc())
                               << claimOf(op).key << ' ' << problem;
    error.attachNote(known->getLoc()) << "the other declaration";
    return error;
  }

  Block &body;
  DenseMap<Attribute, Operation *> chosen;
};

} // namespace

static void appendPaths(ModuleOp module, SmallVectorImpl<Attribute> &paths) {
  if (auto held = module->getAttrOfType<ArrayAttr>(GoDialect::packagesAttrName))
    llvm::append_range(paths, held);
  else if (Attribute path = module->getAttr(GoDialect::packageAttrName))
    paths.push_back(path);
}

static void appendList(ModuleOp program, ModuleOp package, StringRef name) {
  if (!package->hasAttr(name))
    return;
  SmallVector<Attribute> items;
  for (ModuleOp module : {program, package})
    if (auto own = module->getAttrOfType<ArrayAttr>(name))
      llvm::append_range(items, own);
  program->setAttr(name, ArrayAttr::get(program.getContext(), items));
}

LogicalResult linkModules(ModuleOp program,
                          MutableArrayRef<OwningOpRef<ModuleOp>> packages) {
  SmallVector<Attribute> paths;
  appendPaths(program, paths);
  Linker linker(program);
  for (OwningOpRef<ModuleOp> &package : packages) {
    if (Attribute arch = package.get()->getAttr(GoDialect::archAttrName))
      program->setAttr(GoDialect::archAttrName, arch);
    appendPaths(*package, paths);
    appendList(program, *package, "llvm.module_asm");
    appendList(program, *package, GoDialect::debugTypesAttrName);
    for (Operation &op : llvm::make_early_inc_range(*package->getBody()))
      if (failed(linker.add(&op)))
        return failure();
    package = nullptr;
  }
  program->setAttr(GoDialect::packagesAttrName,
                   ArrayAttr::get(program.getContext(), paths));
  return success();
}

} // namespace gomlir::go
