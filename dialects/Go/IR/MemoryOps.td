// Variables, pointers and structs. These ops assume that a pointer is not nil:
// `go.nil_check` comes first wherever it might be.

def Go_AllocOp : Go_Op<"alloc", [Go_NamesResults]> {
  let summary = "Create a variable";
  let description = [{
    Each execution makes a new variable. Its whole value must be stored, if only
    with `go.zero`, before anything else uses it. `name` is the source's.
  }];
  let arguments = !con((ins OptionalAttr<StrAttr>:$name), Go_Storage);
  let results = (outs Res<Go_PointerType, "", [MemAlloc]>:$result);
  let assemblyFormat = [{
    ($name^)? (`stack` $stack^)? attr-dict `:` custom<GoType>(type($result))
  }];
  let builders = [OpBuilder<(ins "::mlir::Type":$variableType), [{
    $_state.addTypes(PointerType::get(variableType));
  }]>];
}

def Go_AddressOfOp : Go_Op<"address_of", [
    Go_NamesResults, Go_UsesSymbols, Pure]> {
  let summary = "The address of a package-level variable";
  let arguments = (ins FlatSymbolRefAttr:$global);
  let results = (outs Go_PointerType:$result);
  let assemblyFormat = "$global attr-dict `:` custom<GoType>(type($result))";
}

def Go_NilCheckOp : Go_Op<"nil_check", [Go_MayPanic]> {
  let summary = "Panic if a pointer, a function or an interface is nil";
  let arguments = (ins AnyTypeOf<[Go_Pointer, Go_Func, Go_Interface]>:$value);
  let assemblyFormat = "$value attr-dict `:` custom<GoType>(type($value))";
}

def Go_LoadOp : Go_Op<"load", [
    Go_ElementOf<"address", "result">, Go_NamesResults]> {
  let summary = "Read a variable";
  let arguments = (ins Arg<Go_Pointer, "", [MemRead]>:$address);
  let results = (outs Go_Value:$result);
  let assemblyFormat = "$address attr-dict `:` custom<GoType>(type($address))";
}

def Go_StoreOp : Go_Op<"store", [Go_ElementOf<"address", "value">]> {
  let summary = "Write a variable";
  let arguments = (ins Go_Value:$value,
                       Arg<Go_Pointer, "", [MemWrite]>:$address);
  let assemblyFormat = [{
    $value `,` $address attr-dict `:` custom<GoType>(type($address))
  }];
}

def Go_FieldAddrOp : Go_Op<"field_addr", [Go_NamesResults, Pure]> {
  let summary = "The address of a struct's field";
  let description = [{
    The text gives the field by name, or by index if the name is not unique.

    ```mlir
    %side.addr = go.field_addr %s[side] : *@main.square
    ```
  }];
  let arguments = (ins Go_Pointer:$base, I32Attr:$index);
  let results = (outs Go_PointerType:$result);
  let assemblyFormat = [{
    $base `` custom<FieldAddress>($index, type($base), type($result)) attr-dict
  }];
  let hasVerifier = 1;
}

def Go_StructOp : Go_Op<"struct", [Pure]> {
  let summary = "Make a struct value from all its fields";
  let arguments = (ins Variadic<Go_Value>:$fields);
  let results = (outs Go_Struct:$result);
  let assemblyFormat = [{
    `(` $fields `)` attr-dict `:` custom<Struct>(type($result), type($fields))
  }];
  let hasVerifier = 1;
}

def Go_FieldOp : Go_Op<"field", [Go_NamesResults, Pure]> {
  let summary = "A field of a struct value";
  let arguments = (ins Go_Struct:$value, I32Attr:$index);
  let results = (outs Go_Value:$result);
  let assemblyFormat = [{
    $value `` custom<Field>($index, type($value), type($result)) attr-dict
  }];
  let hasVerifier = 1;
  let hasFolder = 1;
}

def Go_UnsafeAddOp
    : Go_Op<"unsafe.add", [Pure, AllTypesMatch<["base", "result"]>]> {
  let summary = "`unsafe.Add`";
  let arguments = (ins Go_UnsafePointer:$base, Go_Integer:$offset);
  let results = (outs Go_UnsafePointer:$result);
  let assemblyFormat = [{
    $base `,` $offset attr-dict `:` custom<GoType>(type($base)) `,`
    custom<GoType>(type($offset))
  }];
}

def Go_KeepAliveOp : Go_Op<"keep_alive"> {
  let summary = "Keep what a value points to from being collected before here";
  let description = "With `escapes`, it must be on the heap too.";
  let arguments = (ins Go_Value:$value, UnitAttr:$escapes);
  let assemblyFormat = "$value attr-dict `:` custom<GoType>(type($value))";
}

// Sequentially consistent, on an integer or a pointer of any kind.

def Go_AtomicLoadOp : Go_Op<"atomic.load", [Go_ElementOf<"address", "result">]> {
  let summary = "Read a variable atomically";
  let arguments = (ins Go_Pointer:$address);
  let results = (outs Go_Value:$result);
  let assemblyFormat = "$address attr-dict `:` custom<GoType>(type($address))";
  let hasVerifier = 1;
}

def Go_AtomicStoreOp
    : Go_Op<"atomic.store", [Go_ElementOf<"address", "value">]> {
  let summary = "Write a variable atomically";
  let arguments = (ins Go_Value:$value, Go_Pointer:$address);
  let assemblyFormat = [{
    $value `,` $address attr-dict `:` custom<GoType>(type($address))
  }];
  let hasVerifier = 1;
}

def Go_AtomicUpdateOp : Go_Op<"atomic.update", [
    Go_ElementOf<"address", "value">, Go_ElementOf<"address", "old">]> {
  let summary = "Update a variable atomically, and give its old value";
  let arguments = (ins Go_AtomicKind:$kind, Go_Pointer:$address,
                       Go_Value:$value);
  let results = (outs Go_Value:$old);
  let assemblyFormat = [{
    $kind $address `,` $value attr-dict `:` custom<GoType>(type($address))
  }];
  let hasVerifier = 1;
}

def Go_AtomicCasOp : Go_Op<"atomic.cas", [
    Go_ElementOf<"address", "expected">, Go_ElementOf<"address", "desired">]> {
  let summary = "Compare and swap";
  let arguments = (ins Go_Pointer:$address, Go_Value:$expected,
                       Go_Value:$desired);
  let results = (outs I1:$swapped);
  let assemblyFormat = [{
    $address `,` $expected `,` $desired attr-dict `:`
    custom<GoType>(type($address))
  }];
  let hasVerifier = 1;
}
