// A plugin whose passes go wrong.

#include "dialects/Go/IR/GoOps.h"

#include "mlir/Pass/Pass.h"
#include "mlir/Tools/Plugins/PassPlugin.h"

#include <cstdlib>

using namespace mlir;
using namespace gomlir;

namespace {

struct CrashOnSend : PassWrapper<CrashOnSend, OperationPass<go::FuncOp>> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(CrashOnSend)

  StringRef getArgument() const override { return "crash-on-send"; }

  void runOnOperation() override {
    getOperation().walk([](go::ChanSendOp) { std::abort(); });
  }
};

struct SendTheChannel : PassWrapper<SendTheChannel, OperationPass<ModuleOp>> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(SendTheChannel)

  StringRef getArgument() const override { return "send-the-channel"; }

  void runOnOperation() override {
    getOperation().walk(
        [](go::ChanSendOp op) { op.getValueMutable().set(op.getChan()); });
  }
};

} // namespace

extern "C" PassPluginLibraryInfo mlirGetPassPluginInfo() {
  return {MLIR_PLUGIN_API_VERSION, "Faults", "1", [] {
            PassRegistration<CrashOnSend>();
            PassRegistration<SendTheChannel>();
          }};
}
