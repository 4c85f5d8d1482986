// What the conversions add to a module beside its functions: constants, type
// descriptors and the functions that those point to. Everything is made on
// first use and found again by its symbol, also by a later pass.

#ifndef GOMLIR_LIB_CONVERSION_SUPPORT_STATICDATA_H
#define GOMLIR_LIB_CONVERSION_SUPPORT_STATICDATA_H

#include "dialects/Go/IR/GoOps.h"
#include "dialects/Go/IR/Layout.h"
#include "dialects/GoSSA/IR/GoSSAOps.h"
#include "lib/Conversion/Support/Arch.h"
#include "lib/Conversion/Support/Bytes.h"
#include "lib/Conversion/Support/TypeNames.h"
#include "mlir/IR/Builders.h"
#include "llvm/ADT/STLFunctionalExtras.h"

namespace gomlir::lowering {

using go::wordSize;

inline constexpr int64_t slotsPerGroup = 8;

class StaticData {
public:
  StaticData(mlir::ModuleOp module, Arch arch);

  /// Merges the many small variables of long literals. Afterwards only `encode`
  /// knows their symbols.
  void formSlabs(mlir::ModuleOp module);

  /// Defines the descriptors and the strings that have been asked for.
  void finish();

  mlir::MLIRContext *getContext() { return builder.getContext(); }
  const go::Layout &layout(mlir::Type type) { return layouts.of(type); }

  /// A struct type with fields of these types.
  mlir::Type tuple(mlir::TypeRange types);

  /// What a func value with such captures points to.
  mlir::Type closure(mlir::TypeRange captures);

  /// Whether a map holds a key or an element of this type by pointer.
  bool isIndirectInMap(mlir::Type part);
  /// The control word and the slots of one group of a map.
  mlir::Type mapGroup(go::MapType map);

  /// A symbol that the runtime defines.
  mlir::StringAttr external(llvm::StringRef name);
  /// The address of whatever has size zero.
  mlir::StringAttr zeroBase() { return external("runtime.zerobase"); }
  /// Where a variable is. Those of size zero share the address that `new`
  /// gives.
  mlir::StringAttr variable(mlir::StringAttr symbol);

  /// The bytes of a string that is not empty.
  mlir::StringAttr string(llvm::StringRef text);

  /// The func value of a function without captures.
  mlir::StringAttr funcValue(mlir::StringAttr function);

  /// A variable that always holds `value`, which is as in `go.global`.
  mlir::StringAttr constant(mlir::Type type, mlir::Attribute value);

  /// Writes `value`, which is as in `go.global`.
  void encode(Bytes &bytes, int64_t offset, mlir::Type type,
              mlir::Attribute value);

  /// Adds a record to one of the runtime's tables.
  void addRecord(llvm::StringRef section,
                 llvm::ArrayRef<mlir::StringAttr> addresses);

  mlir::StringAttr shape(mlir::Type type);
  mlir::StringAttr descriptor(mlir::Type type);

  /// The hash in the type's descriptor and itabs.
  uint32_t typeHash(mlir::Type type);
  /// What names the method in any interface; see docs/abi.md.
  mlir::StringAttr selector(go::MethodAttr method);

  /// The first word of an interface that holds a `type`: its descriptor or an
  /// itab. `methods` is as in `go.iface.make`.
  mlir::StringAttr table(mlir::Type type, mlir::Type interface,
                         mlir::ArrayAttr methods);

  /// A function of two addresses that compares the values there.
  mlir::StringAttr equalFunction(mlir::Type type);

  /// A function of an address and a seed that gives what `typehash` does.
  mlir::StringAttr hashFunction(mlir::Type type);

  const Arch arch;

private:
  friend class DescriptorWriter;

  struct MethodSet {
    mlir::ArrayAttr bindings;
    gossa::Linkage linkage;
  };

  /// Gives the symbol, and calls `define` if the module does not have it yet.
  mlir::StringAttr intern(const llvm::Twine &name,
                          llvm::function_ref<void(mlir::StringAttr)> define);
  gossa::GlobalOp defineConstant(mlir::StringAttr name, const Bytes &bytes,
                                 int64_t alignment, gossa::Linkage linkage);
  gossa::FuncOp defineFunction(mlir::StringAttr name, mlir::FunctionType type);
  mlir::StringAttr nameConstant();
  void encodeString(Bytes &bytes, int64_t offset, llvm::StringRef text);
  void finishPool();
  void defineSlab(llvm::ArrayRef<go::GlobalOp> members);
  void encodeInterface(Bytes &bytes, int64_t offset, mlir::Type type,
                       go::BoxedAttr boxed);
  void encodeElements(Bytes &bytes, int64_t offset, go::ArrayType type,
                      mlir::Attribute value);

  mlir::OpBuilder builder;
  mlir::Location loc;
  go::Layouts layouts;
  TypeNames names;
  llvm::DenseSet<mlir::StringAttr> symbols;
  struct Variable {
    mlir::Type type;
    bool isRenamed = false;
    /// Where it is, if it has no symbol of its own.
    mlir::StringAttr slab;
    int64_t offset = 0;
  };
  llvm::DenseMap<mlir::StringAttr, Variable> variables;
  llvm::DenseMap<mlir::Type, MethodSet> methodSets;
  llvm::DenseMap<mlir::Type, mlir::StringAttr> shapes;
  llvm::DenseMap<mlir::Type, mlir::StringAttr> descriptors;
  llvm::DenseMap<go::MethodAttr, mlir::StringAttr> selectors;
  llvm::SmallVector<mlir::Type> pendingDescriptors;
  unsigned numConstants = 0;
  /// The constant that is being filled with the strings of long tables.
  mlir::StringAttr poolName;
  Bytes pool;
};

inline gossa::Linkage convertLinkage(go::Linkage linkage) {
  return static_cast<gossa::Linkage>(linkage);
}

/// Whether values are equal exactly if their bytes are.
bool isPlainMemory(StaticData &data, mlir::Type type);

/// Whether the type is of one of the kinds, or has such a field or element.
template <typename... Kinds>
bool holds(mlir::Type type) {
  if (auto array = go::getAs<go::ArrayType>(type))
    return holds<Kinds...>(array.getElementType());
  if (auto record = go::getAs<go::StructType>(type))
    return llvm::any_of(record.getFields(), [](go::FieldAttr field) {
      return holds<Kinds...>(field.getType());
    });
  return go::isA<Kinds...>(type);
}

inline bool hasMethods(mlir::Type interface) {
  return !go::getAs<go::InterfaceType>(interface).getMethods().empty();
}

} // namespace gomlir::lowering

#endif // GOMLIR_LIB_CONVERSION_SUPPORT_STATICDATA_H
