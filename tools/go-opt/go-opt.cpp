// mlir-opt with our dialects and passes.

#include "lib/Pipeline/Pipeline.h"
#include "lib/Pipeline/Positions.h"
#include "lib/Support/Error.h"
#include "lib/Support/Thread.h"

#include "mlir/Tools/mlir-opt/MlirOptMain.h"

using llvm::Error;
using llvm::StringRef;

/// Upstream loads plugins once each pass has been given its flag, which is too
/// late for theirs, and does not say why one cannot be loaded. The other
/// arguments go to `rest`.
static Error loadPluginsEarly(llvm::ArrayRef<char *> arguments,
                              std::vector<char *> &rest) {
  while (!arguments.empty()) {
    char *argument = arguments.consume_front();
    auto [flag, path] = StringRef(argument).split('=');
    if (flag != "--load-pass-plugin" && flag != "-load-pass-plugin") {
      rest.push_back(argument);
      continue;
    }
    if (path.empty() && !arguments.empty())
      path = arguments.consume_front();
    if (Error error = gomlir::loadPassPlugin(path))
      return error;
  }
  return Error::success();
}

int main(int argc, char **argv) {
  mlir::DialectRegistry registry;
  gomlir::registerDialects(registry);
  gomlir::registerPasses();
  gomlir::printPositionsByDefault();
  std::vector<char *> rest;
  if (Error error = loadPluginsEarly({argv, argv + argc}, rest))
    return gomlir::reportError(std::move(error), "go-opt");

  int status = 0;
  gomlir::startCompilerThread([&] {
    status = mlir::asMainReturnCode(
        mlir::MlirOptMain(static_cast<int>(rest.size()), rest.data(),
                          "Go optimizer\n", registry));
  }).join();
  return status;
}
