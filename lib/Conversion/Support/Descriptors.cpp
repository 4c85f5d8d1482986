// Type descriptors and itabs, laid out as in internal/abi. A descriptor carries
// its names, its pointer mask and its func values behind it, in the same
// global.

#include "lib/Conversion/Support/StaticData.h"

#include "dialects/Go/IR/Values.h"
#include "lib/Conversion/Support/Shapes.h"
#include "runtime/Base/Types.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/TypeSwitch.h"
#include "llvm/Support/LEB128.h"
#include "llvm/Support/xxhash.h"

using namespace mlir;

namespace gomlir::lowering {

/// The width of a name, type or text offset. It counts from the start of the
/// descriptor or, within a name, from the start of that.
static constexpr int64_t offsetSize = 4;

static rt::Kind getKind(Type type) {
  using enum rt::Kind;
  return TypeSwitch<Type, rt::Kind>(go::underlying(type))
      .Case([](IntegerType integer) {
        if (integer.getWidth() == 1)
          return Bool;
        auto first = llvm::to_underlying(integer.isUnsigned() ? Uint8 : Int8);
        return rt::Kind(first + llvm::Log2_32(integer.getWidth() / 8));
      })
      .Case([](FloatType real) { return real.isF32() ? Float32 : Float64; })
      .Case([](ComplexType complex) {
        return complex.getElementType().isF32() ? Complex64 : Complex128;
      })
      .Case([](go::IntType) { return Int; })
      .Case([](go::UintType) { return Uint; })
      .Case([](go::UintptrType) { return Uintptr; })
      .Case([](go::StringType) { return String; })
      .Case([](go::UnsafePointerType) { return UnsafePointer; })
      .Case([](go::ArrayType) { return Array; })
      .Case([](go::ChanType) { return Chan; })
      .Case([](go::FuncType) { return Func; })
      .Case([](go::InterfaceType) { return Interface; })
      .Case([](go::MapType) { return Map; })
      .Case([](go::PointerType) { return Pointer; })
      .Case([](go::SliceType) { return Slice; })
      .Case([](go::StructType) { return Struct; })
      .DefaultUnreachable("not a Go type");
}

static bool isTypeLiteral(Type type) {
  return isa<go::ArrayType, go::ChanType, go::FuncType, go::InterfaceType,
             go::MapType, go::PointerType, go::SliceType, go::StructType>(type);
}

uint32_t StaticData::typeHash(Type type) {
  return static_cast<uint32_t>(llvm::xxh3_64bits(names.unique(type)));
}

static std::string getQualifiedName(go::MethodAttr method) {
  StringRef package = method.getPackage();
  return (package + (package.empty() ? "" : ".") + method.getName()).str();
}

StringAttr StaticData::selector(go::MethodAttr method) {
  StringAttr &known = selectors[method];
  if (!known)
    known = builder.getStringAttr(
        getQualifiedName(method) + ":" +
        llvm::utohexstr(typeHash(method.getType()), /*LowerCase=*/true));
  return known;
}

StringAttr StaticData::table(Type type, Type interface, ArrayAttr methods) {
  if (!hasMethods(interface))
    return descriptor(type);
  return intern(
      "go:itab." + names.unique(type) + "," + names.unique(interface),
      [&](StringAttr symbol) {
        Bytes bytes;
        bytes.putAddress(offsetof(rt::Itab, interface), descriptor(interface));
        bytes.putAddress(offsetof(rt::Itab, type), descriptor(type));
        bytes.putInteger(offsetof(rt::Itab, hash), typeHash(type));
        for (auto [function, method] : llvm::zip_equal(
                 methods.getAsRange<FlatSymbolRefAttr>(),
                 go::getAs<go::InterfaceType>(interface).getMethods()))
          bytes.putMethod(bytes.size(), function.getAttr(), selector(method),
                          wordSize);
        defineConstant(symbol, bytes, wordSize, gossa::Linkage::Shared);
      });
}

/// The type whose `go.method_set` covers `type`, if any can.
static Type getMethodOwner(Type type) {
  if (auto pointer = dyn_cast<go::PointerType>(type))
    type = pointer.getElementType();
  auto record = dyn_cast<go::StructType>(type);
  if (record && llvm::any_of(record.getFields(), [](go::FieldAttr field) {
        return field.getEmbedded();
      }))
    return type;
  return dyn_cast<go::NamedType>(type);
}

StringAttr StaticData::descriptor(Type type) {
  if (StringAttr known = descriptors.lookup(type))
    return known;
  std::string name = "type:" + names.unique(type);
  Type owner = getMethodOwner(type);
  bool isPredeclared =
      isa_and_present<go::NamedType>(owner) && names.package(owner).empty();
  if (owner && !isPredeclared && !methodSets.contains(owner))
    return descriptors[type] = external(name);
  return descriptors[type] = intern(
             name, [&](StringAttr) { pendingDescriptors.push_back(type); });
}

/// Writes one descriptor.
class DescriptorWriter {
public:
  DescriptorWriter(StaticData &data, Type type)
      : data(data), type(type), self(data.descriptor(type)) {}

  void define();

private:
  enum NameFlag : uint8_t {
    Exported = 1 << 0,
    HasTag = 1 << 1,
    HasPackage = 1 << 2,
    Embedded = 1 << 3,
  };

  /// A method, with its functions for an interface's data word and for a value.
  struct Method {
    go::MethodAttr signature;
    StringAttr onData;
    StringAttr onValue;
  };

  SmallVector<Method> getMethods(ArrayAttr bindings);
  void writeCommon(bool isUncommon);
  void writeKind();
  void writeFunc(go::FuncType func);
  void writeInterface(go::InterfaceType interface);
  void writeMap(go::MapType map);
  void writeStruct(go::StructType record);
  void writeUncommon(int64_t at, ArrayRef<Method> methods);

  // These append to the global and give the offset.
  int64_t addName(StringRef name, unsigned flags = 0, StringRef tag = "",
                  StringRef package = "");
  /// The name leaves out its package if that is `context`, the type's own.
  int64_t addMethodName(go::MethodAttr method, StringRef context);
  int64_t addPackage(StringRef path);
  int64_t addFuncValue(StringAttr function);
  /// Also points the slice at `header` to the array.
  int64_t addArray(int64_t header, int64_t length, int64_t stride);

  void putType(int64_t offset, Type part, int64_t width = wordSize) {
    bytes.putAddress(offset, data.descriptor(part), 0, width);
  }

  /// Where the fields that belong to the kind begin.
  static constexpr int64_t extra = sizeof(rt::Type);

  StaticData &data;
  Type type;
  StringAttr self;
  Bytes bytes;
  llvm::SmallDenseMap<StringRef, int64_t> packages;
};

int64_t DescriptorWriter::addName(StringRef name, unsigned flags, StringRef tag,
                                  StringRef package) {
  int64_t packageAt = package.empty() ? 0 : addPackage(package);
  std::string text;
  llvm::raw_string_ostream out(text);
  out << static_cast<char>(flags | (tag.empty() ? 0 : HasTag) |
                           (package.empty() ? 0 : HasPackage));
  llvm::encodeULEB128(name.size(), out);
  out << name;
  if (!tag.empty()) {
    llvm::encodeULEB128(tag.size(), out);
    out << tag;
  }
  int64_t offset = bytes.size();
  bytes.putText(offset, text);
  if (!package.empty())
    bytes.putInteger(bytes.size(), packageAt - offset, offsetSize);
  return offset;
}

int64_t DescriptorWriter::addMethodName(go::MethodAttr method,
                                        StringRef context) {
  StringRef package = method.getPackage();
  return addName(method.getName(), package.empty() ? Exported : 0, "",
                 package == context ? "" : package);
}

int64_t DescriptorWriter::addPackage(StringRef path) {
  if (!packages.contains(path))
    packages.try_emplace(path, addName(path));
  return packages.lookup(path);
}

int64_t DescriptorWriter::addFuncValue(StringAttr function) {
  int64_t offset = bytes.reserve(wordSize, wordSize);
  bytes.putAddress(offset, function);
  return offset;
}

int64_t DescriptorWriter::addArray(int64_t header, int64_t length,
                                   int64_t stride) {
  int64_t offset = bytes.reserve(length * stride, wordSize);
  bytes.putAddress(header, self, offset);
  bytes.putInteger(header + wordSize, length);
  bytes.putInteger(header + 2 * wordSize, length);
  return offset;
}

SmallVector<DescriptorWriter::Method>
DescriptorWriter::getMethods(ArrayAttr bindings) {
  SmallVector<Method> methods;
  if (!bindings)
    return methods;
  bool isDirect = data.layout(type).isPointerShaped();
  for (auto binding : bindings.getAsRange<go::BindingAttr>()) {
    StringAttr onPointer = binding.getOnPointer().getAttr();
    if (isa<go::PointerType>(type))
      methods.push_back({binding.getMethod(), onPointer, onPointer});
    else if (FlatSymbolRefAttr onValue = binding.getOnValue())
      methods.push_back({binding.getMethod(),
                         isDirect ? onValue.getAttr() : onPointer,
                         onValue.getAttr()});
  }
  return methods;
}

void DescriptorWriter::writeCommon(bool isUncommon) {
  static constexpr int64_t maxMaskedBytes = 2048 * 8 * wordSize;
  const go::Layout &layout = data.layout(type);
  bool isMaskOnDemand = layout.pointerBytes > maxMaskedBytes;
  unsigned flags = (isUncommon ? rt::Type::Uncommon : 0) |
                   (isTypeLiteral(type) ? 0 : rt::Type::Named) |
                   (isPlainMemory(data, type) ? rt::Type::RegularMemory : 0) |
                   (isMaskOnDemand ? rt::Type::GCMaskOnDemand : 0) |
                   (layout.isPointerShaped() ? rt::Type::DirectIface : 0);
  bytes.putInteger(offsetof(rt::Type, hash), data.typeHash(type), 4);
  bytes.putInteger(offsetof(rt::Type, flags), flags, 1);
  bytes.putInteger(offsetof(rt::Type, kind), llvm::to_underlying(getKind(type)),
                   1);
  if (go::isComparable(type))
    bytes.putAddress(offsetof(rt::Type, equal), self,
                     addFuncValue(data.equalFunction(type)));

  if (isMaskOnDemand) {
    // The runtime keeps the mask that it derives in this word.
    auto defineWord = [&](StringAttr symbol) {
      gossa::GlobalOp::create(data.builder, data.loc, symbol, wordSize,
                              wordSize, gossa::Linkage::Shared)
          .setBytes("");
    };
    bytes.putAddress(offsetof(rt::Type, gcData),
                     data.intern("go:mask." + self.getValue(), defineWord));
  } else {
    putMask(bytes, self, pointerMask(data, type));
  }

  bytes.putInteger(offsetof(rt::Type, name), addName(data.names.display(type)),
                   offsetSize);
  if (data.methodSets.contains(type))
    putType(offsetof(rt::Type, ptrToThis), go::PointerType::get(type),
            offsetSize);
}

void DescriptorWriter::writeFunc(go::FuncType func) {
  static constexpr unsigned variadicBit = 1 << 15;
  bytes.putInteger(extra, func.getParams().size(), 2);
  bytes.putInteger(
      extra + 2,
      func.getResults().size() | (func.getVariadic() ? variadicBit : 0), 2);
  for (Type part :
       llvm::concat<const Type>(func.getParams(), func.getResults()))
    putType(bytes.size(), part);
}

void DescriptorWriter::writeInterface(go::InterfaceType interface) {
  StringRef package = data.names.package(type);
  int64_t at =
      addArray(extra + wordSize, interface.getMethods().size(), 2 * offsetSize);
  for (go::MethodAttr method : interface.getMethods()) {
    bytes.putInteger(at, addMethodName(method, package), offsetSize);
    putType(at + offsetSize, method.getType(), offsetSize);
    at += 2 * offsetSize;
  }
  if (!package.empty())
    bytes.putAddress(extra, self, addPackage(package));
}

void DescriptorWriter::writeMap(go::MapType map) {
  enum : uint8_t {
    NeedKeyUpdate = 1 << 0,
    HashMightPanic = 1 << 1,
    IndirectKey = 1 << 2,
    IndirectElem = 1 << 3,
  };

  Type key = map.getKeyType(), element = map.getElementType();
  Type group = data.mapGroup(map);
  Type slot = go::elementType(go::fieldType(group, 1));
  bool needsUpdate =
      holds<FloatType, ComplexType, go::StringType, go::InterfaceType>(key);

  putType(extra, key);
  putType(extra + wordSize, element);
  bytes.putAddress(extra + 2 * wordSize, data.shape(group));
  bytes.putAddress(extra + 3 * wordSize, self,
                   addFuncValue(data.hashFunction(key)));
  bytes.putInteger(extra + 4 * wordSize, data.layout(group).size);
  bytes.putInteger(extra + 5 * wordSize, data.layout(slot).size);
  bytes.putInteger(extra + 6 * wordSize, data.layout(slot).offsets[1]);
  bytes.putInteger(extra + 7 * wordSize,
                   (needsUpdate ? NeedKeyUpdate : 0) |
                       (holds<go::InterfaceType>(key) ? HashMightPanic : 0) |
                       (data.isIndirectInMap(key) ? IndirectKey : 0) |
                       (data.isIndirectInMap(element) ? IndirectElem : 0));
}

void DescriptorWriter::writeStruct(go::StructType record) {
  int64_t at =
      addArray(extra + wordSize, record.getFields().size(), 3 * wordSize);
  for (auto [field, offset] :
       llvm::zip(record.getFields(), data.layout(type).offsets)) {
    unsigned flags = (field.getPackage().empty() ? Exported : 0) |
                     (field.getEmbedded() ? Embedded : 0);
    bytes.putAddress(at, self, addName(field.getName(), flags, field.getTag()));
    putType(at + wordSize, field.getType());
    bytes.putInteger(at + 2 * wordSize, offset);
    at += 3 * wordSize;
    // All unexported fields of a struct belong to one package.
    if (!field.getPackage().empty())
      bytes.putAddress(extra, self, addPackage(field.getPackage()));
  }
}

void DescriptorWriter::writeKind() {
  TypeSwitch<Type>(go::underlying(type))
      .Case<go::PointerType, go::SliceType>(
          [&](auto t) { putType(extra, t.getElementType()); })
      .Case([&](go::ArrayType array) {
        putType(extra, array.getElementType());
        putType(extra + wordSize, go::SliceType::get(array.getElementType()));
        bytes.putInteger(extra + 2 * wordSize, array.getLength());
      })
      .Case([&](go::ChanType chan) {
        putType(extra, chan.getElementType());
        bytes.putInteger(extra + wordSize,
                         llvm::to_underlying(chan.getDirection()));
      })
      .Case([&](go::FuncType func) { writeFunc(func); })
      .Case([&](go::InterfaceType interface) { writeInterface(interface); })
      .Case([&](go::MapType map) { writeMap(map); })
      .Case([&](go::StructType record) { writeStruct(record); });
}

void DescriptorWriter::writeUncommon(int64_t at, ArrayRef<Method> methods) {
  StringRef package = data.names.package(type);
  if (auto pointer = dyn_cast<go::PointerType>(type))
    package = data.names.package(pointer.getElementType());
  if (!package.empty())
    bytes.putInteger(at, addPackage(package), offsetSize);

  int64_t next = bytes.reserve(4 * offsetSize * methods.size(), offsetSize);
  auto isExported = [](const Method &method) {
    return method.signature.getPackage().empty();
  };
  bytes.putInteger(at + 4, methods.size(), 2);
  bytes.putInteger(at + 6, llvm::count_if(methods, isExported), 2);
  bytes.putInteger(at + 8, next - at, 4);
  const int64_t flag =
      getKind(type) == rt::Kind::Pointer ? 0 : rt::valueMethodFlag;
  for (const Method &method : methods) {
    bytes.putInteger(next, addMethodName(method.signature, package) | flag,
                     offsetSize);
    StringAttr byReflection =
        data.builder.getStringAttr(getQualifiedName(method.signature));
    bytes.putMethod(next + offsetSize,
                    data.descriptor(method.signature.getType()), byReflection,
                    offsetSize);
    bytes.putMethod(next + 2 * offsetSize, method.onData,
                    data.selector(method.signature), offsetSize);
    bytes.putMethod(next + 3 * offsetSize, method.onValue, byReflection,
                    offsetSize);
    next += 4 * offsetSize;
  }
}

/// The number of words that a kind adds to the common part.
static int64_t getExtraWords(rt::Kind kind) {
  switch (kind) {
  case rt::Kind::Func:
  case rt::Kind::Pointer:
  case rt::Kind::Slice:
    return 1;
  case rt::Kind::Chan:
    return 2;
  case rt::Kind::Array:
    return 3;
  case rt::Kind::Interface:
  case rt::Kind::Struct:
    return 4;
  case rt::Kind::Map:
    return 8;
  default:
    return 0;
  }
}

void DescriptorWriter::define() {
  StaticData::MethodSet set = data.methodSets.lookup_or(
      getMethodOwner(type), {nullptr, gossa::Linkage::Shared});
  SmallVector<Method> methods = getMethods(set.bindings);
  bool isUncommon = !methods.empty() || !data.names.package(type).empty();

  putLayout(bytes, data.layout(type));
  bytes.reserve(getExtraWords(getKind(type)) * wordSize);
  int64_t uncommon = bytes.reserve(isUncommon ? 2 * wordSize : 0);
  // A function's parameters must come next.
  writeKind();
  writeCommon(isUncommon);
  if (isUncommon)
    writeUncommon(uncommon, methods);
  data.defineConstant(self, bytes, wordSize, set.linkage).setAnonymous(false);

  if (isTypeLiteral(type) && !isa<go::InterfaceType>(type))
    data.addRecord("go_typelinks", self);
}

void StaticData::finish() {
  while (!pendingDescriptors.empty())
    DescriptorWriter(*this, pendingDescriptors.pop_back_val()).define();
  finishPool();
}

} // namespace gomlir::lowering
