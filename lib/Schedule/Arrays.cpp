// `c[i*n+j]` is not affine, but `c[i][j]` is, and the two are the same as long
// as `0 <= j < n`. Only an array that is written needs such dimensions, since
// only it has dependences.

#include "lib/Schedule/Arrays.h"

#include "dialects/GoSSA/IR/GoSSAOps.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "llvm/ADT/StringMap.h"

#include <set>

using namespace mlir;

namespace gomlir::schedule {

static Type getAccessedType(Operation *access) {
  Type type = isa<gossa::LoadOp>(access) ? access->getResult(0).getType()
                                         : access->getOperand(0).getType();
  return type.isInteger(1) ? IntegerType::get(type.getContext(), 8) : type;
}

static int64_t getSize(Type scalar) {
  return scalar.isIntOrFloat() ? scalar.getIntOrFloatBitWidth() / 8 : 8;
}

static std::string findName(Value pointer) {
  while (isa_and_present<gossa::FieldOp, gossa::OffsetOp, gossa::LoadOp>(
      pointer.getDefiningOp()))
    pointer = pointer.getDefiningOp()->getOperand(0);
  if (auto global = pointer.getDefiningOp<gossa::AddressOfOp>())
    return global.getSymbol().rsplit('.').second.str();
  auto named = dyn_cast<NameLoc>(pointer.getLoc());
  return named ? named.getName().str() : "array";
}

/// Gives the strides of the dimensions in bytes, the least first.
static SmallVector<Polynomial> findStrides(const Array &array, Nest &nest) {
  const int64_t size = getSize(array.element);
  std::map<Monomial, Coefficient> symbolic;
  std::set<int64_t> fixed = {size};
  for (Operation *access : array.accesses) {
    const Address &address = nest.accesses[access];
    const Polynomial offset = address.getOffset();
    for (const auto &[monomial, scale] : offset.getTerms()) {
      if (!nest.guard.getCounter(monomial) || monomial.size() == 1)
        continue;
      Coefficient &common = symbolic[Monomial(llvm::drop_begin(monomial))];
      common = gcd(common, abs(scale));
    }
    // The rows of an array of arrays.
    for (const Address::Index &index : address.indices)
      if (index.stride > size && !nest.guard.isInvariant(index.value))
        fixed.insert(index.stride);
  }
  SmallVector<Polynomial> strides(fixed.begin(), fixed.end());
  for (const auto &[monomial, scale] : symbolic)
    strides.emplace_back(monomial, scale);
  std::ranges::sort(strides, {}, [](const Polynomial &stride) {
    const auto &[monomial, scale] = *stride.getTerms().begin();
    return std::tuple(monomial.size(), int64_t(scale), monomial);
  });
  return strides;
}

static LogicalResult findSubscripts(Arrays &arrays, size_t number, Nest &nest) {
  Array &array = arrays.all[number];
  auto refuse = [&](Operation *access) {
    return refuseRaising(access->getLoc(), "the indices of " + array.name +
                                               " do not follow rows of one "
                                               "length");
  };
  SmallVector<Polynomial> strides = {getSize(array.element)};
  if (array.isWritten)
    strides = findStrides(array, nest);
  std::ranges::reverse(strides);
  for (auto [outer, inner] : llvm::zip(strides, llvm::drop_begin(strides))) {
    auto [size, rest] = outer.divide(inner);
    if (!rest.isZero())
      return refuse(array.accesses.front());
    array.sizes.push_back(size);
  }

  for (Operation *access : array.accesses) {
    SmallVector<Polynomial> subscripts(strides.size());
    for (const Address::Index &index : nest.accesses[access].indices) {
      Polynomial left = index.value * index.stride;
      for (auto [subscript, stride] : llvm::zip(subscripts, strides)) {
        auto [quotient, rest] = left.divide(stride);
        subscript = subscript + quotient;
        left = rest;
      }
      if (!left.isZero())
        return refuse(access);
    }
    for (const Polynomial &subscript : subscripts) {
      if (array.isWritten && !nest.guard.isAffine(subscript))
        return refuse(access);
      nest.guard.requireAtLeast(subscript, 0);
    }
    for (auto [size, subscript] :
         llvm::zip(array.sizes, llvm::drop_begin(subscripts)))
      nest.guard.requireAtLeast(size - subscript, 1);
    arrays.elements[access] = {number, std::move(subscripts)};
  }
  return success();
}

namespace {
/// Addresses, in 128 bits.
struct Extent {
  Value begin;
  Value end;
};
} // namespace

static Extent getExtent(Guard &guard, Value base, const Polynomial &offset,
                        Type element) {
  Value least = guard.getLeast(offset);
  Value end = guard.getGreatest(offset + getSize(element));
  Value address = guard.create<arith::ExtUIOp>(
      least.getType(), guard.create<gossa::PtrToIntOp>(
                           IntegerType::get(base.getContext(), 64), base));
  return {guard.create<arith::AddIOp>(address, least),
          guard.create<arith::AddIOp>(address, end)};
}

static void requireApart(const Arrays &arrays, Nest &nest) {
  Guard &guard = nest.guard;
  SmallVector<Extent> extents;
  for (const Array &array : arrays.all) {
    Extent whole;
    for (Operation *access : array.accesses) {
      Extent part = getExtent(guard, array.base,
                              nest.accesses[access].getOffset(), array.element);
      whole =
          !whole.begin
              ? part
              : Extent{guard.create<arith::MinSIOp>(whole.begin, part.begin),
                       guard.create<arith::MaxSIOp>(whole.end, part.end)};
    }
    extents.push_back(whole);
  }
  for (Operation *load : nest.hoistedLoads)
    extents.push_back(
        getExtent(guard, load->getOperand(0), 0, getAccessedType(load)));

  auto precedes = [&](const Extent &lhs, const Extent &rhs) {
    return guard.create<arith::CmpIOp>(arith::CmpIPredicate::sle, lhs.end,
                                       rhs.begin);
  };
  for (auto [array, written] : llvm::zip_first(arrays.all, extents)) {
    for (const Extent &other : extents) {
      if (!array.isWritten || &other == &written)
        continue;
      Value below = precedes(written, other);
      guard.require(
          guard.create<arith::OrIOp>(below, precedes(other, written)));
    }
  }
}

FailureOr<Arrays> Arrays::find(Nest &nest) {
  Arrays arrays;
  llvm::StringMap<unsigned> namesakes;
  for (auto &[access, address] : nest.accesses) {
    Type element = getAccessedType(access);
    Array *array = llvm::find_if(arrays.all, [&](const Array &known) {
      return known.base == address.base && known.element == element;
    });
    if (array == arrays.all.end()) {
      std::string name = findName(address.base);
      if (unsigned count = ++namesakes[name]; count > 1)
        name += "#" + std::to_string(count);
      array = &arrays.all.emplace_back(Array{address.base, element, name});
    }
    array->accesses.push_back(access);
    array->isWritten |= isa<gossa::StoreOp>(access);
  }

  for (auto [number, array] : llvm::enumerate(arrays.all)) {
    for (const Array &other : arrays.all)
      if (array.isWritten && other.base == array.base && &other != &array)
        return refuseRaising(other.accesses.front()->getLoc(),
                             "it writes " + array.name +
                                 ", and uses fields of several types in it");
    if (failed(findSubscripts(arrays, number, nest)))
      return failure();
  }
  requireApart(arrays, nest);
  return arrays;
}

} // namespace gomlir::schedule
