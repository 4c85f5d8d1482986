#ifndef GOMLIR_DIALECTS_GO_IR_GOENUMS_TD
#define GOMLIR_DIALECTS_GO_IR_GOENUMS_TD

include "mlir/IR/EnumAttr.td"

class Go_Case<string name, int value, string keyword>
    : I32EnumAttrCase<name, value, keyword>;

class Go_Enum<string name, string text, list<I32EnumAttrCase> cases>
    : I32EnumAttr<name, text, cases> {
  let cppNamespace = "::gomlir::go";
}

// The values are those of reflect.ChanDir.
def Go_ChanDirection : Go_Enum<"ChanDirection", "channel direction", [
  Go_Case<"Recv", 1, "recv">, Go_Case<"Send", 2, "send">,
  Go_Case<"Both", 3, "both">]>;

def Go_Linkage : Go_Enum<"Linkage", "linkage", [
  // Defined once in the program.
  Go_Case<"External", 0, "external">,
  // Unknown to other packages.
  Go_Case<"Internal", 1, "internal">,
  // Defined alike by every package that uses it, as an instance is.
  Go_Case<"Shared", 2, "shared">,
  // Shared, and kept even if this package has no use for it.
  Go_Case<"Retained", 3, "retained">,
  // A copy, for inlining, of another package's definition.
  Go_Case<"Imported", 4, "imported">]>;

def Go_Predicate : Go_Enum<"Predicate", "comparison operator", [
  Go_Case<"Eq", 0, "eq">, Go_Case<"Ne", 1, "ne">, Go_Case<"Lt", 2, "lt">,
  Go_Case<"Le", 3, "le">, Go_Case<"Gt", 4, "gt">, Go_Case<"Ge", 5, "ge">]>;

def Go_AtomicKind : Go_Enum<"AtomicKind", "atomic update", [
  Go_Case<"Swap", 0, "swap">, Go_Case<"Add", 1, "add">,
  Go_Case<"And", 2, "and">, Go_Case<"Or", 3, "or">]>;

def Go_Intrinsic : Go_Enum<"Intrinsic", "intrinsic function", [
  Go_Case<"Sqrt", 0, "sqrt">, Go_Case<"Floor", 1, "floor">,
  Go_Case<"Ceil", 2, "ceil">, Go_Case<"Trunc", 3, "trunc">,
  Go_Case<"RoundToEven", 4, "round_to_even">, Go_Case<"FMA", 5, "fma">,
  Go_Case<"Abs", 6, "abs">, Go_Case<"Copysign", 7, "copysign">,
  Go_Case<"LeadingZeros", 8, "leading_zeros">,
  Go_Case<"TrailingZeros", 9, "trailing_zeros">,
  Go_Case<"OnesCount", 10, "ones_count">, Go_Case<"Mul64", 11, "mul64">,
  Go_Case<"Add64", 12, "add64">, Go_Case<"Sub64", 13, "sub64">]>;

#endif // GOMLIR_DIALECTS_GO_IR_GOENUMS_TD
