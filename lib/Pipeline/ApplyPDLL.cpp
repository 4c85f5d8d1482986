// MLIR installs PDLL's parser only within `mlir-pdll`, so that is run to get
// the patterns in the pdl dialect. It knows none of our types, which patterns
// therefore spell in strings.

#include "dialects/Go/IR/GoTypes.h"
#include "lib/Pipeline/Passes.h"
#include "lib/Support/Process.h"

#include "mlir/AsmParser/AsmParser.h"
#include "mlir/Dialect/PDL/IR/PDL.h"
#include "mlir/Dialect/PDL/IR/PDLOps.h"
#include "mlir/Dialect/PDLInterp/IR/PDLInterp.h"
#include "mlir/Parser/Parser.h"
#include "mlir/Transforms/GreedyPatternRewriteDriver.h"
#include "llvm/Support/Path.h"

using namespace mlir;

namespace gomlir {

#define GEN_PASS_DEF_APPLYPDLL
#include "lib/Pipeline/Passes.h.inc"

/// The PDLL function `GoType(spelling: Attr) -> Type`.
static Type parseGoType(Attribute spelling) {
  auto text = dyn_cast_if_present<StringAttr>(spelling);
  return text ? parseType(("!go<" + text.getValue() + ">").str(),
                          text.getContext())
              : Type();
}

/// Whether a call is of `GoType` or `HasGoType`, as they are documented.
static bool isKnownCall(Operation *call) {
  auto constraint = dyn_cast<pdl::ApplyNativeConstraintOp>(call);
  bool fits =
      constraint
          ? constraint.getName() == "HasGoType" && call->getNumResults() == 0 &&
                call->getNumOperands() == 2 &&
                isa<pdl::ValueType>(call->getOperand(0).getType())
          : cast<pdl::ApplyNativeRewriteOp>(call).getName() == "GoType" &&
                call->getNumOperands() == 1 && call->getNumResults() == 1 &&
                isa<pdl::TypeType>(call->getResult(0).getType());
  return fits && call->getOperands().back().getDefiningOp<pdl::AttributeOp>();
}

/// The interpreter would end the process over what this refuses.
static WalkResult checkInterpretable(Operation *op) {
  if (isa<pdl::ApplyNativeConstraintOp, pdl::ApplyNativeRewriteOp>(op)) {
    if (!isKnownCall(op))
      return emitError(op->getLoc(), "this needs C++, which only a plugin has");
    auto spelling = op->getOperands().back().getDefiningOp<pdl::AttributeOp>();
    if (!parseGoType(spelling.getValueAttr()))
      return emitError(op->getLoc(), "expected a string with a Go type");
  }
  auto operation = dyn_cast<pdl::OperationOp>(op);
  std::optional<StringRef> name =
      operation ? operation.getOpName() : std::nullopt;
  if (!name)
    return WalkResult::advance();
  op->getContext()->getOrLoadDialect(name->split('.').first);
  if (!RegisteredOperationName::lookup(*name, op->getContext()))
    return emitError(op->getLoc(), "there is no op ") << *name;
  return WalkResult::advance();
}

namespace {

struct ApplyPDLLPass : impl::ApplyPDLLBase<ApplyPDLLPass> {
  using Base::Base;

  /// Gives the patterns in the pdl dialect, or null after an error.
  OwningOpRef<ModuleOp> compile(MLIRContext *context) {
    auto fail = [&](const Twine &message) {
      emitError(UnknownLoc::get(context), message);
      return nullptr;
    };
    if (file.empty())
      return fail("go-apply-pdll needs file=FILE");
    const char *compiler = GOMLIR_LLVM_TOOLS "/mlir-pdll";
    Command command{{compiler, "-x=mlir", file, "-I",
                     llvm::sys::path::parent_path(file).str()}};
    for (const std::string &folder : includeFolders)
      llvm::append_values(command.arguments, "-I", folder);
    std::string text;
    std::string errors;
    llvm::Expected<ExitStatus> status = runCommand(
        command, [&](StringRef part) { text += part; },
        [&](StringRef part) { errors += part; });
    if (!status)
      return fail(llvm::toString(status.takeError()));
    if (StringRef(errors).contains("unregistered dialect"))
      return fail(file + ": spell Go's types with GoType and HasGoType");
    if (!status->isSuccess())
      return fail("cannot compile PDLL:\n" + StringRef(errors).rtrim());

    context->loadDialect<go::GoDialect, pdl::PDLDialect>();
    auto module = parseSourceString<ModuleOp>(text, context);
    if (!module || module->walk(checkInterpretable).wasInterrupted())
      return nullptr;
    return module;
  }

  LogicalResult initialize(MLIRContext *context) override {
    OwningOpRef<ModuleOp> module = compile(context);
    if (!module)
      return failure();
    PDLPatternModule interpreted(std::move(module));
    interpreted.registerConstraintFunction(
        "HasGoType", [](PatternRewriter &, Value value, Attribute spelling) {
          return success(value.getType() == parseGoType(spelling));
        });
    interpreted.registerRewriteFunction(
        "GoType", [](PatternRewriter &, Attribute spelling) {
          return parseGoType(spelling);
        });
    patterns = RewritePatternSet(std::move(interpreted));
    return success();
  }

  void runOnOperation() override {
    // Merging blocks would give a call the position of another.
    auto config =
        GreedyRewriteConfig()
            .setRegionSimplificationLevel(GreedySimplifyRegionLevel::Disabled)
            .enableFolding(false)
            .enableConstantCSE(false)
            .setMaxNumRewrites(rewritesPerOp * countOps());
    if (succeeded(applyPatternsGreedily(getOperation(), patterns, config)))
      return;
    emitError(FileLineColLoc::get(&getContext(), file, 1, 1),
              "the rewrites do not end");
    signalPassFailure();
  }

  int64_t countOps() {
    int64_t count = 0;
    getOperation().walk([&](Operation *) { ++count; });
    return count;
  }

  static constexpr int64_t rewritesPerOp = 8;
  FrozenRewritePatternSet patterns;
};

} // namespace

LogicalResult describeRewrites(Pass &pass, MLIRContext &context,
                               std::string &description) {
  auto *rewriter = dyn_cast<ApplyPDLLPass>(&pass);
  if (!rewriter)
    return success();
  OwningOpRef<ModuleOp> module = rewriter->compile(&context);
  if (module)
    llvm::raw_string_ostream(description) << *module;
  return success(module.get() != nullptr);
}

} // namespace gomlir
