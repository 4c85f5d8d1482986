// The passes on nests of loops.

include "mlir/Pass/PassBase.td"

class NestPass<string name, list<string> more = []>
    : Pass<name, "::mlir::ModuleOp"> {
  let dependentDialects = !listconcat([
    "::mlir::affine::AffineDialect", "::mlir::arith::ArithDialect",
    "::mlir::cf::ControlFlowDialect", "::mlir::func::FuncDialect",
    "::mlir::memref::MemRefDialect", "::mlir::scf::SCFDialect"], more);
}

def RaiseLoops : NestPass<"go-raise-loops"> {
  let summary = "Give each nest of counted loops an affine form, behind a guard";
  let description = [{
    Works on the gossa dialect. The affine form is a *kernel*: a `func.func`
    over `memref`s. The guard proves that no check of the nest fails and that
    what it writes overlaps nothing else; otherwise the original loops run. A
    remark gives the reason for each loop that is left alone.
  }];
}

def Schedule : NestPass<"go-schedule", ["::mlir::transform::TransformDialect"]> {
  let summary = "Raise loops and reorder them";
  let description = "Works on the gossa dialect. See docs/tuning.md.";
  let options = [
    Option<"file", "file", "std::string", "", "A file of schedules">,
    Option<"hasDefault", "default", "bool", "false",
           "Apply the schedule of -O3 to the other functions">,
    Option<"vectorBits", "vector-bits", "unsigned", "128",
           "The size of the target's vectors, for that schedule">,
    Option<"explains", "explain", "bool", "false",
           "Remark on what that schedule does">];
}

def LowerNests : NestPass<"go-lower-nests", [
    "::gomlir::gossa::GoSSADialect", "::mlir::LLVM::LLVMDialect"]> {
  let summary = "Take kernels back to the gossa dialect";
  let description = [{
    Carries out the marks `go.unroll`, `go.vectorize` and `go.parallel` of their
    loops. Vectors are loaded and stored by ops of the LLVM dialect.
  }];
}
