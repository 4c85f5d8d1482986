// The objects of Go's assembler, and those of `gomlir compile -c`.

#include "lib/Assembly/Unit.h"
#include "lib/Driver/PackageRecord.h"
#include "test/Fuzz/Fuzzer.h"

using llvm::StringRef;

namespace gomlir {

static llvm::Error translate(StringRef object, StringRef arch) {
  const assembly::Machine &machine = assembly::getMachine(arch);
  auto symbols = assembly::readGoObject(object, "p:", machine.instructionUnit);
  if (!symbols)
    return symbols.takeError();
  assembly::Unit unit(machine, "p");
  if (llvm::Error error = unit.add(std::move(*symbols)))
    return error;
  for (const auto &[name, isCalled] : unit.getUndefined())
    if (isCalled)
      unit.addExit(name, name);
  return unit.translate().takeError();
}

void fuzz(StringRef input) {
  // In an object the fields have a checksum, which no mutation would get past.
  if (input.consume_front("fields")) {
    driver::decodeFields(input);
  } else if (input.starts_with("\177ELF")) {
    llvm::consumeError(driver::readRecord({input, "p.o"}).takeError());
  } else {
    for (StringRef arch : {"amd64", "arm64", "riscv64"})
      llvm::consumeError(translate(input, arch));
  }
}

} // namespace gomlir
