// Reads .eh_frame_hdr, .eh_frame and .gcc_except_table, as the Linux Standard
// Base and DWARF define them, as far as compiled code and libc use them.

#include "runtime/Trace/UnwindRule.h"

#include "runtime/Base/Fatal.h"
#include "runtime/Base/Memory.h"

#include <dlfcn.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <cstring>
#include <span>
#include <string_view>

namespace rt {

namespace {

/// DW_EH_PE_*.
enum Encoding : uint8_t {
  Absolute = 0x00,
  Uleb128 = 0x01,
  Udata4 = 0x03,
  Udata8 = 0x04,
  Sdata4 = 0x0b,
  Sdata8 = 0x0c,
  FormatMask = 0x0f,
  PcRelative = 0x10,
  Omitted = 0xff,
};

/// DW_CFA_*. The last three hold an operand in their low bits.
enum Opcode : uint8_t {
  Nop = 0x00,
  Advance1 = 0x02,
  Advance2 = 0x03,
  Advance4 = 0x04,
  OffsetExtended = 0x05,
  RestoreExtended = 0x06,
  Undefined = 0x07,
  SameValue = 0x08,
  RememberState = 0x0a,
  RestoreState = 0x0b,
  DefineCfa = 0x0c,
  DefineCfaRegister = 0x0d,
  DefineCfaOffset = 0x0e,
  OffsetExtendedSigned = 0x11,
  ArgumentsSize = 0x2e,
  Advance = 0x40,
  Offset = 0x80,
  Restore = 0xc0,
  OperandMask = 0x3f,
};

struct Reader {
  const uint8_t *next;

  template <typename T>
  T read() {
    T value;
    std::memcpy(&value, next, sizeof(T));
    next += sizeof(T);
    return value;
  }
  uint64_t readUnsigned();
  int64_t readSigned();
  uintptr_t readPointer(uint8_t encoding);
  /// Reads the length of a CIE or FDE, and returns its end.
  const uint8_t *readExtent() {
    auto length = read<uint32_t>();
    return next + length;
  }
};

/// What a CIE says about the functions that share it.
struct CommonInfo {
  explicit CommonInfo(Reader reader);

  uint64_t codeFactor;
  int64_t dataFactor;
  uint8_t returnColumn;
  uint8_t addressEncoding = Absolute;
  uint8_t tableEncoding = Omitted;
  const uint8_t *program;
  const uint8_t *end;
};

/// Runs call frame instructions up to an address.
class Interpreter {
public:
  Interpreter(const CommonInfo &common, uintptr_t entry, uintptr_t target)
      : common(common), address(entry), target(target) {
    run({common.program}, common.end);
    initial = row;
  }

  void run(Reader reader, const uint8_t *end);
  std::optional<UnwindRule> makeRule() const;

private:
  struct Row {
    uint8_t cfaColumn;
    int32_t cfaOffset;
    /// Zero for a register that is not saved.
    std::array<int32_t, numColumns> offsets;
  };

  void execute(uint8_t opcode, Reader &reader);
  void save(uint64_t column, int64_t factoredOffset);
  void restore(uint64_t column);

  const CommonInfo &common;
  uintptr_t address;
  uintptr_t target;
  uint32_t argumentsSize = 0;
  Row row = {};
  Row initial = {};
  std::array<Row, 4> remembered;
  size_t numRemembered = 0;
  bool isSupported = true;
};

struct CacheEntry {
  uintptr_t pc;
  CacheEntry *next;
  UnwindRule rule;
};

} // namespace

[[noreturn]] static void unsupported() { fatal("unsupported unwind table"); }

uint64_t Reader::readUnsigned() {
  uint64_t value = 0;
  for (unsigned shift = 0;; shift += 7) {
    auto byte = read<uint8_t>();
    value |= uint64_t(byte & 0x7f) << shift;
    if (byte < 0x80)
      return value;
  }
}

int64_t Reader::readSigned() {
  const uint8_t *start = next;
  uint64_t value = readUnsigned();
  int64_t unusedBits = std::max<int64_t>(64 - 7 * (next - start), 0);
  return static_cast<int64_t>(value << unusedBits) >> unusedBits;
}

uintptr_t Reader::readPointer(uint8_t encoding) {
  uintptr_t base =
      encoding & PcRelative ? reinterpret_cast<uintptr_t>(next) : 0;
  uintptr_t value = 0;
  switch (encoding & FormatMask) {
  case Uleb128:
    value = readUnsigned();
    break;
  case Udata4:
    value = read<uint32_t>();
    break;
  case Sdata4:
    value = read<int32_t>();
    break;
  case Absolute:
  case Udata8:
  case Sdata8:
    value = read<uint64_t>();
    break;
  default:
    unsupported();
  }
  return value ? base + value : 0;
}

CommonInfo::CommonInfo(Reader reader) : end(reader.readExtent()) {
  reader.next += sizeof(uint32_t) + 1; // the identifier and the version
  std::string_view augmentation = reinterpret_cast<const char *>(reader.next);
  reader.next += augmentation.size() + 1;
  codeFactor = reader.readUnsigned();
  dataFactor = reader.readSigned();
  returnColumn = reader.read<uint8_t>();
  if (!augmentation.starts_with('z'))
    unsupported();
  uint64_t length = reader.readUnsigned();
  program = reader.next + length;
  for (char letter : augmentation) {
    if (letter == 'P')
      reader.readPointer(reader.read<uint8_t>());
    else if (letter == 'L')
      tableEncoding = reader.read<uint8_t>();
    else if (letter == 'R')
      addressEncoding = reader.read<uint8_t>();
  }
}

void Interpreter::save(uint64_t column, int64_t factoredOffset) {
  if (column < numColumns)
    row.offsets[column] =
        static_cast<int32_t>(factoredOffset * common.dataFactor);
}

void Interpreter::restore(uint64_t column) {
  if (column < numColumns)
    row.offsets[column] = initial.offsets[column];
}

void Interpreter::execute(uint8_t opcode, Reader &reader) {
  auto readOffset = [&] { return static_cast<int32_t>(reader.readUnsigned()); };
  uint8_t operand = opcode & OperandMask;
  switch (opcode < Advance ? opcode : opcode - operand) {
  case Nop:
    return;
  case Advance:
    address += operand * common.codeFactor;
    return;
  case Advance1:
    address += reader.read<uint8_t>() * common.codeFactor;
    return;
  case Advance2:
    address += reader.read<uint16_t>() * common.codeFactor;
    return;
  case Advance4:
    address += reader.read<uint32_t>() * common.codeFactor;
    return;
  case Offset:
    return save(operand, readOffset());
  case OffsetExtended:
  case OffsetExtendedSigned: {
    uint64_t column = reader.readUnsigned();
    return save(column,
                opcode == OffsetExtended ? readOffset() : reader.readSigned());
  }
  case Restore:
    return restore(operand);
  case RestoreExtended:
    return restore(reader.readUnsigned());
  case Undefined:
  case SameValue:
    return save(reader.readUnsigned(), 0);
  case RememberState:
    isSupported = numRemembered < remembered.size();
    if (isSupported)
      remembered[numRemembered++] = row;
    return;
  case RestoreState:
    row = remembered[--numRemembered];
    return;
  case DefineCfa:
    row.cfaColumn = reader.readUnsigned();
    row.cfaOffset = readOffset();
    return;
  case DefineCfaRegister:
    row.cfaColumn = reader.readUnsigned();
    return;
  case DefineCfaOffset:
    row.cfaOffset = readOffset();
    return;
  case ArgumentsSize:
    argumentsSize = reader.readUnsigned();
    return;
  default:
    isSupported = false;
  }
}

void Interpreter::run(Reader reader, const uint8_t *end) {
  while (isSupported && reader.next < end && address <= target)
    execute(reader.read<uint8_t>(), reader);
}

std::optional<UnwindRule> Interpreter::makeRule() const {
  if (!isSupported)
    return std::nullopt;
  UnwindRule rule = {.argumentsSize = argumentsSize,
                     .cfaOffset = row.cfaOffset,
                     .cfaColumn = row.cfaColumn,
                     .returnColumn = common.returnColumn};
  for (size_t column = 0; column < numColumns; ++column) {
    if (!row.offsets[column])
      continue;
    if (rule.numSaved == UnwindRule::maxSaved)
      return std::nullopt;
    rule.saved[rule.numSaved++] = {static_cast<uint8_t>(column),
                                   row.offsets[column]};
  }
  return rule;
}

/// The FDE of the last function that starts at or before `address`, or null.
static Reader findDescription(uintptr_t address) {
  // Linkers write this one form. Offsets are from the header.
  struct Header {
    uint8_t versionAndEncodings[4];
    int32_t frames;
    uint32_t count;
  };
  struct Entry {
    int32_t function;
    int32_t description;
  };

  // This takes no lock, so a signal handler may call it.
  dl_find_object object;
  if (_dl_find_object(reinterpret_cast<void *>(address), &object) != 0 ||
      !object.dlfo_eh_frame)
    return {};
  const auto base = reinterpret_cast<uintptr_t>(object.dlfo_eh_frame);
  const auto *header = reinterpret_cast<const Header *>(base);
  std::span entries(reinterpret_cast<const Entry *>(header + 1), header->count);
  auto after = std::ranges::upper_bound(
      entries, static_cast<int64_t>(address - base), {}, &Entry::function);
  if (after == entries.begin())
    return {};
  return {reinterpret_cast<const uint8_t *>(base + after[-1].description)};
}

/// The pad of the call at `offset`, from the function's entry. An instruction
/// that faulted has none of its own, and borrows that of the nearest call.
static uintptr_t findLandingPad(Reader reader, uintptr_t offset) {
  if (reader.read<uint8_t>() != Omitted)
    unsupported();
  if (reader.read<uint8_t>() != Omitted)
    reader.readUnsigned(); // where the types are
  auto encoding = reader.read<uint8_t>();
  uint64_t length = reader.readUnsigned();

  uintptr_t found = 0;
  for (const uint8_t *end = reader.next + length; reader.next < end;) {
    uintptr_t start = reader.readPointer(encoding);
    reader.readPointer(encoding); // the length
    uintptr_t pad = reader.readPointer(encoding);
    reader.readUnsigned(); // the action
    if (pad && (start <= offset || !found))
      found = pad;
  }
  return found;
}

std::optional<UnwindRule> decodeUnwindRule(uintptr_t address) {
  Reader reader = findDescription(address);
  if (!reader.next)
    return std::nullopt;
  const uint8_t *end = reader.readExtent();
  const uint8_t *link = reader.next;
  CommonInfo common(Reader{link - reader.read<uint32_t>()});
  uintptr_t entry = reader.readPointer(common.addressEncoding);
  if (address - entry >=
      reader.readPointer(common.addressEncoding & FormatMask))
    return std::nullopt;
  uint64_t length = reader.readUnsigned();
  Reader program = {reader.next + length};

  Interpreter interpreter(common, entry, address);
  interpreter.run(program, end);
  std::optional<UnwindRule> rule = interpreter.makeRule();
  if (rule && common.tableEncoding != Omitted)
    if (uintptr_t table = reader.readPointer(common.tableEncoding))
      if (uintptr_t pad = findLandingPad(
              {reinterpret_cast<const uint8_t *>(table)}, address - entry))
        rule->landingPad = entry + pad;
  return rule;
}

const UnwindRule &findUnwindRule(uintptr_t pc) {
  // Entries never change or go. Threads that race add the same rule twice.
  static std::array<std::atomic<CacheEntry *>, 1021> buckets;
  std::atomic<CacheEntry *> &bucket = buckets[pc % buckets.size()];
  for (CacheEntry *entry = bucket.load(); entry; entry = entry->next)
    if (entry->pc == pc)
      return entry->rule;

  const std::optional<UnwindRule> rule = decodeUnwindRule(pc - 1);
  if (!rule)
    unsupported();
  auto *entry = makePermanent<CacheEntry>();
  *entry = {pc, bucket.load(), *rule};
  while (!bucket.compare_exchange_weak(entry->next, entry)) {
  }
  return entry->rule;
}

} // namespace rt
