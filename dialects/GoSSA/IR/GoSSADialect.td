#ifndef GOMLIR_DIALECTS_GOSSA_IR_GOSSADIALECT_TD
#define GOMLIR_DIALECTS_GOSSA_IR_GOSSADIALECT_TD

include "mlir/IR/AttrTypeBase.td"
include "mlir/IR/EnumAttr.td"
include "mlir/IR/OpBase.td"

def GoSSA_Dialect : Dialect {
  let name = "gossa";
  let summary = "Go functions as blocks over machine scalars";
  let description = [{
    Layout is known here: values are integers, floats and untyped pointers, and
    data is bytes. Arithmetic and branches are upstream's `arith`, `math` and
    `cf`. Every nil, bounds, division and shift check is an op of its own.
  }];
  let cppNamespace = "::gomlir::gossa";
  let dependentDialects = ["::gomlir::go::GoDialect",
                           "::mlir::arith::ArithDialect",
                           "::mlir::cf::ControlFlowDialect",
                           "::mlir::math::MathDialect"];
  let useDefaultAttributePrinterParser = 1;
  let useDefaultTypePrinterParser = 1;
  let extraClassDeclaration = [{
    /// Marks a pointer parameter that the function does not keep, and whose
    /// memory changes by no other way during the call.
    static constexpr ::llvm::StringLiteral lentAttrName = "gossa.lent";
    /// On a load or a parameter: the word is below 2 to this power.
    static constexpr ::llvm::StringLiteral bitsAttrName = "gossa.bits";
    /// Marks a pointer parameter to bytes that nothing changes.
    static constexpr ::llvm::StringLiteral textAttrName = "gossa.text";
    /// On an indirect call: the method of an interface that it calls.
    static constexpr ::llvm::StringLiteral selectorAttrName = "gossa.selector";
    /// For a debugger: the type of a global, or of a function's result.
    static constexpr ::llvm::StringLiteral debugTypeAttrName = "gossa.debug_type";
    /// On a module that is described to a debugger: its types. Elsewhere a
    /// typedef lacks its base type.
    static constexpr ::llvm::StringLiteral debugTypesAttrName = "gossa.debug_types";
  }];
}

def GoSSA_PtrType : TypeDef<GoSSA_Dialect, "Ptr"> {
  let mnemonic = "ptr";
  let summary = "pointer";
}

def GoSSA_Scalar : AnyTypeOf<[AnySignlessInteger, F32, F64, GoSSA_PtrType]>;

def GoSSA_RelocationAttr : AttrDef<GoSSA_Dialect, "Relocation"> {
  let mnemonic = "reloc";
  let summary = "An address, of 4 or 8 bytes, within the data of a global";
  let description = [{
    One of 4 bytes is the distance from the start of the global. With a
    `selector`, only a call of that method needs the address.
  }];
  let parameters = (ins "int64_t":$offset, "int64_t":$width,
                        "::mlir::FlatSymbolRefAttr":$symbol, "int64_t":$addend,
                        OptionalParameter<"::mlir::StringAttr">:$selector);
  let assemblyFormat = [{
    `<` $offset `,` $width `,` $symbol `+` $addend (`for` $selector^)? `>`
  }];
}

class GoSSA_Case<string name, int value, string keyword>
    : I32EnumAttrCase<name, value, keyword>;

class GoSSA_Enum<string name, string text, list<I32EnumAttrCase> cases>
    : I32EnumAttr<name, text, cases> {
  let cppNamespace = "::gomlir::gossa";
}

// The cases mean what they do in the go dialect.
def GoSSA_Linkage : GoSSA_Enum<"Linkage", "linkage", [
  GoSSA_Case<"External", 0, "external">, GoSSA_Case<"Internal", 1, "internal">,
  GoSSA_Case<"Shared", 2, "shared">, GoSSA_Case<"Retained", 3, "retained">,
  GoSSA_Case<"Imported", 4, "imported">]>;

def GoSSA_AtomicKind : GoSSA_Enum<"AtomicKind", "atomic update", [
  GoSSA_Case<"Swap", 0, "swap">, GoSSA_Case<"Add", 1, "add">,
  GoSSA_Case<"And", 2, "and">, GoSSA_Case<"Or", 3, "or">]>;

// The values are those of BoundsErrorCode in internal/abi.
def GoSSA_Bound : GoSSA_Enum<"Bound", "kind of bounds check", [
  GoSSA_Case<"Index", 0, "index">,
  GoSSA_Case<"HighToLength", 1, "high_to_length">,
  GoSSA_Case<"HighToCapacity", 2, "high_to_capacity">,
  GoSSA_Case<"LowToHigh", 3, "low_to_high">,
  GoSSA_Case<"MaxToLength", 4, "max_to_length">,
  GoSSA_Case<"MaxToCapacity", 5, "max_to_capacity">,
  GoSSA_Case<"HighToMax", 6, "high_to_max">,
  GoSSA_Case<"FullLowToHigh", 7, "full_low_to_high">,
  GoSSA_Case<"ArrayToLength", 8, "array_to_length">]>;

class GoSSA_Op<string mnemonic, list<Trait> traits = []>
    : Op<GoSSA_Dialect, mnemonic, traits>;

#endif // GOMLIR_DIALECTS_GOSSA_IR_GOSSADIALECT_TD
