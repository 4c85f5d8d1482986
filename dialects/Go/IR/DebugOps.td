// What a debugger is told. Only `-g` makes it.

def Go_DebugOp : Go_Op<"debug", [MemoryEffects<[
    MemWrite<Resource<"::gomlir::go::DebugResource">>]>]> {
  let summary = "Tell a debugger about a variable of the source";
  let description = [{
    From here on, the variable holds the operand; without one, its value is not
    known. With `address`, the operand is instead where the variable lies for
    all its life. `fields` leads from the variable, which has the given type, to
    the part that is meant. The op's location is the variable's declaration.

    The operand is no reason to compute or to keep anything, and no pass may
    decide otherwise because of this op. But a `pinned` variable stays in
    memory, where a debugger can always read and change it.

    It has an effect only in a module with `go.debug_types`.

    ```mlir
    go.debug address <"n" in "main.f" parameter 1> : int = %n.addr : *int
    go.debug <"p" in "main.f" scope [7, 16, 9, 1]> fields [1] : @main.Point = %y : int
    ```
  }];
  let arguments = (ins Go_VariableAttr:$variable, TypeAttr:$type,
      DefaultValuedAttr<DenseI32ArrayAttr, "{}">:$fields,
      Optional<Go_Value>:$value, UnitAttr:$address, UnitAttr:$pinned);
  let assemblyFormat = [{
    (`pinned` $pinned^)? (`address` $address^)? $variable (`fields` $fields^)?
    attr-dict `:` custom<GoType>($type)
    (`=` $value^ `:` custom<GoType>(type($value)))?
  }];
  let extraClassDeclaration = [{
    /// The type of the part that is meant; null if there is no such part.
    ::mlir::Type getPartType();
  }];
  let hasVerifier = 1;
}
