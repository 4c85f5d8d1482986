#include "lib/Schedule/Script.h"

#include "mlir/Dialect/Transform/IR/TransformDialect.h"
#include "mlir/Dialect/Transform/IR/TransformOps.h"
#include "mlir/IR/Verifier.h"
#include "mlir/Parser/Parser.h"

using namespace mlir;
using namespace mlir::transform;

namespace gomlir::schedule {

/// Upstream's other ops change IR without asking whether the result stays.
static WalkResult checkAllowed(Operation *op) {
  if (op->getName().getStringRef().starts_with("transform.go.") ||
      isa<ForeachOp, GetParentOp, IncludeOp, MergeHandlesOp, ModuleOp,
          NamedSequenceOp, PrintOp, SequenceOp, SplitHandleOp, YieldOp>(op))
    return WalkResult::advance();
  return emitError(op->getLoc())
         << op->getName()
         << " is not allowed in a schedule, since nothing checks that it keeps "
            "the result";
}

FailureOr<Script> Script::parse(llvm::MemoryBufferRef file,
                                MLIRContext &context) {
  StringRef text = file.getBuffer();
  text.consume_front("\xEF\xBB\xBF");
  Script script;
  // The file may leave out the module, and so its attribute.
  script.module = parseSourceString<ModuleOp>(
      text.str(), ParserConfig(&context, /*verifyAfterParse=*/false),
      file.getBufferIdentifier());
  if (!script.module)
    return failure();
  context.loadDialect<TransformDialect>();
  script.module.get()->setAttr(TransformDialect::kWithNamedSequenceAttrName,
                               UnitAttr::get(&context));
  for (Operation &op : script.module->getOps())
    if (!isa<NamedSequenceOp>(op))
      return emitError(op.getLoc(), "expected a transform.named_sequence");
  if (script.module->walk(checkAllowed).wasInterrupted() ||
      failed(verify(*script.module)))
    return failure();
  for (const Entry &entry : script.getEntries())
    if (auto sequence = cast<NamedSequenceOp>(entry.sequence);
        sequence.isExternal() || sequence.getNumArguments() != 1)
      return emitError(sequence.getLoc(),
                       "the schedule of a function needs a body, and the "
                       "function as its one parameter");
  return script;
}

SmallVector<Script::Entry> Script::getEntries() const {
  SmallVector<Entry> entries;
  for (auto sequence : module.get().getOps<NamedSequenceOp>())
    if (sequence.getSymName().contains('.'))
      entries.push_back({sequence.getSymName(), sequence});
  return entries;
}

LogicalResult Script::apply(const Entry &entry, Operation *function) {
  bool isRefused = false;
  ScopedDiagnosticHandler handler(
      function->getContext(), [&](Diagnostic &said) {
        isRefused |= said.getSeverity() == DiagnosticSeverity::Error;
        return failure();
      });
  // Kernels lie beside the function, so the payload is the whole module.
  auto sequence = cast<NamedSequenceOp>(entry.sequence);
  OpBuilder builder(sequence);
  Type handle = sequence.getArgumentTypes().front();
  OwningOpRef<SequenceOp> root = SequenceOp::create(
      builder, sequence.getLoc(), TypeRange(),
      FailurePropagationMode::Propagate, builder.getType<AnyOpType>(),
      TypeRange(handle),
      [&](OpBuilder &inside, Location loc, Value, ValueRange extra) {
        IncludeOp::create(inside, loc, sequence.getResultTypes(),
                          SymbolRefAttr::get(sequence),
                          FailurePropagationMode::Propagate, extra,
                          /*arg_attrs=*/nullptr, /*res_attrs=*/nullptr);
        YieldOp::create(inside, loc);
      });
  RaggedArray<MappedValue> arguments;
  arguments.push_back(ArrayRef(function));
  (void)applyTransforms(function->getParentOp(), *root, arguments);
  return failure(isRefused);
}

} // namespace gomlir::schedule
