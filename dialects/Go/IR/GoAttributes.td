#ifndef GOMLIR_DIALECTS_GO_IR_GOATTRIBUTES_TD
#define GOMLIR_DIALECTS_GO_IR_GOATTRIBUTES_TD

include "dialects/Go/IR/GoDialect.td"
include "mlir/IR/AttrTypeBase.td"

class Go_Attr<string name, string attrMnemonic> : AttrDef<Go_Dialect, name> {
  let mnemonic = attrMnemonic;
}

def Go_FieldAttr : Go_Attr<"Field", "field"> {
  let summary = "A field of a struct type";
  let description = "`package` is empty if the name is exported.";
  let parameters = (ins StringRefParameter<>:$name,
                        StringRefParameter<>:$package, "::mlir::Type":$type,
                        StringRefParameter<>:$tag, "bool":$embedded);
  let hasCustomAssemblyFormat = 1;
}

def Go_MethodAttr : Go_Attr<"Method", "method"> {
  let summary = "The name and the signature of a method";
  let description = [{
    `package` is empty if the name is exported. `type` is a `!go.func` without
    the receiver. Lists of methods are sorted: exported ones first, then by
    name, then by package.
  }];
  let parameters = (ins StringRefParameter<>:$name,
                        StringRefParameter<>:$package, "::mlir::Type":$type);
  let hasCustomAssemblyFormat = 1;
}

def Go_BindingAttr : Go_Attr<"Binding", "binding"> {
  let summary = "A method of `*T`, and perhaps of `T`, with its functions";
  let description = [{
    `onPointer` takes a `*T`. `onValue` takes a `T`, and is absent if the method
    is not in the method set of `T`.
  }];
  let parameters = (ins "MethodAttr":$method,
      "::mlir::FlatSymbolRefAttr":$onPointer,
      OptionalParameter<"::mlir::FlatSymbolRefAttr">:$onValue);
  let assemblyFormat = "`<` $method `,` $onPointer (`,` $onValue^)? `>`";
}

def Go_ZeroAttr : Go_Attr<"Zero", "zero"> {
  let summary = "The zero value of any type";
}

def Go_BoxedAttr : Go_Attr<"Boxed", "boxed"> {
  let summary = "The initial value of an interface: see `go.iface.make`";
  let parameters = (ins "::mlir::Type":$dynamicType, "::mlir::Attribute":$value,
                        "::mlir::ArrayAttr":$methods);
  let assemblyFormat = [{
    `<` custom<GoType>($dynamicType) `,` $value `,` $methods `>`
  }];
}

def Go_VariableAttr : Go_Attr<"Variable", "variable"> {
  let summary = "A variable of the source, for `go.debug`";
  let description = [{
    `function` is the symbol that its function first had. Parameters count from
    1. `scope` has the line and the column of the first position where the
    variable is visible, and those of the last; without it, that is the whole
    function.
  }];
  let parameters = (ins "::mlir::StringAttr":$name,
                        "::mlir::StringAttr":$function,
                        OptionalParameter<"unsigned">:$parameter,
                        OptionalArrayRefParameter<"unsigned">:$scope);
  let assemblyFormat = [{
    `<` $name `in` $function (`parameter` $parameter^)?
    (`scope` ` ` `[` $scope^ `]`)? `>`
  }];
  let genVerifyDecl = 1;
}

#endif // GOMLIR_DIALECTS_GO_IR_GOATTRIBUTES_TD
