// The predeclared identifiers, and package unsafe.

#include "lib/Check/Context.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

namespace gomlir::sema {
namespace {

struct BasicSpec {
  const char *name;
  uint8_t classes;
  uint8_t size = 0;
  BasicKind defaultKind = BasicKind::Invalid;
};

} // namespace

/// In the order of BasicKind.
static constexpr BasicSpec basicSpecs[] = {
    {"invalid type", 0},
    {"bool", IsBoolean, 1},
    {"int", IsInteger, 8},
    {"int8", IsInteger, 1},
    {"int16", IsInteger, 2},
    {"int32", IsInteger, 4},
    {"int64", IsInteger, 8},
    {"uint", IsInteger | IsUnsigned, 8},
    {"uint8", IsInteger | IsUnsigned, 1},
    {"uint16", IsInteger | IsUnsigned, 2},
    {"uint32", IsInteger | IsUnsigned, 4},
    {"uint64", IsInteger | IsUnsigned, 8},
    {"uintptr", IsInteger | IsUnsigned, 8},
    {"float32", IsFloat, 4},
    {"float64", IsFloat, 8},
    {"complex64", IsComplex, 8},
    {"complex128", IsComplex, 16},
    {"string", IsString, 16},
    {"unsafe.Pointer", 0, 8},
    {"untyped bool", IsUntyped | IsBoolean, 0, BasicKind::Bool},
    {"untyped int", IsUntyped | IsInteger, 0, BasicKind::Int},
    {"untyped rune", IsUntyped | IsInteger, 0, BasicKind::Int32},
    {"untyped float", IsUntyped | IsFloat, 0, BasicKind::Float64},
    {"untyped complex", IsUntyped | IsComplex, 0, BasicKind::Complex128},
    {"untyped string", IsUntyped | IsString, 0, BasicKind::String},
    {"untyped nil", IsUntyped},
};

/// In the order of BuiltinId.
static constexpr const char *builtinNames[] = {
    "append", "cap",       "clear",    "close",   "complex", "copy",
    "delete", "imag",      "len",      "make",    "max",     "min",
    "new",    "panic",     "print",    "println", "real",    "recover",
    "Add",    "Alignof",   "Offsetof", "Sizeof",  "Slice",   "SliceData",
    "String", "StringData"};

/// Exported names go into package unsafe, and the others into the universe.
template <typename T>
T *Context::predeclare(llvm::StringRef spelling, const Type *type) {
  T *object = create<T>();
  object->name = Name::get(spelling);
  object->type = type;
  if (object->name.isExported()) {
    object->package = unsafePackage();
    unsafePackage()->scope[object->name] = object;
    unsafePackage()->objects.push_back(object);
  } else {
    universe[object->name] = object;
  }
  return object;
}

void Context::definePredeclared() {
  unsafePackage()->name = Name::get("unsafe");
  unsafePackage()->loaded = true;

  for (auto [index, type, spec] : llvm::enumerate(basics, basicSpecs)) {
    type.basic = static_cast<BasicKind>(index);
    type.name = type.spelling = spec.name;
    type.classes = spec.classes;
    type.size = spec.size;
    type.hasInvalid = type.basic == BasicKind::Invalid;
    type.defaultType = spec.defaultKind == BasicKind::Invalid
                           ? &type
                           : basic(spec.defaultKind);
    if (spec.size)
      predeclare<TypeName>(type.basic == BasicKind::UnsafePointer ? "Pointer"
                                                                  : spec.name,
                           &type);
  }
  emptyInterface = interfaceOf({});
  predeclare<TypeName>("any", emptyInterface)->isAlias = true;
  predeclare<TypeName>("byte", basic(BasicKind::Uint8))->isAlias = true;
  predeclare<TypeName>("rune", basic(BasicKind::Int32))->isAlias = true;

  auto defineNamed = [&](llvm::StringRef spelling, const Type *underlying) {
    auto *name = predeclare<TypeName>(spelling, nullptr);
    NamedType *named = createNamed(name);
    named->resolved = underlying;
    name->type = named;
  };
  const Type *string = basic(BasicKind::String);
  defineNamed("error", interfaceOf(InterfaceMethod{{Name::get("Error")},
                                                   signatureOf({}, string)}));
  defineNamed("comparable", interfaceOf({}, {}, /*restricted=*/false,
                                        /*comparable=*/true));

  const Type *untypedBool = basic(BasicKind::UntypedBool);
  predeclare<Const>("true", untypedBool)->value =
      intern(Constant::ofBool(true));
  predeclare<Const>("false", untypedBool)->value =
      intern(Constant::ofBool(false));
  predeclare<Const>("iota", basic(BasicKind::UntypedInt));
  predeclare<Nil>("nil", basic(BasicKind::UntypedNil));
  for (auto [index, spelling] : llvm::enumerate(builtinNames))
    predeclare<Builtin>(spelling, nullptr)->id = static_cast<BuiltinId>(index);
}

static bool hasWord(llvm::StringRef text, llvm::StringRef word) {
  auto isInName = [&](size_t index) {
    return index < text.size() &&
           (llvm::isAlnum(text[index]) || text[index] == '_');
  };
  for (size_t at = 0; (at = text.find(word, at)) != llvm::StringRef::npos; ++at)
    if (!isInName(at - 1) && !isInName(at + word.size()))
      return true;
  return false;
}

void Context::adoptSpellings(llvm::ArrayRef<llvm::StringRef> sources) {
  auto isWritten = [&](llvm::StringRef word) {
    return llvm::any_of(
        sources, [&](llvm::StringRef text) { return hasWord(text, word); });
  };
  // A type that the package never names comes from an import or an operator.
  // There, uint8 is nearly always a byte, but int32 is often no rune.
  if (!isWritten("uint8"))
    basics[static_cast<size_t>(BasicKind::Uint8)].spelling = "byte";
  if (isWritten("rune") && !isWritten("int32"))
    basics[static_cast<size_t>(BasicKind::Int32)].spelling = "rune";
}

} // namespace gomlir::sema
