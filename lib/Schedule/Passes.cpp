#include "lib/Schedule/Passes.h"

#include "dialects/Go/IR/FunctionTrace.h"
#include "lib/Schedule/Default.h"
#include "lib/Schedule/Lower.h"
#include "lib/Schedule/Raise.h"
#include "lib/Schedule/Script.h"

#include "mlir/Analysis/CFGLoopInfo.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Transform/IR/TransformDialect.h"
#include "mlir/Support/FileUtilities.h"
#include "llvm/Support/MemoryBuffer.h"

using namespace mlir;

namespace gomlir::schedule {

#define GEN_PASS_DEF_LOWERNESTS
#define GEN_PASS_DEF_RAISELOOPS
#define GEN_PASS_DEF_SCHEDULE
#include "lib/Schedule/Passes.h.inc"

/// Below this, the guard and the edges of tiles cost more than a schedule
/// gains.
constexpr int64_t defaultMinTrips = 8;

static SmallVector<gossa::FuncOp> getDefinitions(ModuleOp module) {
  return llvm::filter_to_vector(
      module.getOps<gossa::FuncOp>(), [](gossa::FuncOp function) {
        return !function.isExternal() && !function.getNosplit() &&
               function.getLinkage() != gossa::Linkage::Imported;
      });
}

/// Offers each loop to `tryRaising`, unless one around it was raised.
static void forEachNest(gossa::FuncOp function, bool withInnermost,
                        function_ref<LogicalResult(Block *)> tryRaising) {
  if (function.getBody().hasOneBlock())
    return;
  go::FunctionTrace trace(function);
  DominanceInfo dominance;
  CFGLoopInfo cycles(dominance.getDomTree(&function.getBody()));
  auto headers = llvm::filter_to_vector(
      llvm::make_pointer_range(function.getBody()),
      [&](Block *block) { return cycles.isLoopHeader(block); });
  SmallPtrSet<CFGLoop *, 8> raised;
  for (Block *header : headers) {
    CFGLoop *loop = cycles.getLoopFor(header);
    if (!raised.contains(loop) && (withInnermost || !loop->isInnermost()) &&
        succeeded(tryRaising(header)))
      raised.insert_range(loop->getLoopsInPreorder());
  }
}

/// Runs `action` and keeps its errors, rather than reporting them.
static LogicalResult quietly(MLIRContext *context,
                             SmallVectorImpl<Diagnostic> &errors,
                             function_ref<LogicalResult()> action) {
  ScopedDiagnosticHandler handler(
      context, [&](Diagnostic &error) { errors.push_back(std::move(error)); });
  return action();
}

namespace {

struct RaiseLoopsPass : impl::RaiseLoopsBase<RaiseLoopsPass> {
  void runOnOperation() override {
    SymbolTable symbols(getOperation());
    SmallVector<Diagnostic, 0> reasons;
    for (gossa::FuncOp function : getDefinitions(getOperation()))
      forEachNest(function, /*withInnermost=*/true, [&](Block *header) {
        return quietly(&getContext(), reasons, [&]() -> LogicalResult {
          return raise(header, header, symbols, {});
        });
      });
    for (const Diagnostic &reason : reasons)
      emitRemark(reason.getLocation(), reason.str());
  }
};

struct SchedulePass : impl::ScheduleBase<SchedulePass> {
  using Base::Base;

  void runOnOperation() override {
    SetVector<gossa::FuncOp> others(llvm::from_range,
                                    getDefinitions(getOperation()));
    if (failed(applyScript(others)))
      return signalPassFailure();
    if (requests.tilings.empty() && !hasDefault)
      return;
    SymbolTable symbols(getOperation());
    for (gossa::FuncOp function : others) {
      bool isRefused = false;
      forEachNest(function, /*withInnermost=*/false, [&](Block *header) {
        Location loc = header->getTerminator()->getLoc();
        auto position = loc->findInstanceOf<FileLineColLoc>();
        for (const Tiling &tiling : requests.tilings) {
          if (!position || !tiling.isInHeader(position))
            continue;
          if (!tiling.onPossible) {
            isRefused |= failed(applyTiling(header, symbols, tiling));
            return success();
          }
          probeTiling(header, symbols, tiling);
        }
        return hasDefault ? applyDefault(header, symbols) : failure();
      });
      if (isRefused)
        signalPassFailure();
    }
  }

  /// Removes the functions that the script names from `others`.
  LogicalResult applyScript(SetVector<gossa::FuncOp> &others) {
    std::unique_ptr<llvm::MemoryBuffer> text;
    if (std::string problem;
        !file.empty() && !(text = openInputFile(file, &problem)))
      return emitError(UnknownLoc::get(&getContext()), problem);
    if (!text && requests.script.getBufferSize() == 0)
      return success();
    FailureOr<Script> script =
        Script::parse(text ? *text : requests.script, getContext());
    if (failed(script))
      return failure();

    bool isRefused = false;
    for (const Script::Entry &entry : script->getEntries()) {
      auto named = llvm::filter_to_vector(others, [&](gossa::FuncOp function) {
        return function.getName() == entry.function ||
               function.getDisplayName() == entry.function;
      });
      // A build looks for the function in all its packages.
      if (named.empty() && text)
        emitWarning(entry.sequence->getLoc(), "there is no function ")
            << entry.function;
      for (gossa::FuncOp function : named) {
        isRefused |= failed(Script::apply(entry, function));
        others.remove(function);
      }
    }
    return failure(isRefused);
  }

  static LogicalResult tileKernel(Kernel &kernel, const Tiling &tiling) {
    SmallVector<Loop> band = {kernel.loops.front()};
    while (band.size() < tiling.sizes.size()) {
      auto inner = llvm::to_vector(band.back().getOps<Loop>());
      if (inner.size() != 1)
        return emitError(band.back().getLoc(),
                         "cannot tile further: exactly one loop must be "
                         "directly within ")
               << schedule::getName(band.back());
      band.push_back(inner.front());
    }
    return tile(band, tiling.sizes);
  }

  static LogicalResult applyTiling(Block *header, SymbolTable &symbols,
                                   const Tiling &tiling) {
    return raise(header, header, symbols,
                 {.reportsFailure = true, .accept = [&](Kernel &kernel) {
                    return tileKernel(kernel, tiling);
                  }});
  }

  void probeTiling(Block *header, SymbolTable &symbols, const Tiling &tiling) {
    SmallVector<Diagnostic, 0> ignored;
    (void)quietly(&getContext(), ignored, [&]() -> LogicalResult {
      return raise(header, header, symbols, {.accept = [&](Kernel &kernel) {
                     if (succeeded(tileKernel(kernel, tiling)))
                       tiling.onPossible();
                     return failure();
                   }});
    });
  }

  LogicalResult applyDefault(Block *header, SymbolTable &symbols) {
    FailureOr<StringRef> outcome;
    auto accept = [&](Kernel &kernel) -> LogicalResult {
      return outcome = applyDefaultSchedule(kernel, vectorBits);
    };
    SmallVector<Diagnostic, 0> reasons;
    LogicalResult result =
        quietly(&getContext(), reasons, [&]() -> LogicalResult {
          return raise(header, header, symbols,
                       {.minTrips = defaultMinTrips, .accept = accept});
        });
    if (!explains)
      return result;
    if (succeeded(result))
      emitRemark(header->getTerminator()->getLoc(), "nest scheduled: ")
          << *outcome;
    for (const Diagnostic &reason : reasons)
      emitRemark(reason.getLocation(), reason.str());
    return result;
  }

  Requests requests;
};

struct LowerNestsPass : impl::LowerNestsBase<LowerNestsPass> {
  void runOnOperation() override {
    if (failed(lowerKernels(getOperation())))
      signalPassFailure();
  }
};

} // namespace

std::unique_ptr<Pass> createSchedule(ScheduleOptions options,
                                     Requests requests) {
  auto pass = std::make_unique<SchedulePass>(std::move(options));
  pass->requests = std::move(requests);
  return pass;
}

} // namespace gomlir::schedule
