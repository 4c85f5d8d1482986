// Each kind of fact is a named list of tuples, which begin with their symbol.

#include "lib/LTO/Facts.h"

#include "lib/CodeGen/Stages.h"

#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"
#include "llvm/Object/ModuleSymbolTable.h"

using namespace llvm;

namespace gomlir::lto {

/// Whether the function holds code, inlined or not, with which reflect reads a
/// method from a descriptor.
static bool reflects(const Function &function) {
  for (const Instruction &instruction : instructions(function))
    for (const DILocation *location = instruction.getDebugLoc(); location;
         location = location->getInlinedAt())
      if (is_contained({"reflect.Value.Method", "reflect.(*rtype).Method",
                        "reflect.StructOf"},
                       location->getScope()->getSubprogram()->getName()))
        return true;
  return false;
}

static void forEachAssemblySymbol(const Module &package,
                                  function_ref<void(StringRef)> visit) {
  ModuleSymbolTable::CollectAsmSymbols(
      package,
      [&](StringRef name, object::BasicSymbolRef::Flags) { visit(name); });
  // That overlooks relocations, which are how Go's assembly uses a symbol.
  for (StringRef line : split(package.getModuleInlineAsm(), '\n'))
    if (line.starts_with(".reloc ") && line.contains('"'))
      visit(line.split('"').second.rsplit('"').first);
}

namespace {

class FactWriter {
public:
  explicit FactWriter(Module &facts) : facts(facts) {}

  void describe(Function &function) {
    SetVector<StringRef> selectors;
    for (Instruction &instruction : instructions(function))
      if (auto *call = dyn_cast<CallBase>(&instruction))
        if (Attribute selector = call->getFnAttr(selectorAttribute);
            selector.isValid())
          selectors.insert(selector.getValueAsString());
    for (StringRef selector : selectors)
      add("selectors", function.getGUID(), selector);
    if (reflects(function))
      add("reflects", function.getGUID());
  }

  void describe(GlobalVariable &variable) {
    if (GlobalObject *subject = codegen::getSubject(variable))
      add("records", subject->getGUID(), variable.getGUID());
    MDNode *pairs = variable.getMetadata("go.methods");
    auto getText = [&](unsigned index) {
      return cast<MDString>(pairs->getOperand(index))->getString();
    };
    for (unsigned i = 0; pairs && i < pairs->getNumOperands(); i += 2)
      if (GlobalValue *symbol =
              variable.getParent()->getNamedValue(getText(i + 1)))
        add("methods", variable.getGUID(), getText(i), symbol->getGUID(),
            symbol->hasLocalLinkage() ? "" : symbol->getName());
  }

  template <typename... Values>
  void add(StringRef kind, Values... values) {
    facts.getOrInsertNamedMetadata(kind)->addOperand(
        MDNode::get(facts.getContext(), {encode(values)...}));
  }

private:
  Metadata *encode(StringRef text) {
    return MDString::get(facts.getContext(), text);
  }
  Metadata *encode(GUID symbol) {
    return ConstantAsMetadata::get(
        ConstantInt::get(Type::getInt64Ty(facts.getContext()), symbol));
  }

  Module &facts;
};

} // namespace

std::unique_ptr<Module> writeFacts(Module &package) {
  auto facts = std::make_unique<Module>("facts", package.getContext());
  FactWriter writer(*facts);
  for (Function &function : package)
    writer.describe(function);
  for (GlobalVariable &variable : package.globals())
    writer.describe(variable);
  forEachAssemblySymbol(package, [&](StringRef name) {
    writer.add("roots", GlobalValue::getGUIDAssumingExternalLinkage(name));
  });
  return facts;
}

void Facts::read(const Module &written) {
  auto getSymbol = [](const MDNode *fact, unsigned index) {
    return mdconst::extract<ConstantInt>(fact->getOperand(index))
        ->getZExtValue();
  };
  auto getText = [&](const MDNode *fact, unsigned index) {
    return strings.save(cast<MDString>(fact->getOperand(index))->getString());
  };
  for (const NamedMDNode &list : written.named_metadata()) {
    const StringRef kind = list.getName();
    for (const MDNode *fact : list.operands()) {
      SymbolFacts &known = symbols[getSymbol(fact, 0)];
      if (kind == "methods")
        known.methods.push_back(
            {getText(fact, 1), getSymbol(fact, 2), getText(fact, 3)});
      else if (kind == "selectors")
        known.selectors.push_back(getText(fact, 1));
      else if (kind == "records")
        known.records.push_back(getSymbol(fact, 1));
      known.reflects |= kind == "reflects";
      known.isRoot |= kind == "roots";
    }
  }
}

} // namespace gomlir::lto
