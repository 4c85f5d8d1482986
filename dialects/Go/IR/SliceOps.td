// Slices and arrays, and the built-in functions that they share with other
// types. An index or a length may have any integer type.

def Go_LenOp : Go_Op<"len", [Go_OftenPure]> {
  let summary = "`len` of a slice, a string, a map or a channel";
  let arguments = (ins AnyTypeOf<[Go_Slice, Go_String, Go_Map, Go_Chan]>:$value);
  let results = (outs Go_IntType:$result);
  let assemblyFormat = "$value attr-dict `:` custom<GoType>(type($value))";
  let hasFolder = 1;
}

def Go_CapOp : Go_Op<"cap", [Pure]> {
  let summary = "`cap` of a slice or a channel";
  let arguments = (ins AnyTypeOf<[Go_Slice, Go_Chan]>:$value);
  let results = (outs Go_IntType:$result);
  let assemblyFormat = "$value attr-dict `:` custom<GoType>(type($value))";
  let hasFolder = 1;
}

def Go_IndexAddrOp : Go_Op<"index_addr", [Go_MayPanic]> {
  let summary = "The address of an element; panics if it is out of range";
  let description = "`base` is a slice, or a pointer (not nil) to an array.";
  let arguments = (ins AnyTypeOf<[Go_Slice, Go_Pointer]>:$base,
                       Go_Integer:$index);
  let results = (outs Go_PointerType:$result);
  let assemblyFormat = [{
    $base `[` $index `]` attr-dict `:`
    custom<Indexed>(type($base), type($result)) `,` custom<GoType>(type($index))
  }];
  let hasVerifier = 1;
}

def Go_SliceOp : Go_Op<"slice", [AttrSizedOperandSegments, Go_MayPanic]> {
  let summary = "A slice expression; panics if it is out of range";
  let description = [{
    `base` is a slice, a string, or a pointer (not nil) to an array.

    ```mlir
    %tail = go.slice %s[%one:] : []int, int -> []int
    ```
  }];
  let arguments = (ins AnyTypeOf<[Go_Slice, Go_String, Go_Pointer]>:$base,
      Optional<Go_Integer>:$low, Optional<Go_Integer>:$high,
      Optional<Go_Integer>:$max);
  let results = (outs Go_SliceOrString:$result);
  let assemblyFormat = [{
    $base ``
    custom<Bounds>($low, $high, $max, type($base), type($low), type($high),
    type($max)) `->` custom<GoType>(type($result)) attr-dict
  }];
  let hasVerifier = 1;
}

def Go_SliceMakeOp : Go_Op<"slice.make", [Go_MayPanic]> {
  let summary = "`make` of a slice";
  let description = [{
    With `stack`, a constant capacity goes on the stack whatever its size, and
    any other if it turns out to be small.
  }];
  let arguments = !con((ins Go_Integer:$length, Go_Integer:$capacity),
                       Go_Storage);
  let results = (outs Go_Slice:$result);
  let assemblyFormat = [{
    (`stack` $stack^)? $length `,` $capacity attr-dict `:`
    custom<GoType>(type($length)) `,` custom<GoType>(type($capacity)) `->`
    custom<GoType>(type($result))
  }];
}

def Go_AppendOp : Go_Op<"append", [AllTypesMatch<["slice", "result"]>]> {
  let summary = "`append(slice, elements)`";
  let arguments = !con((ins Go_Slice:$slice, Variadic<Go_Value>:$elements),
                       Go_Storage);
  let results = (outs Go_Slice:$result);
  let assemblyFormat = [{
    (`stack` $stack^)? $slice `,` $elements attr-dict `:`
    custom<Appended>(ref($elements), type($slice), type($elements))
  }];
  let hasVerifier = 1;
}

def Go_AppendAllOp : Go_Op<"append_all", [AllTypesMatch<["slice", "result"]>]> {
  let summary = "`append(slice, source...)`";
  let arguments = (ins Go_Slice:$slice, Go_SliceOrString:$source);
  let results = (outs Go_Slice:$result);
  let assemblyFormat = [{
    $slice `,` $source attr-dict `:` custom<GoType>(type($slice)) `,`
    custom<GoType>(type($source))
  }];
  let hasVerifier = 1;
}

def Go_CopyOp : Go_Op<"copy", [MemoryEffects<[MemRead, MemWrite]>]> {
  let summary = "`copy`";
  let arguments = (ins Go_Slice:$target, Go_SliceOrString:$source);
  let results = (outs Go_IntType:$count);
  let assemblyFormat = [{
    $target `,` $source attr-dict `:` custom<GoType>(type($target)) `,`
    custom<GoType>(type($source))
  }];
  let hasVerifier = 1;
}

def Go_ClearOp : Go_Op<"clear", [MemoryEffects<[MemRead, MemWrite]>]> {
  let summary = "`clear` of a slice or a map";
  let arguments = (ins AnyTypeOf<[Go_Slice, Go_Map]>:$value);
  let assemblyFormat = "$value attr-dict `:` custom<GoType>(type($value))";
}

def Go_SliceToArrayOp : Go_Op<"slice.to_array", [Go_MayPanic]> {
  let summary = "Convert a slice to an array pointer; panics if it is short";
  let arguments = (ins Go_Slice:$slice);
  let results = (outs Go_Pointer:$result);
  let assemblyFormat = [{
    $slice attr-dict `:` custom<GoType>(type($slice)) `to`
    custom<GoType>(type($result))
  }];
  let hasVerifier = 1;
}

def Go_UnsafeSliceOp : Go_Op<"unsafe.slice", [Go_MayPanic]> {
  let summary = "`unsafe.Slice` or `unsafe.String`";
  let arguments = (ins Go_Pointer:$data, Go_Integer:$length);
  let results = (outs Go_SliceOrString:$result);
  let assemblyFormat = [{
    $data `,` $length attr-dict `:` custom<GoType>(type($data)) `,`
    custom<GoType>(type($length)) `->` custom<GoType>(type($result))
  }];
  let hasVerifier = 1;
}

def Go_UnsafeDataOp : Go_Op<"unsafe.data", [Pure]> {
  let summary = "`unsafe.SliceData` or `unsafe.StringData`";
  let arguments = (ins Go_SliceOrString:$value);
  let results = (outs Go_Pointer:$result);
  let assemblyFormat = [{
    $value attr-dict `:` custom<GoType>(type($value)) `->`
    custom<GoType>(type($result))
  }];
  let hasVerifier = 1;
}
