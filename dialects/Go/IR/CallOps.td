// Function values and calls.

def Go_ClosureOp : Go_Op<"closure", [Go_UsesSymbols]> {
  let summary = "A function value";
  let description = [{
    The operands are the function's captures: the address of a variable that is
    shared, or the value of one that no longer changes.

    ```mlir
    %f = go.closure @main.main.func1(%total.addr : *int) : func(int)
    ```
  }];
  let arguments = !con(
      (ins FlatSymbolRefAttr:$callee, Variadic<AnyType>:$captures), Go_Storage);
  let results = (outs Res<Go_Func, "", [MemAlloc]>:$result);
  let assemblyFormat = [{
    (`stack` $stack^)? $callee (`(` $captures^ `:`
    custom<GoTypes>(type($captures)) `)`)? attr-dict `:`
    custom<GoType>(type($result))
  }];
}

def Go_CodeAddressOp : Go_Op<"code_address", [Go_UsesSymbols, Pure]> {
  let summary = "The address of a function's code, as `abi.FuncPCABI0` gives";
  let arguments = (ins FlatSymbolRefAttr:$callee);
  let results = (outs Go_UintptrType:$result);
  let assemblyFormat = "$callee attr-dict";
}

def Go_CallOp : Go_Op<"call", [
    DeclareOpInterfaceMethods<CallOpInterface,
                              ["resolveCallable", "resolveCallableInTable"]>,
    Go_NamesResults, Go_UsesSymbols]> {
  let summary = "Call a function or a method, which captures nothing";
  let description = [{
    To upstream's analyses the callee is unknown while it returns from a nested
    region, since they would miss that return.
  }];
  let arguments = (ins FlatSymbolRefAttr:$callee, Variadic<AnyType>:$args,
                       OptionalAttr<DictArrayAttr>:$arg_attrs,
                       OptionalAttr<DictArrayAttr>:$res_attrs);
  let results = (outs Variadic<Go_Value>:$results);
  let builders = [OpBuilder<(ins "::mlir::TypeRange":$results,
      "::mlir::FlatSymbolRefAttr":$callee, "::mlir::ValueRange":$args), [{
    build($_builder, $_state, results, callee, args, nullptr, nullptr);
  }]>];
  let assemblyFormat = [{
    $callee `(` $args `)` attr-dict `:`
    custom<Signature>(type($args), type($results))
  }];
}

def Go_CallIndirectOp : Go_Op<"call_indirect", [Go_NamesResults]> {
  let summary = "Call a function value; panics if it is nil";
  let arguments = (ins Go_Func:$callee, Variadic<Go_Value>:$args);
  let results = (outs Variadic<Go_Value>:$results);
  let assemblyFormat = [{
    $callee `(` $args `)` attr-dict `:`
    custom<Callee>(type($callee), type($args), type($results))
  }];
  let hasVerifier = 1;
}

def Go_IfaceCallOp : Go_Op<"iface.call", [Go_NamesResults]> {
  let summary = "Call a method, by index, of an interface; panics if it is nil";
  let description = [{
    ```mlir
    %n, %err = go.iface.call %w[Write](%bytes) : @io.Writer
    ```
  }];
  let arguments = (ins Go_Interface:$receiver, I32Attr:$index,
                       Variadic<Go_Value>:$args);
  let results = (outs Variadic<Go_Value>:$results);
  let assemblyFormat = [{
    $receiver `` custom<MethodCall>($index, $args, type($receiver), type($args),
    type($results)) attr-dict
  }];
  let hasVerifier = 1;
}

def Go_ReturnOp : Go_Op<"return", [Pure, ReturnLike, Terminator]> {
  let summary = "Return from the function, from a region of any depth";
  let description = "Inside `go.defer.scope`, break out of the scope instead.";
  let arguments = (ins Variadic<Go_Value>:$values);
  let assemblyFormat = [{
    attr-dict ($values^ `:` custom<GoTypes>(type($values)))?
  }];
  let hasVerifier = 1;
}
