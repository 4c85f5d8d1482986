// Allocation, slices, interfaces and numbers.

def GoRT_NewOp : GoRT_SafeOp<"new"> {
  let summary = "Allocate zeroed memory on the heap";
  let description = [{
    `size` is a multiple of the shape's size: the memory is an array of such
    values. For a size of zero the result is `runtime.zerobase`.
  }];
  let arguments = (ins Word:$size, Descriptor:$shape);
  let results = (outs Res<Address, "", [MemAlloc]>:$address);
}

def GoRT_GrowSliceOp : GoRT_Op<"grow_slice"> {
  let summary = "Move a slice to an array with room for `added` more elements";
  let description = [{
    `length` counts the added elements too; it has overflowed if it is
    negative. The capacity is the one that gc would choose.
  }];
  let arguments = (ins Source:$old, Word:$length, Word:$oldCapacity,
                       Word:$added, Descriptor:$shape);
  let results = (outs Address:$data, Word:$capacity);
}

def GoRT_CheckUnsafeSliceOp : GoRT_Op<"check_unsafe_slice"> {
  let summary = "Panic if the arguments of unsafe.Slice are bad";
  let arguments = (ins Source:$data, Word:$length, Word:$elementSize);
}

def GoRT_CheckUnsafeStringOp : GoRT_Op<"check_unsafe_string"> {
  let summary = "Panic if the arguments of unsafe.String are bad";
  let arguments = (ins Source:$data, Word:$length);
}

def GoRT_FindItabOp : GoRT_SafeOp<"find_itab", [Pure]> {
  let summary = "Get the itab of a type for an interface that has methods";
  let description = [{
    The result is nil if `descriptor` is nil or lacks a method. Otherwise it stays
    valid for good, so a caller may keep it where the collector does not look.
  }];
  let arguments = (ins Descriptor:$interface, Descriptor:$descriptor);
  let results = (outs Pointer<"const rt::Itab">:$itab);
}

def GoRT_DataEqualOp : GoRT_Op<"data_equal"> {
  let summary = "Compare the data words of two interfaces of one dynamic type";
  let symbol = "runtime.efaceeq";
  let arguments = (ins Descriptor:$descriptor, Source:$lhs, Source:$rhs);
  let results = (outs Flag:$equal);
}

def GoRT_ComplexDivOp : GoRT_SafeOp<"complex_div", [Pure]> {
  let summary = "Divide complex numbers";
  let symbol = "runtime.complex128div";
  let arguments = (ins Float64:$lhsReal, Float64:$lhsImag, Float64:$rhsReal,
                       Float64:$rhsImag);
  let results = (outs Float64:$real, Float64:$imag);
}
