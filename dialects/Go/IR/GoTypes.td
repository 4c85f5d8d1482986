#ifndef GOMLIR_DIALECTS_GO_IR_GOTYPES_TD
#define GOMLIR_DIALECTS_GO_IR_GOTYPES_TD

include "dialects/Go/IR/GoAttributes.td"
include "dialects/Go/IR/GoEnums.td"

// The other predeclared types are MLIR's: bool is i1, int8 to int64 are i8 to
// i64, uint8 to uint64 are ui8 to ui64, and then f32, f64, complex<f32> and
// complex<f64>. Identical Go types are equal MLIR types. TypeSyntax.cpp has the
// grammar of them all.
class Go_Type<string name, string id, string text, list<Trait> traits = []>
    : TypeDef<Go_Dialect, name, traits> {
  let typeName = "go." # id;
  let summary = text;
}

def Go_IntType : Go_Type<"Int", "int", "int">;
def Go_UintType : Go_Type<"Uint", "uint", "uint">;
def Go_UintptrType : Go_Type<"Uintptr", "uintptr", "uintptr">;
def Go_StringType : Go_Type<"String", "string", "string">;
def Go_UnsafePointerType
    : Go_Type<"UnsafePointer", "unsafe_pointer", "unsafe.Pointer">;

class Go_ElementwiseType<string name, string id, string text, string spelling>
    : Go_Type<name, id, text> {
  let description = spelling;
  let parameters = (ins "::mlir::Type":$elementType);
  let builders = [TypeBuilderWithInferredContext<
      (ins "::mlir::Type":$elementType),
      "return $_get(elementType.getContext(), elementType);">];
}

def Go_PointerType : Go_ElementwiseType<"Pointer", "ptr", "pointer", "`*T`">;
def Go_SliceType : Go_ElementwiseType<"Slice", "slice", "slice", "`[]T`">;

def Go_ArrayType : Go_Type<"Array", "array", "array"> {
  let description = "`[4]T`";
  let parameters = (ins "int64_t":$length, "::mlir::Type":$elementType);
}

def Go_MapType : Go_Type<"Map", "map", "map"> {
  let description = "`map[K]T`";
  let parameters = (ins "::mlir::Type":$keyType, "::mlir::Type":$elementType);
}

def Go_ChanType : Go_Type<"Chan", "chan", "channel"> {
  let description = "`chan T`, `send chan T` or `recv chan T`";
  let parameters = (ins "ChanDirection":$direction,
                        "::mlir::Type":$elementType);
}

def Go_FuncType : Go_Type<"Func", "func", "function"> {
  let description = [{
    `func(string, ...any) (int, @error)`. The last parameter of a variadic
    function is a slice.
  }];
  let parameters = (ins ArrayRefParameter<"::mlir::Type">:$params,
                        ArrayRefParameter<"::mlir::Type">:$results,
                        "bool":$variadic);
}

def Go_StructType : Go_Type<"Struct", "struct", "struct"> {
  let description = [{
    `struct{Name: string tag "json", size in "main": int, T: @main.T embedded}`
  }];
  let parameters = (ins ArrayRefParameter<"FieldAttr">:$fields);
}

def Go_InterfaceType : Go_Type<"Interface", "interface", "interface"> {
  let description = [{
    `interface{Len: func() int}`, or `any`. The methods are sorted, and include
    embedded ones.
  }];
  let parameters = (ins ArrayRefParameter<"MethodAttr">:$methods);
}

def Go_NamedType : Go_Type<"Named", "named", "named type",
                           [NativeTypeTrait<"IsMutable">]> {
  let description = [{
    `@main.T`, a reference to a `go.type`. Its declaration binds it to its
    underlying type, so that verifiers and folders need no symbol table.
  }];
  let parameters = (ins "::mlir::StringAttr":$name);
  let genStorageClass = 0;
  let extraClassDeclaration = [{
    /// Null until a declaration has bound the name.
    ::mlir::Type getUnderlying() const;
    /// Fails if the name is bound to another type in this context.
    ::llvm::LogicalResult bind(::mlir::Type underlying);
  }];
}

def Go_FrameType : Go_Type<"Frame", "frame", "frame of deferred calls"> {
  let description = "`frame`, which no variable can hold";
}

def Go_MapIteratorType : Go_Type<"MapIterator", "map_iter", "map iterator"> {
  let description = "`map_iter[K]T`, which no variable can hold";
  let parameters = (ins "::mlir::Type":$keyType, "::mlir::Type":$elementType);
}

// Constraints, which look through names.
class Go_Kind<string kinds, string text>
    : Type<CPred<"::gomlir::go::isA<" # kinds # ">($_self)">, text>;
class Go_Class<string test, string text>
    : Type<CPred<"::gomlir::go::" # test # "($_self)">, text>;

def Go_Value : Go_Class<"isValueType", "Go type">;
def Go_Integer : Go_Class<"isInteger", "integer">;
def Go_Bits : Go_Class<"isIntegerOrBoolean", "integer or boolean">;
def Go_Number : Go_Class<"isNumeric", "number">;
def Go_Ordered : Go_Class<"isOrdered", "integer, float or string">;
def Go_Float : Go_Kind<"::mlir::FloatType", "float">;
def Go_Complex : Go_Kind<"::mlir::ComplexType", "complex number">;
def Go_String : Go_Kind<"::gomlir::go::StringType", "string">;
def Go_UnsafePointer
    : Go_Kind<"::gomlir::go::UnsafePointerType", "unsafe.Pointer">;
def Go_Pointer : Go_Kind<"::gomlir::go::PointerType", "pointer">;
def Go_Slice : Go_Kind<"::gomlir::go::SliceType", "slice">;
def Go_Map : Go_Kind<"::gomlir::go::MapType", "map">;
def Go_Chan : Go_Kind<"::gomlir::go::ChanType", "channel">;
def Go_Func : Go_Kind<"::gomlir::go::FuncType", "function">;
def Go_Struct : Go_Kind<"::gomlir::go::StructType", "struct">;
def Go_Interface : Go_Kind<"::gomlir::go::InterfaceType", "interface">;
def Go_SliceOrString : AnyTypeOf<[Go_Slice, Go_String]>;

class Go_ElementOf<string container, string element>
    : TypesMatchWith<element # " has the element type of " # container,
                     container, element, "::gomlir::go::elementType($_self)">;
class Go_KeyOf<string container, string key>
    : TypesMatchWith<key # " has the key type of " # container, container, key,
                     "::gomlir::go::keyType($_self)">;

#endif // GOMLIR_DIALECTS_GO_IR_GOTYPES_TD
