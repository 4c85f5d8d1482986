#include "lib/Conversion/GoToGoSSA/DebugTypes.h"

#include "llvm/ADT/TypeSwitch.h"
#include "llvm/BinaryFormat/Dwarf.h"

using namespace mlir;
namespace dwarf = llvm::dwarf;

namespace gomlir::lowering::to_gossa {

static uint64_t inBits(int64_t bytes) { return bytes * 8; }

/// Whether the source declares the variable, in the package that defines it.
static bool isOfSource(go::GlobalOp global) {
  return global.getInit() && !global.getSymName().contains("..");
}

DebugTypes::DebugTypes(ModuleOp module, StaticData &data)
    : module(module), data(data), context(module.getContext()) {
  auto listed =
      module->getAttrOfType<ArrayAttr>(go::GoDialect::debugTypesAttrName);
  for (Type type : listed.getAsValueRange<mlir::TypeAttr>())
    retained.insert(describe(type));
  for (Operation &op : *module.getBody()) {
    if (auto set = dyn_cast<go::MethodSetOp>(op))
      describe(set.getType());
    else if (auto global = dyn_cast<go::GlobalOp>(op);
             global && isOfSource(global))
      symbols[global.getSymNameAttr()] = describe(global.getType());
    else if (auto function = dyn_cast<go::FuncOp>(op);
             function && !function.isExternal())
      symbols[function.getSymNameAttr()] =
          describeResult(function.getResultTypes());
  }
}

/// A debugger looks for a result where C would leave it, so it hears only of
/// one that is there.
LLVM::DITypeAttr DebugTypes::describeResult(TypeRange results) {
  if (results.size() != 1)
    return {};
  const go::Layout &layout = data.layout(results.front());
  auto isWord = [](go::Leaf leaf) {
    return !leaf.scalar || leaf.scalar.isInteger(64);
  };
  bool isPair =
      layout.leaves.size() == 2 && llvm::all_of(layout.leaves, isWord);
  bool isScalar = layout.leaves.size() == 1 &&
                  !go::isA<go::StructType, go::ArrayType>(results.front());
  return isScalar || (isPair && layout.size == 2 * wordSize)
             ? describe(results.front())
             : nullptr;
}

LLVM::DITypeAttr DebugTypes::makeTypedef(StringRef name, TypeAttr base) {
  return LLVM::DIDerivedTypeAttr::get(context, dwarf::DW_TAG_typedef,
                                      StringAttr::get(context, name), base, 0,
                                      0, 0, std::nullopt, nullptr);
}

LLVM::DITypeAttr DebugTypes::makePointer(TypeAttr target) {
  return LLVM::DIDerivedTypeAttr::get(context, dwarf::DW_TAG_pointer_type,
                                      nullptr, target, inBits(wordSize), 0, 0,
                                      std::nullopt, nullptr);
}

static LLVM::DITypeAttr makeComposite(MLIRContext *context, unsigned tag,
                                      StringAttr name, LLVM::DITypeAttr base,
                                      int64_t size,
                                      ArrayRef<LLVM::DINodeAttr> elements) {
  return LLVM::DICompositeTypeAttr::get(
      context, tag, name, nullptr, 0, nullptr, base, LLVM::DIFlags::Zero,
      inBits(size), 0, nullptr, nullptr, nullptr, nullptr, elements);
}

Type DebugTypes::structOf(ArrayRef<Member> members) {
  return go::StructType::get(
      context, llvm::map_to_vector(members, [&](Member member) {
        return go::FieldAttr::get(context, member.name, "", member.type, "",
                                  false);
      }));
}

LLVM::DITypeAttr DebugTypes::makeStruct(StringRef name,
                                        ArrayRef<Member> members) {
  const go::Layout &layout = data.layout(structOf(members));
  SmallVector<LLVM::DINodeAttr> elements;
  for (auto [member, offset] : llvm::zip_equal(members, layout.offsets))
    elements.push_back(LLVM::DIDerivedTypeAttr::get(
        context, dwarf::DW_TAG_member, StringAttr::get(context, member.name),
        describe(member.type), inBits(data.layout(member.type).size), 0,
        inBits(offset), std::nullopt, nullptr));
  return makeComposite(context, dwarf::DW_TAG_structure_type,
                       StringAttr::get(context, name), nullptr, layout.size,
                       elements);
}

/// The start of `Map` in internal/runtime/maps. Its pointer has the type that
/// it has in a small map, from which a debugger learns the layout of a group.
LLVM::DITypeAttr DebugTypes::defineMap(go::MapType type, StringRef name) {
  auto member = [&](StringRef direct, StringRef indirect, Type part) {
    return data.isIndirectInMap(part)
               ? Member{indirect, go::PointerType::get(part)}
               : Member{direct, part};
  };
  Type word = IntegerType::get(context, 64, IntegerType::Unsigned);
  Type slot = structOf({member("key", "keyPtr", type.getKeyType()),
                        member("elem", "elemPtr", type.getElementType())});
  Type group =
      structOf({{"ctrl", word},
                {"slots", go::ArrayType::get(context, slotsPerGroup, slot)}});
  return makePointer(makeStruct(("map<" + name + ">").str(),
                                {{"used", word},
                                 {"seed", go::UintptrType::get(context)},
                                 {"dirPtr", go::PointerType::get(group)},
                                 {"dirLen", go::IntType::get(context)}}));
}

LLVM::DITypeAttr DebugTypes::define(Type type, StringRef name) {
  Type intType = go::IntType::get(context);
  Type anyPointer = go::UnsafePointerType::get(context);
  // A named struct keeps its name when a debugger strips the typedef.
  if (auto record = go::getAs<go::StructType>(type))
    return makeStruct(
        name, llvm::map_to_vector(record.getFields(), [](go::FieldAttr field) {
          return Member{field.getName(), field.getType()};
        }));
  return TypeSwitch<Type, TypeAttr>(type)
      .Case(
          [&](go::NamedType named) { return describe(named.getUnderlying()); })
      .Case([&](go::UnsafePointerType) { return makePointer(nullptr); })
      .Case([&](go::StringType) {
        Type byte = IntegerType::get(context, 8, IntegerType::Unsigned);
        return makeStruct(
            name, {{"str", go::PointerType::get(byte)}, {"len", intType}});
      })
      .Case([&](go::SliceType slice) {
        return makeStruct(
            name, {{"array", go::PointerType::get(slice.getElementType())},
                   {"len", intType},
                   {"cap", intType}});
      })
      .Case([&](go::ArrayType array) {
        auto count = Builder(context).getI64IntegerAttr(array.getLength());
        return makeComposite(
            context, dwarf::DW_TAG_array_type, nullptr,
            describe(array.getElementType()), data.layout(array).size,
            LLVM::DISubrangeAttr::get(context, count, {}, {}, {}));
      })
      .Case([&](go::MapType map) { return defineMap(map, name); })
      .Case([&](go::ChanType chan) {
        return makePointer(makeStruct(
            ("chan<" + name + ">").str(),
            {{"buffer", go::PointerType::get(chan.getElementType())}}));
      })
      .Case([&](go::FuncType) {
        return makePointer(makeStruct("runtime.funcval", {{"fn", anyPointer}}));
      })
      .Case([&](go::InterfaceType) {
        bool hasTable = hasMethods(type);
        return makeStruct(
            hasTable ? "runtime.iface" : "runtime.eface",
            {{hasTable ? "tab" : "_type", anyPointer}, {"data", anyPointer}});
      })
      .DefaultUnreachable("not a Go type");
}

static unsigned getEncoding(Type type) {
  if (type.isInteger(1))
    return dwarf::DW_ATE_boolean;
  if (isa<FloatType>(type))
    return dwarf::DW_ATE_float;
  if (isa<ComplexType>(type))
    return dwarf::DW_ATE_complex_float;
  return go::isSigned(type) ? dwarf::DW_ATE_signed : dwarf::DW_ATE_unsigned;
}

LLVM::DITypeAttr DebugTypes::describeNew(Type type) {
  if (auto pointer = dyn_cast<go::PointerType>(type))
    return makePointer(describe(pointer.getElementType()));
  std::string name = names.unique(type);
  if (!isa<go::NamedType>(type) && (type.isInteger(1) || go::isNumeric(type)))
    return LLVM::DIBasicTypeAttr::get(context, dwarf::DW_TAG_base_type, name,
                                      inBits(data.layout(type).size),
                                      getEncoding(type));
  typedefs.push_back(type);
  return makeTypedef(name, nullptr);
}

LLVM::DITypeAttr DebugTypes::describe(Type type) {
  if (TypeAttr known = described.lookup(type))
    return known;
  TypeAttr made = describeNew(type);
  return described[type] = made;
}

void DebugTypes::attach() {
  for (auto symbol : module.getOps<SymbolOpInterface>()) {
    if (TypeAttr type = symbols.lookup(symbol.getNameAttr()))
      symbol->setDiscardableAttr(gossa::GoSSADialect::debugTypeAttrName, type);
    if (auto function = dyn_cast<gossa::FuncOp>(*symbol))
      for (auto op : function.getOps<gossa::DebugOp>())
        if (auto type = dyn_cast<mlir::TypeAttr>(op.getType()))
          op.setTypeAttr(describe(type.getValue()));
  }

  // The list grows meanwhile.
  for (size_t next = 0; next < typedefs.size();) {
    Type type = typedefs[next++];
    std::string name = names.unique(type);
    retained.insert(makeTypedef(name, define(type, name)));
  }
  module->removeAttr(go::GoDialect::debugTypesAttrName);
  module->setAttr(gossa::GoSSADialect::debugTypesAttrName,
                  ArrayAttr::get(context, retained.getArrayRef()));
}

} // namespace gomlir::lowering::to_gossa
