#include "lib/Pipeline/FormatVersion.h"

#include "dialects/Go/IR/GoTypes.h"
#include "dialects/GoRT/IR/GoRTOps.h"
#include "mlir/Bytecode/BytecodeImplementation.h"

using namespace mlir;

namespace gomlir {
namespace {

struct VersionInterface : BytecodeDialectInterface {
  explicit VersionInterface(Dialect *dialect)
      : BytecodeDialectInterface(dialect) {}

  void writeVersion(DialectBytecodeWriter &writer) const override {
    writer.writeVarInt(formatVersion);
  }

  std::unique_ptr<DialectVersion>
  readVersion(DialectBytecodeReader &reader) const override {
    uint64_t version = 0;
    if (failed(reader.readVarInt(version)))
      return nullptr;
    if (version == formatVersion)
      return std::make_unique<DialectVersion>();
    reader.emitError() << "the bytecode has version " << version << " of the "
                       << getDialect()->getNamespace()
                       << " dialect, but this gomlir reads version "
                       << formatVersion;
    return nullptr;
  }
};

} // namespace

template <typename Dialect>
static void addVersion(MLIRContext *, Dialect *dialect) {
  dialect->template addInterfaces<VersionInterface>();
}

void registerFormatVersion(DialectRegistry &registry) {
  registry.addExtension(addVersion<go::GoDialect>);
  registry.addExtension(addVersion<gort::GoRTDialect>);
  registry.addExtension(addVersion<gossa::GoSSADialect>);
}

} // namespace gomlir
