include "mlir/Pass/PassBase.td"

def ConvertGoToGoRT : Pass<"convert-go-to-gort", "::mlir::ModuleOp"> {
  let summary = "Replace the go ops that need the runtime with gort ops";
  let description = [{
    Functions must be flat, and `go.go` and `go.defer` must call a plain
    `func()`. `gossa.split` and `gossa.join` connect the new ops to the rest.
  }];
  let dependentDialects = ["::gomlir::gort::GoRTDialect"];
}

def ConvertGoToGoSSA : Pass<"convert-go-to-gossa", "::mlir::ModuleOp"> {
  let summary = "Replace the remaining go ops and all Go types";
  let description = [{
    Follows `convert-go-to-gort`. Values become scalars, signatures follow
    docs/abi.md, and variables and type descriptors become bytes. The types of
    variables that a debugger shows become attributes of the LLVM dialect.
  }];
  let dependentDialects = ["::gomlir::gort::GoRTDialect",
                           "::mlir::LLVM::LLVMDialect"];
}

def ConvertGoSSAToLLVM : Pass<"convert-gossa-to-llvm", "::mlir::ModuleOp"> {
  let summary = "Convert the gort and gossa dialects to the LLVM dialect";
  let description = [{
    Checks become branches, symbols take their link names, and locations get the
    scopes that tracebacks are made from.
  }];
  let dependentDialects = ["::gomlir::gort::GoRTDialect",
                           "::mlir::LLVM::LLVMDialect"];
}
