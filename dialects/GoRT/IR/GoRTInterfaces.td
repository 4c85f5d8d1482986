#ifndef GOMLIR_DIALECTS_GORT_IR_GORTINTERFACES_TD
#define GOMLIR_DIALECTS_GORT_IR_GORTINTERFACES_TD

include "mlir/IR/OpBase.td"

def GoRT_EntryPointInterface : OpInterface<"EntryPointInterface"> {
  let description = "An op that is a call of one function of the runtime.";
  let cppNamespace = "::gomlir::gort";
  let methods = [
    InterfaceMethod<"The function's symbol.", "::llvm::StringRef",
                    "getEntrySymbol">,
    InterfaceMethod<"How control can leave the function.",
                    "::gomlir::gort::Exits", "getExits">,
  ];
}

#endif // GOMLIR_DIALECTS_GORT_IR_GORTINTERFACES_TD
