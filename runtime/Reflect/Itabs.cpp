// The itabs of dynamic conversions. Each pair of an interface and a type gets
// one on first use, even if the type does not implement the interface.

#include "runtime/Base/Fatal.h"
#include "runtime/Base/Lock.h"
#include "runtime/Base/Memory.h"
#include "runtime/Base/Types.h"
#include "runtime/Entries.h"
#include "runtime/Reflect/Descriptors.h"

#include <atomic>

namespace rt {
namespace {

/// An open-addressed set, at most half full. Readers take no lock: entries are
/// only added, and a table that has been replaced stays readable.
struct ItabTable {
  size_t mask;
  std::atomic<const Itab *> *entries;

  /// The entry of a pair, or else the empty one where it belongs.
  std::atomic<const Itab *> &probe(const Type *interface, const Type *type,
                                   const Itab *&found) const {
    uint64_t key = reinterpret_cast<uintptr_t>(interface) * 31 +
                   reinterpret_cast<uintptr_t>(type);
    for (size_t i = key * 0x9e3779b97f4a7c15 >> 32;; ++i) {
      found = entries[i & mask].load(std::memory_order_acquire);
      if (!found || (found->type == type && found->interface == interface))
        return entries[i & mask];
    }
  }

  void insert(const Itab *itab) const {
    const Itab *found = nullptr;
    probe(itab->interface, itab->type, found)
        .store(itab, std::memory_order_release);
  }
};

constexpr size_t initialSize = 256;
std::atomic<const Itab *> initialEntries[initialSize];
constexpr ItabTable initialTable = {initialSize - 1, initialEntries};

std::atomic<const ItabTable *> table = &initialTable;
Mutex lock;
size_t itabCount;

} // namespace

static const Method *findMethod(const Type &type,
                                const InterfaceType &interface,
                                InterfaceType::Method wanted) {
  const UncommonType *uncommon = getUncommon(type);
  if (!uncommon)
    return nullptr;
  const Name name = Name::at(&interface, wanted.name);
  const void *signature = resolveOffset(&interface, wanted.type);
  for (const Method &method : uncommon->getMethods()) {
    if (resolveOffset(&type, method.type) != signature)
      continue;
    Name candidate = Name::at(&type, method.name);
    if (candidate.getText() == name.getText() &&
        (candidate.isExported() ||
         candidate.getPackage(Name::at(&type, uncommon->package)) ==
             name.getPackage(interface.package)))
      return &method;
  }
  return nullptr;
}

/// The first method of the result is null if the type lacks any.
static const Itab *makeItab(const InterfaceType &interface, const Type &type) {
  size_t size = offsetof(Itab, methods) + interface.methods.length * wordSize;
  auto *itab = static_cast<Itab *>(allocatePermanent(size, alignof(Itab)));
  *itab = {&interface, &type, type.hash, {}};
  void **slot = itab->methods;
  for (InterfaceType::Method wanted : interface.methods) {
    const Method *method = findMethod(type, interface, wanted);
    if (!method) {
      itab->methods[0] = nullptr;
      break;
    }
    *slot++ = resolveOffset(&type, method->interfaceCode);
  }
  return itab;
}

static const ItabTable *grow(const ItabTable &old) {
  size_t size = 2 * (old.mask + 1);
  auto *grown = makePermanent<ItabTable>();
  *grown = {size - 1, static_cast<std::atomic<const Itab *> *>(
                          allocatePermanent(size * wordSize, wordSize))};
  for (size_t i = 0; i <= old.mask; ++i)
    if (const Itab *itab = old.entries[i])
      grown->insert(itab);
  return grown;
}

[[gnu::noinline]] static const Itab *addItab(const Type *interface,
                                             const Type *type) {
  LockGuard guard(lock);
  const Itab *itab = nullptr;
  table.load()->probe(interface, type, itab);
  if (!itab) {
    if (2 * ++itabCount > table.load()->mask)
      table = grow(*table.load());
    itab = makeItab(*static_cast<const InterfaceType *>(interface), *type);
    table.load()->insert(itab);
  }
  return itab->methods[0] ? itab : nullptr;
}

extern "C" {

// An itab does not keep its types alive: reflect caches those that it makes.
const Itab *gort_find_itab(const Type *interface, const Type *type) {
  if (!type || !(type->flags & Type::Uncommon))
    return nullptr;
  const Itab *itab = nullptr;
  table.load(std::memory_order_acquire)->probe(interface, type, itab);
  if (!itab) [[unlikely]]
    return addItab(interface, type);
  return itab->methods[0] ? itab : nullptr;
}

/// Stands for each method that `-flto` has found no call of, and for its type.
void gort_removed_method() { fatal("call of a method that -flto removed"); }

String gort_missing_method(const InterfaceType *interface, const Type *type) {
  for (InterfaceType::Method wanted : interface->methods)
    if (!findMethod(*type, *interface, wanted))
      return String::of(Name::at(interface, wanted.name).getText());
  return {};
}

} // extern "C"

} // namespace rt
