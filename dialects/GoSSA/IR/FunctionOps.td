// Functions, calls and the ways to leave them.

def GoSSA_FuncOp : GoSSA_Op<"func", [
    AutomaticAllocationScope, FunctionOpInterface, IsolatedFromAbove,
    DeclareOpInterfaceMethods<OpAsmOpInterface, ["getAsmBlockArgumentNames"]>,
    HasParent<"::mlir::ModuleOp">]> {
  let summary = "Declare or define a function";
  let description = [{
    The signature is the one of docs/abi.md. With `closure`, the last parameter
    is the func value that was called. The other attributes are `go.func`'s.
  }];
  let arguments = (ins SymbolNameAttr:$sym_name,
      OptionalAttr<StrAttr>:$sym_visibility,
      TypeAttrOf<FunctionType>:$function_type,
      OptionalAttr<DictArrayAttr>:$arg_attrs,
      OptionalAttr<DictArrayAttr>:$res_attrs,
      DefaultValuedAttr<GoSSA_Linkage, "Linkage::External">:$linkage,
      OptionalAttr<StrAttr>:$link_name, OptionalAttr<StrAttr>:$display_name,
      UnitAttr:$closure, UnitAttr:$wrapper, UnitAttr:$noinline,
      UnitAttr:$nosplit);
  let regions = (region AnyRegion:$body);
  let skipDefaultBuilders = 1;
  let builders = [OpBuilder<(ins "::llvm::StringRef":$name,
      "::mlir::FunctionType":$type, "Linkage":$linkage)>];
  let hasCustomAssemblyFormat = 1;
  let hasVerifier = 1;
  let extraClassDeclaration = [{
    bool canDiscardOnUseEmpty();
    ::mlir::Region *getCallableRegion() {
      return isExternal() ? nullptr : &getBody();
    }
    ::llvm::ArrayRef<::mlir::Type> getArgumentTypes() {
      return getFunctionType().getInputs();
    }
    ::llvm::ArrayRef<::mlir::Type> getResultTypes() {
      return getFunctionType().getResults();
    }
    bool isDeclaration() { return isExternal(); }
  }];
}

def GoSSA_CallOp : GoSSA_VariadicOp<"call", [
    DeclareOpInterfaceMethods<SymbolUserOpInterface>]> {
  let summary = "Call a function";
  let arguments = (ins FlatSymbolRefAttr:$callee, Variadic<GoSSA_Scalar>:$args);
  let results = (outs Variadic<GoSSA_Scalar>:$results);
  let assemblyFormat = [{
    $callee `(` $args `)` attr-dict `:` functional-type($args, $results)
  }];
}

def GoSSA_CallIndirectOp : GoSSA_VariadicOp<"call_indirect"> {
  let summary = "Call the code at an address";
  let description = "With `closure`, the last argument is the func value.";
  let arguments = (ins GoSSA_PtrType:$code, Variadic<GoSSA_Scalar>:$args,
                       UnitAttr:$closure);
  let results = (outs Variadic<GoSSA_Scalar>:$results);
  let assemblyFormat = [{
    (`closure` $closure^)? $code `(` $args `)` attr-dict `:`
    functional-type($args, $results)
  }];
  let hasVerifier = 1;
}

def GoSSA_ReturnOp : GoSSA_Op<"return", [
    HasParent<"FuncOp">, Pure, ReturnLike, Terminator]> {
  let summary = "Return from the function";
  let arguments = (ins Variadic<GoSSA_Scalar>:$values);
  let assemblyFormat = "attr-dict ($values^ `:` type($values))?";
  let hasVerifier = 1;
}

def GoSSA_UnreachableOp : GoSSA_Op<"unreachable", [Terminator]> {
  let summary = "End a block that control cannot leave this way";
  let assemblyFormat = "attr-dict";
}

def GoSSA_CatchOp : GoSSA_Op<"catch", [
    AttrSizedOperandSegments, DeclareOpInterfaceMethods<BranchOpInterface>,
    Terminator]> {
  let summary = "Say where control resumes when a frame's deferred call recovers";
  let description = [{
    Control goes to `body`. Until `gort.frame_leave`, a call that panics may go
    on at `recovered`.
  }];
  let arguments = (ins GoSSA_PtrType:$frame, Variadic<AnyType>:$bodyArgs,
                       Variadic<AnyType>:$recoveredArgs);
  let successors = (successor AnySuccessor:$body, AnySuccessor:$recovered);
  let assemblyFormat = [{
    $frame `body` $body (`(` $bodyArgs^ `:` type($bodyArgs) `)`)? `recovered`
    $recovered (`(` $recoveredArgs^ `:` type($recoveredArgs) `)`)? attr-dict
  }];
}

// Checks. They declare no effects, since they may panic.

class GoSSA_CheckOp<string mnemonic, string text, Type type>
    : GoSSA_Op<mnemonic> {
  let summary = text;
  let arguments = (ins type:$value);
  let assemblyFormat = "$value attr-dict `:` type($value)";
}

def GoSSA_CheckNilOp
    : GoSSA_CheckOp<"check_nil", "Panic on a nil pointer", GoSSA_PtrType> {
  let assemblyFormat = "$value attr-dict";
}
def GoSSA_CheckDivisorOp
    : GoSSA_CheckOp<"check_divisor", "Panic on zero", AnySignlessInteger>;
def GoSSA_CheckShiftOp : GoSSA_CheckOp<"check_shift",
    "Panic on a negative count", AnySignlessInteger>;

def GoSSA_CheckBoundsOp : GoSSA_Op<"check_bounds"> {
  let summary = "Panic if a value is above its limit, or if an index reaches it";
  let description = [{
    The comparison is unsigned. `is_unsigned` says how the message shows `value`.
  }];
  let arguments = (ins GoSSA_Bound:$kind, I64:$value, I64:$limit,
                       UnitAttr:$is_unsigned);
  let assemblyFormat = [{
    $kind (`unsigned` $is_unsigned^)? $value `,` $limit attr-dict
  }];
}
