// Generates the code of a large package on several threads. The module is cut
// after optimisation, so that the program is no slower for it. LLVM's
// SplitModule would copy the whole module for each part, on one thread; here a
// thread reads from bitcode only the functions that are its own.

#include "lib/CodeGen/Stages.h"
#include "lib/Support/Thread.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Bitcode/BitcodeReader.h"
#include "llvm/Bitcode/BitcodeWriter.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/xxhash.h"
#include "llvm/Target/TargetMachine.h"
#include "llvm/Transforms/IPO/FunctionImport.h"

using namespace llvm;

namespace gomlir::codegen {

/// Some seconds of work, beside which reading the declarations costs little.
constexpr size_t instructionsPerPart = 100'000;
constexpr size_t maxParts = 16;

/// By name, the part of each function. Variables are all in the first.
using Parts = StringMap<size_t>;

/// Gives the level of optimisation of each part. They are runs of functions of
/// about equal size, and then one for the functions that are too large.
static SmallVector<unsigned> divide(Module &module, unsigned optLevel,
                                    Parts &parts) {
  auto getWork = [](const Function &function) -> size_t {
    return function.hasOptNone() ? 0 : function.getInstructionCount();
  };
  const size_t total = sum_of(map_range(module, getWork), size_t(1));
  const size_t count =
      std::clamp<size_t>(total / instructionsPerPart, 1, maxParts);
  SmallVector<unsigned> levels(count, optLevel);
  size_t before = 0;
  for (Function &function : module) {
    if (function.isDeclaration())
      continue;
    if (function.hasOptNone()) {
      levels.resize(count + 1, 0);
      parts[function.getName()] = count;
    } else if (count > 1) {
      parts[function.getName()] = before * count / total;
    }
    before += getWork(function);
  }
  return levels;
}

/// Makes local symbols linkable, under names that no other package has.
static void shareLocals(Module &module, Parts &parts) {
  const std::string suffix =
      ".part." +
      utohexstr(xxh3_64bits(module.getSourceFileName()), /*LowerCase=*/true);
  for (GlobalObject &object : module.global_objects()) {
    if (!object.hasLocalLinkage() || object.hasSection())
      continue;
    const size_t part = parts.lookup(object.getName());
    // A constant among the users may lead anywhere.
    if (all_of(object.users(), [&](User *user) {
          auto *instruction = dyn_cast<Instruction>(user);
          return instruction &&
                 parts.lookup(instruction->getFunction()->getName()) == part;
        }))
      continue;
    object.setName(object.getName() + suffix);
    object.setLinkage(GlobalValue::ExternalLinkage);
    object.setVisibility(GlobalValue::HiddenVisibility);
    parts[object.getName()] = part;
  }
}

static void keepPart(Module &module, const Parts &parts, size_t part) {
  if (part != 0)
    module.setModuleInlineAsm("");
  for (GlobalObject &object : module.global_objects())
    if (!object.isDeclaration() && parts.lookup(object.getName()) != part)
      convertToDeclaration(object);
  // Such as the list of what is used, which cannot be merely declared.
  for (GlobalVariable &variable : make_early_inc_range(module.globals()))
    if (variable.isDeclaration() && variable.getName().starts_with("llvm."))
      variable.eraseFromParent();
}

static Expected<std::string> emit(Module &module, const Target &target,
                                  const Options &options, unsigned optLevel) {
  SmallString<0> object;
  raw_svector_ostream os(object);
  if (Error error = emitMachineCode(
          module, *createTargetMachine(target, optLevel), options, os))
    return error;
  return object.str().str();
}

Expected<std::vector<std::string>>
emitInParts(Module &module, const Target &target, const Options &options) {
  Parts parts;
  const SmallVector<unsigned> levels = divide(module, options.optLevel, parts);
  std::vector<std::string> objects(levels.size());
  SmallString<0> bitcode;
  if (objects.size() > 1) {
    shareLocals(module, parts);
    raw_svector_ostream os(bitcode);
    WriteBitcodeToFile(module, os);
    keepPart(module, parts, 0);
  }

  auto emitPart = [&](size_t part) -> Expected<std::string> {
    if (part == 0)
      return emit(module, target, options, levels[part]);
    LLVMContext context;
    auto copy = getLazyBitcodeModule({bitcode, "part"}, context);
    if (!copy)
      return copy.takeError();
    keepPart(**copy, parts, part);
    if (Error error = (*copy)->materializeAll())
      return error;
    return emit(**copy, target, options, levels[part]);
  };
  if (Error error =
          tryEachInParallel(objects.size(), options.threads, [&](size_t part) {
            return emitPart(part).moveInto(objects[part]);
          }))
    return error;
  return objects;
}

} // namespace gomlir::codegen
