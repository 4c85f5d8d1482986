// The parts of type descriptors that only reflection needs, laid out as in
// internal/abi.

#ifndef GOMLIR_RUNTIME_REFLECT_DESCRIPTORS_H
#define GOMLIR_RUNTIME_REFLECT_DESCRIPTORS_H

#include "runtime/Base/Types.h"

#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>

namespace rt {

/// Stands for a name, a type or code. It is the distance from `base`, the
/// descriptor or name that holds it, unless package reflect made that. Zero
/// means none.
using Offset = int32_t;

void *resolveOffset(const void *base, Offset offset);
/// The same, for a name in a descriptor.
void *resolveName(const void *base, Offset offset);

/// An encoded name: flags, the text, and perhaps a tag and a package.
struct Name {
  const uint8_t *bytes;

  static Name at(const void *base, Offset offset) {
    return {static_cast<const uint8_t *>(resolveName(base, offset))};
  }

  bool isExported() const { return bytes[0] & 1; }
  std::string_view getText() const;
  /// The name's package, which it mentions only if that is not `context`.
  std::string_view getPackage(Name context) const;
};

struct Method {
  Offset name;
  Offset type;
  /// The code that takes the data word of an interface as its receiver.
  Offset interfaceCode;
  Offset code;
};

struct UncommonType {
  Offset package;
  uint16_t methodCount;
  uint16_t exportedCount;
  uint32_t methodsOffset;

  std::span<const Method> getMethods() const {
    const char *start = reinterpret_cast<const char *>(this) + methodsOffset;
    return {reinterpret_cast<const Method *>(start), methodCount};
  }
};

/// Null for a type with neither a name nor methods.
const UncommonType *getUncommon(const Type &type);

/// The type as package reflect spells it.
std::string_view getTypeString(const Type &type);

struct InterfaceType : Type {
  struct Method {
    Offset name;
    Offset type;
  };

  Name package;
  Slice<Method> methods;
};

struct ArrayType : Type {
  const Type *element;
  const Type *slice;
  size_t length;
};

struct StructType : Type {
  struct Field {
    Name name;
    const Type *type;
    size_t offset;
  };

  Name package;
  Slice<Field> fields;
};

} // namespace rt

#endif // GOMLIR_RUNTIME_REFLECT_DESCRIPTORS_H
