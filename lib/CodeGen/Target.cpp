#include "lib/CodeGen/Target.h"

#include "lib/CodeGen/Stages.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/MC/MCSubtargetInfo.h"
#include "llvm/MC/TargetRegistry.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/TargetSelect.h"
#include "llvm/Target/TargetMachine.h"
#include "llvm/TargetParser/Host.h"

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
    features += ",+v,+zicond,+zfa,+zcb";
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

  // Only global options control these.
  auto setDefault = [](StringRef name, StringRef value) {
    cl::Option *option = cl::getRegisteredOptions().lookup(name);
    if (option && !option->getNumOccurrences())
      option->addOccurrence(/*pos=*/0, name, value);
  };
  // It turns `min` and `max` in loops into branches, on the guess that they are
  // predictable.
  setDefault("x86-cmov-converter", "false");
  // Recovery would leave the redzones of the frames that it drops.
  setDefault("asan-stack", "false");
  // The write barrier needs the size of each store.
  setDefault("scalable-vectorization", "off");
  // A tuning file's vector width must not reorder a sum of floats.
  setDefault("hints-allow-reordering", "false");
}

static const llvm::Target &getBackEnd(const Triple &triple) {
  static std::once_flag initialized;
  std::call_once(initialized, initializeBackEnds);
  std::string error;
  const llvm::Target *backEnd = TargetRegistry::lookupTarget(triple, error);
  assert(backEnd && "Target::get names only registered targets");
  return *backEnd;
}

Error Target::selectProcessor(StringRef name) {
  std::vector<std::string> added;
  if (name == "native") {
    if (Triple(sys::getProcessTriple()).getArch() != triple.getArch())
      return createStringError(
          "this machine is not of the target's architecture");
    name = sys::getHostCPUName();
    for (const auto &[feature, isPresent] : sys::getHostCPUFeatures())
      added.push_back((isPresent ? "+" : "-") + feature.str());
    sort(added);
  }
  std::unique_ptr<MCSubtargetInfo> baseline(
      getBackEnd(triple).createMCSubtargetInfo(triple, "", features));
  if (!baseline->isCPUStringValid(name))
    return createStringError("LLVM knows no such processor for " +
                             triple.getArchName());
  std::unique_ptr<MCSubtargetInfo> chosen(
      getBackEnd(triple).createMCSubtargetInfo(triple, name, ""));
  if (!triple.isAArch64() && !chosen->checkFeatures("+64bit"))
    return createStringError("the processor does not have 64 bits");

  // The runtime neither saves these registers nor knows the size of their
  // spills.
  if (triple.isAArch64())
    append_values(added, "-sve", "-sme");
  else if (triple.isX86())
    added.emplace_back("-egpr");
  if (!features.empty())
    added.insert(added.begin(), features);
  cpu = name;
  features = join(added, ",");
  return Error::success();
}

unsigned Target::getVectorBits() const {
  std::unique_ptr<MCSubtargetInfo> processor(
      getBackEnd(triple).createMCSubtargetInfo(triple, cpu, features));
  if (triple.isX86())
    return processor->checkFeatures("+avx512f") ? 512
           : processor->checkFeatures("+avx")   ? 256
                                                : 128;
  return triple.isAArch64() || processor->checkFeatures("+v") ? 128 : 64;
}

std::unique_ptr<TargetMachine> createTargetMachine(const Target &target,
                                                   unsigned optLevel) {
  TargetOptions options;
  options.FunctionSections = true;
  options.DataSections = true;
  options.UseInitArray = true;
  options.UniqueSectionNames = false;
  options.MCOptions.AsmVerbose = true;
  if (target.triple.isRISCV())
    options.MCOptions.ABIName = "lp64d";

  std::unique_ptr<TargetMachine> machine(
      getBackEnd(target.triple)
          .createTargetMachine(
              target.triple, target.cpu, target.features, options,
              target.isPositionIndependent ? Reloc::PIC_ : Reloc::Static,
              CodeModel::Small,
              CodeGenOpt::getLevel(static_cast<int>(optLevel))
                  .value_or(CodeGenOptLevel::Default)));
  // ARM64 would use it at -O0, where FastISel is quicker.
  machine->setGlobalISel(false);
  return machine;
}

} // namespace gomlir::codegen
