#ifndef GOMLIR_DIALECTS_GO_IR_GODIALECT_TD
#define GOMLIR_DIALECTS_GO_IR_GODIALECT_TD

include "mlir/IR/OpBase.td"
include "mlir/IR/SymbolInterfaces.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

def Go_Dialect : Dialect {
  let name = "go";
  let summary = "Go's own types and operations";
  let description = [{
    A module is one Go package. Its attributes are `go.package` (the import
    path, or `main`), `go.imports` (the paths that it imports) and `go.arch`
    (`GOARCH`). It declares every type, variable and function that it uses of
    other packages.

    Operands have exactly the Go types that an op asks for: assignability is
    spelled out by `go.convert` and the interface ops. Where an op asks for a
    kind of type, a named type with such an underlying type will do.

    An op that declares no effects may block, panic or synchronise, and so may
    read and write any memory that has escaped.
  }];
  let cppNamespace = "::gomlir::go";
  let dependentDialects = ["::mlir::cf::ControlFlowDialect"];
  let useDefaultAttributePrinterParser = 1;
  let useDefaultTypePrinterParser = 1;
  let hasConstantMaterializer = 1;
  let extraClassDeclaration = [{
    static constexpr ::llvm::StringLiteral packageAttrName = "go.package";
    static constexpr ::llvm::StringLiteral importsAttrName = "go.imports";
    static constexpr ::llvm::StringLiteral archAttrName = "go.arch";

  private:
    void registerAttributes();
    void registerTypes();
    void registerInterfaces();
  }];
}

class Go_Op<string mnemonic, list<Trait> traits = []>
    : Op<Go_Dialect, mnemonic, traits>;

// A panic runs deferred calls, which may read any memory; but if control goes
// on after the op, nothing was written. So an op that may panic reads memory and
// writes `PanicResource`, unless its operands show that it cannot.
def Go_MayPanic
    : TraitList<[DeclareOpInterfaceMethods<MemoryEffectsOpInterface>]>;

// For an op that is `Pure` given the right operands.
def Go_OftenPure : TraitList<[
    DeclareOpInterfaceMethods<ConditionallySpeculatable>,
    DeclareOpInterfaceMethods<MemoryEffectsOpInterface>]>;

def Go_UsesSymbols
    : TraitList<[DeclareOpInterfaceMethods<SymbolUserOpInterface>]>;

// An op that may need storage. Escape analysis sets `stack` where the storage
// outlives neither the function nor the next execution of the op; without it,
// the storage is on the heap.
defvar Go_Storage = (ins UnitAttr:$stack);

#endif // GOMLIR_DIALECTS_GO_IR_GODIALECT_TD
