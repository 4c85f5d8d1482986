// Go's values and type descriptors, laid out as in internal/abi.

#ifndef GOMLIR_RUNTIME_BASE_TYPES_H
#define GOMLIR_RUNTIME_BASE_TYPES_H

#include <cstddef>
#include <cstdint>
#include <string_view>

/// Gives a declaration the symbol of a Go function or variable.
#define GO_SYMBOL(name) __asm__(name)

namespace rt {

inline constexpr size_t wordSize = 8;
inline constexpr size_t cacheLineSize = 64;

constexpr uintptr_t alignUp(uintptr_t value, uintptr_t alignment) {
  return (value + alignment - 1) & ~(alignment - 1);
}

/// Two results, which every target returns in registers.
template <typename First, typename Second>
struct Pair {
  First first;
  Second second;
};

struct String {
  const char *data;
  int64_t length;

  std::string_view view() const { return {data, static_cast<size_t>(length)}; }
  static String of(std::string_view text) {
    return {text.data(), static_cast<int64_t>(text.size())};
  }
};

template <typename T>
struct Slice {
  T *data;
  int64_t length;
  int64_t capacity;

  T *begin() const { return data; }
  T *end() const { return data + length; }
};

/// What a func value points to. Captured variables follow the code.
struct FuncValue {
  void *code;
};

/// In the name offset of a method of a type that is not a pointer. For an
/// embedded `*T`, `reflect.StructOf` resolves those of `T` against `*T`.
inline constexpr int32_t valueMethodFlag = 1 << 30;

enum class Kind : uint8_t {
  Invalid,
  Bool,
  Int,
  Int8,
  Int16,
  Int32,
  Int64,
  Uint,
  Uint8,
  Uint16,
  Uint32,
  Uint64,
  Uintptr,
  Float32,
  Float64,
  Complex64,
  Complex128,
  Array,
  Chan,
  Func,
  Interface,
  Map,
  Pointer,
  Slice,
  String,
  Struct,
  UnsafePointer,
};

/// A type descriptor. A shape sets only size, ptrBytes, align and gcData.
struct Type {
  enum Flag : uint8_t {
    Uncommon = 1 << 0,
    ExtraStar = 1 << 1,
    Named = 1 << 2,
    RegularMemory = 1 << 3,
    GCMaskOnDemand = 1 << 4,
    DirectIface = 1 << 5,
  };

  uintptr_t size;
  /// The length of the prefix that can hold pointers.
  uintptr_t ptrBytes;
  uint32_t hash;
  uint8_t flags;
  uint8_t align;
  uint8_t fieldAlign;
  Kind kind;
  const FuncValue *equal;
  /// One bit for each word of the prefix.
  const uint8_t *gcData;
  int32_t name;
  int32_t ptrToThis;

  bool hasPointers() const { return ptrBytes != 0; }
};
static_assert(sizeof(Type) == 48);

struct Itab {
  const Type *interface;
  const Type *type;
  uint32_t hash;
  /// As many as the interface has methods.
  void *methods[1];
};

/// An interface without methods.
struct Eface {
  const Type *type;
  void *data;
};

} // namespace rt

#endif // GOMLIR_RUNTIME_BASE_TYPES_H
