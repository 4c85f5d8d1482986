#include "lib/Cgo/DirectCalls.h"

#include "lib/LTO/ThinLink.h"

#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Bitcode/BitcodeReader.h"
#include "llvm/Bitcode/BitcodeWriter.h"
#include "llvm/IR/DebugInfo.h"
#include "llvm/IR/DiagnosticInfo.h"
#include "llvm/IR/DiagnosticPrinter.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"
#include "llvm/Linker/Linker.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Transforms/Utils/Cloning.h"

using namespace llvm;

namespace gomlir::cgo {

/// Beyond this, the cost of a call through cgo hardly counts.
constexpr unsigned maxInstructions = 200;

static std::string getCopyName(StringRef wrapper) {
  return (wrapper + ".direct").str();
}

/// Whether code generation turns it into plain instructions on any processor,
/// or into a function of libc that Go calls too.
static bool isHarmless(const IntrinsicInst &call) {
  switch (call.getIntrinsicID()) {
  case Intrinsic::fabs:
  case Intrinsic::fmuladd:
  case Intrinsic::sqrt:
  case Intrinsic::copysign:
    return true;
  default:
    return isa<MemIntrinsic>(call) || call.isAssumeLikeIntrinsic() ||
           (!call.getCalledFunction()->isTargetIntrinsic() &&
            call.doesNotAccessMemory() && !call.getType()->isFPOrFPVectorTy() &&
            !call.getType()->isPointerTy() &&
            none_of(call.args(), [](const Use &use) {
              return use->getType()->isFPOrFPVectorTy();
            }));
  }
}

namespace {
/// What a wrapper can reach.
class Closure {
public:
  /// Fails if the function, or one that it calls, could not run as Go.
  bool add(Function &function);

  SetVector<Function *> functions;
  /// What they use the address of.
  SetVector<GlobalValue *> addressed;

private:
  bool addAddresses(Value *value);
  bool add(Instruction &instruction);

  unsigned size = 0;
};
} // namespace

bool Closure::addAddresses(Value *value) {
  if (auto *global = dyn_cast<GlobalValue>(value)) {
    addressed.insert(global);
    // A goroutine changes threads.
    return !global->isThreadLocal();
  }
  auto *constant = dyn_cast<Constant>(value);
  return !constant || (!isa<BlockAddress>(constant) &&
                       all_of(constant->operand_values(),
                              [&](Value *part) { return addAddresses(part); }));
}

bool Closure::add(Instruction &instruction) {
  if (auto *variable = dyn_cast<AllocaInst>(&instruction))
    return variable->isStaticAlloca();
  // Wider numbers need registers that a stack check does not save.
  auto isOrdinary = [](Type *type) {
    return !type->isFloatingPointTy() || type->isFloatTy() ||
           type->isDoubleTy();
  };
  if (!isOrdinary(instruction.getType()) ||
      instruction.getOpcode() == Instruction::FRem)
    return false;
  auto *call = dyn_cast<CallBase>(&instruction);
  if (!all_of(call ? call->args() : instruction.operands(),
              [&](Value *value) { return addAddresses(value); }))
    return false;
  if (auto *intrinsic = dyn_cast<IntrinsicInst>(&instruction))
    return isHarmless(*intrinsic);
  if (!call)
    return true;
  Function *callee = call->getCalledFunction();
  return callee && isa<CallInst>(call) && add(*callee);
}

bool Closure::add(Function &function) {
  if (!functions.insert(&function))
    return true;
  auto isScalar = [](Type *type) { return !type->isVectorTy(); };
  size += function.getInstructionCount();
  return size <= maxInstructions && !function.isDeclaration() &&
         !function.isInterposable() && !function.isVarArg() &&
         all_of(function.getFunctionType()->subtypes(), isScalar) &&
         all_of(instructions(function),
                [&](Instruction &each) { return add(each); });
}

static Expected<std::unique_ptr<Module>> linkAll(ArrayRef<std::string> files,
                                                 LLVMContext &context) {
  std::string problem;
  context.setDiagnosticHandlerCallBack(
      [](const DiagnosticInfo *info, void *text) {
        raw_string_ostream os(*static_cast<std::string *>(text));
        DiagnosticPrinterRawOStream printer(os);
        info->print(printer);
      },
      &problem);
  std::unique_ptr<Module> all;
  for (const std::string &file : files) {
    Expected<std::unique_ptr<Module>> next =
        parseBitcodeFile(MemoryBufferRef(file, "cgo"), context);
    if (!next)
      return next.takeError();
    if (!all)
      all = std::move(*next);
    else if (Linker::linkModules(*all, std::move(*next)))
      return createStringError(problem);
  }
  context.setDiagnosticHandlerCallBack(nullptr);
  return all;
}

/// Copies functions, which then share their variables with the originals.
static std::unique_ptr<Module> copy(Module &all, const Closure &closure,
                                    ArrayRef<std::string> wrappers) {
  for (GlobalValue *global : closure.addressed) {
    if (global->hasLocalLinkage()) {
      // A wrapper's name is unique in the program.
      global->setName(wrappers.front() + "." + global->getName());
      global->setLinkage(GlobalValue::ExternalLinkage);
      global->setVisibility(GlobalValue::HiddenVisibility);
    }
  }

  auto unit = std::make_unique<Module>(wrappers.front(), all.getContext());
  ValueToValueMapTy map;
  for (GlobalValue *global : closure.addressed) {
    // Only the address matters.
    auto *declaration = new GlobalVariable(
        *unit, Type::getInt8Ty(all.getContext()), /*isConstant=*/false,
        global->hasExternalWeakLinkage() ? GlobalValue::ExternalWeakLinkage
                                         : GlobalValue::ExternalLinkage,
        nullptr, global->getName());
    map[global] = declaration;
  }
  DenseMap<Function *, Function *> copies;
  for (Function *function : closure.functions)
    copies[function] =
        Function::Create(function->getFunctionType(),
                         is_contained(wrappers, function->getName())
                             ? GlobalValue::ExternalLinkage
                             : GlobalValue::InternalLinkage,
                         getCopyName(function->getName()), *unit);
  for (Function *function : closure.functions) {
    Function *clone = copies[function];
    for (auto [from, to] : zip_equal(function->args(), clone->args()))
      map[&from] = &to;
    SmallVector<ReturnInst *> returns;
    CloneFunctionInto(clone, function, map,
                      CloneFunctionChangeType::DifferentModule, returns);
    for (Instruction &instruction : instructions(*function))
      if (auto *call = dyn_cast<CallInst>(&instruction)) {
        Function *callee = call->getCalledFunction();
        cast<CallInst>(map[call])->setCalledFunction(
            callee->isIntrinsic()
                ? unit->getOrInsertFunction(callee->getName(),
                                            callee->getFunctionType())
                : FunctionCallee(copies[callee]));
      }
    // What is left says how to generate code for C.
    clone->setAttributes(
        clone->getAttributes().removeFnAttributes(all.getContext()));
    clone->setComdat(nullptr);
    clone->setVisibility(GlobalValue::DefaultVisibility);
  }
  StripDebugInfo(*unit);
  return unit;
}

Expected<DirectCalls> findDirectCalls(ArrayRef<std::string> files,
                                      const codegen::Target &target) {
  LLVMContext context;
  Expected<std::unique_ptr<Module>> all = linkAll(files, context);
  if (!all)
    return all.takeError();

  DirectCalls result;
  Closure shared;
  for (Function &function : **all) {
    Closure closure;
    if (!function.getName().starts_with("_cgo_") ||
        !function.getName().contains("_Cfunc_") || !closure.add(function))
      continue;
    result.wrappers.emplace_back(function.getName());
    shared.functions.insert_range(closure.functions);
    shared.addressed.insert_range(closure.addressed);
  }
  if (!result.wrappers.empty())
    result.unit = lto::writeUnit(*copy(**all, shared, result.wrappers), target);
  raw_string_ostream os(result.rest);
  WriteBitcodeToFile(**all, os);
  return result;
}

std::string callDirectly(StringRef goText, ArrayRef<std::string> wrappers) {
  std::string text;
  std::string declarations;
  SmallVector<StringRef> functions;
  goText.split(functions, "\n}\n");
  for (StringRef function : functions) {
    auto [before, arguments] = function.split("\t_cgo_runtime_cgocall(");
    auto [wrapper, rest] = arguments.split(", uintptr");
    const bool isDirect = is_contained(wrappers, wrapper);
    std::string body = isDirect
                           ? (before + "\t" + wrapper + "_direct(" + rest).str()
                           : function.str();
    if (isDirect)
      declarations +=
          formatv("//go:linkname {0}_direct {1}\n//go:noescape\nfunc "
                  "{0}_direct(unsafe.Pointer)\n",
                  wrapper, getCopyName(wrapper));
    // Such a function cannot call back.
    for (StringRef line : split(body, '\n'))
      text +=
          (isDirect && line.starts_with("\t_Cgo_no_callback(") ? ""
                                                               : line.str()) +
          '\n';
    if (function.end() != goText.end())
      text += "}\n";
  }
  return text + declarations;
}

} // namespace gomlir::cgo
