#ifndef GOMLIR_DIALECTS_GO_IR_GODIALECT_TD
#define GOMLIR_DIALECTS_GO_IR_GODIALECT_TD

include "mlir/IR/OpAsmInterface.td"
include "mlir/IR/OpBase.td"
include "mlir/IR/SymbolInterfaces.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

def Go_Dialect : Dialect {
  let name = "go";
  let summary = "Go's own types and operations";
  let description = [{
    A module is one Go package, or a whole program. It declares every type,
    variable and function that it uses of other packages.

    | Attribute of the module | Meaning |
    |---|---|
    | `go.package` | The import path, or `main` |
    | `go.imports` | The paths that it imports |
    | `go.packages` | In a whole program, the paths of the packages that it holds, in the order of their initialisation |
    | `go.arch` | `GOARCH` |
    | `go.debug_types` | Asks for a description of the module for a debugger, with these types besides those of its variables |

    The ops of this dialect spell types much as Go does: `*[]int`,
    `map[string]@main.T`. Anywhere else such a type is `!go<*[]int>`, or
    `!go.int` if it is one word.

    Operands have exactly the Go types that an op asks for: assignability is
    spelled out by `go.convert` and the interface ops. Where an op asks for a
    kind of type, a named type with such an underlying type will do.

    An op that declares no effects may block, panic or synchronise, and so may
    read and write any memory that has escaped.
  }];
  let cppNamespace = "::gomlir::go";
  let dependentDialects = ["::mlir::cf::ControlFlowDialect"];
  let useDefaultAttributePrinterParser = 1;
  let useDefaultTypePrinterParser = 0;
  let hasCanonicalizer = 1;
  let hasConstantMaterializer = 1;
  let hasOperationAttrVerify = 1;
  let extraClassDeclaration = [{
    static constexpr ::llvm::StringLiteral packageAttrName = "go.package";
    static constexpr ::llvm::StringLiteral importsAttrName = "go.imports";
    static constexpr ::llvm::StringLiteral archAttrName = "go.arch";
    static constexpr ::llvm::StringLiteral packagesAttrName = "go.packages";
    static constexpr ::llvm::StringLiteral debugTypesAttrName = "go.debug_types";

    ::mlir::Type parseType(::mlir::DialectAsmParser &parser) const override;
    void printType(::mlir::Type type,
                   ::mlir::DialectAsmPrinter &printer) const override;

  private:
    void registerAttributes();
    void registerTypes();
  }];
}

def Go_InFunction : NativeOpTrait<"InFunction"> {
  let cppNamespace = "::gomlir::go";
}

class Go_Op<string mnemonic, list<Trait> traits = []>
    : Op<Go_Dialect, mnemonic, [Go_InFunction] # traits>;

class Go_DeclarationOp<string mnemonic, list<Trait> traits = []>
    : Op<Go_Dialect, mnemonic, traits # [
          DeclareOpInterfaceMethods<SymbolUserOpInterface>,
          HasParent<"::mlir::ModuleOp">]>;

// Names.cpp chooses what the results are called in text.
def Go_NamesResults : TraitList<[
    DeclareOpInterfaceMethods<OpAsmOpInterface, ["getAsmResultNames"]>]>;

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
