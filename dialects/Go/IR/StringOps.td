// Strings. With `stack`, a short result is kept in the frame.

def Go_StringIndexOp : Go_Op<"string.index", [Go_MayPanic]> {
  let summary = "A byte of a string; panics if it is out of range";
  let arguments = (ins Go_String:$string, Go_Integer:$index);
  let results = (outs UI8:$result);
  let assemblyFormat = [{
    $string `[` $index `]` attr-dict `:` custom<GoType>(type($string)) `,`
    custom<GoType>(type($index))
  }];
}

def Go_StringDecodeOp : Go_Op<"string.decode", [MemoryEffects<[MemRead]>]> {
  let summary = "The rune at an index that is in range, and the next index";
  let arguments = (ins Go_String:$string, Go_IntType:$index);
  let results = (outs I32:$rune, Go_IntType:$next);
  let assemblyFormat = [{
    $string `[` $index `]` attr-dict `:` custom<GoType>(type($string))
  }];
}

def Go_StringConcatOp : Go_Op<"string.concat", [SameOperandsAndResultType]> {
  let summary = "`+` on two or more strings";
  let arguments = !con((ins Variadic<Go_String>:$parts), Go_Storage);
  let results = (outs Res<Go_String, "", [MemAlloc]>:$result);
  let assemblyFormat = [{
    (`stack` $stack^)? $parts attr-dict `:` custom<GoType>(type($result))
  }];
  let hasVerifier = 1;
}

def Go_StringFromOp : Go_Op<"string.from"> {
  let summary = "Convert bytes, runes or an integer to a string";
  let description = [{
    A `borrowed` string shares the bytes, which nothing changes while it is in
    use.
  }];
  let arguments = !con(
      (ins Arg<AnyTypeOf<[Go_Slice, Go_Integer]>, "", [MemRead]>:$value,
           UnitAttr:$borrowed), Go_Storage);
  let results = (outs Res<Go_String, "", [MemAlloc]>:$result);
  let assemblyFormat = [{
    (`stack` $stack^)? $value attr-dict `:` custom<GoType>(type($value)) `to`
    custom<GoType>(type($result))
  }];
  let hasVerifier = 1;
}

def Go_StringToSliceOp : Go_Op<"string.to_slice"> {
  let summary = "Convert a string to bytes or runes";
  let description = [{
    A `borrowed` slice shares the string's bytes: it is never written, and does
    not escape.
  }];
  let arguments = !con((ins Go_String:$value, UnitAttr:$borrowed), Go_Storage);
  let results = (outs Res<Go_Slice, "", [MemAlloc]>:$result);
  let assemblyFormat = [{
    (`stack` $stack^)? $value attr-dict `:` custom<GoType>(type($value)) `to`
    custom<GoType>(type($result))
  }];
  let hasVerifier = 1;
}
