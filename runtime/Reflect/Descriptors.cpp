#include "runtime/Reflect/Descriptors.h"

#include "runtime/Base/Fatal.h"
#include "runtime/Base/Lock.h"
#include "runtime/Base/Memory.h"
#include "runtime/Base/Relative.h"
#include "runtime/Heap/Roots.h"
#include "runtime/Stack/Context.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>
#include <limits>

namespace rt {
namespace {

/// What the offsets of package reflect stand for. Entry N, from 1, is in the
/// chunk of its highest bit, so that entries never move and readers need no
/// lock.
class MadeOffsets {
public:
  void *&operator[](uint32_t number) {
    return chunks[std::bit_width(number) - 1][number - std::bit_floor(number)];
  }

  uint32_t add(void *target) {
    LockGuard guard(lock);
    uint32_t number = ++count;
    if (std::has_single_bit(number))
      chunks[std::bit_width(number) - 1] =
          static_cast<void **>(allocatePermanent(number * wordSize, wordSize));
    (*this)[number] = target;
    return number;
  }

  void mark(heap::Marker &marker) {
    LockGuard guard(lock);
    for (uint32_t number = 1; number <= count; ++number)
      heap::markPointer(marker, (*this)[number]);
  }

private:
  SpinLock lock;
  uint32_t count = 0;
  std::array<void **, 32> chunks{};
};

MadeOffsets made;

} // namespace

/// The lowest offsets number what reflect made. No program is so large that it
/// needs them as distances.
constexpr Offset firstMade = std::numeric_limits<Offset>::min();
constexpr uint32_t maxMade = uint32_t(1) << 27;

void *resolveOffset(const void *base, Offset offset) {
  if (offset == 0)
    return nullptr;
  if (offset < firstMade + Offset(maxMade)) [[unlikely]]
    return made[offset - firstMade];
  return const_cast<char *>(static_cast<const char *>(base)) + offset;
}

void *resolveName(const void *base, Offset offset) {
  if (offset < valueMethodFlag)
    return resolveOffset(base, offset);
  const auto *type = static_cast<const Type *>(base);
  // A pointer's descriptor goes on with that of its element.
  if (type->kind == Kind::Pointer)
    type = *reinterpret_cast<const Type *const *>(type + 1);
  return resolveOffset(type, offset - valueMethodFlag);
}

/// Decodes a text that follows its length, and moves `cursor` past it.
static std::string_view readText(const uint8_t *&cursor) {
  size_t length = 0;
  for (unsigned shift = 0;; shift += 7) {
    length |= size_t(*cursor & 0x7f) << shift;
    if (*cursor++ < 0x80)
      break;
  }
  std::string_view text(reinterpret_cast<const char *>(cursor), length);
  cursor += length;
  return text;
}

std::string_view Name::getText() const {
  if (!bytes)
    return {};
  const uint8_t *cursor = bytes + 1;
  return readText(cursor);
}

std::string_view Name::getPackage(Name context) const {
  constexpr uint8_t hasTag = 2;
  constexpr uint8_t hasPackage = 4;
  if (!(bytes[0] & hasPackage))
    return context.getText();
  const uint8_t *cursor = bytes + 1;
  readText(cursor);
  if (bytes[0] & hasTag)
    readText(cursor);
  Offset package;
  std::memcpy(&package, cursor, sizeof package);
  return at(bytes, package).getText();
}

/// The words that a kind adds to the common part of a descriptor.
static size_t countOwnWords(Kind kind) {
  switch (kind) {
  case Kind::Func:
  case Kind::Pointer:
  case Kind::Slice:
    return 1;
  case Kind::Chan:
    return 2;
  case Kind::Array:
    return 3;
  case Kind::Interface:
  case Kind::Struct:
    return 4;
  case Kind::Map:
    return 8;
  default:
    return 0;
  }
}

const UncommonType *getUncommon(const Type &type) {
  if (!(type.flags & Type::Uncommon))
    return nullptr;
  const auto *own = reinterpret_cast<const uintptr_t *>(&type + 1);
  return reinterpret_cast<const UncommonType *>(own + countOwnWords(type.kind));
}

std::string_view getTypeString(const Type &type) {
  std::string_view text = Name::at(&type, type.name).getText();
  text.remove_prefix(type.flags & Type::ExtraStar ? 1 : 0);
  return text;
}

// A function with C linkage needs its result type complete.
template struct Pair<Offset *, int64_t>;

extern "C" {

extern const Type *const typelinksBegin[] GO_SYMBOL("__start_go_typelinks")
    __attribute__((weak));
extern const Type *const typelinksEnd[] GO_SYMBOL("__stop_go_typelinks")
    __attribute__((weak));

Pair<Offset *, int64_t> gort_sorted_typelinks() {
  static Mutex lock;
  static Offset *sorted;
  const int64_t count = typelinksEnd - typelinksBegin;
  LockGuard guard(lock);
  if (!sorted)
    onSystemStack([&] {
      sorted = static_cast<Offset *>(
          allocatePermanent((count + 1) * sizeof(Offset), alignof(Offset)));
      for (int64_t i = 0; i < count; ++i)
        sorted[i] = Offset(reinterpret_cast<const char *>(typelinksBegin[i]) -
                           imageStart);
      std::ranges::sort(sorted, sorted + count, {}, [](Offset type) {
        return getTypeString(
            *static_cast<Type *>(resolveOffset(imageStart, type)));
      });
    });
  return {sorted, count};
}

const void *gort_image_start() { return imageStart; }

#define OFFSET_HOOK(function, symbol, resolve)                                 \
  void *function(const void *, Offset offset) GO_SYMBOL(symbol);               \
  void *function(const void *base, Offset offset) {                            \
    return resolve(base, offset);                                              \
  }
OFFSET_HOOK(runtimeOffset, "gort_resolve_offset", resolveOffset)
OFFSET_HOOK(reflectNameOff, "reflect.resolveNameOff", resolveName)
OFFSET_HOOK(reflectTypeOff, "reflect.resolveTypeOff", resolveOffset)
OFFSET_HOOK(reflectTextOff, "reflect.resolveTextOff", resolveOffset)
OFFSET_HOOK(reflectliteNameOff, "internal/reflectlite.resolveNameOff",
            resolveName)
OFFSET_HOOK(reflectliteTypeOff, "internal/reflectlite.resolveTypeOff",
            resolveOffset)
#undef OFFSET_HOOK

Offset addOffset(void *target) GO_SYMBOL("reflect.addReflectOff");
Offset addOffset(void *target) {
  uint32_t number = made.add(target);
  check(number < maxMade, "too many types made by reflect");
  static heap::RootSource roots{[](heap::Marker &marker) { made.mark(marker); },
                                /*isConcurrent=*/true};
  if (number == 1)
    heap::addRootSource(roots);
  return firstMade + Offset(number);
}

} // extern "C"

} // namespace rt
