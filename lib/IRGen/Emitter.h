// Builds ops from values and Go types. It knows nothing of syntax, so that
// wrappers and intrinsics can use it too.

#ifndef GOMLIR_LIB_IRGEN_EMITTER_H
#define GOMLIR_LIB_IRGEN_EMITTER_H

#include "lib/IRGen/Module.h"

namespace gomlir::irgen {

using Values = llvm::SmallVector<mlir::Value, 2>;

struct Operand {
  mlir::Value value;
  GoType type = nullptr;
};

using Operands = llvm::SmallVector<Operand, 4>;

/// An operand that may still be in memory, so that selecting a part of it need
/// not load the whole.
struct Place {
  static Place at(mlir::Value address, GoType type) {
    return {address, type, true};
  }
  static Place holding(Operand operand) {
    return {operand.value, operand.type, false};
  }

  mlir::Value handle;
  GoType type;
  bool isAddress;
};

/// A call whose operands have been evaluated, to be made now or later.
struct Call {
  enum class Kind : uint8_t { Declared, Value, Interface, Builtin };

  Kind kind = Kind::Value;
  /// The function value or the receiver, if any, and then the arguments.
  Operands operands;
  llvm::SmallVector<GoType, 2> results;

  const sema::Func *func = nullptr;
  llvm::SmallVector<GoType, 2> typeArgs;
  /// Of an interface's method.
  unsigned index = 0;
  sema::BuiltinId builtin = {};
  /// Whether `append` has `...`.
  bool isSpread = false;
  /// Pointers that are passed as integers, and must outlive the call.
  Operands keptAlive;
};

class Emitter {
public:
  using Action = llvm::function_ref<void()>;

  explicit Emitter(ModuleGen &module)
      : module(module), context(module.context),
        builder(module.op.getContext()) {}

  /// Adds a structured body, continues in it, and gives its parameters.
  mlir::ValueRange beginFunction(go::FuncOp function, go::Linkage linkage);

  /// Sets the position of the ops that follow.
  void moveTo(Pos next) { pos = next; }

  template <typename Op, typename... Args>
  Op make(Args &&...args) {
    return Op::create(builder, location(), std::forward<Args>(args)...);
  }

  mlir::Type translate(GoType type) { return module.types.translate(type); }
  GoType basic(sema::BasicKind kind) { return context.basic(kind); }
  GoType intType() { return basic(sema::BasicKind::Int); }
  GoType boolType() { return basic(sema::BasicKind::Bool); }

  // Emitter.cpp: values and memory.

  mlir::Value constant(const sema::Constant &value, GoType type);
  mlir::Value integer(int64_t value, GoType type = nullptr);
  mlir::Value boolean(bool value);
  mlir::Value zero(GoType type);

  /// A new variable, which has yet to be stored to.
  mlir::Value allocate(GoType type, Name name = {});
  /// A new variable that holds `value`.
  mlir::Value spill(mlir::Value value, Name name = {});
  mlir::Value load(mlir::Value address);
  void store(mlir::Value value, mlir::Value address);
  mlir::Value addressOf(go::GlobalOp global);

  mlir::Value read(Place place);
  /// The address of the place, or else of a copy.
  mlir::Value materialize(Place place);
  Place dereference(Operand pointer);
  /// Follows a pointer, if the place holds one.
  Place dereferenceImplicitly(Place place);
  Place fieldOf(Place structure, unsigned index);
  /// `base` is a slice or the address of an array.
  mlir::Value elementAddress(mlir::Value base, mlir::Value index);
  mlir::Value sliceWhole(mlir::Value arrayAddress, GoType sliceType);
  /// The place of the type that declares `member`, or a pointer to it.
  Place ownerOf(Place place, const sema::Member &member);

  // Emitter.cpp: control.

  /// Whether control can reach the insertion point.
  bool isLive() const;
  /// Gives `region` a block of what `emit` builds.
  void fill(mlir::Region &region, Action emit);
  void ifThen(mlir::Value condition, Action emit);
  mlir::Value choose(mlir::Value condition, mlir::Type type,
                     llvm::function_ref<mlir::Value()> ifTrue,
                     llvm::function_ref<mlir::Value()> ifFalse);
  /// A label that no Go label and no other call gives.
  mlir::StringAttr newLabel(llvm::StringRef stem);
  /// Runs `emit` for each integer from zero up to `count`.
  void countTo(Operand count, mlir::StringAttr label,
               llvm::function_ref<void(mlir::Value)> emit, Name name = {});

  // Conversions.cpp

  /// Any conversion, explicit or by assignment.
  mlir::Value convert(Operand operand, GoType type);
  /// A conversion that needs no more than `go.convert`, if that.
  mlir::Value retype(mlir::Value value, mlir::Type type);
  /// Whether asserting that `operand` has `type` would succeed.
  mlir::Value holds(Operand operand, GoType type);
  /// The value of an assertion that `holds`.
  mlir::Value heldValue(Operand operand, GoType type);

  // Operators.cpp

  /// Gives an `i1`. One operand must be assignable to the type of the other.
  mlir::Value compare(go::Predicate predicate, Operand lhs, Operand rhs);
  mlir::Value arithmetic(syntax::BinaryOp op, mlir::Value lhs, mlir::Value rhs);

  // Calls.cpp

  /// A call that has its receiver but no arguments yet.
  Call bindMethod(Place receiver, const sema::Member &method);
  Values emitCall(const Call &call);

  // Builtins.cpp

  Values emitBuiltin(const Call &call);

  ModuleGen &module;
  sema::Context &context;
  mlir::OpBuilder builder;

protected:
  Pos pos;

private:
  mlir::Location location();
  mlir::Value convertToInterface(Operand operand, GoType type);
  mlir::Value convertSliceToArray(Operand operand, GoType type);
  mlir::Value emitMake(const Call &call);
  mlir::Value emitLength(const Call &call);

  Pos locatedPos;
  mlir::LocationAttr located;
  unsigned labels = 0;
};

} // namespace gomlir::irgen

#endif // GOMLIR_LIB_IRGEN_EMITTER_H
