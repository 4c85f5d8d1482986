// The text of IR, through the parsers, the verifiers and the printers.

#include "dialects/Go/IR/GoOps.h"
#include "dialects/GoRT/IR/GoRTOps.h"
#include "dialects/GoSSA/IR/GoSSAOps.h"
#include "test/Fuzz/Fuzzer.h"

#include "mlir/Bytecode/BytecodeReader.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlow.h"
#include "mlir/Parser/Parser.h"

using namespace mlir;

/// Making a context costs more than most inputs, but it never frees a type.
static MLIRContext &getContext() {
  static std::unique_ptr<MLIRContext> context;
  static unsigned uses = 0;
  if (uses++ % 1000 == 0) {
    context = std::make_unique<MLIRContext>(MLIRContext::Threading::DISABLED);
    context->loadDialect<gomlir::go::GoDialect, gomlir::gort::GoRTDialect,
                         gomlir::gossa::GoSSADialect, arith::ArithDialect,
                         cf::ControlFlowDialect>();
    context->getDiagEngine().registerHandler(
        [](Diagnostic &error) { error.print(llvm::nulls()); });
  }
  return *context;
}

void gomlir::fuzz(StringRef input) {
  // The reader of bytecode is upstream's, and trusts its input.
  if (isBytecode({input, ""}))
    return;
  if (auto module = parseSourceString<ModuleOp>(input.str(), &getContext()))
    module->print(llvm::nulls(), OpPrintingFlags().assumeVerified());
}
