#include "lib/Assembly/Unit.h"

#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

#include <bit>
#include <set>

using llvm::Error;
using llvm::Expected;
using llvm::formatv;
using llvm::StringRef;

namespace gomlir::assembly {

namespace {
/// A function of gc's runtime that assembly calls without importing it, and the
/// C function that stands for it. None has a result.
struct RuntimeFunction {
  llvm::StringLiteral name;
  llvm::StringLiteral symbol;
  unsigned words;
};
} // namespace

static bool isMorestack(StringRef name) {
  return name.starts_with("runtime.morestack");
}

static const RuntimeFunction *findRuntimeFunction(StringRef name) {
  static constexpr RuntimeFunction functions[] = {
      {"runtime.entersyscall", "runtime.entersyscall", 0},
      {"runtime.exitsyscall", "runtime.exitsyscall", 0},
      {"runtime.memclrNoHeapPointers", "bzero", 2},
      {"runtime.memmove", "memmove", 3},
      // The checks that would call these are disarmed.
      {"runtime.morestack", "abort", 0},
      {"runtime.morestack_noctxt", "abort", 0}};
  const auto *found =
      llvm::find_if(functions, [&](const RuntimeFunction &each) {
        return each.name == name;
      });
  return found == std::end(functions) ? nullptr : found;
}

static bool hasStackCheck(const Symbol &symbol) {
  return llvm::any_of(symbol.relocations, [](const Relocation &relocation) {
    return isMorestack(relocation.target);
  });
}

Error Unit::add(std::vector<Symbol> added) {
  for (Symbol &symbol : added) {
    if (hasStackCheck(symbol) && !machine->disarmStackCheck(symbol))
      return llvm::createStringError(
          symbol.name + " grows its own stack, which is not supported");
    if (const Symbol *earlier = find(symbol.name);
        earlier && !(earlier->allowsDuplicates && symbol.allowsDuplicates))
      return llvm::createStringError(symbol.name + " is defined twice");
    std::string name = symbol.name;
    symbols.try_emplace(std::move(name), std::move(symbol));
  }
  return Error::success();
}

const Symbol *Unit::find(StringRef name) const {
  auto found = symbols.find(name);
  return found == symbols.end() ? nullptr : &found->second;
}

std::map<std::string, bool> Unit::getUndefined() const {
  std::map<std::string, bool> undefined;
  for (const Symbol &symbol : llvm::make_second_range(symbols))
    for (const Relocation &use : symbol.relocations)
      if (!use.target.empty() && !find(use.target) &&
          !findRuntimeFunction(use.target))
        undefined[use.target] |= use.isBranch();
  return undefined;
}

void Unit::addEntry(StringRef name, StringRef symbol, FrameShape frame) {
  entries[symbol.str()] = {name.str(), frame};
}

void Unit::addExit(StringRef name, StringRef symbol) {
  exits[name.str()] = symbol;
}

void Unit::rename(StringRef name, StringRef symbol) {
  variableNames[name] = symbol;
}

static std::string quote(StringRef text) {
  std::string quoted = "\"";
  llvm::raw_string_ostream(quoted).write_escaped(text);
  return quoted + '"';
}

/// The assembler takes a quoted symbol as it stands, without escapes.
static std::string quoteSymbol(const llvm::Twine &symbol) {
  return ("\"" + symbol + "\"").str();
}

class Unit::Writer {
public:
  explicit Writer(const Unit &unit) : unit(unit), machine(*unit.machine) {}

  Expected<std::string> run();

private:
  std::string spell(StringRef name) const;
  Expected<uint64_t> getStackUse(const Symbol &symbol);

  void beginFunction(StringRef symbol, uint64_t alignment);
  void endFunction(StringRef symbol);
  void describeFunction(const Symbol &function);
  Error writeContents(const Symbol &symbol);
  Error writeFunction(const Symbol &function);
  Error writeVariable(const Symbol &variable);
  void writeExit(StringRef name, StringRef callee,
                 std::optional<unsigned> words);
  std::string createLabel() {
    return quoteSymbol(".L" + unit.getLocalName(std::to_string(labels++)));
  }

  const Unit &unit;
  const Machine &machine;
  std::string text;
  llvm::raw_string_ostream os{text};
  unsigned labels = 0;
  std::set<const RuntimeFunction *> runtimeFunctions;
  llvm::DenseMap<const Symbol *, uint64_t> stackUses;
  llvm::DenseSet<const Symbol *> callers;
};

/// The plain name of a function belongs to code of our convention.
std::string Unit::Writer::spell(StringRef name) const {
  const Symbol *symbol = unit.find(name);
  if (symbol && symbol->section == Section::Text)
    return quoteSymbol(name + ".abi0");
  if (!symbol && (unit.exits.contains(name) || findRuntimeFunction(name)))
    return quoteSymbol(unit.getLocalName(name) + ".abi0");
  auto renamed = unit.variableNames.find(name);
  return quoteSymbol(
      renamed == unit.variableNames.end() ? name : StringRef(renamed->second));
}

/// The most stack that the symbol and all that it leads to can use, in this
/// package. Go's assembly cannot grow our stacks, so its entry makes that room.
Expected<uint64_t> Unit::Writer::getStackUse(const Symbol &symbol) {
  // For a return address, and a frame pointer below SP.
  constexpr uint64_t linkage = 16;
  if (auto known = stackUses.find(&symbol); known != stackUses.end())
    return known->second;
  if (!callers.insert(&symbol).second) {
    // Without a check, a cycle can only be one of jumps.
    if (!hasStackCheck(symbol))
      return 0;
    return llvm::createStringError(
        formatv("{0}:{1}: {2} is recursive, which is not supported in assembly",
                symbol.file, symbol.line, symbol.name)
            .str());
  }

  uint64_t deepest = 0;
  for (const Relocation &use : symbol.relocations) {
    if (const Symbol *callee = unit.find(use.target)) {
      Expected<uint64_t> size = getStackUse(*callee);
      if (!size)
        return size.takeError();
      deepest = std::max(deepest, *size);
    }
  }
  int64_t frame = 0;
  for (FrameChange change : symbol.frameChanges)
    frame = std::max(frame, change.size);
  callers.erase(&symbol);
  return stackUses[&symbol] = deepest + frame + linkage;
}

void Unit::Writer::beginFunction(StringRef symbol, uint64_t alignment) {
  os << formatv(".pushsection \".text.{0}\", \"ax\", %progbits\n"
                ".balign {1}\n.type {2}, %function\n{2}:\n.cfi_startproc\n",
                symbol.trim('"'), alignment, symbol);
}

void Unit::Writer::endFunction(StringRef symbol) {
  os << formatv(".cfi_endproc\n.size {0}, . - {0}\n.popsection\n", symbol);
}

/// Writes the record of runtime/Trace/Table.h, with no calls and one source.
void Unit::Writer::describeFunction(const Symbol &function) {
  StringRef name = function.name;
  os << formatv(".pushsection .rodata.go_names, \"aMS\", %progbits, 1\n"
                "{0}: .asciz {1}\n{2}: .asciz {3}\n.popsection\n"
                ".pushsection go_functions, \"ao\", %progbits, {4}\n"
                ".balign 4\n.long {4} - ., {5}, 0\n.short 0, 1\n"
                ".long {0} - .\n.long {2} - .\n.long {6}\n.popsection\n",
                createLabel(),
                quote(function.isStatic ? name.rsplit(':').second : name),
                createLabel(), quote(function.file), spell(name), function.size,
                function.line);
}

Error Unit::Writer::writeContents(const Symbol &symbol) {
  Directives directives;
  for (FrameChange change : symbol.frameChanges)
    directives.emplace(change.offset, machine.describeFrame(change.size));
  for (const Relocation &use : symbol.relocations) {
    if (const RuntimeFunction *function = findRuntimeFunction(use.target))
      runtimeFunctions.insert(function);
    std::string target = formatv("{0}+({1})", spell(use.target), use.addend);
    if (use.target.empty() ||
        !machine.addRelocation(use, target, createLabel(), directives))
      return llvm::createStringError(
          formatv("{0}:{1}: {2} uses {3}, which is not supported", symbol.file,
                  symbol.line, symbol.name,
                  use.target.empty() ? "thread-local storage"
                                     : use.target + " in an unusual way")
              .str());
  }

  uint32_t written = 0;
  auto writeUpTo = [&](uint32_t end) {
    StringRef bytes = StringRef(symbol.bytes).slice(written, end);
    if (!bytes.empty())
      os << ".ascii " << quote(bytes) << '\n';
    if (size_t zeros = end - written - bytes.size())
      os << ".zero " << zeros << '\n';
    written = end;
  };
  for (const auto &[offset, line] : directives) {
    writeUpTo(offset);
    os << line << '\n';
  }
  writeUpTo(symbol.size);
  return Error::success();
}

Error Unit::Writer::writeFunction(const Symbol &function) {
  std::string symbol = spell(function.name);
  beginFunction(symbol,
                std::max(function.alignment, machine.functionAlignment));
  if (Error error = writeContents(function))
    return error;
  endFunction(symbol);
  describeFunction(function);
  return Error::success();
}

Error Unit::Writer::writeVariable(const Symbol &variable) {
  // Vector loads rely on gc's aligning a variable by its size, up to this.
  constexpr uint32_t maxAlignment = 32;
  uint32_t alignment =
      std::max({variable.alignment, 1U,
                std::bit_floor(std::min(variable.size, maxAlignment))});
  bool isZero = variable.bytes.empty() && variable.relocations.empty();
  StringRef section = R"(".data.{0}", "aw", %progbits)";
  if (variable.section == Section::ReadOnly)
    section = variable.relocations.empty()
                  ? R"(".rodata.{0}", "a", %progbits)"
                  : R"(".data.rel.ro.{0}", "aw", %progbits)";
  else if (isZero)
    section = R"(".bss.{0}", "aw", %nobits)";

  std::string symbol = spell(variable.name);
  os << ".pushsection " << formatv(section.data(), variable.name) << '\n';
  if (!variable.isStatic)
    os << (variable.allowsDuplicates ? ".weak " : ".globl ") << symbol
       << "\n.hidden " << symbol << '\n';
  os << formatv(".balign {0}\n.type {1}, %object\n.size {1}, {2}\n{1}:\n",
                alignment, symbol, variable.size);
  if (Error error = writeContents(variable))
    return error;
  os << ".popsection\n";
  return Error::success();
}

void Unit::Writer::writeExit(StringRef name, StringRef callee,
                             std::optional<unsigned> words) {
  beginFunction(spell(name), machine.functionAlignment);
  machine.writeExit(os, quoteSymbol(callee), words);
  endFunction(spell(name));
}

Expected<std::string> Unit::Writer::run() {
  for (const Symbol &symbol : llvm::make_second_range(unit.symbols))
    if (Error error = symbol.section == Section::Text ? writeFunction(symbol)
                                                      : writeVariable(symbol))
      return error;

  for (const auto &[symbol, entry] : unit.entries) {
    // For the registers that an entry saves, and for an exit.
    constexpr uint64_t overhead = 320;
    const auto &[name, frame] = entry;
    Expected<uint64_t> size = getStackUse(*unit.find(name));
    if (!size)
      return size.takeError();
    os << formatv(".globl {0}\n.hidden {0}\n", quoteSymbol(symbol));
    beginFunction(quoteSymbol(symbol), machine.functionAlignment);
    machine.writeEntry(os, spell(name), frame,
                       {llvm::alignTo(*size + frame.getSize() + overhead, 16)});
    endFunction(quoteSymbol(symbol));
  }

  for (const auto &[name, callee] : unit.exits)
    writeExit(name, callee, std::nullopt);
  for (const RuntimeFunction *function : runtimeFunctions)
    writeExit(function->name, function->symbol, function->words);
  return std::move(text);
}

Expected<std::string> Unit::translate() const { return Writer(*this).run(); }

} // namespace gomlir::assembly
