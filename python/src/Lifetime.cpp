#include "python/src/Lifetime.h"

#include "mlir/IR/Operation.h"
#include "llvm/ADT/DenseMap.h"

using namespace mlir;

namespace gomlir::python {

/// Never destroyed, since memory is freed until the process ends.
static DenseMap<const void *, Lifetime *> *watched;

std::shared_ptr<Lifetime> Lifetime::ofAllocation(const void *allocation) {
  if (!watched)
    watched = new DenseMap<const void *, Lifetime *>;
  if (Lifetime *known = watched->lookup(allocation))
    return known->shared_from_this();
  std::shared_ptr<Lifetime> lifetime(new Lifetime(allocation));
  watched->try_emplace(allocation, lifetime.get());
  return lifetime;
}

std::shared_ptr<Lifetime> Lifetime::of(Operation *op) {
  // An op's allocation starts with its results, in reverse.
  if (op->getNumResults() != 0)
    return ofAllocation(op->getResults().back().getAsOpaquePointer());
  return ofAllocation(op);
}

std::shared_ptr<Lifetime> Lifetime::of(Block *block) {
  return ofAllocation(block);
}

std::shared_ptr<Lifetime> Lifetime::of(Value value) {
  if (Operation *op = value.getDefiningOp())
    return of(op);
  return ofAllocation(value.getAsOpaquePointer());
}

Lifetime::~Lifetime() { end(allocation); }

void Lifetime::end(const void *allocation) {
  if (!watched)
    return;
  if (auto entry = watched->find(allocation); entry != watched->end()) {
    entry->second->allocation = nullptr;
    watched->erase(entry);
  }
}

} // namespace gomlir::python

// `free`, and `operator delete` without and with a size.
extern "C" {
void __real_free(void *allocation);
void __real__ZdlPv(void *allocation);
void __real__ZdlPvm(void *allocation, size_t size);

void __wrap_free(void *allocation) {
  gomlir::python::Lifetime::end(allocation);
  __real_free(allocation);
}

void __wrap__ZdlPv(void *allocation) {
  gomlir::python::Lifetime::end(allocation);
  __real__ZdlPv(allocation);
}

void __wrap__ZdlPvm(void *allocation, size_t size) {
  gomlir::python::Lifetime::end(allocation);
  __real__ZdlPvm(allocation, size);
}
}
