// A summary is a list of symbols and their records, in turn. A list is its
// items, each as a 32-bit length, the bytes and a zero, which MLIR's parser
// needs.

#include "dialects/Go/Transforms/Summary.h"

#include "dialects/Go/IR/SymbolUses.h"
#include "dialects/Go/Transforms/Recovery.h"
#include "dialects/Go/Transforms/Rewrites.h"
#include "lib/Support/Quote.h"
#include "mlir/IR/AttrTypeSubElements.h"
#include "mlir/Parser/Parser.h"
#include "llvm/Support/Endian.h"

using namespace mlir;
namespace endian = llvm::support::endian;

namespace gomlir::go {

static void appendItem(std::string &list, StringRef item) {
  std::array<char, sizeof(uint32_t)> length;
  endian::write32le(length.data(), item.size());
  list.append(length.data(), length.size());
  list += item;
  list += '\0';
}

static StringRef takeItem(StringRef &list) {
  if (list.size() < sizeof(uint32_t))
    return list = StringRef();
  StringRef item = list.substr(sizeof(uint32_t), endian::read32le(list.data()));
  list = list.substr(sizeof(uint32_t) + item.size() + 1);
  return item;
}

namespace {

/// A list of these parts. One that does not apply is empty.
template <typename Bytes>
struct Record {
  /// A list with the bytes of each parameter's leaks.
  Bytes leaks;
  /// Any text, if a deferred call of the function cannot recover.
  Bytes neverRecovers;
  /// An op, if a body refers to the symbol, and the list of types that it
  /// names.
  Bytes declaration;
  Bytes declarationTypes;
  /// Decimal numbers in a list, an op, and the list of types that it
  /// names.
  Bytes profile;
  Bytes body;
  Bytes bodyTypes;

  auto parts() {
    return std::array{&leaks,   &neverRecovers, &declaration, &declarationTypes,
                      &profile, &body,          &bodyTypes};
  }
};

Record<StringRef> decode(StringRef list) {
  Record<StringRef> record;
  for (StringRef *part : record.parts())
    *part = takeItem(list);
  return record;
}

auto partsOf(InlineProfile &profile) {
  return std::tie(profile.cost, profile.called, profile.onlyCalled,
                  profile.oftenCalled, profile.isInlinable,
                  profile.returnsStorage, profile.isHot,
                  profile.isAlwaysInlined);
}

std::string encode(InlineProfile profile) {
  std::string list;
  std::apply(
      [&](auto... parts) { (appendItem(list, std::to_string(parts)), ...); },
      partsOf(profile));
  return list;
}

std::optional<InlineProfile> decodeProfile(StringRef list) {
  InlineProfile profile;
  bool isMissing = std::apply(
      [&](auto &...parts) {
        return (takeItem(list).getAsInteger(10, parts) || ...);
      },
      partsOf(profile));
  return isMissing ? std::nullopt : std::optional(profile);
}

std::string print(Operation *op) {
  std::string text;
  llvm::raw_string_ostream stream(text);
  op->print(
      stream,
      OpPrintingFlags().enableDebugInfo().useLocalScope().assumeVerified());
  return text;
}

OwningOpRef<Operation *> parse(StringRef text, MLIRContext *context) {
  Block block;
  ParserConfig config(context, /*verifyAfterParse=*/false);
  if (text.empty() || failed(parseSourceString(text, &block, config)))
    return {};
  Operation *op = &block.front();
  op->remove();
  return op;
}

class Exporter {
public:
  Exporter(ModuleOp module, unsigned budget)
      : module(module), symbols(module), budget(budget) {}

  std::string run() {
    for (FuncOp function : module.getOps<FuncOp>())
      if (!function.isExternal() && function.getLinkage() == Linkage::External)
        exported.insert(function);
    for (size_t next = 0; next < exported.size(); ++next)
      if (auto function = dyn_cast<FuncOp>(exported[next]))
        describe(function);
    for (size_t next = 0; next < declared.size(); ++next)
      addDeclaration(declared[next]);

    std::string summary;
    for (auto &[op, record] : records) {
      std::string list;
      for (const std::string *part : record.parts())
        appendItem(list, *part);
      appendItem(summary, SymbolTable::getSymbolName(op));
      appendItem(summary, list);
    }
    return summary;
  }

private:
  std::optional<InlineProfile> findProfile(FuncOp function) {
    if (auto [entry, isNew] = profiles.try_emplace(function);
        !isNew || !isFlat(function))
      return entry->second;
    InlineProfile profile =
        profileOf(function, layouts, [&](FlatSymbolRefAttr name) {
          return findProfile(symbols.lookup<FuncOp>(name.getAttr()));
        });
    return profiles[function] = profile;
  }

  void describe(FuncOp function) {
    if (function.isExternal())
      return;
    Record<std::string> &record = records[function];
    if (ArrayAttr leaks = function.getLeaksAttr())
      for (auto param : leaks.getAsRange<DenseI8ArrayAttr>())
        appendItem(record.leaks,
                   {param.getRawData().data(), param.getRawData().size()});

    if (!recovery.mayRecover(function))
      record.neverRecovers = "1";

    auto profile = budget == 0 ? std::nullopt : findProfile(function);
    if (!profile || !isWorthExporting(*profile, budget))
      return;
    record.profile = encode(*profile);
    record.body = print(function);
    record.bodyTypes = listTypes(function);
    forEachSymbolUse(function, [&](StringAttr name) {
      exported.insert(symbols.lookup(name));
      declared.insert(symbols.lookup(name));
    });
  }

  static Linkage linkable(Linkage linkage) {
    if (linkage == Linkage::Internal)
      return Linkage::External;
    return linkage == Linkage::Shared ? Linkage::Retained : linkage;
  }

  void addDeclaration(Operation *op) {
    OwningOpRef<Operation *> declaration = op->cloneWithoutRegions();
    if (auto function = dyn_cast<FuncOp>(op)) {
      cast<FuncOp>(*declaration).undefine();
      function.setLinkage(linkable(function.getLinkage()));
    } else if (auto global = dyn_cast<GlobalOp>(op)) {
      cast<GlobalOp>(*declaration).removeInitAttr();
      cast<GlobalOp>(*declaration).setLinkage(Linkage::External);
      global.setLinkage(linkable(global.getLinkage()));
      if (global.getInitAttr())
        global.setPublic();
    }
    Record<std::string> &record = records[op];
    record.declaration = print(*declaration);
    record.declarationTypes = listTypes(*declaration);
  }

  /// Lists the named types that an op mentions, and has them declared.
  std::string listTypes(Operation *root) {
    std::string list;
    AttrTypeWalker walker;
    walker.addWalk([&](NamedType type) {
      if (Operation *declaration = symbols.lookup(type.getName())) {
        appendItem(list, type.getName());
        declared.insert(declaration);
      }
    });
    walker.walk(root->getAttrDictionary());
    root->walk([&](Block *block) {
      for (Type type : block->getArgumentTypes())
        walker.walk(type);
      for (Operation &op : *block) {
        for (Type type : op.getResultTypes())
          walker.walk(type);
        if (auto test = dyn_cast<IfaceIsOp>(op))
          walker.walk(test.getTarget());
        else if (auto description = dyn_cast<DebugOp>(op))
          walker.walk(description.getType());
      }
    });
    return list;
  }

  ModuleOp module;
  SymbolTable symbols;
  Recovery recovery{symbols, [](FuncOp) { return true; }};
  Layouts layouts;
  unsigned budget;
  DenseMap<Operation *, std::optional<InlineProfile>> profiles;
  SetVector<Operation *> exported;
  SetVector<Operation *> declared;
  llvm::MapVector<Operation *, Record<std::string>> records;
};

} // namespace

std::string exportSummary(ModuleOp module, unsigned inlineBudget) {
  return Exporter(module, inlineBudget).run();
}

const SummaryImporter::Package &SummaryImporter::load(StringRef path) {
  auto [entry, isNew] = packages.try_emplace(path);
  for (StringRef list = isNew && loader ? loader(path) : ""; !list.empty();) {
    StringRef name = takeItem(list);
    entry->second[name] = takeItem(list);
  }
  return entry->second;
}

const SummaryImporter::Package *
SummaryImporter::findPackage(FuncOp declaration) {
  StringRef name = declaration.getSymName();
  // The import path ends at a dot. In the name of an initialiser or of a copy,
  // its own dots are not escaped.
  StringRef prefix = name.substr(0, name.find_first_of("[("));
  for (size_t dot = prefix.find('.', prefix.rfind('/') + 1);
       dot != StringRef::npos; dot = prefix.find('.', dot + 1))
    if (const Package &package = load(unescapePath(prefix.take_front(dot)));
        package.contains(name))
      return &package;
  return origins.lookup(declaration);
}

ArrayAttr SummaryImporter::findLeaks(FuncOp declaration) {
  const Package *package = findPackage(declaration);
  if (!package)
    return {};
  Builder builder(declaration.getContext());
  SmallVector<Attribute> leaks;
  for (StringRef list = decode(package->lookup(declaration.getSymName())).leaks;
       !list.empty();)
    leaks.push_back(builder.getDenseI8ArrayAttr(
        llvm::arrayRefFromStringRef<int8_t>(takeItem(list))));
  if (leaks.size() != declaration.getNumArguments())
    return {};
  return builder.getArrayAttr(leaks);
}

bool SummaryImporter::mayRecover(FuncOp declaration) {
  const Package *package = findPackage(declaration);
  return !package || decode(package->lookup(declaration.getSymName()))
                         .neverRecovers.empty();
}

std::optional<InlineProfile> SummaryImporter::findProfile(FuncOp declaration) {
  const Package *package = findPackage(declaration);
  if (!package)
    return std::nullopt;
  return decodeProfile(
      decode(package->lookup(declaration.getSymName())).profile);
}

LogicalResult SummaryImporter::importBody(FuncOp declaration) {
  const Package &package = *findPackage(declaration);
  Record<StringRef> record = decode(package.lookup(declaration.getSymName()));
  declareAll(package, record.bodyTypes);
  OwningOpRef<Operation *> op = parse(record.body, declaration.getContext());
  auto function = dyn_cast_if_present<FuncOp>(op.get());
  // `//go:linkname` lets a declaration have other types than its definition.
  if (!function || function.getFunctionType() != declaration.getFunctionType())
    return failure();
  forEachSymbolUse(function, [&](StringAttr name) { declare(package, name); });
  declaration.getProperties() = function.getProperties();
  declaration.getBody().takeBody(function.getBody());
  declaration.setLinkage(Linkage::Imported);
  declaration.setPublic();
  return success();
}

void SummaryImporter::declare(const Package &package, StringRef name) {
  if (symbols.lookup(name))
    return;
  Record<StringRef> record = decode(package.lookup(name));
  Operation *module = symbols.getOp();
  Operation *op = parse(record.declaration, module->getContext()).release();
  if (!op)
    return;
  Block &block = module->getRegion(0).front();
  symbols.insert(op, isa<TypeOp>(op) ? block.begin() : block.end());
  origins[op] = &package;
  declareAll(package, record.declarationTypes);
}

void SummaryImporter::declareAll(const Package &package, StringRef names) {
  while (!names.empty())
    declare(package, takeItem(names));
}

} // namespace gomlir::go
