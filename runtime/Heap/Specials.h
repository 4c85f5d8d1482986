// Finalizers, cleanups and weak pointers: what is to happen when an object
// dies.

#ifndef GOMLIR_RUNTIME_HEAP_SPECIALS_H
#define GOMLIR_RUNTIME_HEAP_SPECIALS_H

#include <cstdint>

namespace rt::heap {

class Marker;
struct Span;

/// The values are shared with finalizer.go.
enum class SpecialKind : int64_t {
  /// Runs, with the object, once that is unreachable. The object lives on.
  Finalizer,
  /// Runs once the object has been freed.
  Cleanup,
  /// A word that holds the address, until the object is unreachable.
  WeakHandle,
};

/// A record outside the heap, attached to an address inside an object.
struct Special {
  Special *next;
  uintptr_t address;
  /// Tells apart the cleanups of one address; otherwise zero.
  uint64_t id;
  /// The func value or the handle, which the record keeps alive.
  void *payload;
  SpecialKind kind;
};

/// Attaches a record, unless an equal one is there. Returns the payload of the
/// one that is attached in the end. What is outside the heap never dies.
void *addSpecial(SpecialKind kind, uintptr_t address, uint64_t id,
                 void *payload);

/// The payload of a record, or null if there is none.
void *findSpecial(SpecialKind kind, uintptr_t address, uint64_t id);

void removeSpecial(SpecialKind kind, uintptr_t address, uint64_t id);

/// The address in a weak handle, or zero if its object has died.
uintptr_t loadWeak(const uintptr_t &handle);

/// Whether there is a record anywhere. The world is stopped.
bool hasAnySpecial();

/// Shades the payloads of a span's records, and what its objects with
/// finalizers point to: a finalizer may use that, so an object is finalized
/// before those that it refers to.
void markSpecials(Marker &marker, Span &span);

/// Shades what the records of no span hold.
void markLooseSpecials(Marker &marker);

/// For the sweep: acts on the records of objects that marking did not reach.
void resolveSpecials(Span &span);

/// Removes the oldest finalizer or cleanup that is due. Its payload is null if
/// there is none.
Special takeDueSpecial(SpecialKind kind);

bool hasDueSpecial(SpecialKind kind);

/// How many finalizers or cleanups have ever become due.
uint64_t countDueSpecials(SpecialKind kind);

} // namespace rt::heap

#endif // GOMLIR_RUNTIME_HEAP_SPECIALS_H
