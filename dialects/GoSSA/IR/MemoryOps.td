// Storage, and access to it.

def GoSSA_GlobalOp : GoSSA_Op<"global", [
    HasParent<"::mlir::ModuleOp">, Symbol,
    DeclareOpInterfaceMethods<SymbolUserOpInterface>]> {
  let summary = "Declare or define static data";
  let description = [{
    Without `bytes` the data is defined elsewhere. What `bytes` leaves out at
    the end is zero. `relocations` are in order, and replace the bytes that they
    cover. Data that is `anonymous` may share its address with equal data.
  }];
  let arguments = (ins SymbolNameAttr:$sym_name,
      OptionalAttr<StrAttr>:$sym_visibility,
      ConfinedAttr<I64Attr, [IntNonNegative]>:$size,
      ConfinedAttr<I64Attr, [IntPowerOf2]>:$alignment,
      OptionalAttr<StrAttr>:$bytes,
      OptionalAttr<TypedArrayAttrBase<GoSSA_RelocationAttr,
                                      "relocations">>:$relocations,
      DefaultValuedAttr<GoSSA_Linkage, "Linkage::External">:$linkage,
      OptionalAttr<StrAttr>:$link_name, OptionalAttr<StrAttr>:$section,
      UnitAttr:$constant, UnitAttr:$anonymous);
  let skipDefaultBuilders = 1;
  let builders = [OpBuilder<(ins "::llvm::StringRef":$name, "int64_t":$size,
      "int64_t":$alignment, "Linkage":$linkage)>];
  let assemblyFormat = [{
    ($linkage^)? `` custom<Visibility>($sym_visibility) $sym_name `size` $size
    `align` $alignment (`=` $bytes^)? (`with` $relocations^)? attr-dict
  }];
  let hasVerifier = 1;
  let extraClassDeclaration = [{
    bool isDeclaration() { return !getBytes(); }
  }];
}

def GoSSA_AddressOfOp : GoSSA_Op<"address_of", [
    Pure, DeclareOpInterfaceMethods<SymbolUserOpInterface>]> {
  let summary = "The address of static data or of a function's code";
  let arguments = (ins FlatSymbolRefAttr:$symbol);
  let results = (outs GoSSA_PtrType:$result);
  let assemblyFormat = "$symbol attr-dict";
}

def GoSSA_ZerosOp : GoSSA_Op<"zeros", [Pure]> {
  let summary = "The address of zero bytes, which nothing writes";
  let arguments = (ins ConfinedAttr<I64Attr, [IntNonNegative]>:$size);
  let results = (outs GoSSA_PtrType:$result);
  let assemblyFormat = "$size attr-dict";
}

def GoSSA_SlotOp : GoSSA_Op<"slot"> {
  let summary = "Uninitialised room in the function's frame";
  let arguments = (ins ConfinedAttr<I64Attr, [IntNonNegative]>:$size,
                       ConfinedAttr<I64Attr, [IntPowerOf2]>:$alignment);
  let results = (outs Res<GoSSA_PtrType, "",
                          [MemAlloc<AutomaticAllocationScopeResource>]>:$result);
  let assemblyFormat = "`size` $size `align` $alignment attr-dict";
  let hasVerifier = 1;
}

def GoSSA_ReleaseOp : GoSSA_Op<"release"> {
  let summary = "Say that what a slot holds is no longer needed";
  let description = "Its pointers then keep no object alive.";
  let arguments = (ins GoSSA_PtrType:$slot);
  let assemblyFormat = "$slot attr-dict";
}

def GoSSA_OffsetOp : GoSSA_Op<"offset", [Pure]> {
  let summary = "Add `index` times `stride` bytes to a pointer";
  let description = [{
    Unless it is `unsafe`, the result is not below `base`, and within the same
    variable or at its end.
  }];
  let arguments = (ins GoSSA_PtrType:$base, I64:$index, I64Attr:$stride,
                       UnitAttr:$unsafe);
  let results = (outs GoSSA_PtrType:$result);
  let assemblyFormat = [{
    (`unsafe` $unsafe^)? $base `[` $index `*` $stride `]` attr-dict
  }];
}

def GoSSA_FieldOp : GoSSA_Op<"field", [Pure]> {
  let summary = "The address of a part of a variable, by its offset";
  let arguments = (ins GoSSA_PtrType:$base,
                       ConfinedAttr<I64Attr, [IntNonNegative]>:$offset);
  let results = (outs GoSSA_PtrType:$result);
  let assemblyFormat = "$base `+` $offset attr-dict";
}

def GoSSA_LoadOp : GoSSA_Op<"load"> {
  let summary = "Read a scalar; an `invariant` one never changes";
  let arguments = (ins Arg<GoSSA_PtrType, "", [MemRead]>:$address,
                       UnitAttr:$invariant);
  let results = (outs GoSSA_Scalar:$result);
  let assemblyFormat = [{
    (`invariant` $invariant^)? $address attr-dict `:` type($result)
  }];
}

def GoSSA_StoreOp : GoSSA_Op<"store"> {
  let summary = "Write a scalar";
  let arguments = (ins GoSSA_Scalar:$value,
                       Arg<GoSSA_PtrType, "", [MemWrite]>:$address);
  let assemblyFormat = "$value `,` $address attr-dict `:` type($value)";
}

def GoSSA_CopyOp : GoSSA_Op<"copy"> {
  let summary = "Copy bytes, which may overlap and may hold `pointers`";
  let arguments = (ins Arg<GoSSA_PtrType, "", [MemWrite]>:$target,
                       Arg<GoSSA_PtrType, "", [MemRead]>:$source, I64:$size,
                       UnitAttr:$pointers);
  let assemblyFormat = [{
    (`pointers` $pointers^)? $target `,` $source `,` $size attr-dict
  }];
}

def GoSSA_ClearOp : GoSSA_Op<"clear"> {
  let summary = "Zero bytes, which may hold `pointers`";
  let arguments = (ins Arg<GoSSA_PtrType, "", [MemWrite]>:$target, I64:$size,
                       UnitAttr:$pointers);
  let assemblyFormat = "(`pointers` $pointers^)? $target `,` $size attr-dict";
}

def GoSSA_BytesEqualOp : GoSSA_Op<"bytes_equal"> {
  let summary = "Compare bytes";
  let arguments = (ins Arg<GoSSA_PtrType, "", [MemRead]>:$lhs,
                       Arg<GoSSA_PtrType, "", [MemRead]>:$rhs, I64:$size);
  let results = (outs I1:$result);
  let assemblyFormat = "$lhs `,` $rhs `,` $size attr-dict";
}

def GoSSA_KeepAliveOp : GoSSA_Op<"keep_alive"> {
  let summary = "Hold a pointer where the collector sees it, until here";
  let arguments = (ins GoSSA_PtrType:$value);
  let assemblyFormat = "$value attr-dict";
}

// Atomics are sequentially consistent.

def GoSSA_Atomic : AnyTypeOf<[I8, I32, I64, GoSSA_PtrType]>;

def GoSSA_AtomicLoadOp : GoSSA_Op<"atomic_load"> {
  let summary = "Read a scalar atomically";
  let arguments = (ins GoSSA_PtrType:$address);
  let results = (outs GoSSA_Atomic:$result);
  let assemblyFormat = "$address attr-dict `:` type($result)";
}

def GoSSA_AtomicStoreOp : GoSSA_Op<"atomic_store"> {
  let summary = "Write a scalar atomically";
  let arguments = (ins GoSSA_Atomic:$value, GoSSA_PtrType:$address);
  let assemblyFormat = "$value `,` $address attr-dict `:` type($value)";
}

def GoSSA_AtomicUpdateOp
    : GoSSA_Op<"atomic_update", [AllTypesMatch<["value", "old"]>]> {
  let summary = "Update a scalar atomically, and give its old value";
  let arguments = (ins GoSSA_AtomicKind:$kind, GoSSA_PtrType:$address,
                       GoSSA_Atomic:$value);
  let results = (outs GoSSA_Atomic:$old);
  let assemblyFormat = "$kind $address `,` $value attr-dict `:` type($value)";
  let hasVerifier = 1;
}

def GoSSA_AtomicCasOp
    : GoSSA_Op<"atomic_cas", [AllTypesMatch<["expected", "desired"]>]> {
  let summary = "Compare and swap";
  let arguments = (ins GoSSA_PtrType:$address, GoSSA_Atomic:$expected,
                       GoSSA_Atomic:$desired);
  let results = (outs I1:$swapped);
  let assemblyFormat = [{
    $address `,` $expected `,` $desired attr-dict `:` type($desired)
  }];
}
