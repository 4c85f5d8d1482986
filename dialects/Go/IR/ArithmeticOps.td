// Constants, operators and conversions.

def Go_ConstantOp : Go_Op<"constant", [ConstantLike, Pure]> {
  let summary = "A boolean, numeric or string constant";
  let description = [{
    The value is a signless integer or a float of the type's width, an array of
    two floats, or a string.

    ```mlir
    %0 = go.constant 255 : uint8
    %1 = go.constant "text" : string
    %2 = go.constant ([1.0, 2.0]) : complex128
    ```
  }];
  let arguments = (ins AnyAttr:$value);
  let results = (outs Go_Value:$result);
  let assemblyFormat = "custom<Constant>($value, type($result)) attr-dict";
  let hasFolder = 1;
  let hasVerifier = 1;
}

def Go_ZeroOp : Go_Op<"zero", [ConstantLike, Pure]> {
  let summary = "The zero value of a type";
  let results = (outs Go_Value:$result);
  let assemblyFormat = "attr-dict `:` custom<GoType>(type($result))";
  let hasFolder = 1;
}

class Go_BinaryOp<string mnemonic, string text, Type type,
                  list<Trait> traits = [Pure]>
    : Go_Op<mnemonic, traits # [SameOperandsAndResultType]> {
  let summary = text;
  let arguments = (ins type:$lhs, type:$rhs);
  let results = (outs type:$result);
  let assemblyFormat = [{
    $lhs `,` $rhs attr-dict `:` custom<GoType>(type($result))
  }];
  let hasFolder = 1;
}

def Go_AddOp : Go_BinaryOp<"add", "`+` on numbers", Go_Number>;
def Go_SubOp : Go_BinaryOp<"sub", "`-`", Go_Number>;
def Go_MulOp : Go_BinaryOp<"mul", "`*`", Go_Number>;
def Go_DivOp : Go_BinaryOp<"div", "`/`; panics on integer zero", Go_Number,
                           [Go_OftenPure]>;
def Go_RemOp
    : Go_BinaryOp<"rem", "`%`; panics on zero", Go_Integer, [Go_OftenPure]>;
def Go_AndOp : Go_BinaryOp<"and", "`&`", Go_Bits>;
def Go_OrOp : Go_BinaryOp<"or", "`|`", Go_Bits>;
def Go_XorOp : Go_BinaryOp<"xor", "`^`", Go_Bits>;
def Go_MinOp : Go_BinaryOp<"min", "`min`", Go_Ordered>;
def Go_MaxOp : Go_BinaryOp<"max", "`max`", Go_Ordered>;

class Go_ShiftOp<string mnemonic, string text>
    : Go_Op<mnemonic, [AllTypesMatch<["lhs", "result"]>, Go_OftenPure]> {
  let summary = text # "; panics on a negative count";
  let arguments = (ins Go_Integer:$lhs, Go_Integer:$rhs);
  let results = (outs Go_Integer:$result);
  let assemblyFormat = [{
    $lhs `,` $rhs attr-dict `:` custom<GoType>(type($lhs)) `,`
    custom<GoType>(type($rhs))
  }];
  let hasFolder = 1;
}

def Go_ShlOp : Go_ShiftOp<"shl", "`<<`">;
def Go_ShrOp : Go_ShiftOp<"shr", "`>>`">;

class Go_UnaryOp<string mnemonic, string text, Type type>
    : Go_Op<mnemonic, [Pure, SameOperandsAndResultType]> {
  let summary = text;
  let arguments = (ins type:$value);
  let results = (outs type:$result);
  let assemblyFormat = "$value attr-dict `:` custom<GoType>(type($result))";
  let hasFolder = 1;
}

def Go_NegOp : Go_UnaryOp<"neg", "Unary `-`", Go_Number>;
def Go_NotOp : Go_UnaryOp<"not", "`!` or unary `^`", Go_Bits>;

def Go_CmpOp : Go_Op<"cmp", [Go_OftenPure, SameTypeOperands]> {
  let summary = "Compare two values of one type";
  let description = "It can panic only if the type holds an interface.";
  let arguments = (ins Go_Predicate:$predicate, Go_Value:$lhs, Go_Value:$rhs);
  let results = (outs I1:$result);
  let assemblyFormat = [{
    $predicate $lhs `,` $rhs attr-dict `:` custom<GoType>(type($lhs))
  }];
  let hasVerifier = 1;
  let hasFolder = 1;
}

def Go_IsNilOp : Go_Op<"is_nil", [Pure]> {
  let summary = "Compare a value with nil";
  let arguments = (ins Go_Value:$value);
  let results = (outs I1:$result);
  let assemblyFormat = "$value attr-dict `:` custom<GoType>(type($value))";
  let hasVerifier = 1;
  let hasFolder = 1;
}

def Go_ConvertOp : Go_Op<"convert", [Pure]> {
  let summary = "A conversion that neither allocates nor panics";
  let description = [{
    Between numbers; from a boolean to an integer; between `unsafe.Pointer` and
    a pointer or `uintptr`; or between types of one representation, such as a
    named type and its underlying type.
  }];
  let arguments = (ins Go_Value:$value);
  let results = (outs Go_Value:$result);
  let assemblyFormat = [{
    $value attr-dict `:` custom<GoType>(type($value)) `to`
    custom<GoType>(type($result))
  }];
  let hasVerifier = 1;
  let hasFolder = 1;
}

def Go_ComplexOp : Go_Op<"complex", [Pure, SameTypeOperands]> {
  let summary = "`complex`";
  let arguments = (ins Go_Float:$real, Go_Float:$imag);
  let results = (outs Go_Complex:$result);
  let assemblyFormat = [{
    $real `,` $imag attr-dict `:` custom<GoType>(type($real)) `->`
    custom<GoType>(type($result))
  }];
  let hasVerifier = 1;
}

class Go_PartOp<string mnemonic> : Go_Op<mnemonic, [Pure]> {
  let summary = "`" # mnemonic # "`";
  let arguments = (ins Go_Complex:$value);
  let results = (outs Go_Float:$result);
  let assemblyFormat = [{
    $value attr-dict `:` custom<GoType>(type($value)) `->`
    custom<GoType>(type($result))
  }];
  let hasVerifier = 1;
}

def Go_RealOp : Go_PartOp<"real">;
def Go_ImagOp : Go_PartOp<"imag">;

def Go_IntrinsicOp : Go_Op<"intrinsic", [Go_NamesResults, Pure]> {
  let summary = "A function of `math` or `math/bits` that processors have";
  let description = [{
    Operands and results are the function's, but that the float functions take
    either width, and the counts take any integer type and give that type.
  }];
  let arguments = (ins Go_Intrinsic:$kind, Variadic<Go_Number>:$args);
  let results = (outs Variadic<Go_Number>:$results);
  let assemblyFormat = [{
    $kind `(` $args `)` attr-dict `:`
    custom<Signature>(type($args), type($results))
  }];
  let hasVerifier = 1;
}

def Go_PrintOp : Go_Op<"print"> {
  let summary = "`print`, or with `line`, `println`";
  let arguments = (ins Variadic<Go_Value>:$args, UnitAttr:$line);
  let assemblyFormat = [{
    (`line` $line^)? `(` $args `)` attr-dict (`:`
    custom<GoTypes>(type($args))^)?
  }];
  let hasVerifier = 1;
}
