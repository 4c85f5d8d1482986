// The built-in functions print and println.

class GoRT_PrintOp<string kind, string text, dag operands = (ins)>
    : GoRT_SafeOp<"print_" # kind> {
  let summary = text;
  let arguments = operands;
}

def GoRT_PrintLockOp : GoRT_PrintOp<"lock", "Begin one call of print">;
def GoRT_PrintUnlockOp : GoRT_PrintOp<"unlock", "End one call of print">;
def GoRT_PrintBoolOp
    : GoRT_PrintOp<"bool", "Print a boolean", (ins Flag:$value)>;
def GoRT_PrintIntOp
    : GoRT_PrintOp<"int", "Print a signed integer", (ins Word:$value)>;
def GoRT_PrintUintOp
    : GoRT_PrintOp<"uint", "Print an unsigned integer", (ins Word:$value)>;
def GoRT_PrintFloat32Op
    : GoRT_PrintOp<"float32", "Print a float32", (ins Float32:$value)>;
def GoRT_PrintFloat64Op
    : GoRT_PrintOp<"float64", "Print a float64", (ins Float64:$value)>;
def GoRT_PrintComplex64Op
    : GoRT_PrintOp<"complex64", "Print a complex64",
                   (ins Float32:$real, Float32:$imag)>;
def GoRT_PrintComplex128Op
    : GoRT_PrintOp<"complex128", "Print a complex128",
                   (ins Float64:$real, Float64:$imag)>;
def GoRT_PrintPointerOp
    : GoRT_PrintOp<"pointer", "Print an address", (ins Source:$value)>;
def GoRT_PrintStringOp
    : GoRT_PrintOp<"string", "Print a string",
                   (ins Source:$data, Word:$length)>;
