#include "lib/CodeGen/Target.h"

#include "lib/CodeGen/Stages.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/MC/TargetRegistry.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/TargetSelect.h"
#include "llvm/Target/TargetMachine.h"

#include <mutex>

using namespace llvm;

namespace gomlir::codegen {

static Error invalidLevel(StringRef variable, StringRef level,
                          StringRef choices) {
  return createStringError("invalid " + variable + " \"" + level +
                           "\": must be " + choices);
}

static Expected<Target> getAmd64(StringRef level) {
  if (!is_contained({"", "v1", "v2", "v3", "v4"}, level))
    return invalidLevel("GOAMD64", level, "v1, v2, v3 or v4");
  std::string cpu = "x86-64";
  if (!level.empty() && level != "v1")
    cpu += ("-" + level).str();
  return Target{Triple("x86_64-unknown-linux-gnu"), cpu, ""};
}

// Neither of the next two enables scalable vectors: a stack check needs the
// size of its frame at compile time.

static Expected<Target> getArm64(StringRef level) {
  auto invalid = [&] {
    return invalidLevel("GOARM64", level,
                        "v8.0 to v8.9 or v9.0 to v9.5, optionally followed by "
                        "\",lse\" and \",crypto\"");
  };
  SmallVector<StringRef> parts;
  (level.empty() ? "v8.0" : level).split(parts, ',');
  StringRef version = parts.front();
  bool isV9 = version.consume_front("v9.");
  unsigned minor = 0;
  if ((!isV9 && !version.consume_front("v8.")) || version.size() != 1 ||
      version.getAsInteger(10, minor) || (isV9 && minor > 5))
    return invalid();
  if (isV9)
    minor = std::min(minor + 5, 9U);

  std::string features = "+neon,+reserve-x28";
  if (minor)
    features += ",+v8." + utostr(minor) + "a";
  for (StringRef option : drop_begin(parts)) {
    if (option != "lse" && option != "crypto")
      return invalid();
    features += option == "lse" ? ",+lse" : ",+aes,+sha2";
  }
  return Target{Triple("aarch64-unknown-linux-gnu"), "generic", features};
}

static Expected<Target> getRiscv64(StringRef level) {
  if (!is_contained({"", "rva20u64", "rva22u64", "rva23u64"}, level))
    return invalidLevel("GORISCV64", level, "rva20u64, rva22u64 or rva23u64");
  std::string features = "+m,+a,+f,+d,+c,+reserve-x27";
  if (level >= "rva22u64")
    features += ",+zba,+zbb,+zbs";
  if (level >= "rva23u64")
    features += ",+zicond,+zfa,+zcb";
  return Target{Triple("riscv64-unknown-linux-gnu"), "generic-rv64", features};
}

Expected<Target> Target::get(StringRef goarch, StringRef level) {
  if (goarch == "amd64")
    return getAmd64(level);
  if (goarch == "arm64")
    return getArm64(level);
  if (goarch == "riscv64")
    return getRiscv64(level);
  return createStringError("unsupported GOARCH \"" + goarch +
                           "\": must be amd64, arm64 or riscv64");
}

static void initializeBackEnds() {
#define REGISTER(Name)                                                         \
  LLVMInitialize##Name##TargetInfo();                                          \
  LLVMInitialize##Name##Target();                                              \
  LLVMInitialize##Name##TargetMC();                                            \
  LLVMInitialize##Name##AsmPrinter();                                          \
  LLVMInitialize##Name##AsmParser()
  REGISTER(X86);
  REGISTER(AArch64);
  REGISTER(RISCV);
#undef REGISTER

  // This pass turns `min` and `max` in loops into branches, on the guess that
  // they are predictable. Only a global option controls it.
  cl::Option *converter =
      cl::getRegisteredOptions().lookup("x86-cmov-converter");
  if (converter && !converter->getNumOccurrences())
    converter->addOccurrence(/*pos=*/0, converter->ArgStr, "false");
}

std::unique_ptr<TargetMachine> createTargetMachine(const Target &target,
                                                   unsigned optLevel) {
  static std::once_flag initialized;
  std::call_once(initialized, initializeBackEnds);

  TargetOptions options;
  options.FunctionSections = true;
  options.DataSections = true;
  options.UniqueSectionNames = false;
  options.MCOptions.AsmVerbose = true;
  if (target.triple.isRISCV())
    options.MCOptions.ABIName = "lp64d";

  std::string error;
  const llvm::Target *backEnd =
      TargetRegistry::lookupTarget(target.triple, error);
  assert(backEnd && "Target::get names only registered targets");
  std::unique_ptr<TargetMachine> machine(backEnd->createTargetMachine(
      target.triple, target.cpu, target.features, options, Reloc::Static,
      CodeModel::Small,
      CodeGenOpt::getLevel(static_cast<int>(optLevel))
          .value_or(CodeGenOptLevel::Default)));
  // ARM64 would use it at -O0, where FastISel is quicker.
  machine->setGlobalISel(false);
  return machine;
}

} // namespace gomlir::codegen
