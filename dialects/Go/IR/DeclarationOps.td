// What a package declares. Symbols are spelled as in docs/abi.md. Every
// function with a body is public, since upstream's passes take a private one to
// have no callers but `go.call`. Its linkage says whether it can be discarded.

def Go_TypeOp : Go_DeclarationOp<"type", [Symbol]> {
  let summary = "Declare a named type";
  let description = [{
    The symbol is unique in the program: it has the whole import path, the type
    arguments, and an ordinal if the type is local. `display_name` is what
    `reflect.Type.String` gives, and `package` what `PkgPath` does.
    Building or parsing the op binds the name, so in text it comes before the
    functions that use the type. The text leaves out what follows from the
    symbol, and the package of the type's own unexported members.

    ```mlir
    go.type @"net/url.Userinfo" = struct{username: string, password: string}
    go.type @main.T.2 as "main.T" in "main" = int
    ```
  }];
  let arguments = (ins SymbolNameAttr:$sym_name, TypeAttr:$underlying,
                       StrAttr:$display_name, StrAttr:$package);
  let assemblyFormat = [{
    $sym_name
    custom<Definition>(ref($sym_name), $display_name, $package, $underlying)
    attr-dict
  }];
  let skipDefaultBuilders = 1;
  let builders = [
    OpBuilder<(ins "::llvm::StringRef":$name, "::mlir::Type":$underlying,
        "::llvm::StringRef":$displayName, "::llvm::StringRef":$package)>];
  let hasVerifier = 1;
}

def Go_MethodSetOp : Go_DeclarationOp<"method_set"> {
  let summary = "Give the methods of `T` and `*T`, for their descriptors";
  let description = [{
    `T` is a named type, or a struct type with an embedded field. A module
    defines the descriptors of such a type and of its pointer exactly if it has
    this op; otherwise they are left to the linker. The descriptors of all other
    types are made wherever they are needed. The linkage is `external` or, for
    an instance or a struct type, `retained`. A named interface has no bindings.

    ```mlir
    go.method_set @main.T {
      Len: func() int = @"main.(*T).Len" value @main.T.Len,
      reset: func() = @"main.(*T).reset"
    }
    ```
  }];
  let arguments = (ins TypeAttr:$type,
      TypedArrayAttrBase<Go_BindingAttr, "sorted bindings">:$bindings,
      DefaultValuedAttr<Go_Linkage, "Linkage::External">:$linkage);
  let assemblyFormat = [{
    ($linkage^)? custom<GoType>($type) custom<Bindings>(ref($type), $bindings)
    attr-dict
  }];
  let hasVerifier = 1;
}

def Go_GlobalOp : Go_DeclarationOp<"global", [Symbol]> {
  let summary = "Declare a package-level variable";
  let description = [{
    Without `init` the variable is defined elsewhere. `init` is read by type:

    | Type | Attribute |
    |---|---|
    | any | `#go.zero` |
    | boolean, number, string | as for `go.constant` |
    | struct, array | an array attribute; what it leaves out at the end is zero |
    | array of integers or floats | also a dense array of that width |
    | array of bytes | also a string |
    | pointer | the symbol of a variable |
    | slice | the symbol of an array variable, which it spans |
    | function | the symbol of a function without captures |
    | interface | `#go.boxed` |

    Nothing writes to a `constant` variable. `link_name` replaces the symbol in
    the object file; several symbols may share one.
  }];
  let arguments = (ins SymbolNameAttr:$sym_name,
      OptionalAttr<StrAttr>:$sym_visibility, TypeAttr:$type,
      OptionalAttr<AnyAttr>:$init,
      DefaultValuedAttr<Go_Linkage, "Linkage::External">:$linkage,
      OptionalAttr<StrAttr>:$link_name, UnitAttr:$constant);
  let assemblyFormat = [{
    ($linkage^)? $sym_name `:` custom<GoType>($type) (`=` $init^)? ``
    custom<Visibility>(ref($linkage), ref($init), $sym_visibility) attr-dict
  }];
  let extraClassDeclaration = "bool canDiscardOnUseEmpty();";
}

def Go_FuncOp : Go_DeclarationOp<"func", [
    AutomaticAllocationScope, FunctionOpInterface, IsolatedFromAbove,
    DeclareOpInterfaceMethods<OpAsmOpInterface, ["getAsmBlockArgumentNames"]>]> {
  let summary = "Declare or define a function";
  let description = [{
    A method's receiver is its first parameter. The last `captures` parameters
    are what a function literal captures; `go.closure` supplies them. An argument
    of a block has the name of its variable as its location.

    ```mlir
    go.func internal @main.main.func1(%n: int) captures(%total: *int) -> bool {
      ...
    }
    ```

    | Attribute | Meaning |
    |---|---|
    | `link_name` | Replaces the symbol in the object file; several symbols may share one |
    | `display_name` | The name in tracebacks, if that is not the object file's |
    | `structured` | The body is one block, and may hold ops with regions |
    | `wrapper` | Tracebacks and `recover` skip it |
    | `noinline`, `nosplit`, `noescape` | The `//go:` directives |
    | `leaks` | What escape analysis found, for each parameter: the fewest dereferences after which it reaches the heap, is written through, and reaches each result. -1, or nothing, is never |
  }];
  let arguments = (ins SymbolNameAttr:$sym_name,
      OptionalAttr<StrAttr>:$sym_visibility,
      TypeAttrOf<FunctionType>:$function_type,
      OptionalAttr<DictArrayAttr>:$arg_attrs,
      OptionalAttr<DictArrayAttr>:$res_attrs,
      DefaultValuedAttr<Go_Linkage, "Linkage::External">:$linkage,
      DefaultValuedAttr<I32Attr, "0">:$captures,
      OptionalAttr<StrAttr>:$link_name, OptionalAttr<StrAttr>:$display_name,
      UnitAttr:$structured, UnitAttr:$wrapper, UnitAttr:$noinline,
      UnitAttr:$nosplit, UnitAttr:$noescape,
      OptionalAttr<TypedArrayAttrBase<DenseI8ArrayAttr, "leaks">>:$leaks);
  let regions = (region AnyRegion:$body);
  let skipDefaultBuilders = 1;
  let builders = [
    // A private declaration; see `define`.
    OpBuilder<(ins "::llvm::StringRef":$name, "::mlir::FunctionType":$type)>];
  let hasCustomAssemblyFormat = 1;
  let extraClassDeclaration = [{
    /// Adds the entry block, and sets the linkage.
    ::mlir::Block *define(Linkage linkage);

    /// Drops the body, which leaves a declaration.
    void undefine();

    /// The name in tracebacks.
    ::llvm::StringRef getTraceName();

    /// Whether a `go.return` is in the region of a statement.
    bool hasNestedReturn();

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
  let hasVerifier = 1;
}
