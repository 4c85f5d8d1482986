include "dialects/GoSSA/IR/GoSSADialect.td"
include "mlir/IR/OpAsmInterface.td"
include "mlir/IR/SymbolInterfaces.td"
include "mlir/Interfaces/ControlFlowInterfaces.td"
include "mlir/Interfaces/FunctionInterfaces.td"
include "mlir/Interfaces/InferTypeOpInterface.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

// Upstream cannot parse `%x#1` on the default edge of a `cf.switch`, so each
// result gets a number of its own.
class GoSSA_VariadicOp<string mnemonic, list<Trait> traits = []>
    : GoSSA_Op<mnemonic, traits # [
          DeclareOpInterfaceMethods<OpAsmOpInterface, ["getAsmResultNames"]>]> {
  let extraClassDefinition = [{
    void $cppClass::getAsmResultNames(::mlir::OpAsmSetValueNameFn setName) {
      for (::mlir::Value result : getResults())
        setName(result, "");
    }
  }];
}

include "dialects/GoSSA/IR/DebugOps.td"
include "dialects/GoSSA/IR/FunctionOps.td"
include "dialects/GoSSA/IR/MemoryOps.td"
include "dialects/GoSSA/IR/ValueOps.td"
