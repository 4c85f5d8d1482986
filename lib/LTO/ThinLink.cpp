#include "lib/LTO/ThinLink.h"

#include "lib/CodeGen/Stages.h"
#include "lib/LTO/Liveness.h"

#include "llvm/Analysis/ModuleSummaryAnalysis.h"
#include "llvm/Analysis/ProfileSummaryInfo.h"
#include "llvm/Bitcode/BitcodeReader.h"
#include "llvm/Bitcode/BitcodeWriter.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/MDBuilder.h"
#include "llvm/IR/Module.h"
#include "llvm/Target/TargetMachine.h"
#include "llvm/Transforms/IPO/FunctionImport.h"
#include "llvm/Transforms/Utils/CallPromotionUtils.h"
#include "llvm/Transforms/Utils/FunctionImportUtils.h"

using namespace llvm;

namespace gomlir::lto {

/// A call through an interface tests for at most so many functions.
constexpr size_t maxGuessedCallees = 3;

/// Whether another package may have a copy of the symbol's definition.
static bool isImportable(const GlobalObject &object) {
  // Methods are removed from a table only where it is defined.
  const auto *function = dyn_cast<Function>(&object);
  if (!function)
    return !object.hasMetadata("go.methods");
  // The declaration of an entry point says more than its body would. A copy of
  // `main` would have the runtime compiled again after each edit.
  return !object.getName().starts_with("gort_") &&
         object.getName() != "main.main" &&
         !function->hasFnAttribute(noSplitAttribute);
}

std::string writeUnit(Module &package, const codegen::Target &target) {
  // Reading the package's assembly needs the back end.
  package.setTargetTriple(target.triple);
  package.setDataLayout(
      codegen::createTargetMachine(target, 0)->createDataLayout());
  ProfileSummaryInfo profile(package);
  ModuleSummaryIndex summary =
      buildModuleSummaryIndex(package, nullptr, &profile);
  for (const GlobalObject &object : package.global_objects())
    if (!object.isDeclaration() && !isImportable(object))
      summary.getGlobalValueSummary(object)->setNotEligibleToImport();

  std::unique_ptr<Module> facts = writeFacts(package);
  SmallVector<char, 0> bitcode;
  BitcodeWriter writer(bitcode);
  writer.writeModule(package, /*ShouldPreserveUseListOrder=*/false, &summary,
                     /*GenerateHash=*/true);
  writer.writeModule(*facts);
  writer.writeStrtab();
  return {bitcode.begin(), bitcode.end()};
}

struct ThinLink::State {
  Error read(MemoryBufferRef unit);
  void choosePrevailing();
  void addGuessedCalls();
  void findShared();
  void settleLinkage();

  ArrayRef<std::pair<GUID, StringRef>> guessCallees(StringRef selector) const;
  Error readLive(Module &module) const;
  void devirtualize(Module &module) const;

  /// By name, in the order of the units.
  MapVector<StringRef, BitcodeModule> modules;
  ModuleSummaryIndex index{/*HaveGVs=*/false};
  Facts facts;
  Implementations implementations;
  /// The copy of each symbol that is generated.
  DenseMap<GUID, GlobalValueSummary *> prevailing;
  /// The symbols that are used outside the unit of that copy.
  DenseSet<GUID> shared;
  DenseMap<StringRef, GVSummaryMapTy> definitions;
  FunctionImporter::ImportListsTy imports;
};

//===----------------------------------------------------------------------===//
// The whole program
//===----------------------------------------------------------------------===//

Error ThinLink::State::read(MemoryBufferRef unit) {
  Expected<std::vector<BitcodeModule>> parts = getBitcodeModuleList(unit);
  if (!parts)
    return parts.takeError();
  if (parts->size() != 2)
    return createStringError(unit.getBufferIdentifier() +
                             " was not compiled with -flto");
  LLVMContext context;
  Expected<std::unique_ptr<Module>> written =
      parts->back().parseModule(context);
  if (!written)
    return written.takeError();
  facts.read(**written);
  modules.try_emplace(unit.getBufferIdentifier(), parts->front());
  return parts->front().readSummary(index, unit.getBufferIdentifier());
}

void ThinLink::State::choosePrevailing() {
  auto isUnique = [](const GlobalValueSummary *copy) {
    return !GlobalValue::isWeakForLinker(copy->linkage());
  };
  for (auto &[symbol, info] : index) {
    for (const std::unique_ptr<GlobalValueSummary> &copy :
         info.getSummaryList()) {
      if (GlobalValue::isAvailableExternallyLinkage(copy->linkage()))
        continue;
      GlobalValueSummary *&best = prevailing[symbol];
      if (!best || (isUnique(copy.get()) && !isUnique(best)))
        best = copy.get();
      else if (isUnique(copy.get()))
        shared.insert(symbol); // for the linker to report
    }
  }
}

ArrayRef<std::pair<GUID, StringRef>>
ThinLink::State::guessCallees(StringRef selector) const {
  auto found = implementations.find(selector);
  if (found == implementations.end() ||
      found->second.size() > maxGuessedCallees ||
      is_contained(found->second.values(), ""))
    return {};
  return found->second.getArrayRef();
}

/// Lets the callees that `devirtualize` will name be imported.
void ThinLink::State::addGuessedCalls() {
  // The order of the search must not show in the code.
  for (auto &entry : implementations) {
    auto callees = entry.second.takeVector();
    sort(callees);
    for (auto callee : callees)
      entry.second.insert(callee);
  }
  for (const auto &[symbol, known] : facts.symbols) {
    ValueInfo caller = index.getValueInfo(symbol);
    if (!caller || !index.isGUIDLive(symbol))
      continue;
    for (StringRef selector : known.selectors) {
      for (GUID callee : make_first_range(guessCallees(selector))) {
        shared.insert(callee);
        for (const std::unique_ptr<GlobalValueSummary> &copy :
             caller.getSummaryList())
          cast<FunctionSummary>(*copy).addCall(
              {index.getOrInsertValueInfo(callee), CalleeInfo()});
      }
    }
  }
}

void ThinLink::State::findShared() {
  for (auto &[symbol, info] : index) {
    for (const std::unique_ptr<GlobalValueSummary> &user :
         info.getSummaryList()) {
      if (!user->isLive())
        continue;
      auto use = [&](ValueInfo used) {
        GlobalValueSummary *definition = prevailing.lookup(used.getGUID());
        if (definition && definition->modulePath() != user->modulePath())
          shared.insert(used.getGUID());
      };
      for_each(user->refs(), use);
      if (auto *function = dyn_cast<FunctionSummary>(user.get()))
        for_each(make_first_range(function->calls()), use);
    }
  }
}

/// Decides what each unit imports. Then each symbol is generated once, and is
/// internal unless it is shared.
void ThinLink::State::settleLinkage() {
  index.collectDefinedGVSummariesPerModule(definitions);
  DenseMap<StringRef, FunctionImporter::ExportSetTy> exports;
  ComputeCrossModuleImport(
      index, definitions,
      [&](GUID symbol, const GlobalValueSummary *copy) {
        return prevailing.lookup(symbol) == copy;
      },
      imports, exports);
  for (const FunctionImporter::ExportSetTy &exported :
       make_second_range(exports))
    for (ValueInfo symbol : exported)
      shared.insert(symbol.getGUID());

  for (auto &[symbol, info] : index) {
    for (const std::unique_ptr<GlobalValueSummary> &copy :
         info.getSummaryList()) {
      if (copy.get() == prevailing.lookup(symbol))
        copy->setLinkage(!shared.contains(symbol) ? GlobalValue::InternalLinkage
                         : GlobalValue::isWeakForLinker(copy->linkage())
                             ? GlobalValue::WeakODRLinkage
                             : GlobalValue::ExternalLinkage);
      else if (GlobalValue::isWeakForLinker(copy->linkage()))
        copy->setLinkage(GlobalValue::AvailableExternallyLinkage);
    }
  }
}

ThinLink::ThinLink(std::unique_ptr<State> state) : state(std::move(state)) {}
ThinLink::ThinLink(ThinLink &&) noexcept = default;
ThinLink::~ThinLink() = default;

Expected<ThinLink> ThinLink::create(ArrayRef<MemoryBufferRef> units,
                                    ArrayRef<std::string> roots,
                                    const codegen::Target &target) {
  // An import from a package with assembly needs the back end to be registered.
  codegen::createTargetMachine(target, 0);
  auto state = std::make_unique<State>();
  for (MemoryBufferRef unit : units)
    if (Error error = state->read(unit))
      return error;
  for (StringRef name : roots)
    state->shared.insert(GlobalValue::getGUIDAssumingExternalLinkage(name));
  for (const auto &[symbol, known] : state->facts.symbols)
    if (known.isRoot)
      state->shared.insert(symbol);

  state->implementations = markLive(state->index, state->facts, state->shared);
  state->choosePrevailing();
  state->addGuessedCalls();
  state->findShared();
  state->index.propagateAttributes(state->shared);
  state->settleLinkage();
  return ThinLink(std::move(state));
}

//===----------------------------------------------------------------------===//
// One unit
//===----------------------------------------------------------------------===//

/// Only tables of methods still refer to what is dead.
static void erase(GlobalObject &dead) {
  Module &module = *dead.getParent();
  dead.removeDeadConstantUsers();
  // A null function would say that the type lacks the method, and a null
  // descriptor has no distance from the table.
  if (!dead.use_empty())
    dead.replaceAllUsesWith(
        module
            .getOrInsertFunction("gort_removed_method",
                                 Type::getVoidTy(module.getContext()))
            .getCallee());
  dead.eraseFromParent();
}

/// Reads the rest of a lazy module, except for what is dead.
Error ThinLink::State::readLive(Module &module) const {
  SmallVector<GlobalObject *> dead;
  for (GlobalObject &object : module.global_objects()) {
    // A record goes with the copy of its subject that is generated.
    auto *variable = dyn_cast<GlobalVariable>(&object);
    GlobalObject *subject = variable ? codegen::getSubject(*variable) : nullptr;
    GlobalValueSummary *owner =
        subject ? prevailing.lookup(subject->getGUID()) : nullptr;
    if (!index.isGUIDLive(object.getGUID()) ||
        (owner && owner->modulePath() != module.getName()))
      dead.push_back(&object);
  }
  for (GlobalObject *object : dead)
    convertToDeclaration(*object);
  if (Error error = module.materializeAll())
    return error;
  for (GlobalObject *object : dead)
    erase(*object);
  return Error::success();
}

/// Tests for the few functions that a call can reach. The call through the itab
/// stays, for the methods that reflect makes.
void ThinLink::State::devirtualize(Module &module) const {
  SmallVector<CallBase *> calls;
  for (Function &function : module)
    for (Instruction &instruction : instructions(function))
      if (auto *call = dyn_cast<CallBase>(&instruction);
          call && call->hasFnAttr(selectorAttribute))
        calls.push_back(call);

  MDBuilder weights(module.getContext());
  for (CallBase *call : calls) {
    auto callees =
        guessCallees(call->getFnAttr(selectorAttribute).getValueAsString());
    call->removeFnAttr(selectorAttribute);
    size_t others = callees.size();
    for (StringRef name : make_second_range(callees)) {
      auto *callee = dyn_cast<Function>(
          module.getOrInsertFunction(name, call->getFunctionType())
              .getCallee());
      --others;
      if (callee && callee->getFunctionType() == call->getFunctionType())
        promoteCallWithIfThenElse(*call, callee,
                                  others
                                      ? weights.createBranchWeights(1, others)
                                      : weights.createLikelyBranchWeights());
    }
  }
}

Expected<std::unique_ptr<Module>> ThinLink::load(size_t unit,
                                                 LLVMContext &context) const {
  auto open = [&](StringRef name, bool isImporting) {
    BitcodeModule bitcode = state->modules.find(name)->second;
    return bitcode.getLazyModule(
        context, /*ShouldLazyLoadMetadata=*/isImporting, isImporting);
  };
  const StringRef name = state->modules.getArrayRef()[unit].first;
  Expected<std::unique_ptr<Module>> loaded = open(name, /*isImporting=*/false);
  if (!loaded)
    return loaded;
  Module &module = **loaded;
  if (Error error = state->readLive(module))
    return error;

  const GVSummaryMapTy definitions = state->definitions.lookup(name);
  renameModuleForThinLTO(module, state->index,
                         /*ClearDSOLocalOnDeclarations=*/false);
  thinLTOFinalizeInModule(module, definitions, /*PropagateAttrs=*/false);
  thinLTOInternalizeModule(module, definitions);
  FunctionImporter importer(
      state->index,
      [&](StringRef source) { return open(source, /*isImporting=*/true); },
      /*ClearDSOLocalOnDeclarations=*/false);
  if (Error error =
          importer.importFunctions(module, state->imports.lookup(name))
              .takeError())
    return error;
  state->devirtualize(module);
  return loaded;
}

} // namespace gomlir::lto
