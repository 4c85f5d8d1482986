#include "lib/Schedule/TransformOps.h"

#include "lib/Schedule/Passes.h"
#include "lib/Schedule/Raise.h"
#include "lib/Schedule/Steps.h"

#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"

using namespace mlir;
using namespace mlir::transform;

/// A step has as many handles as the text names.
static ParseResult parseHandles(OpAsmParser &parser,
                                SmallVectorImpl<Type> &types) {
  types.assign(parser.getNumResults(), AnyOpType::get(parser.getContext()));
  return success();
}

static void printHandles(OpAsmPrinter &, Operation *, TypeRange) {}

#define GET_OP_CLASSES
#include "lib/Schedule/TransformOps.cpp.inc"

namespace gomlir::schedule {

LogicalResult RaiseOp::verify() {
  if (getTo() && *getTo() < getFrom().value_or(1))
    return emitOpError("must not end before it begins");
  return success();
}

LogicalResult TileOp::verify() {
  if (getLoops().empty() || getSizes().size() != getLoops().size() ||
      (!getPoints().empty() && getPoints().size() != getLoops().size()))
    return emitOpError("needs a size, and a result or none, for each loop");
  return success();
}

LogicalResult InterchangeOp::verify() {
  if (getLoops().size() < 2)
    return emitOpError("needs at least two loops");
  return success();
}

static DiagnosedSilenceableFailure
warnStale(Operation *step, TransformResults &results, const Twine &message) {
  results.setRemainingToEmpty(cast<TransformOpInterface>(step));
  Diagnostic warning(step->getLoc(), DiagnosticSeverity::Warning);
  warning << message.str() << "; the rest of this schedule is left out";
  return DiagnosedSilenceableFailure::silenceableFailure(std::move(warning));
}

/// Runs `action`, whose errors are at Go's positions, and has them name the
/// step.
static DiagnosedSilenceableFailure
attempt(Operation *step, function_ref<LogicalResult()> action) {
  ScopedDiagnosticHandler handler(step->getContext(), [&](Diagnostic &error) {
    error.attachNote(step->getLoc()) << "the step of the schedule";
    return failure();
  });
  return succeeded(action()) ? DiagnosedSilenceableFailure::success()
                             : DiagnosedSilenceableFailure::definiteFailure();
}

template <typename Op>
static Op getPayload(TransformState &state, Value handle) {
  auto ops = state.getPayloadOps(handle);
  return llvm::hasSingleElement(ops) ? dyn_cast<Op>(*ops.begin()) : nullptr;
}

/// Runs `action` on the loops that the step's operands name.
static DiagnosedSilenceableFailure
onLoops(Operation *step, TransformState &state,
        function_ref<LogicalResult(ArrayRef<Loop>)> action) {
  SmallVector<Loop> loops;
  for (Value handle : step->getOperands())
    if (!loops.emplace_back(getPayload<Loop>(state, handle)))
      return emitDefiniteFailure(step, "each handle must name one raised loop");
  return attempt(step, [&] { return action(loops); });
}

static void setLoops(Operation *step, TransformResults &results,
                     ArrayRef<Loop> loops) {
  for (auto [result, loop] : llvm::zip(step->getResults(), loops))
    results.set(result, {Loop(loop).getOperation()});
}

DiagnosedSilenceableFailure RaiseOp::apply(TransformRewriter &,
                                           TransformResults &results,
                                           TransformState &state) {
  auto function = getPayload<gossa::FuncOp>(state, getFunction());
  if (!function)
    return emitDefiniteFailure("the handle must name one function");
  // Those of inlined functions have no numbers.
  auto headers =
      llvm::filter_to_vector(findHeaders(function), [](Block *header) {
        return !isa<CallSiteLoc>(header->getTerminator()->getLoc());
      });
  const size_t first = getFrom().value_or(1);
  const size_t last = getTo().value_or(first);
  if (last > headers.size())
    return warnStale(*this, results,
                     function.getName() + " has no loop " + Twine(last));

  std::optional<size_t> otherCount;
  auto accept = [&](Kernel &kernel) {
    if (kernel.loops.size() != getLoops().size())
      otherCount = kernel.loops.size();
    return failure(otherCount.has_value());
  };
  DiagnosedSilenceableFailure outcome = attempt(*this, [&] {
    SymbolTable symbols(function->getParentOp());
    FailureOr<SmallVector<Loop>> loops =
        raise(headers[first - 1], headers[last - 1], symbols,
              {.reportsFailure = true, .accept = accept});
    if (succeeded(loops))
      setLoops(*this, results, *loops);
    return success(succeeded(loops) || otherCount);
  });
  if (!otherCount)
    return outcome;
  return warnStale(*this, results,
                   "the nest in " + function.getName() + " has " +
                       Twine(*otherCount) + " loops, not " +
                       Twine(getLoops().size()));
}

DiagnosedSilenceableFailure TileOp::apply(TransformRewriter &,
                                          TransformResults &results,
                                          TransformState &state) {
  return onLoops(*this, state, [&](ArrayRef<Loop> loops) -> LogicalResult {
    FailureOr<SmallVector<Loop>> points = tile(loops, getSizes());
    if (succeeded(points))
      setLoops(*this, results, *points);
    return points;
  });
}

DiagnosedSilenceableFailure InterchangeOp::apply(TransformRewriter &,
                                                 TransformResults &,
                                                 TransformState &state) {
  return onLoops(*this, state, interchange);
}

DiagnosedSilenceableFailure FuseOp::apply(TransformRewriter &rewriter,
                                          TransformResults &,
                                          TransformState &state) {
  return onLoops(*this, state, [&](ArrayRef<Loop> loops) {
    if (failed(fuse(loops[0], loops[1])) ||
        failed(rewriter.notifyPayloadOperationReplaced(loops[1], loops[0])))
      return failure();
    loops[1]->erase();
    return success();
  });
}

DiagnosedSilenceableFailure PackOp::apply(TransformRewriter &,
                                          TransformResults &results,
                                          TransformState &state) {
  Value array;
  if (auto loop = getPayload<Loop>(state, getLoop())) {
    SetVector<StringRef> names;
    for (Operation *access : findAccesses(loop.getOperation())) {
      Value used = schedule::getArray(access);
      // A copy from an outer loop answers to the name of its original.
      StringRef name = schedule::getName(used.getDefiningOp()).rtrim('\'');
      if (loop.isDefinedOutsideOfLoop(used) && names.insert(name) &&
          name == getArray())
        array = used;
    }
    if (!array)
      return warnStale(*this, results,
                       schedule::getName(loop) + " does not use " + getArray() +
                           ", only " + llvm::join(names, ", "));
  }
  return onLoops(*this, state,
                 [&](ArrayRef<Loop> loops) { return pack(array, loops[0]); });
}

DiagnosedSilenceableFailure UnrollOp::apply(TransformRewriter &,
                                            TransformResults &,
                                            TransformState &state) {
  return onLoops(*this, state, [&](ArrayRef<Loop> loops) {
    return unroll(loops[0], getCount());
  });
}

DiagnosedSilenceableFailure VectorizeOp::apply(TransformRewriter &,
                                               TransformResults &,
                                               TransformState &state) {
  return onLoops(*this, state, [&](ArrayRef<Loop> loops) {
    return vectorize(loops[0], getCount());
  });
}

DiagnosedSilenceableFailure ParallelOp::apply(TransformRewriter &,
                                              TransformResults &,
                                              TransformState &state) {
  return onLoops(*this, state,
                 [](ArrayRef<Loop> loops) { return parallelize(loops[0]); });
}

namespace {
struct Extension : TransformDialectExtension<Extension> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(Extension)

  void init() {
    registerTransformOps<
#define GET_OP_LIST
#include "lib/Schedule/TransformOps.cpp.inc"
        >();
  }
};
} // namespace

void registerDialects(DialectRegistry &registry) {
  registry.insert<affine::AffineDialect, func::FuncDialect,
                  memref::MemRefDialect, scf::SCFDialect, TransformDialect>();
  registry.addExtensions<Extension>();
}

} // namespace gomlir::schedule
