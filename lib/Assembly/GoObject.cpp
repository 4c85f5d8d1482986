#include "lib/Assembly/GoObject.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/DataExtractor.h"

#include <optional>

using llvm::StringRef;

namespace gomlir::assembly {

namespace {
/// The header gives the start of each of these, and a block ends where the next
/// begins. The five blocks of symbols share one numbering.
enum Block : uint8_t {
  Files = 2,
  OwnSymbols,
  ShortHashedSymbols,
  HashedSymbols,
  NamedSymbols,
  UsedSymbols,
  RelocationIndex = 11,
  AuxiliaryIndex,
  DataIndex,
  Relocations,
  Auxiliaries,
  Data,
};

/// A read out of bounds gives zeros, and makes the whole object fail.
class Reader {
public:
  Reader(StringRef object, StringRef staticPrefix, unsigned instructionUnit)
      : data(object, /*IsLittleEndian=*/true, /*AddressSize=*/8),
        staticPrefix(staticPrefix), instructionUnit(instructionUnit) {}

  llvm::Expected<std::vector<Symbol>> readAll();

private:
  static constexpr uint64_t symbolSize = 21;
  static constexpr uint64_t relocationSize = 23;
  static constexpr uint64_t auxiliarySize = 9;

  StringRef getBytes(uint64_t offset, uint64_t size) {
    isDamaged |= size > 0 && !data.isValidOffsetForDataOfSize(offset, size);
    return data.getBytes(&offset, size);
  }
  template <typename T>
  T get(uint64_t offset) {
    isDamaged |= !data.isValidOffsetForDataOfSize(offset, sizeof(T));
    return static_cast<T>(data.getUnsigned(&offset, sizeof(T)));
  }
  StringRef getString(uint64_t offset) {
    return getBytes(get<uint32_t>(offset + 4), get<uint32_t>(offset));
  }
  uint64_t getStart(Block block) {
    constexpr uint64_t firstOffset = 20;
    return get<uint32_t>(firstOffset + (4 * uint64_t{block}));
  }
  uint64_t getFirstSymbol(Block block) {
    return (getStart(block) - getStart(OwnSymbols)) / symbolSize;
  }
  uint64_t getRecord(uint64_t symbol) {
    return getStart(OwnSymbols) + (symbol * symbolSize);
  }
  /// The bounds of the symbol's part of the block that `index` divides.
  std::pair<uint32_t, uint32_t> getRange(Block index, uint64_t symbol) {
    uint64_t entry = getStart(index) + (4 * symbol);
    return {get<uint32_t>(entry), get<uint32_t>(entry + 4)};
  }
  StringRef getContents(uint64_t symbol) {
    auto [begin, end] = getRange(DataIndex, symbol);
    return getBytes(getStart(Data) + begin, end - begin);
  }

  std::optional<uint64_t> getReference(uint64_t offset);
  bool isStatic(uint64_t symbol);
  std::string getName(uint64_t symbol);
  void readRelocations(uint64_t index, Symbol &symbol);
  void readFrameChanges(StringRef table, Symbol &symbol);
  void readAuxiliaries(uint64_t index, Symbol &symbol);

  llvm::DataExtractor data;
  StringRef staticPrefix;
  unsigned instructionUnit;
  bool isDamaged = false;
};
} // namespace

/// A reference is a number that stands for a block, and an index within that.
std::optional<uint64_t> Reader::getReference(uint64_t offset) {
  static constexpr std::pair<uint32_t, Block> blocks[] = {
      {INT32_MAX, NamedSymbols},
      {INT32_MAX - 1, ShortHashedSymbols},
      {INT32_MAX - 2, HashedSymbols},
      {INT32_MAX - 4, OwnSymbols}};
  auto number = get<uint32_t>(offset);
  for (auto [known, block] : blocks)
    if (number == known)
      return getFirstSymbol(block) + get<uint32_t>(offset + 4);
  isDamaged |= number != 0;
  return std::nullopt;
}

/// The assembler's own constants, such as `$f64.3ff0000000000000`, count too.
bool Reader::isStatic(uint64_t symbol) {
  return get<uint16_t>(getRecord(symbol) + 8) == UINT16_MAX ||
         getString(getRecord(symbol)).starts_with("$");
}

std::string Reader::getName(uint64_t symbol) {
  return ((isStatic(symbol) ? staticPrefix : "") + getString(getRecord(symbol)))
      .str();
}

void Reader::readRelocations(uint64_t index, Symbol &symbol) {
  auto [begin, end] = getRange(RelocationIndex, index);
  for (uint64_t next = begin; next < end && !isDamaged; ++next) {
    uint64_t record = getStart(Relocations) + (next * relocationSize);
    std::optional<uint64_t> target = getReference(record + 15);
    Relocation relocation{.offset = get<uint32_t>(record),
                          .size = get<uint8_t>(record + 4),
                          .type = get<RelocationType>(record + 5),
                          .addend = get<int64_t>(record + 7),
                          .target = target ? getName(*target) : ""};
    // One without a size only marks an instruction for gc's linker.
    if (relocation.size > 0)
      symbol.relocations.push_back(std::move(relocation));
  }
  llvm::sort(symbol.relocations, [](const Relocation &a, const Relocation &b) {
    return a.offset < b.offset;
  });
}

/// The table alternates a change of the value, which starts at -1, and the
/// length of the code that has it.
void Reader::readFrameChanges(StringRef table, Symbol &symbol) {
  llvm::DataExtractor steps(table, /*IsLittleEndian=*/true, /*AddressSize=*/8);
  FrameChange change{.offset = 0, .size = -1};
  uint64_t cursor = 0;
  while (uint64_t zigzag = steps.getULEB128(&cursor)) {
    if (zigzag > UINT32_MAX) {
      isDamaged = true;
      return;
    }
    change.size += static_cast<int64_t>((zigzag >> 1) ^ -(zigzag & 1));
    symbol.frameChanges.push_back(change);
    change.offset += steps.getULEB128(&cursor) * instructionUnit;
  }
}

void Reader::readAuxiliaries(uint64_t index, Symbol &symbol) {
  constexpr uint8_t functionInfo = 1;
  constexpr uint8_t frameTable = 7;
  auto [begin, end] = getRange(AuxiliaryIndex, index);
  for (uint64_t next = begin; next < end && !isDamaged; ++next) {
    uint64_t record = getStart(Auxiliaries) + (next * auxiliarySize);
    auto kind = get<uint8_t>(record);
    std::optional<uint64_t> other = getReference(record + 1);
    if (other && kind == frameTable) {
      readFrameChanges(getContents(*other), symbol);
    } else if (other && kind == functionInfo) {
      uint64_t info = getStart(Data) + getRange(DataIndex, *other).first;
      symbol.line = get<uint32_t>(info + 12);
      if (get<uint32_t>(info + 16) > 0)
        symbol.file = getString(getStart(Files) +
                                (8 * uint64_t{get<uint32_t>(info + 20)}));
    }
  }
}

/// Nothing for the kinds that only describe other symbols.
static std::optional<Section> getSection(uint8_t kind) {
  // Each of the first four kinds has a twin for the FIPS module.
  static constexpr Section sections[] = {
      Section::Text,        Section::Text,        Section::ReadOnly,
      Section::ReadOnly,    Section::Data,        Section::Data,
      Section::ScannedData, Section::ScannedData, Section::ScannedData,
      Section::Data};
  if (kind == 0 || kind > std::size(sections))
    return std::nullopt;
  return sections[kind - 1];
}

llvm::Expected<std::vector<Symbol>> Reader::readAll() {
  std::vector<Symbol> symbols;
  uint64_t count = getFirstSymbol(UsedSymbols);
  for (uint64_t index = 0; index < count && !isDamaged; ++index) {
    uint64_t record = getRecord(index);
    std::optional<Section> section = getSection(get<uint8_t>(record + 10));
    if (!section || getString(record).empty())
      continue;
    Symbol &symbol = symbols.emplace_back(
        Symbol{.name = getName(index),
               .section = *section,
               .isStatic = isStatic(index),
               .allowsDuplicates = (get<uint8_t>(record + 11) & 1) != 0,
               .size = get<uint32_t>(record + 13),
               .alignment = get<uint32_t>(record + 17),
               .bytes = getContents(index).str()});
    readRelocations(index, symbol);
    readAuxiliaries(index, symbol);
    isDamaged |= symbol.bytes.size() > symbol.size ||
                 llvm::any_of(symbol.relocations, [&](const Relocation &each) {
                   return uint64_t{each.offset} + each.size > symbol.size;
                 });
  }
  if (isDamaged)
    return llvm::createStringError("the assembler's output is damaged");
  return symbols;
}

llvm::Expected<std::vector<Symbol>> readGoObject(StringRef object,
                                                 StringRef staticPrefix,
                                                 unsigned instructionUnit) {
  // Lines of text come first.
  size_t start = object.find(llvm::StringLiteral::withInnerNUL("\0go120ld"));
  if (start == StringRef::npos)
    return llvm::createStringError(
        "the assembler's output has an unknown format");
  return Reader(object.substr(start), staticPrefix, instructionUnit).readAll();
}

} // namespace gomlir::assembly
