#include "lib/IRGen/Intrinsics.h"

using llvm::StringRef;
using mlir::Value;

namespace gomlir::irgen {

namespace {
struct Site {
  Emitter &emitter;
  mlir::ValueRange args;
  llvm::SmallVector<mlir::Type> results;
};
} // namespace

struct Intrinsic {
  /// A name that ends in `*` stands for all that begin so.
  StringRef name;
  Values (*emit)(const Site &);
};

/// Some functions take the address as an `unsafe.Pointer`.
static Value addressFor(const Site &site, mlir::Type variable) {
  Value address =
      site.emitter.retype(site.args[0], go::PointerType::get(variable));
  site.emitter.make<go::NilCheckOp>(address);
  return address;
}

static Values atomicLoad(const Site &site) {
  return {
      site.emitter.make<go::AtomicLoadOp>(addressFor(site, site.results[0]))};
}

static Values atomicStore(const Site &site) {
  Value value = site.args[1];
  site.emitter.make<go::AtomicStoreOp>(value,
                                       addressFor(site, value.getType()));
  return {};
}

static Values atomicCas(const Site &site) {
  return {site.emitter.make<go::AtomicCasOp>(
      addressFor(site, site.args[1].getType()), site.args[1], site.args[2])};
}

/// An addition gives the new value, and the others the old one or nothing.
template <go::AtomicKind Kind>
static Values atomicUpdate(const Site &site) {
  Value address = site.args[0];
  site.emitter.make<go::NilCheckOp>(address);
  Value operand =
      site.emitter.retype(site.args[1], go::elementType(address.getType()));
  Value old = site.emitter.make<go::AtomicUpdateOp>(Kind, address, operand);
  if (Kind == go::AtomicKind::Add)
    return {site.emitter.make<go::AddOp>(old, operand)};
  return site.results.empty() ? Values() : Values{old};
}

template <go::Intrinsic Kind>
static Values direct(const Site &site) {
  return site.emitter.make<go::IntrinsicOp>(site.results, Kind, site.args)
      .getResults();
}

/// The functions on `uint`, as those on `uint64`.
template <go::Intrinsic Kind>
static Values onWords(const Site &site) {
  Emitter &emitter = site.emitter;
  mlir::Type word = emitter.translate(emitter.basic(sema::BasicKind::Uint64));
  Values args;
  for (Value arg : site.args)
    args.push_back(emitter.retype(arg, word));
  Values results = direct<Kind>({emitter, args, {word, word}});
  for (auto [result, type] : llvm::zip_equal(results, site.results))
    result = emitter.retype(result, type);
  return results;
}

template <go::Intrinsic Kind>
static Values countBits(const Site &site) {
  Values count =
      direct<Kind>({site.emitter, site.args, {site.args[0].getType()}});
  return {site.emitter.retype(count[0], site.results[0])};
}

static Values bitLength(const Site &site) {
  Value zeros = countBits<go::Intrinsic::LeadingZeros>(site)[0];
  Value width = site.emitter.integer(go::bitWidth(site.args[0].getType()));
  return {site.emitter.make<go::SubOp>(width, zeros)};
}

static Values keepAlive(const Site &site) {
  // What matters is the value, and not the interface that was made to pass it.
  auto boxed = site.args[0].getDefiningOp<go::IfaceMakeOp>();
  site.emitter.make<go::KeepAliveOp>(boxed ? boxed.getValue() : site.args[0]);
  return {};
}

static Values convertArgument(const Site &site) {
  return {site.emitter.retype(site.args[0], site.results[0])};
}

static Values nothing(const Site &) { return {}; }

static llvm::ArrayRef<Intrinsic> intrinsicsOf(StringRef path) {
  using enum go::AtomicKind;
  using enum go::Intrinsic;
  static constexpr Intrinsic atomic[] = {
      {"Load*", atomicLoad},         {"Store*", atomicStore},
      {"storePointer", atomicStore}, {"CompareAndSwap*", atomicCas},
      {"Cas*", atomicCas},           {"casPointer", atomicCas},
      {"Swap*", atomicUpdate<Swap>}, {"Xchg*", atomicUpdate<Swap>},
      {"Add*", atomicUpdate<Add>},   {"Xadd*", atomicUpdate<Add>},
      {"And*", atomicUpdate<And>},   {"Or*", atomicUpdate<Or>},
  };
  static constexpr Intrinsic math[] = {
      {"Sqrt", direct<Sqrt>},
      {"Floor", direct<Floor>},
      {"Ceil", direct<Ceil>},
      {"Trunc", direct<Trunc>},
      {"RoundToEven", direct<RoundToEven>},
      {"FMA", direct<FMA>},
      {"Abs", direct<Abs>},
      {"Copysign", direct<Copysign>},
  };
  static constexpr Intrinsic bits[] = {
      {"LeadingZeros*", countBits<LeadingZeros>},
      {"TrailingZeros*", countBits<TrailingZeros>},
      {"OnesCount*", countBits<OnesCount>},
      {"Len*", bitLength},
      {"Mul", onWords<Mul64>},
      {"Mul64", direct<Mul64>},
      {"Add", onWords<Add64>},
      {"Add64", direct<Add64>},
      {"Sub", onWords<Sub64>},
      {"Sub64", direct<Sub64>},
  };
  static constexpr Intrinsic runtime[] = {{"KeepAlive", keepAlive}};
  // Its callers only need an address that stays put, and stacks never move.
  static constexpr Intrinsic abi[] = {{"EscapeNonString", nothing}};
  static constexpr Intrinsic constantTime[] = {
      {"boolToUint8", convertArgument}};

  return llvm::StringSwitch<llvm::ArrayRef<Intrinsic>>(path)
      .Cases({"sync/atomic", "internal/runtime/atomic"}, atomic)
      .Case("math", math)
      .Cases({"math/bits", "internal/runtime/sys"}, bits)
      .Case("runtime", runtime)
      .Case("internal/abi", abi)
      .Case("crypto/internal/constanttime", constantTime)
      .Default({});
}

const Intrinsic *findIntrinsic(const sema::Func &func) {
  if (func.receiver)
    return nullptr;
  StringRef name = func.name.str();
  for (const Intrinsic &intrinsic : intrinsicsOf(func.package->path)) {
    StringRef pattern = intrinsic.name;
    if (pattern.consume_back("*") ? name.starts_with(pattern) : name == pattern)
      return &intrinsic;
  }
  return nullptr;
}

Values emitIntrinsic(Emitter &emitter, const Intrinsic &intrinsic,
                     mlir::ValueRange args, sema::TypeList results) {
  return intrinsic.emit(
      {emitter, args, emitter.module.types.translate(results)});
}

bool givesCodeAddress(const sema::Func &func) {
  return func.name.str().starts_with("FuncPCABI") &&
         func.package->path == "internal/abi";
}

} // namespace gomlir::irgen
