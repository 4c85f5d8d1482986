// What a debugger is told. Only `-g` makes it.

def GoSSA_Variable
    : Attr<CPred<"::llvm::isa<::gomlir::go::VariableAttr>($_self)">, "variable"> {
  let storageType = "::gomlir::go::VariableAttr";
  let returnType = storageType;
  let convertFromStorage = "$_self";
}

def GoSSA_DebugOp : GoSSA_Op<"debug", [MemoryEffects<[
    MemWrite<Resource<"::gomlir::go::DebugResource">>]>]> {
  let summary = "Tell a debugger about a variable of the source";
  let description = [{
    As `go.debug`, of `size` bytes from `offset` on; without a size, of the whole
    variable. With `indirect`, the operand points to the value, or to the
    `address`. `type` is a debug type of the LLVM dialect.
  }];
  let arguments = (ins GoSSA_Variable:$variable, AnyAttr:$type,
      DefaultValuedAttr<ConfinedAttr<I64Attr, [IntNonNegative]>, "0">:$offset,
      OptionalAttr<ConfinedAttr<I64Attr, [IntPositive]>>:$size,
      Optional<GoSSA_Scalar>:$value, UnitAttr:$address, UnitAttr:$indirect);
  let assemblyFormat = [{
    (`indirect` $indirect^)? (`address` $address^)? $variable `of` $type
    (`offset` $offset^)? (`size` $size^)? (`=` $value^ `:` type($value))?
    attr-dict
  }];
  let hasVerifier = 1;
}
