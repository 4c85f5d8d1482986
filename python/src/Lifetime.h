// Knows when an op, a block or a block argument ceases to exist.
//
// MLIR tells no one when a pass destroys IR, and an address proves nothing,
// since the next op may be given the same. But MLIR is linked into this module,
// so the linker's --wrap can route its deallocations through here.

#ifndef GOMLIR_PYTHON_SRC_LIFETIME_H
#define GOMLIR_PYTHON_SRC_LIFETIME_H

#include <memory>

namespace mlir {
class Block;
class Operation;
class Value;
} // namespace mlir

namespace gomlir::python {

/// All handles of one piece of IR share its Lifetime. Python's global lock
/// guards them: no code of this module runs unless its caller holds that.
class Lifetime : public std::enable_shared_from_this<Lifetime> {
public:
  static std::shared_ptr<Lifetime> of(mlir::Operation *op);
  static std::shared_ptr<Lifetime> of(mlir::Block *block);
  static std::shared_ptr<Lifetime> of(mlir::Value value);

  Lifetime(const Lifetime &) = delete;
  Lifetime &operator=(const Lifetime &) = delete;
  ~Lifetime();

  bool hasEnded() const { return !allocation; }

  /// Ends the lifetime, if there is one, of what is about to be freed.
  static void end(const void *allocation);

private:
  explicit Lifetime(const void *allocation) : allocation(allocation) {}
  static std::shared_ptr<Lifetime> ofAllocation(const void *allocation);

  const void *allocation;
};

} // namespace gomlir::python

#endif // GOMLIR_PYTHON_SRC_LIFETIME_H
