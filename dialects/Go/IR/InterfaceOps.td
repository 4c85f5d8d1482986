// Interface values.

def Go_IfaceMakeOp : Go_Op<"iface.make", [Go_UsesSymbols]> {
  let summary = "Put a value that is not an interface in an interface";
  let description = [{
    `methods` has a function for each method of the interface. Its receiver is
    the interface's data word: the value itself if that is a single pointer, and
    otherwise a pointer to it.
  }];
  let arguments = !con((ins Go_Value:$value, FlatSymbolRefArrayAttr:$methods),
                       Go_Storage);
  let results = (outs Res<Go_Interface, "", [MemAlloc]>:$result);
  let assemblyFormat = [{
    (`stack` $stack^)? $value $methods attr-dict `:`
    custom<GoType>(type($value)) `to` custom<GoType>(type($result))
  }];
  let hasVerifier = 1;
}

class Go_IfaceCastOp<string mnemonic, Type target, list<Trait> traits>
    : Go_Op<mnemonic, traits> {
  let arguments = (ins Go_Interface:$value);
  let results = (outs target:$result);
  let assemblyFormat = [{
    $value attr-dict `:` custom<GoType>(type($value)) `to`
    custom<GoType>(type($result))
  }];
}

def Go_IfaceConvertOp : Go_IfaceCastOp<"iface.convert", Go_Interface, [Pure]> {
  let summary = "Convert to another interface, which the value implements";
  let description = "Nil stays nil.";
  let hasVerifier = 1;
}

def Go_IfaceAssertOp : Go_IfaceCastOp<"iface.assert", Go_Value, [Go_MayPanic]> {
  let summary = "A type assertion that panics if it does not hold";
}

def Go_IfaceIsOp : Go_Op<"iface.is", [Pure]> {
  let summary = "Whether a type assertion holds";
  let arguments = (ins Go_Interface:$value, TypeAttr:$target);
  let results = (outs I1:$result);
  let assemblyFormat = [{
    $value attr-dict `:` custom<GoType>(type($value)) `is`
    custom<GoType>($target)
  }];
}

def Go_IfaceValueOp
    : Go_IfaceCastOp<"iface.value", Go_Value, [MemoryEffects<[MemRead]>]> {
  let summary = "The value of a type assertion that is known to hold";
}
