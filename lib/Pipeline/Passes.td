// The passes that are not of one dialect.

include "mlir/Pass/PassBase.td"

def Optimize : Pass<"go-optimize", "::mlir::ModuleOp"> {
  let summary = "Run the passes on the go dialect that a build runs";
  let description = [{
    Takes IR to the stage `optimized`, and leaves IR of a later stage alone.
    Unlike a build, it cannot see into other packages.
  }];
  let options = [
    Option<"level", "level", "unsigned", "2",
           "From 0, which leaves out go-inline, to 3">,
    ListOption<"disabled", "disable", "std::string",
               "Optional passes to leave out">];
}

def ApplyPDLL : Pass<"go-apply-pdll", "::mlir::ModuleOp"> {
  let summary = "Apply the rewrites in a file of PDLL";
  let description = [{
    Rewrites until no pattern matches, and fails if that does not end. It also
    removes ops that are dead, but folds nothing. Constraints and rewrites that
    are written in C++ need a plugin instead.
  }];
  let options = [
    Option<"file", "file", "std::string", "", "The file">,
    ListOption<"includeFolders", "include", "std::string",
               "Where else than beside the file to look for an #include">];
  let dependentDialects = [
    "::gomlir::go::GoDialect", "::mlir::pdl::PDLDialect",
    "::mlir::pdl_interp::PDLInterpDialect"];
}

def GuardedRemoveDeadValues
    : Pass<"remove-dead-values", "::mlir::ModuleOp"> {
  let summary = "Run upstream's pass of this name, guarded against its faults";
  let description = [{
    Removes values that no effect depends on, with the arguments of blocks that
    they flow through. An `internal` function that is only ever called by name
    also loses the parameters and results that are dead.
  }];
  let dependentDialects = ["::gomlir::go::GoDialect", "::mlir::ub::UBDialect"];
}
