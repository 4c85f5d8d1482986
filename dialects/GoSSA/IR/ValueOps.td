// What `arith` lacks, and the bridge to the go dialect.

def GoSSA_NullOp : GoSSA_Op<"null", [Pure]> {
  let summary = "The nil pointer";
  let results = (outs GoSSA_PtrType:$result);
  let assemblyFormat = "attr-dict";
}

def GoSSA_SameOp : GoSSA_Op<"same", [Commutative, Pure]> {
  let summary = "Whether two pointers are equal";
  let arguments = (ins GoSSA_PtrType:$lhs, GoSSA_PtrType:$rhs);
  let results = (outs I1:$result);
  let assemblyFormat = "$lhs `,` $rhs attr-dict";
}

def GoSSA_PtrToIntOp : GoSSA_Op<"ptr_to_int", [Pure]> {
  let summary = "A pointer as a word";
  let arguments = (ins GoSSA_PtrType:$value);
  let results = (outs I64:$result);
  let assemblyFormat = "$value attr-dict";
}

def GoSSA_IntToPtrOp : GoSSA_Op<"int_to_ptr", [Pure]> {
  let summary = "A word as a pointer";
  let arguments = (ins I64:$value);
  let results = (outs GoSSA_PtrType:$result);
  let assemblyFormat = "$value attr-dict";
}

def GoSSA_FloatToIntOp : GoSSA_Op<"float_to_int", [Pure]> {
  let summary = "Truncate a float";
  let description = [{
    Out of range, the result is what gc's is on the target, and never poison.
  }];
  let arguments = (ins AnyTypeOf<[F32, F64]>:$value, UnitAttr:$is_unsigned);
  let results = (outs AnyTypeOf<[I32, I64]>:$result);
  let assemblyFormat = [{
    (`unsigned` $is_unsigned^)? $value attr-dict `:` type($value) `to`
    type($result)
  }];
}

def GoSSA_SplitOp : GoSSA_VariadicOp<"split", [Pure]> {
  let summary = "The scalars of a Go value";
  let description = [{
    It and `gossa.join` stand between converted ops and those that are not yet.
    A value that lives in memory has one scalar: the address of a copy, which
    does not change while the value is in use.
  }];
  let arguments = (ins AnyType:$value);
  let results = (outs Variadic<GoSSA_Scalar>:$parts);
  let assemblyFormat = "$value attr-dict `:` functional-type($value, $parts)";
  let hasVerifier = 1;
}

def GoSSA_JoinOp : GoSSA_Op<"join", [Pure]> {
  let summary = "The Go value of some scalars";
  let arguments = (ins Variadic<GoSSA_Scalar>:$parts);
  let results = (outs AnyType:$value);
  let assemblyFormat = "$parts attr-dict `:` functional-type($parts, $value)";
  let hasVerifier = 1;
}
