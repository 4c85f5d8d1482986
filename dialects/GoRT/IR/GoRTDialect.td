#ifndef GOMLIR_DIALECTS_GORT_IR_GORTDIALECT_TD
#define GOMLIR_DIALECTS_GORT_IR_GORTDIALECT_TD

include "dialects/GoRT/IR/GoRTInterfaces.td"
include "dialects/GoSSA/IR/GoSSADialect.td"
include "mlir/IR/OpBase.td"
include "mlir/Interfaces/InferTypeOpInterface.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

def GoRT_Dialect : Dialect {
  let name = "gort";
  let summary = "Calls of the Go runtime";
  let description = [{
    One op for each entry point of the runtime, over machine scalars. These
    records are the only declaration of the signatures: `gort-tblgen` turns
    them into the prototypes that the runtime is compiled against. The runtime
    defines an entry point in C++, or in Go under a `//go:linkname`.

    An op that declares no effects may block, panic or synchronise, and so may
    read and write any memory that has escaped.
  }];
  let cppNamespace = "::gomlir::gort";
  let dependentDialects = ["::gomlir::gossa::GoSSADialect"];
}

// A scalar, with the type that it has in the runtime's source.
class Scalar<Type base, string spelling>
    : Type<base.predicate, base.summary, base.cppType>,
      BuildableType<base.builderCall> {
  string runtimeType = spelling;
}

class Pointer<string pointee = "void"> : Scalar<GoSSA_PtrType, pointee # " *">;

def Address : Pointer;
def Source : Pointer<"const void">;
def Descriptor : Pointer<"const rt::Type">;
def Flag : Scalar<I1, "bool">;
def Word : Scalar<I64, "int64_t">;
def Word32 : Scalar<I32, "int32_t">;
def Float32 : Scalar<F32, "float">;
def Float64 : Scalar<F64, "double">;

class GoRT_Op<string mnemonic, list<Trait> traits = []>
    : Op<GoRT_Dialect, mnemonic, traits # [GoRT_EntryPointInterface]> {
  string symbol = "gort_" # mnemonic;
  // An enumerator of gort::Exits.
  string exits = "ReturnsOrPanics";

  let assemblyFormat = !if(!empty(arguments), "", "operands ") # "attr-dict";
  let extraClassDeclaration = [{
    static ::llvm::StringRef getEntrySymbol() { return "}] # symbol # [{"; }
    static Exits getExits() { return Exits::}] # exits # [{; }
  }];
}

// An entry point that cannot panic.
class GoRT_SafeOp<string mnemonic, list<Trait> traits = []>
    : GoRT_Op<mnemonic, traits> {
  let exits = "Returns";
}

// An entry point that only reads what its operands point to.
class GoRT_ReadingOp<string mnemonic>
    : GoRT_SafeOp<mnemonic, [MemoryEffects<[MemRead]>]>;

// An entry point that always panics.
class GoRT_PanicOp<string mnemonic, string text, dag operands = (ins)>
    : GoRT_Op<mnemonic> {
  let summary = text;
  let arguments = operands;
  let exits = "Panics";
}

#endif // GOMLIR_DIALECTS_GORT_IR_GORTDIALECT_TD
