// What became of calls, checks and loops, for `-gcflags=-m`.

#include "lib/CodeGen/Stages.h"

#include "llvm/ADT/StringSwitch.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/DiagnosticHandler.h"
#include "llvm/IR/DiagnosticInfo.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"

using namespace llvm;

namespace gomlir::codegen {

/// LLVM's own words, where Go has no better ones.
static std::string
explainScalarLoop(const DiagnosticInfoIROptimization &remark) {
  std::string words = remark.getMsg();
  // LLVM has a dozen names for this.
  if (StringRef(words).contains_insensitive("early exit") ||
      StringRef(words).contains("faulting load"))
    return "a check, a break or a return may end it early";
  return StringSwitch<StringRef>(remark.getRemarkName())
      .Cases({"CantVectorizeLibcall", "CantVectorizeCall",
              "CantVectorizeInstruction"},
             "it makes a call")
      .Cases({"CantReorderFPOps", "StrictFPReduction"},
             "its floating-point operations must keep their order")
      .Cases({"UnsafeDep", "UnsafeMemDep", "UniformStore",
              "CantVectorizeStoreToLoopInvariantAddress"},
             "an iteration may depend on what another stores")
      .Cases({"CantIdentifyArrayBounds", "CantCheckMemDepsAtRunTime",
              "CantReorderMemOps"},
             "it is not known which elements it touches")
      .Cases({"NonReductionValueUsedOutsideLoop", "UnidentifiedPHI",
              "NoInductionVariable"},
             "a variable carries a value from one iteration to the next")
      .Cases({"ValueUsedOutsideLoop"},
             "a value of its last iteration is used later")
      .Cases({"CantComputeNumberOfIterations", "UnsupportedUncountableLoop"},
             "its number of iterations is not known when it starts")
      .Cases({"CFGNotUnderstood", "LoopContainsUnsupportedSwitch",
              "LoopContainsUnsupportedTerminator", "NoCFGForSelect"},
             "its branches are too involved")
      .Case("VectorizationNotBeneficial", "vectors would not be faster")
      .Default(StringRef(words).split("loop not vectorized: ").second)
      .str();
}

/// The vectoriser leaves a fallback alone as soon as it sees its attributes.
static bool isDeclined(const DiagnosticInfoIROptimization &remark) {
  return remark.getRemarkName().contains("Disabled");
}

static void report(const RemarkHandler &handler, const DILocation *location,
                   const Twine &message) {
  while (location && location->getInlinedAt())
    location = location->getInlinedAt();
  if (location && location->getLine())
    handler({location->getFilename().str(), location->getLine(),
             location->getColumn(), message.str()});
}

namespace {

struct Listener : DiagnosticHandler {
  explicit Listener(const RemarkHandler &handler) : handler(handler) {}

  bool isAnalysisRemarkEnabled(StringRef pass) const override {
    return pass == "loop-vectorize";
  }
  bool isMissedOptRemarkEnabled(StringRef pass) const override {
    return pass == "loop-vectorize";
  }
  bool isPassedOptRemarkEnabled(StringRef pass) const override {
    return pass == "loop-vectorize" || pass == "inline";
  }
  bool isAnyRemarkEnabled() const override { return true; }

  bool handleDiagnostics(const DiagnosticInfo &diagnostic) override {
    const auto *remark = dyn_cast<DiagnosticInfoIROptimization>(&diagnostic);
    if (remark && remark->isEnabled() && remark->isLocationAvailable())
      translate(*remark);
    return remark;
  }

  void translate(const DiagnosticInfoIROptimization &remark) {
    DiagnosticLocation place = remark.getLocation();
    auto say = [&](const Twine &message) {
      handler({place.getRelativePath().str(), place.getLine(),
               place.getColumn(), message.str()});
    };
    auto get = [&](StringRef key) -> StringRef {
      const auto *found = find_if(remark.getArgs(), [&](const auto &argument) {
        return argument.Key == key;
      });
      return found == remark.getArgs().end() ? StringRef() : found->Val;
    };

    const StringRef name = remark.getRemarkName();
    if (remark.getPassName() == "inline")
      return say("inlining call to " + get("Callee"));
    if (isDeclined(remark))
      return;
    if (name == "Vectorized")
      say("loop vectorised, " + get("VectorizationFactor") +
          " elements at a time");
    // Further reasons mostly follow from the first.
    if (reason.empty())
      reason = explainScalarLoop(remark);
    // These verdicts, unlike the reasons before them, have the loop's position.
    const bool isRefusal =
        name == "MissedDetails" || name == "VectorizationNotBeneficial";
    // Only a schedule leaves vectors for the vectoriser to stumble over.
    if (isRefusal && reason != "instruction return type cannot be vectorized")
      say("loop stays scalar" + (reason.empty() ? "" : ": " + reason));
    if (isRefusal || name == "Vectorized")
      reason.clear();
  }

  const RemarkHandler &handler;
  std::string reason;
};

} // namespace

Explainer::Explainer(Module &module, const RemarkHandler &handler)
    : module(module), handler(handler),
      original(module.getContext().getDiagnosticHandler()) {
  module.getContext().setDiagnosticHandler(std::make_unique<Listener>(handler));
}

Explainer::~Explainer() {
  module.getContext().setDiagnosticHandler(std::move(original));
  for (auto [symbol, check] : {std::pair("gort_panic_bounds", "bounds check"),
                               {"gort_panic_nil", "nil check"},
                               {"gort_panic_divide", "check of divisor"},
                               {"gort_panic_shift", "check of shift count"}})
    if (Function *panic = module.getFunction(symbol))
      for (User *user : panic->users())
        if (auto *call = dyn_cast<CallBase>(user))
          report(handler, call->getDebugLoc(),
                 Twine(check) + (call->hasFnAttr(fallbackCheckAttribute)
                                     ? " moved before the loop"
                                     : " remains"));
}

} // namespace gomlir::codegen
